// Reading and rewriting puzzles and positions. The rules of the game are the service's.

/** @import { Puzzle } from "./answers.js" */
/** @typedef {"start" | "goal"} End */

export const MAX_DISKS = 1000;
const PEGS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** @type {Puzzle} */
export const FIRST_PUZZLE = { disks: 5, pegs: 3, from: "A", to: "C" };

/** @param {{pegs: number}} puzzle */
export function pegNames({ pegs }) {
  return [...PEGS.slice(0, pegs)];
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
 * The nearest puzzle of another size. New disks go under the largest, and what stood on the last
 * peg, or on one that is gone, stands on the new last peg.
 * @param {Puzzle} puzzle @param {number} disks @param {number} pegs
 * @returns {Puzzle}
 */
export function resized(puzzle, disks, pegs) {
  const [oldLast, last] = [PEGS[puzzle.pegs - 1], PEGS[pegs - 1]];
  const kept = (/** @type {string} */ peg) => (peg === oldLast || peg > last ? last : peg);
  const fitted = (/** @type {string | undefined} */ position) =>
    position?.slice(0, disks).padEnd(disks, position.at(-1)).replace(/./g, kept) || undefined;
  const [pos, goal] = [fitted(puzzle.pos), fitted(puzzle.goal)];
  const from = pos ? undefined : kept(puzzle.from ?? "A");
  return { disks, pegs, from, pos, to: goal ? undefined : kept(puzzle.to ?? last), goal };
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

/** @param {string} position @param {string} peg */
function listDisks(position, peg) {
  const runs = [...position.matchAll(new RegExp(`${peg}{3,}|${peg}`, "g"))];
  return runs
    .map(({ index, 0: { length } }) =>
      length > 1 ? `${index + 1} to ${index + length}` : index + 1,
    )
    .join(", ");
}
