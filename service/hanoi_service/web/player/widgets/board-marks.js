// Drawn around the pegs: a word under each, the move above them, and the rules between them.

import { allowedMoves } from "../core/rules.js";
import { svg } from "./dom.js";

/** @import { Puzzle } from "openapi" */
/** @import { BoardLayout } from "./board-layout.js" */

const LETTER_WIDTH = 8.5;

/**
 * All or none, since a part of a goal would pass for the whole.
 * @param {BoardLayout} layout @param {Record<string, string>} notes
 */
export function pegNotes({ isRoomy, pegs, cell }, notes) {
  const fits = Object.values(notes).every(({ length }) => length * LETTER_WIDTH <= cell.width);
  return Object.entries(isRoomy && fits ? notes : {}).map(([peg, note]) =>
    svg("text", { class: "note", x: pegs[peg].x, y: pegs[peg].foot + 40 }, note),
  );
}

/**
 * @param {BoardLayout} layout @param {string} source @param {string} target @param {string} kind
 */
export function moveArrow({ pegs }, source, target, kind) {
  const [from, to] = [pegs[source], pegs[target]];
  const inset = Math.sign(to.x - from.x) * 8;
  const [start, end] = [`${from.x + inset} ${from.tip - 6}`, `${to.x - inset} ${to.tip - 6}`];
  const bend = `${(from.x + to.x) / 2} ${Math.min(from.tip, to.tip) - 56}`;
  return svg("path", { class: kind, d: `M${start} Q${bend} ${end}` });
}

/**
 * An arrow for each pair of pegs that the rules join, unless they are classic and join all.
 * @param {BoardLayout} layout @param {Puzzle} puzzle
 */
export function ruleArrows(layout, puzzle) {
  const moves = new Set(puzzle.rules ? allowedMoves(puzzle) : []);
  return [...moves].flatMap(([from, to]) => {
    const isBothWays = moves.has(to + from);
    const d = isBothWays && from > to ? null : rulePath(layout, from, to);
    const joined = isBothWays ? `${from}${to} ${to}${from}` : from + to;
    return d
      ? [svg("path", { class: isBothWays ? "rule both" : "rule", "data-moves": joined, d })]
      : [];
  });
}

/**
 * Straight between neighbours' letters, and else in a bow beneath them. Null where the pegs stand
 * in several rows and it would cross the disks: the legend says it then.
 * @param {BoardLayout} layout @param {string} source @param {string} target
 */
function rulePath({ pegs, cell, isRoomy }, source, target) {
  const [from, to] = [pegs[source], pegs[target]];
  const span = Math.round((to.x - from.x) / cell.width);
  if (from.top === to.top && Math.abs(span) === 1) {
    const inset = span * Math.max(12, cell.width / 5);
    return `M${from.x + inset} ${from.foot + (isRoomy ? 21 : 17)}H${to.x - inset}`;
  }
  if (!isRoomy) return null;
  // A longer bow passes outside a shorter one.
  const [top, inset] = [from.foot + 52, 24 / span];
  const low = top + 38 - 52 / Math.abs(span);
  const bend = Math.sign(span) * 16;
  const [start, end] = [from.x + inset, to.x - inset];
  const down = `M${start} ${top}Q${start} ${low} ${start + bend} ${low}`;
  return `${down}H${end - bend}Q${end} ${low} ${end} ${top}`;
}
