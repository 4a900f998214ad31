// The recursion tree, with each call above the move that it makes.

import { brief, counted, grouped } from "../../core/numbers.js";
import { byId, onResize, say, set, svg, svgPath } from "../../widgets/dom.js";
import { isPointing } from "../../widgets/keys.js";
import { callText } from "./program.js";
import { isFirstCallOf } from "./trace.js";

/** @import { Call, Step } from "openapi" */
/** @import { Branch } from "./trace.js" */
/** @typedef {{call: Call, caller?: Call, column: number, row: number}} Node */
/** @typedef {{call: (call: Call, caller?: Call) => void, move: (move: string) => void}} Picks */

const NARROWEST_COLUMN = 34;
const ROW_HEIGHT = 40;
const MOVE_HEIGHT = 40;
const RADIUS = 13;

/** How many levels of calls fit side by side. */
export function fittingLevels() {
  const columns = byId("tree-frame").clientWidth / NARROWEST_COLUMN;
  return Math.max(3, Math.floor(Math.log2(columns - 1)));
}

export class CallTree {
  #element = byId("tree", SVGSVGElement);
  /** @type {{branch: Branch, step: Step} | null} */
  #shown = null;
  /** @type {(Node & {shapes: SVGElement[], move?: SVGElement})[]} */
  #drawn = [];
  #picks;

  /** @param {Picks} picks @param {AbortSignal} signal */
  constructor(picks, signal) {
    this.#picks = picks;
    onResize(byId("tree-frame"), () => this.#draw(), signal);
  }

  /** @param {Branch} branch @param {Step} step */
  show(branch, step) {
    const isDrawn = branch === this.#shown?.branch;
    this.#shown = { branch, step };
    if (isDrawn) this.#light(step);
    else this.#draw();
    const [{ depth }] = branch.calls;
    const isInSight = this.#drawn.some(({ call }) => call.call === step.call);
    const window = `One branch, under ${counted(depth - 1, "level")} of calls`;
    const aside = isInSight ? "" : ". The current call is further up";
    say("tree-window", depth === 1 ? "Every call" : window + aside);
  }

  #draw() {
    if (!this.#shown) return;
    const nodes = layOut(this.#shown.branch);
    const columns = nodes.flatMap(({ call, column }) => (call.move ? [column] : []));
    const [left, right] = [Math.min(1, ...columns), Math.max(1, ...columns)];
    const columnWidth = byId("tree-frame").clientWidth / (right - left + 1);
    const floor = Math.max(...nodes.map(({ row }) => row)) * ROW_HEIGHT + 2 * RADIUS + 4;
    const pointOf = (/** @type {Node} */ { column, row }) => ({
      x: (column - left + 0.5) * columnWidth,
      y: row * ROW_HEIGHT + RADIUS + 3,
    });
    const focused = this.#element.contains(document.activeElement) && document.activeElement?.id;
    const [lines, shapes] = [svg("g", { "aria-hidden": true }), svg("g")];
    this.#drawn = nodes.map((node) => {
      const { call, caller } = node;
      const { x, y } = pointOf(node);
      const above = nodes.find((other) => other.call === caller);
      const end = pointOf(above ?? node);
      const edge = svgPath("edge", `M${x} ${y}L${end.x} ${end.y}`);
      const shape = this.#callShape(node, x, y);
      lines.append(edge);
      shapes.append(shape);
      if (!call.move) return { ...node, shapes: [edge, shape] };
      const move = this.#moveShape(call, call.move, x, floor, Math.min(columnWidth - 3, 72));
      lines.prepend(svgPath("plumb", `M${x} ${y}V${floor}`));
      shapes.append(move);
      return { ...node, shapes: [edge, shape], move };
    });
    set(this.#element, { height: floor + MOVE_HEIGHT + 3 }).replaceChildren(lines, shapes);
    this.#light(this.#shown.step);
    if (focused) this.#refocus(focused);
  }

  /**
   * The same call or move if it is still drawn, or else the current call or the first.
   * @param {string} id
   */
  #refocus(id) {
    const heirs = [`#${id}`, ".call[aria-current]", ".call"].map((one) =>
      this.#element.querySelector(one),
    );
    heirs.find((heir) => heir instanceof SVGElement)?.focus({ preventScroll: true });
  }

