// Where the pegs and disks stand on a board of a given size, in pixels.

import { pegNames } from "../core/puzzle.js";

/** @typedef {{x: number, y: number}} Point */

const NARROWEST_PEG = 46;
const THICKEST_DISK = 44;

export class BoardLayout {
  /** @param {{disks: number, pegs: number}} puzzle @param {number} width @param {number} height */
  constructor(puzzle, width, height) {
    const rows = Math.ceil(puzzle.pegs / Math.max(3, Math.floor(width / NARROWEST_PEG)));
    const columns = Math.ceil(puzzle.pegs / rows);
    this.disks = puzzle.disks;
    this.isRoomy = rows === 1;
    this.cell = { width: width / columns, height: height / rows };
    const thickest = Math.min(THICKEST_DISK, this.cell.width / 4);
    const [above, below] = this.isRoomy ? [Math.max(thickest + 10, 36), 50] : [14, 26];
    this.pegHeight = Math.max(this.cell.height - above - below, 1);
    this.thickness = Math.min(thickest, (this.pegHeight * 0.94) / Math.max(puzzle.disks, 1));
    /** Each peg's cell, and the middle of its foot and of its tip. */
    this.pegs = Object.fromEntries(
      pegNames(puzzle).map((name, index) => {
        const left = (index % columns) * this.cell.width;
        const top = Math.floor(index / columns) * this.cell.height;
        const [x, tip] = [left + this.cell.width / 2, top + above];
        return [name, { left, top, x, tip, foot: tip + this.pegHeight }];
      }),
    );
  }

  /** @param {number} disk */
  diskWidth(disk) {
    return this.cell.width * (0.14 + (0.76 * disk) / Math.max(this.disks, 2));
  }

  /** The middle of each disk, smallest first. @param {string} position @returns {Point[]} */
  spots(position) {
    /** @type {Record<string, number>} */
    const heights = {};
    const largestFirst = [...position].reverse().map((peg) => {
      heights[peg] = (heights[peg] ?? 0) + 1;
      const { x, foot } = this.pegs[peg];
      return { x, y: foot - (heights[peg] - 0.5) * this.thickness };
    });
    return largestFirst.reverse();
  }

  /** Where a lifted disk hovers. @param {string} peg @returns {Point} */
  above(peg) {
    return { x: this.pegs[peg].x, y: this.pegs[peg].tip - this.thickness / 2 - 6 };
  }

  /** @param {Point} point */
  pegAt({ x, y }) {
    const { width, height } = this.cell;
    return Object.entries(this.pegs).find(
      ([, { left, top }]) => left <= x && x < left + width && top <= y && y < top + height,
    )?.[0];
  }
}
