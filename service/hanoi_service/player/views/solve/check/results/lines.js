// The share solved against the second grouped field, with a line for each value of the first.
// An unread answer may be right too, so their share stands on each point as a bar.

import { clamp, percent } from "../../../../core/numbers.js";
import { byId, html, say, set, svg, svgPath } from "../../../../widgets/dom.js";
import { describeSolved, groupButton, groupName, groupsOf, tally } from "./tally.js";

/** @import { Row } from "./batch.js" */
/** @typedef {{x: number, y: number, top: number, words: string, group: string[]}} Point */

const MOST_LINES = 12;
const MOST_COLUMNS = 100;
const COLOURS = 6; // Further lines are dashed.
const HEIGHT = 240;
const MARGIN = { top: 12, right: 24, bottom: 28, left: 68 };
const LABELS_X = 20;
const GRID = [0, 0.25, 0.5, 0.75, 1];
const POINT_RADIUS = 5;
const TARGET_RADIUS = 14;
const LABEL_CHARACTERS = 12;
const CHARACTER_WIDTH = 8;
/** @type {Record<string, number[]>} How far a key goes: across the lines, and along one. */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Row[]} rows @param {string[]} fields */
export function showLines(rows, fields) {
  const [series, columns] = [groupsOf(rows, 0), [...groupsOf(rows, 1).keys()]];
  const isWanted = fields.length === 2 && columns.length > 1 && tally(rows).graded;
  const fits = series.size <= MOST_LINES && columns.length <= MOST_COLUMNS;
  byId("lines").hidden = !(isWanted && fits);
  const limit = `A chart of both fields has at most ${MOST_LINES} lines of ${MOST_COLUMNS} points.`;
  say("lines-rest", isWanted && !fits ? limit : "");
  if (byId("lines").hidden) return;

  const width = byId("lines").clientWidth;
  const places = placesOf(columns, width);
  const lines = [...series].map(([name, members], index) => {
    // Lines are set a little apart, or at 0% and 100% the last would hide the others.
    const room = Math.min(2 * POINT_RADIUS, width / columns.length / series.size / 2);
    const aside = (index - (series.size - 1) / 2) * Math.min(room, MARGIN.right / series.size);
    return [...groupsOf(members, 1)].flatMap(([column, some]) => {
      const counts = tally(some);
      if (!counts.graded) return [];
      const words = `${groupName(name)}, ${fields[1]} ${groupName(column)}: ${describeSolved(counts)}`;
      const [x, y] = [Number(places.get(column)) + aside, heightOf(counts.solved / counts.graded)];
      const top = heightOf((counts.solved + counts.unread) / counts.graded);
      return [{ x, y, top, words, group: [name, column] }];
    });
  });
  say("lines-title", `Share solved by ${fields[1]}, for each ${fields[0]}`);
  byId("lines-key").replaceChildren(...[...series.keys()].map(keyEntry));
  const picture = set(byId("lines-picture", SVGSVGElement), { viewBox: `0 0 ${width} ${HEIGHT}` });
  const drawn = lines.map((points) => points.map(pointElement));
  picture.replaceChildren(
    svg("g", { "aria-hidden": true }, ...grid(width), ...columnLabels(places)),
    ...lines.map((points, index) => svg("g", looks(index), ...paths(points), ...drawn[index])),
  );
  mountPointer(picture, lines.flat(), drawn.flat());
  mountKeys(drawn.filter(({ length }) => length));
}

/** Numbers stand to scale, and other values evenly. @param {string[]} columns @param {number} width */
function placesOf(columns, width) {
  const numbers = columns.map((column) => (column ? Number(column) : NaN));
  const isScale = numbers.every(Number.isFinite) && new Set(numbers).size === numbers.length;
  const values = isScale ? numbers : columns.map((_, index) => index);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const scale = (width - MARGIN.left - MARGIN.right) / (high - low);
  return new Map(columns.map((column, at) => [column, MARGIN.left + (values[at] - low) * scale]));
}

/** @param {number} share */
function heightOf(share) {
  return MARGIN.top + (1 - share) * (HEIGHT - MARGIN.top - MARGIN.bottom);
}

