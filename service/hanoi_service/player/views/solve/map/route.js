// The service's shortest path, in the amounts that a map can show: move by move within a part, and
// in outline as a whole.

import { ask } from "../../../core/api.js";
import { positionAt, withDiskOn } from "../../../core/puzzle.js";
import { thirdPeg } from "./triangle.js";

/** @import { Puzzle } from "openapi" */
/** @import { DiskMove } from "../../../core/puzzle.js" */
/** @import { Part } from "./triangle.js" */
/** @typedef {Map<string, bigint>} Stretch Positions in order, with the moves that lead to each. */

/**
 * The path where it crosses a part. It does so at most once: the small disks could make the moves
 * of a way out and back without leaving.
 * @param {Puzzle} puzzle @param {Part} part @param {AbortSignal} signal
 * @param {bigint} [step] One that is known to lie in the part.
 * @returns {Promise<Stretch>}
 */
export async function stretchIn(puzzle, part, signal, step) {
  const start = positionAt(puzzle, "start");
  const inside = part.has(start) ? 0n : (step ?? (await stepAtACorner(puzzle, part, signal)));
  if (inside === null) return new Map();
  const reach = BigInt(part.positions.length);
  const first = inside > reach ? inside - reach : 1n;
  const page = { start: first, per_page: inside + reach - first + 1n, include: "pos" };
  const { moves } = await ask("moves", { ...puzzle, ...page }, signal);
  /** @type {Stretch} */
  const stretch = new Map(first === 1n ? [[start, 0n]] : []);
  for (const { pos = "", move } of moves) stretch.set(pos, BigInt(move));
  return stretch;
}

/**
 * The largest disk that keeps a position in a triangle which the path never enters. It is the one
 * under the part if the path misses all of that, and null if it comes within a move of disk 1.
 * @param {string} position @param {Part} part @param {Stretch} stretch
 */
export function diskAstray(position, part, stretch) {
  const passed = [...stretch.keys()];
  for (let disk = part.disks + 1; disk > 1; disk--) {
    if (!passed.some((each) => each.endsWith(position.slice(disk - 1)))) return disk;
  }
  return null;
}

/**
 * The corners are the only ways in.
 * @param {Puzzle} puzzle @param {Part} part @param {AbortSignal} signal
 */
async function stepAtACorner(puzzle, { towers }, signal) {
  const places = await Promise.all(towers.map((at) => ask("locate", { ...puzzle, at }, signal)));
  const after = places.find(({ on_path }) => on_path)?.after;
  return after ? BigInt(after) : null;
}

/** @param {Puzzle} puzzle @param {string} at On the path. @param {AbortSignal} signal */
export async function stepAt(puzzle, at, signal) {
  return BigInt((await ask("locate", { ...puzzle, at }, signal)).after ?? 0);
}

/**
 * The start, the goal, and between them the positions before and after each move of a large disk.
 * @param {Puzzle} puzzle @param {number} large How many disks count as large.
 * @param {AbortSignal} signal
 */
export async function outlineOf(puzzle, large, signal) {
  const small = puzzle.disks - large;
  const { plan = [] } = await ask("solve", { ...puzzle, per_page: 1, include: "plan" }, signal);
  const pieces = plan.filter(({ largest }) => largest > small);

  /**
   * A tower's large disks move as they would without the small.
   * @param {typeof plan[number]} piece
   */
  async function largeMoves({ smallest, largest, from, to }) {
    if (smallest === largest) return [{ disk: largest, from, to }];
    const tower = { disks: largest - small, rules: puzzle.rules, from, to, per_page: 3 ** large };
    const { moves } = await ask("moves", tower, signal);
    return moves.map((move) => ({ ...move, disk: move.disk + small }));
  }

  /** @type {DiskMove[]} */
  const moves = (await Promise.all(pieces.map(largeMoves))).flat();
  const outline = [positionAt(puzzle, "start")];
  for (const { disk, from, to } of moves) {
    const before =
      thirdPeg(from, to).repeat(disk - 1) + outline[outline.length - 1].slice(disk - 1);
    outline.push(before, withDiskOn(before, disk, to));
  }
  return [...outline, positionAt(puzzle, "goal")];
}
