// Reading and rewriting puzzles and positions. A position is the peg of each disk, smallest first.

import { counted } from "./numbers.js";

/** @import { Move, Puzzle } from "openapi" */
/** @typedef {Pick<Move, "disk" | "from" | "to">} DiskMove */
/** @typedef {"start" | "goal"} End */

export const MAX_DISKS = 1000;
const PEGS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @type {Puzzle} */
export const FIRST_PUZZLE = { disks: 5, pegs: 3, from: "A", to: "C" };

/** @param {{pegs: number}} puzzle */
export function pegNames({ pegs }) {
  return [...PEGS.slice(0, pegs)];
}

/** @param {Puzzle} one @param {Puzzle} other */
export function isSamePuzzle(one, other) {
  const names = /** @type {const} */ (["disks", "pegs", "rules", "from", "to", "pos", "goal"]);
  return names.every((name) => one[name] === other[name]);
}

/** @param {Puzzle} puzzle @param {End} end */
export function positionAt({ disks, from = "", to = "", pos, goal }, end) {
  return end === "start" ? (pos ?? from.repeat(disks)) : (goal ?? to.repeat(disks));
}

/**
 * The puzzle with another start or goal, in its shortest form.
 * @param {Puzzle} puzzle @param {End} end @param {string} position
 * @returns {Puzzle}
 */
export function withPosition(puzzle, end, position) {
  const isTower = new Set(position).size <= 1;
  const [peg, letters] = isTower ? [position[0] ?? "A", undefined] : [undefined, position];
  const changes = end === "start" ? { from: peg, pos: letters } : { to: peg, goal: letters };
  return { ...puzzle, ...changes };
}

/**
 * The puzzle with a tower at one end. Taking the other end's peg swaps the two.
 * @param {Puzzle} puzzle @param {End} end @param {string} peg
 * @returns {Puzzle}
 */
export function withTower(puzzle, end, peg) {
  const { from, to } = puzzle;
  if (from && to && peg === (end === "start" ? to : from)) return { ...puzzle, from: to, to: from };
  if (end === "start") return { ...puzzle, from: peg, pos: undefined };
  return { ...puzzle, to: peg, goal: undefined };
}

/** New disks go under the largest. @param {Puzzle} puzzle @param {number} disks */
export function withDisks(puzzle, disks) {
  let fitted = { ...puzzle, disks };
  for (const [end, old] of /** @type {const} */ ([
    ["start", puzzle.pos],
    ["goal", puzzle.goal],
  ])) {
    if (old) fitted = withPosition(fitted, end, old.slice(0, disks).padEnd(disks, old.at(-1)));
  }
  return fitted;
}

/**
 * What stood on the last peg stands on the new last peg. What loses its peg, to that or because
 * the peg is gone, takes a free one if there is any, so that piles stay apart.
 * @param {Puzzle} puzzle @param {number} pegs
 * @returns {Puzzle}
 */
export function withPegs(puzzle, pegs) {
  const [start, goal] = [puzzle.pos ?? puzzle.from ?? "", puzzle.goal ?? puzzle.to ?? ""];
  const [oldLast, last] = [PEGS[puzzle.pegs - 1], PEGS[pegs - 1]];
  const used = new Set(goal + start);
  const free = pegNames({ pegs }).filter((peg) => !used.has(peg) && peg !== last);
  if (!used.has(oldLast) && !used.has(last)) free.push(last);
  /** @param {string} peg */
  function heir(peg) {
    if (peg === oldLast) return last;
    const keepsPeg = peg < last || (peg === last && !used.has(oldLast));
    return keepsPeg ? peg : (free.pop() ?? last);
  }
  const heirs = Object.fromEntries([...used].map((peg) => [peg, heir(peg)]));
  const moved = (/** @type {string} */ position) => position.replace(/./g, (peg) => heirs[peg]);
  const started = withPosition({ ...puzzle, pegs }, "start", moved(start));
  return withPosition(started, "goal", moved(goal));
}

/** @param {string} position @param {number} disk @param {string} peg */
export function withDiskOn(position, disk, peg) {
  return position.slice(0, disk - 1) + peg + position.slice(disk);
}

/** The disks on a peg, top first. @param {string} position @param {string} peg */
export function disksOn(position, peg) {
  return [...position].flatMap((letter, index) => (letter === peg ? [index + 1] : []));
}

/** Such as "Peg A: disks 1, 3 to 64". @param {string} position @param {string} peg */
export function describePeg(position, peg) {
  const { length } = disksOn(position, peg);
  if (!length) return `Peg ${peg}: empty`;
  return `Peg ${peg}: ${length > 1 ? "disks" : "disk"} ${listDisks(position, peg)}`;
}

/** What the goal wants on each peg. @param {Puzzle} puzzle @returns {Record<string, string>} */
export function goalNotes({ to, goal = "" }) {
  if (to) return { [to]: "goal" };
  return Object.fromEntries(
    [...new Set(goal)].map((peg) => [peg, `goal: ${listDisks(goal, peg)}`]),
  );
}

/** Such as "3 disks from A to C, cyclic". @param {Puzzle} puzzle */
export function describePuzzle({ disks, pegs, rules, from, to, pos, goal }) {
  const size = counted(disks, "disk") + (pegs === 3 ? "" : ` on ${pegs} pegs`);
  return `${size} from ${from ?? pos} to ${to ?? goal}${rules ? `, under the rules ${rules}` : ""}`;
}

/** Such as "1, 4 on A; 2, 3 on B". @param {string} position */
export function describePosition(position) {
  const pegs = [...new Set(position)].sort();
  return pegs.map((peg) => `${listDisks(position, peg)} on ${peg}`).join("; ");
}

/** @param {string} position @param {string} peg */
function listDisks(position, peg) {
  const runs = [...position.matchAll(new RegExp(`${peg}{3,}|${peg}`, "g"))];
  return runs
    .map(({ index, 0: { length } }) =>
      length > 1 ? `${index + 1} to ${index + length}` : index + 1,
    )
    .join(", ");
}
