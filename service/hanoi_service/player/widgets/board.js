// The pegs and disks, drawn to fit their element.

import { describePeg, describePosition, goalNotes, pegNames } from "../core/puzzle.js";
import { describeRules } from "../core/rules.js";
import { BoardLayout } from "./board-layout.js";
import { moveArrow, pegNotes, ruleArrows } from "./board-marks.js";
import { byId, onResize, say, set, setStyle, svg } from "./dom.js";

/** @import { Puzzle } from "openapi" */
/** @import { DiskMove } from "../core/puzzle.js" */
/** @import { Point } from "./board-layout.js" */

/**
 * @typedef {object} Scene
 * @property {string} pos
 * @property {DiskMove | null} [move] Drawn as an arrow, with its disk outlined.
 * @property {string} [refused] A move such as "AC" that the rules forbid, drawn as a broken arrow.
 * @property {Record<string, string>} [notes] A word under a peg. By default, the goal is marked.
 */

// With more, a small screen has no room to mark the goal under its peg.
const MOST_MARKED_PEGS = 5;
const THINNEST_NUMBERED = 11;
const THINNEST_SEPARATE = 3;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  element = byId("board");
  /** @type {Scene} */
  scene = { pos: "" };
  /** @type {Point[]} Where each disk is drawn, smallest first. */
  spots = [];
  /** @type {{disk: number, at?: Point} | null} A disk off its peg: above it, or dragged. */
  #lifted = null;
  /** @type {Animation | null} */
  #glide = null;
  #picture = svg("svg", { role: "img", "aria-label": "The board" });
  #furniture = svg("g");
  #marks = svg("g");
  #disks;

  /** @param {Puzzle} puzzle @param {AbortSignal} signal */
  constructor(puzzle, signal) {
    this.puzzle = puzzle;
    this.#disks = Array.from({ length: puzzle.disks }, (_, index) =>
      svg("g", { class: "disk", "data-disk": index + 1 }),
    );
    setStyle(this.element, { "--pegs": puzzle.pegs });
    this.#picture.append(this.#furniture, this.#marks, ...this.#disks);
    this.element.querySelector("svg")?.remove();
    this.element.prepend(this.#picture);
    this.showPuzzle(puzzle);
    this.layout = this.#measure();
    onResize(this.element, () => this.#fit(), signal);
  }

  /**
   * Says in words what the picture may have no room for.
   * @param {Puzzle} puzzle Of the same size.
   */
  showPuzzle(puzzle) {
    this.puzzle = puzzle;
    const { goal, to, pegs } = puzzle;
    const tower = pegs > MOST_MARKED_PEGS ? `Goal: every disk on ${to}.` : "";
    const aim = goal ? `Goal: ${describePosition(goal)}.` : tower;
    say("legend", `${aim} ${describeRules(puzzle)}`.trim());
  }

  /** @param {Scene} scene @param {number} glideMs How long a single moved disk travels. */
  show(scene, glideMs = 0) {
    const [before, spots] = [this.scene.pos, this.spots];
    const moved = [...before].flatMap((peg, index) => (peg === scene.pos[index] ? [] : [index]));
    this.scene = scene;
    this.#lifted = null;
    this.#placeDisks();
    this.#drawMarks();
    const pegs = pegNames(this.puzzle).map((peg) => describePeg(scene.pos, peg));
    set(this.#picture, { "aria-label": `${pegs.join(". ")}.` });
    if (!moved.length) return;
    this.#glide?.cancel();
    if (moved.length > 1 || !glideMs || reducedMotion.matches) return;
    const [index] = moved;
    const over = [before[index], scene.pos[index]].map((peg) => this.layout.above(peg, index + 1));
    const isDragged = spots[index].x !== over[0].x;
    const path = [spots[index], ...(isDragged ? [] : over), this.spots[index]];
    this.#glide = this.#disks[index].animate(keyframes(path), {
      duration: glideMs,
      easing: "ease-in-out",
    });
  }

  /** @param {number | null} disk Null puts it back. @param {Point} [at] */
  lift(disk, at) {
    this.#glide?.cancel();
    this.#lifted = disk ? { disk, at } : null;
    this.#placeDisks();
  }

  #measure() {
    // A window may have no width for a moment, and the layout divides by it.
    const width = Math.max(this.element.clientWidth, 1);
    return new BoardLayout(this.puzzle, width, this.element.clientHeight);
  }

  #fit() {
    this.layout = this.#measure();
    this.layout.disks.forEach((size, index, disks) => {
      const shade = (size.depth - disks[0].depth) / (1 - disks[0].depth || 1);
      setStyle(this.#disks[index], { "--shade": shade });
      this.#disks[index].replaceChildren(...diskShapes(index + 1, size));
    });
    const pegs = Object.keys(this.layout.pegs).map((peg) => this.#pegShape(peg));
    this.#furniture.replaceChildren(...pegs, ...ruleArrows(this.layout));
    this.spots = [];
    this.#placeDisks();
    this.#drawMarks();
  }

  #placeDisks() {
    const { pos, move } = this.scene;
    const spots = this.layout.spots(pos);
    if (this.#lifted) {
      const { disk, at } = this.#lifted;
      spots[disk - 1] = at ?? this.layout.above(pos[disk - 1], disk);
    }
    spots.forEach((spot, index) => {
      const [disk, old] = [this.#disks[index], this.spots[index]];
      if (old?.x !== spot.x || old.y !== spot.y) disk.style.transform = translation(spot);
      disk.classList.toggle("lit", index + 1 === (this.#lifted ?? move)?.disk);
    });
    this.spots = spots;
    this.#picture.classList.toggle("waiting", !pos);
  }

  /** @param {string} peg */
  #pegShape(peg) {
    const { cell, pegHeight, pegs, isRoomy } = this.layout;
    const { x, tip, foot } = pegs[peg];
    const [rod, base] = [Math.min(8, cell.width / 16), cell.width * 0.95];
    return svg(
      "g",
      { class: "peg", "data-peg": peg },
      svg("rect", { x: x - rod / 2, y: tip, width: rod, height: pegHeight + 4, rx: rod / 2 }),
      svg("rect", { x: x - base / 2, y: foot + 1, width: base, height: 5, rx: 2.5 }),
      svg("text", { x, y: foot + (isRoomy ? 21 : 17) }, peg),
    );
  }

  #drawMarks() {
    const { move, refused, notes = goalNotes(this.puzzle) } = this.scene;
    this.#marks.replaceChildren(
      ...pegNotes(this.layout, notes),
      ...(move ? [moveArrow(this.layout, move.from, move.to, "arrow")] : []),
      ...(refused ? [moveArrow(this.layout, refused[0], refused[1], "arrow refused")] : []),
    );
  }
}

/** @param {number} disk @param {{thickness: number, width: number}} size */
function diskShapes(disk, { thickness, width }) {
  // Very thin disks overlap, or the background would shimmer through between them.
  const height = thickness - (thickness < THINNEST_SEPARATE ? -0.6 : Math.min(2, thickness / 8));
  const body = svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2.6 });
  if (thickness < THINNEST_NUMBERED) return [body];
  return [body, svg("text", { "font-size": Math.min(thickness * 0.75, 20) }, String(disk))];
}

/** @param {Point} point */
function translation({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

/** Frames that cover a path at an even pace. @param {Point[]} path */
function keyframes(path) {
  let length = 0;
  const reached = path.map(({ x, y }, index) => {
    const last = path[index - 1] ?? path[0];
    return (length += Math.hypot(x - last.x, y - last.y));
  });
  return path.map((point, index) => ({
    transform: translation(point),
    offset: length ? reached[index] / length : null,
  }));
}
