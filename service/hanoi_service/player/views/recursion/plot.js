// The depth of the call stack, step by step.

import { brief, clamp } from "../../core/numbers.js";
import { byId, onResize, say, set, svg, svgPath } from "../../widgets/dom.js";

/** @import { Step } from "openapi" */

const MARGIN = { left: 40, right: 8, top: 10, bottom: 10 };
const MOST_GRID_LINES = 7;

export class DepthPlot {
  #element = byId("plot", SVGSVGElement);
  #cursor = svg("g", { class: "cursor" });
  /** @type {Step[]} */
  #steps = [];
  #index = 0;
  #depths = { low: 0, high: 1 };
  #size = { width: 0, height: 0 };

  /** @param {(step: bigint) => void} onPick @param {AbortSignal} signal */
  constructor(onPick, signal) {
    this.#element.onclick = ({ clientX }) => {
      const x = clientX - this.#element.getBoundingClientRect().left;
      const index = Math.floor((x - MARGIN.left) / (this.#x(1) - this.#x(0)));
      const step = this.#steps[clamp(index, 0, this.#steps.length - 1)];
      if (step) onPick(BigInt(step.step));
    };
    onResize(byId("plot-frame"), () => this.#draw(), signal);
  }

  /**
   * @param {Step[]} steps The steps in the window.
   * @param {bigint} current
   * @param {bigint} total
   */
  show(steps, current, total) {
    const first = BigInt(steps[0].step);
    this.#index = Number(current - first);
    if (steps === this.#steps) return this.#drawCursor();
    this.#steps = steps;
    const last = first + BigInt(steps.length - 1);
    const isWhole = first === 1n && last === total;
    say("plot-window", isWhole ? "Every step" : `Steps ${brief(first)} to ${brief(last)}`);
    this.#draw();
  }

  /** @param {number} index */
  #x(index) {
    const width = this.#size.width - MARGIN.left - MARGIN.right;
    return MARGIN.left + (width * index) / this.#steps.length;
  }

  /** @param {number} depth */
  #y(depth) {
    const { low, high } = this.#depths;
    const height = this.#size.height - MARGIN.top - MARGIN.bottom;
    return MARGIN.top + (height * (high - depth)) / (high - low);
  }

  #draw() {
    if (!this.#steps.length) return;
    const depths = this.#steps.map(({ depth }) => depth);
    const [low, high] = [Math.min(...depths) - 1, Math.max(...depths)];
    this.#depths = { low, high };
    this.#size = this.#element.getBoundingClientRect();
    const [left, right] = [this.#x(0), this.#x(depths.length)];
    const stairs = depths
      .map((depth, index) => `V${this.#y(depth)}H${this.#x(index + 1)}`)
      .join("");
    const grid = [];
    for (let depth = high; depth >= low; depth -= Math.ceil((high - low) / MOST_GRID_LINES)) {
      grid.push(
        svgPath("grid", `M${left} ${this.#y(depth)}H${right}`),
        svg("text", { x: left - 8, y: this.#y(depth) }, String(depth)),
      );
    }
    const outline = `M${left} ${this.#y(low)}${stairs}V${this.#y(low)}`;
    this.#element.replaceChildren(...grid, svgPath("depths", outline), this.#cursor);
    set(this.#element, { "aria-label": `Stack depth by step, from ${low + 1} to ${high}` });
    this.#drawCursor();
  }

  #drawCursor() {
    const [x, y] = [this.#x(this.#index + 0.5), this.#y(this.#steps[this.#index].depth)];
    this.#cursor.replaceChildren(
      svg("path", { d: `M${x} ${y}V${this.#y(this.#depths.low)}` }),
      svg("circle", { cx: x, cy: y, r: 5 }),
    );
  }
}
