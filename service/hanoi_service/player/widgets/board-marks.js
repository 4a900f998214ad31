// Drawn around the pegs: a word under each, the move above them, and the rules between them.

import { LANE_HEIGHT } from "./board-layout.js";
import { svg, svgPath } from "./dom.js";

/** @import { BoardLayout, Join } from "./board-layout.js" */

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
  return svgPath(kind, `M${start} Q${bend} ${end}`);
}

/**
 * An arrow for each pair of pegs that the rules join. The legend gives those that find no room.
 * @param {BoardLayout} layout
 */
export function ruleArrows(layout) {
  return layout.joins.flatMap((join) => {
    const { from, to, isBothWays } = join;
    const d = join.lane ? bowPath(layout, join) : straightPath(layout, join);
    const moves = isBothWays ? `${from}${to} ${to}${from}` : from + to;
    const kind = isBothWays ? "rule both" : "rule";
    return d ? [svg("path", { class: kind, "data-moves": moves, d })] : [];
  });
}

/**
 * Between neighbours' letters. Null where they stand in two rows, and it would cross the disks.
 * @param {BoardLayout} layout @param {Join} join
 */
function straightPath({ pegs, cell, isRoomy }, join) {
  const [from, to] = [pegs[join.from], pegs[join.to]];
  if (from.top !== to.top) return null;
  const inset = Math.sign(to.x - from.x) * Math.max(12, cell.width / 5);
  return `M${from.x + inset} ${from.foot + (isRoomy ? 21 : 17)}H${to.x - inset}`;
}

/** Beneath the letters, in its lane. @param {BoardLayout} layout @param {Join} join */
function bowPath({ pegs, cell, lanes }, join) {
  if (!lanes) return null;
  const [from, to] = [pegs[join.from], pegs[join.to]];
  const way = Math.sign(to.x - from.x);
  // A deeper bow passes outside a shallower one.
  const inset = way * (lanes - join.lane + 0.5) * Math.min(12, cell.width / 2 / lanes);
  const [start, end, top] = [from.x + inset, to.x - inset, from.foot + 52];
  const [low, bend] = [top + (join.lane + 1) * LANE_HEIGHT, way * LANE_HEIGHT];
  const down = `M${start} ${top}V${low - LANE_HEIGHT}Q${start} ${low} ${start + bend} ${low}`;
  return `${down}H${end - bend}Q${end} ${low} ${end} ${low - LANE_HEIGHT}V${top}`;
}
