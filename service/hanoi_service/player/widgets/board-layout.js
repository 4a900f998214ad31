// Where the pegs and disks stand on a board of a given size, in pixels.

import { pegNames } from "../core/puzzle.js";
import { allowedMoves } from "../core/rules.js";

/** @import { Puzzle } from "openapi" */
/** @typedef {{x: number, y: number}} Point */
/**
 * Two pegs that the rules join. Lane 0 is for neighbours.
 * @typedef {{from: string, to: string, isBothWays: boolean, lane: number}} Join
 */

export const LANE_HEIGHT = 8;
const MOST_LANES = 6;
const NARROWEST_PEG = 46;
const THICKEST_DISK = 52;
const LEGIBLE_DISK = 17;
const TAPER = 0.88;

export class BoardLayout {
  /** @param {Puzzle} puzzle @param {number} width @param {number} height */
  constructor(puzzle, width, height) {
    const rows = Math.ceil(puzzle.pegs / Math.max(3, Math.floor(width / NARROWEST_PEG)));
    const columns = Math.ceil(puzzle.pegs / rows);
    /** Whether there is room for a word under each peg. */
    this.isRoomy = rows === 1;
    this.cell = { width: width / columns, height: height / rows };
    const thickest = Math.min(THICKEST_DISK, this.cell.width / 4, this.cell.height / 6);
    this.joins = joinsOf(puzzle);
    const lanes = Math.max(0, ...this.joins.map(({ lane }) => lane));
    /** How many lanes of bows are drawn beneath the letters: all or none. */
    this.lanes = this.isRoomy && lanes <= MOST_LANES ? lanes : 0;
    const bows = this.lanes && (this.lanes + 2) * LANE_HEIGHT;
    const [above, below] = this.isRoomy ? [Math.max(thickest + 6, 36), 50 + bows] : [14, 26];
    const room = Math.max(this.cell.height - above - below, 1);
    this.pegHeight = Math.min(room, (Math.max(puzzle.disks, 3) + 1.25) * thickest);
    /** Smallest first. */
    this.disks = diskSizes(puzzle.disks, thickest, this.pegHeight * 0.94, this.cell.width);
    /** Each peg's cell, and the middle of its foot and of its tip. */
    this.pegs = Object.fromEntries(
      pegNames(puzzle).map((name, index) => {
        const left = (index % columns) * this.cell.width;
        const top = Math.floor(index / columns) * this.cell.height;
        const [x, tip] = [left + this.cell.width / 2, top + above + (room - this.pegHeight) / 2];
        return [name, { left, top, x, tip, foot: tip + this.pegHeight }];
      }),
    );
  }

  /** The middle of each disk, smallest first. @param {string} position @returns {Point[]} */
  spots(position) {
    /** @type {Record<string, number>} */
    const piled = {};
    const spots = [];
    for (let index = position.length - 1; index >= 0; index--) {
      const [peg, { thickness }] = [position[index], this.disks[index]];
      piled[peg] = (piled[peg] ?? 0) + thickness;
      spots.push({ x: this.pegs[peg].x, y: this.pegs[peg].foot - piled[peg] + thickness / 2 });
    }
    return spots.reverse();
  }

  /** Where a lifted disk hovers. @param {string} peg @param {number} disk @returns {Point} */
  above(peg, disk) {
    return { x: this.pegs[peg].x, y: this.pegs[peg].tip - this.disks[disk - 1].thickness / 2 - 6 };
  }

  /** @param {Point} point */
  pegAt({ x, y }) {
    const { width, height } = this.cell;
    return Object.entries(this.pegs).find(
      ([, { left, top }]) => left <= x && x < left + width && top <= y && y < top + height,
    )?.[0];
  }
}

/**
 * None under the classic rules. Bows that overlap get different lanes, or they would run together
 * into an arrow that the rules do not have.
 * @param {Puzzle} puzzle @returns {Join[]}
 */
function joinsOf(puzzle) {
  const [moves, pegs] = [puzzle.rules ? allowedMoves(puzzle) : [], pegNames(puzzle)];
  const joins = moves
    .map(([from, to]) => {
      const ends = [pegs.indexOf(from), pegs.indexOf(to)];
      const [left, right] = [Math.min(...ends), Math.max(...ends)];
      return { from, to, left, right, isBothWays: moves.includes(to + from), lane: 0 };
    })
    .filter(({ from, to, isBothWays }) => !isBothWays || from < to);
  const bows = joins.filter(({ left, right }) => right - left > 1);
  bows.sort((one, other) => one.right - one.left - (other.right - other.left));
  for (const bow of bows) {
    const overlapping = bows.filter(({ left, right }) => left < bow.right && bow.left < right);
    const taken = new Set(overlapping.map(({ lane }) => lane));
    while (taken.has(bow.lane)) bow.lane++;
  }
  return joins;
}

/**
 * The smallest disks make nearly all the moves. Where a tower is too tall for every disk to be
 * legible they keep their thickness, and the larger ones taper off to share what is left.
 * @param {number} count @param {number} thickest @param {number} height @param {number} width
 */
function diskSizes(count, thickest, height, width) {
  const extras = Array.from({ length: count }, (_, index) => TAPER ** index);
  const allExtras = extras.reduce((sum, extra) => sum + extra, 0);
  const even = Math.min(thickest, height / count);
  const first = Math.min(LEGIBLE_DISK, thickest, height / allExtras / 2);
  const least = even >= first ? even : (height - first * allExtras) / (count - allExtras);
  let piled = 0;
  return extras.map((extra) => {
    const thickness = least + Math.max(first - least, 0) * extra;
    piled += thickness;
    /** How far down the full tower it reaches, from 0 to 1. */
    const depth = piled / (even * count);
    return { thickness, depth, width: width * (0.14 + 0.76 * depth) };
  });
}
