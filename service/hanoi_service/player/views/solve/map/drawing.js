// The shapes of the map, in the units of its view box.

import { grouped } from "../../../core/numbers.js";
import { allowedMoves } from "../../../core/rules.js";
import { svg, svgPath } from "../../../widgets/dom.js";
import { allPositions, cornersOf, neighbours, PEGS, pointOf, towersOn } from "./triangle.js";

/** @import { Puzzle } from "openapi" */
/** @import { Point } from "../../../widgets/board-layout.js" */
/** @import { Corners, Part } from "./triangle.js" */
/** @typedef {(position: string) => Point | undefined} Locate Undefined for one out of sight. */

/**
 * @typedef {object} Paths Each is a list of positions.
 * @property {string[]} shortest
 * @property {string[]} taken
 * @property {string[]} detour The two ends of the first.
 * @property {string[]} onward The shortest way from the present position, if that is off the path.
 */

export const FRAMES = {
  whole: cornersOf({ left: 16, foot: 308, width: 328 }),
  outline: cornersOf({ left: 16, foot: 136, width: 136 }),
  part: cornersOf({ left: 98, foot: 300, width: 236 }),
};
/** How many of the largest disks the outline tells apart. */
export const OUTLINED_DISKS = 4;
// Smaller disks than these move a point by less than a pixel.
const PLACED_DISKS = 10;
const LABEL_GAP = 16;
const EXIT_GAP = 25;

/** @param {string} position */
export function pointInOutline(position) {
  return pointOf(position.slice(-PLACED_DISKS), FRAMES.outline);
}

/**
 * The whole map as small triangles, too small to show their positions.
 * @param {number} disks @param {number} enlarged The disks of the part beside it.
 */
export function outlineShapes(disks, enlarged) {
  const cells = allPositions(OUTLINED_DISKS).map((large) => {
    const towers = towersOn(disks - OUTLINED_DISKS, large);
    return `${lineThrough(towers.map(pointInOutline))}Z`;
  });
  return [
    svgPath("cells", cells.join("")),
    ...cornerLabels(FRAMES.outline),
    titleUnder(FRAMES.outline, LABEL_GAP, `All ${grouped(disks)} disks`),
    titleUnder(FRAMES.part, 2 * LABEL_GAP, `Around the dot: disks 1 to ${enlarged}`),
  ];
}

/** @param {Corners} corners @param {number} gap @param {string} text */
function titleUnder({ A, C }, gap, text) {
  return svg("text", { class: "title", x: between(A, C).x, y: A.y + gap }, text);
}

/**
 * A line for each move that the rules allow, with an arrow if it goes one way.
 * @param {Part} part @param {Puzzle} puzzle
 */
export function moveShapes(part, puzzle) {
  const allowed = allowedMoves(puzzle);
  const moves = [...part.points].flatMap(([position, start]) =>
    neighbours(position).flatMap(({ position: reached, from, to, disk }) => {
      const end = part.points.get(reached);
      const isOneWay = !allowed.includes(to + from);
      const isDrawn = end && allowed.includes(from + to) && (isOneWay || from < to);
      return isDrawn ? [{ start, end, isOneWay, isBridge: disk >= part.disks }] : [];
    }),
  );
  const line = (/** @type {typeof moves[number]} */ { start, end }) => lineThrough([start, end]);
  const bridges = moves.filter(({ isBridge }) => isBridge);
  const arrows = moves.filter(({ isOneWay }) => isOneWay).map(arrowhead);
  return [
    svgPath("moves", moves.map(line).join("")),
    svgPath("bridges", bridges.map(line).join("")),
    svgPath("one-way", arrows.join("")),
  ];
}

/** Halfway along a move. @param {{start: Point, end: Point}} move */
function arrowhead({ start, end }) {
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const size = Math.min(length / 6, 3.5) / length;
  const [dx, dy] = [(end.x - start.x) * size, (end.y - start.y) * size];
  const { x, y } = between(start, end);
  return `M${x - dx - dy} ${y - dy + dx}L${x + dx} ${y + dy}L${x - dx + dy} ${y - dy - dx}`;
}

/**
 * Names the tower at each corner, and the bridges that its largest disk must cross.
 * @param {Part} part @param {Puzzle} puzzle
 */
export function partLabels({ corners, disks, larger }, puzzle) {
  const bridges = new Set(allowedMoves(puzzle).map((move) => [...move].sort().join("")));
  const labels = [...bridges].map(([one, other]) => {
    const middle = between(corners[one], corners[other]);
    const { x, y } = outside(middle, corners);
    const side = ["end", "middle", "start"][Math.sign(Math.round(x - middle.x)) + 1];
    return svg("text", { class: `bridge ${side}`, x, y }, `disk ${disks}`);
  });
  // Beyond the stubs of the moves that lead out of it.
  return [...cornerLabels(corners, larger ? EXIT_GAP : LABEL_GAP), ...labels];
}

/** @param {Corners} corners @param {number} gap */
function cornerLabels(corners, gap = LABEL_GAP) {
  return PEGS.map((peg) =>
    svg("text", { class: "tower", ...outside(corners[peg], corners, gap) }, peg),
  );
}

/** A little further from a triangle's centre. @param {Point} point @param {Corners} corners */
function outside({ x, y }, { A, B, C }, gap = LABEL_GAP) {
  const [dx, dy] = [x - (A.x + B.x + C.x) / 3, y - (A.y + B.y + C.y) / 3];
  const scale = gap / Math.hypot(dx, dy);
  return { x: x + dx * scale, y: y + dy * scale };
}

/**
 * Shades the triangle around a position in which a disk and all larger ones stand still.
 * @param {Part} part @param {string} position @param {number} disk
 */
export function astrayShape({ points }, position, disk) {
  const corners = towersOn(disk - 1, position.slice(disk - 1)).map((tower) => points.get(tower));
  return svgPath("astray", `${lineThrough(corners)}Z`);
}

/** @param {Record<string, string[]>} paths By class. @param {Locate} locate */
export function pathShapes(paths, locate) {
  return Object.entries(paths).map(([kind, positions]) =>
    svgPath(`path ${kind}`, lineThrough(positions.map(locate))),
  );
}

/**
 * @param {{goal: string, present: string, detour: string[]}} marked @param {Locate} locate
 * @param {number} radius
 */
export function markShapes({ goal, present, detour }, locate, radius) {
  const ring = (/** @type {string} */ kind, /** @type {Point | undefined} */ point, r = radius) =>
    point ? [svg("circle", { class: kind, cx: point.x, cy: point.y, r })] : [];
  const [from, to] = detour.map(locate);
  return [
    ...ring("goal", locate(goal), radius + 1),
    ...ring("first-detour", from && to && between(from, to), radius + 4),
    ...ring("present", locate(present)),
  ];
}

/** @param {Point} one @param {Point} other */
function between(one, other) {
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 };
}

/** It breaks off where a point is missing. @param {(Point | undefined)[]} points */
function lineThrough(points) {
  const steps = points.map((point, index) =>
    point ? `${points[index - 1] ? "L" : "M"}${point.x.toFixed(1)} ${point.y.toFixed(1)}` : "",
  );
  return steps.filter((step, index) => step !== steps[index - 1]).join("");
}