  /** @param {Node} node @param {number} x @param {number} y */
  #callShape({ call, caller }, x, y) {
    const parts = call.n
      ? [svg("circle", { r: RADIUS }), svg("text", {}, String(call.n))]
      : [svg("circle", { r: 5 })];
    const shape = svg(
      "g",
      { id: `call-${call.call}`, class: "call", transform: `translate(${x} ${y})` },
      ...parts,
    );
    // An empty call is one arrow key from its neighbours, so it is spared a tab stop.
    const name = `Call ${brief(call.call)}: ${callText(call)}`;
    return asButton(shape, name, call.n > 0, () => this.#picks.call(call, caller));
  }

  /**
   * @param {Call} call
   * @param {string} move
   * @param {number} x
   * @param {number} y
   * @param {number} width
   */
  #moveShape({ n, source, target }, move, x, y, width) {
    const shape = svg(
      "g",
      { id: `move-${move}`, class: "move", transform: `translate(${x} ${y})` },
      svg("rect", { x: -width / 2, width, height: MOVE_HEIGHT, rx: 7 }),
      svg(
        "text",
        { y: 13, class: "number" },
        move.length > 3 ? `…${move.slice(-2)}` : grouped(move),
      ),
      svg("text", { y: 28 }, width < 44 ? source + target : `${source} → ${target}`),
    );
    const name = `Move ${brief(move)}: disk ${n} from ${source} to ${target}`;
    return asButton(shape, name, true, () => this.#picks.move(move));
  }

  /** @param {Step} step */
  #light(step) {
    const open = new Set(step.stack?.map(({ call }) => call));
    for (const { call, caller, shapes, move } of this.#drawn) {
      const isCurrent = call.call === step.call;
      const resting = hasDoneItsPart(call, caller, step) ? "done" : "waiting";
      const state = open.has(call.call) ? "open" : resting;
      for (const shape of shapes) set(shape, { "data-state": state, "aria-current": isCurrent });
      const isBeingMade = isCurrent && step.event === "move";
      if (move) set(move, { "data-state": resting, "aria-current": isBeingMade });
    }
  }
}

/**
 * Whether a call has made its move. An empty one comes just before its caller's move, or just
 * before its caller's return.
 * @param {Call} call @param {Call | undefined} caller @param {Step} step
 */
function hasDoneItsPart(call, caller, step) {
  const move = call.move ?? caller?.move;
  if (!move || BigInt(move) > BigInt(step.moves_made)) return false;
  if (call.move || !caller || isFirstCallOf(caller, call)) return true;
  return step.call !== caller.call || step.event === "return";
}

/**
 * A column is a move, counted from the one before the branch.
 * @param {Branch} branch @returns {Node[]}
 */
function layOut({ calls, before, after }) {
  const [root] = calls;
  const width = 2 ** root.n;
  const top = root.depth > 1 ? 1 : 0;
  /** @type {Node[]} The latest node on each row, which is the caller of the next one below. */
  const path = [];
  const nodes = calls.map((call) => {
    const level = call.depth - root.depth;
    const above = path[level - 1];
    const caller = above?.call ?? [before, after].find((side) => side?.depth === root.depth - 1);
    const row = top + level;
    if (!above) return (path[level] = { call, caller, column: Math.max(width / 2, 1), row });
    // An empty call has no move to stand above, so it keeps close to its caller.
    const reach = call.n ? 2 ** (call.n - 1) : 0.25;
    const column = above.column + (isFirstCallOf(above.call, call) ? -reach : reach);
    return (path[level] = { call, caller, column, row: call.n ? row : row - 0.2 });
  });
  return [
    ...(before ? [{ call: before, column: 0, row: 0 }] : []),
    ...nodes,
    ...(after ? [{ call: after, column: width, row: 0 }] : []),
  ];
}

/**
 * @param {SVGGElement} shape
 * @param {string} name
 * @param {boolean} isTabStop
 * @param {() => void} action
 */
function asButton(shape, name, isTabStop, action) {
  shape.prepend(svg("title", {}, name));
  shape.onclick = action;
  shape.onkeydown = (event) => {
    if (event.key !== "Enter" && (event.key !== " " || isPointing)) return;
    event.preventDefault();
    action();
  };
  return set(shape, { role: "button", tabindex: isTabStop ? 0 : -1 });
}
