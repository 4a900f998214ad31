// What the map shows, and what a detour has cost, in words.

import { amount, counted, grouped } from "../../../core/numbers.js";

/** @param {number} disks @param {number} shown The disks of the part. */
export function describeMap(disks, shown) {
  const basics = "A point is a position, and a line a move.";
  if (shown < disks) return `${basics} A larger disk moves only at a corner of the enlarged part.`;
  if (disks === 1) return basics;
  return `${basics} Disk ${disks} moves only on a bridge between two of the three large triangles.`;
}

/**
 * A move costs itself, and the distance that it adds.
 * @param {bigint} move @param {bigint} cost
 */
export function describeDetour(move, cost) {
  const opening = `The first detour, move ${grouped(move)}, cost ${counted(cost, "move")}:`;
  if (cost === 1n) return `${opening} it led sideways, no nearer the goal.`;
  if (cost === 2n) return `${opening} one away from the goal, and one to make up for it.`;
  return `${opening} the rules allow no step back, so the way leads round.`;
}

/** @param {bigint} made @param {bigint} left @param {bigint} extra */
export function describeTotal(made, left, extra) {
  if (!extra) return made ? "No move is wasted so far." : "";
  const more = `${amount(extra)} more than the shortest path`;
  if (!left) return `In all, it took ${counted(made, "move")}, ${more}.`;
  return `In all, ${amount(made)} made and ${amount(left)} to go is ${more}.`;
}

/** @param {string} position @param {number} disk @param {number} shown The disks of the part. */
export function describeAstray(position, disk, shown) {
  const never = "The shortest path never enters the shaded triangle";
  if (disk > shown) return `${never}, and only its corners lead out.`;
  return `${never}, where disk ${disk} is on ${position[disk - 1]}.`;
}
