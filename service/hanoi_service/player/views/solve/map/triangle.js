// Where positions lie on the map. The largest disk's peg picks a third of the triangle, the next
// disk's a third of that, and so on. Each third is mirrored, so that its neighbours meet it at the
// positions where the larger disk can move.

import { withDiskOn } from "../../../core/puzzle.js";

/** @import { Point } from "../../../widgets/board-layout.js" */
/** @typedef {Record<string, Point>} Corners By the peg of the tower that stands there. */
/** @typedef {{position: string, from: string, to: string, disk: number}} Neighbour */

export const PEGS = ["A", "B", "C"];

/**
 * An upright triangle with A and C at its foot, as they are on the board.
 * @param {{left: number, foot: number, width: number}} box @returns {Corners}
 */
export function cornersOf({ left, foot, width }) {
  const top = { x: left + width / 2, y: foot - (width * Math.sqrt(3)) / 2 };
  return { A: { x: left, y: foot }, B: top, C: { x: left + width, y: foot } };
}

/** @param {string} one @param {string} other */
export function thirdPeg(one, other) {
  return PEGS.filter((peg) => peg !== one && peg !== other)[0];
}

/**
 * The corners as the disks above one on `peg` see them.
 * @param {Corners} corners @param {string} peg
 */
function mirrored(corners, peg) {
  const [one, other] = PEGS.filter((each) => each !== peg);
  return { [peg]: corners[peg], [one]: corners[other], [other]: corners[one] };
}

/** @param {Corners} corners @param {string} larger The pegs of the disks beneath. */
function cornersAbove(corners, larger) {
  return [...larger].reduceRight(mirrored, corners);
}

/**
 * Each disk pulls towards its corner, twice as hard as the next smaller.
 * @param {string} position @param {Corners} corners
 */
export function pointOf(position, corners) {
  const point = { x: 0, y: 0 };
  for (let index = position.length - 1; index >= 0; index--) {
    const [peg, pull] = [position[index], 2 ** index / (2 ** position.length - 1)];
    point.x += corners[peg].x * pull;
    point.y += corners[peg].y * pull;
    corners = mirrored(corners, peg);
  }
  return point;
}

/**
 * The corners of the triangle in which the smallest disks move, while the larger stand still.
 * @param {number} disks @param {string} larger
 */
export function towersOn(disks, larger) {
  return PEGS.map((peg) => peg.repeat(disks) + larger);
}

/** @param {number} disks @returns {string[]} */
export function allPositions(disks) {
  return disks ? allPositions(disks - 1).flatMap((rest) => PEGS.map((peg) => rest + peg)) : [""];
}

/** One move away under the classic rules. @param {string} position @returns {Neighbour[]} */
export function neighbours(position) {
  const top = (/** @type {string} */ peg) => position.indexOf(peg) + 1 || Infinity;
  return PEGS.flatMap((from) => {
    const disk = top(from);
    const targets = PEGS.filter((to) => disk < top(to));
    return targets.map((to) => ({ position: withDiskOn(position, disk, to), from, to, disk }));
  });
}

/** The positions of the smallest disks while the larger stand still: a triangle of the map. */
export class Part {
  /** @type {Map<string, Point>} Its own positions, and those just beyond its corners. */
  points = new Map();

  /** @param {number} disks @param {string} larger @param {Corners} frame Where it is drawn. */
  constructor(disks, larger, frame) {
    this.disks = disks;
    this.larger = larger;
    this.positions = allPositions(disks).map((smaller) => smaller + larger);
    this.towers = towersOn(disks, larger);
    const edges = 2 ** disks - 1;
    /** The length of one move. */
    this.edge = (frame.C.x - frame.A.x) / edges;
    this.corners = cornersAbove(frame, larger);
    for (const position of this.positions) {
      this.points.set(position, pointOf(position.slice(0, disks), this.corners));
    }
    for (const [index, tower] of this.towers.entries()) {
      const exit = neighbours(tower).find(({ disk }) => disk > disks);
      if (!exit) continue;
      const { [exit.from]: from, [exit.to]: to } = cornersAbove(frame, tower.slice(exit.disk));
      const { x, y } = this.corners[PEGS[index]];
      const beyond = { x: x + (to.x - from.x) / edges, y: y + (to.y - from.y) / edges };
      this.points.set(exit.position, beyond);
    }
  }

  /** @param {string} position */
  has(position) {
    return position.endsWith(this.larger);
  }
}