/** @param {number} width */
function grid(width) {
  return GRID.flatMap((share) => [
    svgPath("grid", `M${2 * LABELS_X + 4} ${heightOf(share)}H${width}`),
    svg("text", { x: LABELS_X, y: heightOf(share) }, percent(share)),
  ]);
}

/** As many as have room. @param {Map<string, number>} places */
function columnLabels(places) {
  const labels = [];
  let freeFrom = 0;
  for (const [column, x] of places) {
    const name = groupName(column);
    const text = name.length > LABEL_CHARACTERS ? `${name.slice(0, LABEL_CHARACTERS - 1)}…` : name;
    const reach = (text.length * CHARACTER_WIDTH) / 2;
    const middle = Math.min(x, Math.max(...places.values()) + MARGIN.right - reach);
    if (middle - reach < freeFrom) continue;
    labels.push(svg("text", { x: middle, y: HEIGHT - MARGIN.bottom / 3 }, text));
    freeFrom = middle + reach + CHARACTER_WIDTH;
  }
  return labels;
}

/** @param {number} index */
function looks(index) {
  return { class: `series colour-${index % COLOURS}`, "data-dashed": index >= COLOURS };
}

/** @param {Point[]} points */
function paths(points) {
  return [
    svgPath("unread", points.map(({ x, y, top }) => `M${x} ${y}V${top}`).join("")),
    svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
  ];
}

/** @param {string} name @param {number} index */
function keyEntry(name, index) {
  const line = svg("polyline", { points: "0,5 24,5" });
  const sample = svg("svg", { ...looks(index), viewBox: "0 0 24 10", "aria-hidden": true }, line);
  return html("li", {}, groupButton(name, sample));
}

/** @param {Point} point */
function pointElement({ x, y, words, group }) {
  const point = svg("circle", { cx: x, cy: y, r: POINT_RADIUS, role: "button", tabindex: -1 });
  return set(point, { "aria-label": words, "data-group": JSON.stringify(group) });
}

/**
 * A finger is wider than a point, so the nearest one is meant.
 * @param {SVGSVGElement} picture @param {Point[]} points @param {SVGElement[]} elements
 */
function mountPointer(picture, points, elements) {
  /** @param {MouseEvent} event */
  function nearest({ clientX, clientY }) {
    const { left, top } = picture.getBoundingClientRect();
    const distances = points.map(({ x, y }) => Math.hypot(left + x - clientX, top + y - clientY));
    const least = Math.min(...distances);
    return least <= TARGET_RADIUS ? elements[distances.indexOf(least)] : undefined;
  }
  picture.onpointermove = (event) => describe(nearest(event));
  picture.onclick = (event) => {
    if (event.target instanceof SVGCircleElement) return;
    const point = nearest(event);
    describe(point);
    point?.dispatchEvent(new MouseEvent("click"));
  };
  picture.onpointerleave = () => describe();
  describe();
}

/** The chart is one stop for Tab. @param {SVGElement[][]} lines */
function mountKeys(lines) {
  const all = lines.flat();
  if (all.length) all[0].tabIndex = 0;
  for (const [line, points] of lines.entries()) {
    for (const [at, point] of points.entries()) {
      point.onfocus = () => {
        for (const other of all) other.tabIndex = other === point ? 0 : -1;
        describe(point);
      };
      point.onkeydown = (event) => {
        const step = STEPS[event.key];
        if (step) {
          const next = lines[clamp(line + step[0], 0, lines.length - 1)];
          next[clamp(at + step[1], 0, next.length - 1)].focus();
        } else if (event.key === "Enter" || event.key === " ") {
          point.dispatchEvent(new MouseEvent("click"));
        } else return;
        event.preventDefault();
      };
    }
  }
}

/** Or else the one that is picked. @param {Element} [point] */
function describe(point) {
  const shown = point ?? byId("lines").querySelector("circle[aria-pressed=true]");
  say("lines-point", shown?.getAttribute("aria-label") ?? "Choose a point to list its answers.");
}
