// On three pegs the positions form a Sierpinski triangle, and a solution is a path across it.

import { ask } from "../../../core/api.js";
import { positionAt, withPosition } from "../../../core/puzzle.js";
import { byId, say, set, setStyle, svg } from "../../../widgets/dom.js";
import { attempt } from "../../../widgets/notice.js";
import { mountPanes } from "../../../widgets/panes.js";
import { Result } from "../../../widgets/result.js";
import * as drawing from "./drawing.js";
import { distanceFrom, Points } from "./points.js";
import { diskAstray, outlineOf, stepAt, stretchIn } from "./route.js";
import { Part } from "./triangle.js";
import { describeAstray, describeDetour, describeMap, describeTotal } from "./words.js";

/** @import { Puzzle } from "openapi" */
/** @import { Stretch } from "./route.js" */

/**
 * @typedef {object} Trail Someone's own moves.
 * @property {string[]} positions
 * @property {bigint} [before] How many moves led to the first of them. By default, none.
 * @property {number | null} detour Which of them the first detour led to.
 */
/**
 * @typedef {object} Place
 * @property {string} pos
 * @property {bigint | null} made
 * @property {Trail} [trail] Without one, the place is on the shortest path.
 */

const MOST_WHOLE_DISKS = 5;
const ENLARGED_DISKS = 4;
const LAYERS = ["map-ground", "map-paths", "map-points", "map-marks"];

export class PuzzleMap {
  /** @type {Place | null} */
  #place = null;
  #isOpen = false;
  #isDrawing = false;
  /** @type {{part: Part, stretch: Stretch} | null} */
  #shown = null;
  /** @type {string[] | null} */
  #outline = null;
  /** @type {Map<string, bigint>} To the goal. */
  #distances = new Map();
  #puzzle;
  #isWhole;
  #points;
  #result;
  #goTo;

  /**
   * Lays out the panel's two tabs, of which the map is the second.
   * @param {Puzzle} puzzle @param {string} firstTab @param {AbortSignal} signal
   * @param {import("./points.js").GoTo} [goTo] For a click on the path.
   */
  constructor(puzzle, firstTab, signal, goTo) {
    this.#puzzle = puzzle;
    this.#goTo = goTo;
    this.#isWhole = puzzle.disks <= MOST_WHOLE_DISKS;
    mountPanes(firstTab, puzzle.pegs === 3 && puzzle.disks > 0, (isOpen) => {
      this.#isOpen = isOpen;
      if (this.#place) this.show(this.#place);
    });
    this.#points = new Points(goTo);
    this.#result = new Result("map", signal, () => this.#erase());
    this.#result.clear();
  }

  /** @param {Place} place */
  show(place) {
    this.#place = place;
    if (this.#isOpen) void attempt(() => this.#catchUp(), this);
  }

  /** Playback may outrun the service. The map then skips places, rather than never finish one. */
  async #catchUp() {
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    try {
      let drawn = null;
      while (this.#place && drawn !== this.#place) {
        const place = (drawn = this.#place);
        await this.#result.renew((request) => this.#draw(place, request));
      }
    } finally {
      this.#isDrawing = false;
    }
  }

  #erase() {
    this.#shown = null;
    for (const id of LAYERS) byId(id, SVGGElement).replaceChildren();
    for (const id of ["map-point", "map-words"]) say(id, "");
  }

  /** @param {Place} place @param {AbortSignal} request */
  async #draw(place, request) {
    const [puzzle, { pos, made, trail }] = [this.#puzzle, place];
    const { part, stretch } = await this.#partAround(place, request);
    if (!this.#isWhole) this.#outline ??= await outlineOf(puzzle, drawing.OUTLINED_DISKS, request);
    const fromHere = withPosition(puzzle, "start", pos);
    const onward = stretch.has(pos) ? [] : (await stretchIn(fromHere, part, request)).keys();
    const words = await this.#explain(place, request);
    // Another path may be just as short.
    const isOnAShortest = made !== null && (!trail || !(await this.#cost(pos, made, request)));
    const astray = isOnAShortest ? null : diskAstray(pos, part, stretch);

    if (part !== this.#shown?.part) this.#drawGround(part, trail);
    this.#shown = { part, stretch };
    const taken = trail?.positions ?? [];
    const detour = trail?.detour ? taken.slice(trail.detour - 1, trail.detour + 1) : [];
    this.#drawPaths(part, pos, {
      shortest: [...stretch.keys()],
      onward: [...onward],
      taken,
      detour,
    });
    if (astray) {
      byId("map-paths", SVGGElement).prepend(drawing.astrayShape(part, pos, astray));
      words.push(describeAstray(pos, astray, part.disks));
    }
    const steps = trail ? new Map(taken.map((each, step) => [each, BigInt(step)])) : stretch;
    this.#points.show(part, pos, steps);
    set(byId("map-key"), { "data-has-trail": Boolean(trail) });
    say("map-words", words.join(" ") || describeMap(puzzle.disks, part.disks));
  }

  /** @param {Place} place @param {AbortSignal} request */
  async #partAround({ pos, made, trail }, request) {
    if (this.#shown?.part.has(pos)) return this.#shown;
    const part = this.#isWhole
      ? new Part(pos.length, "", drawing.FRAMES.whole)
      : new Part(ENLARGED_DISKS, pos.slice(ENLARGED_DISKS), drawing.FRAMES.part);
    const step = trail || made === null ? undefined : made;
    return { part, stretch: await stretchIn(this.#puzzle, part, request, step) };
  }

  /** @param {Part} part @param {Trail} [trail] */
  #drawGround(part, trail) {
    const puzzle = this.#puzzle;
    const ground = byId("map-ground", SVGGElement);
    ground.replaceChildren(
      ...drawing.moveShapes(part, puzzle),
      ...drawing.partLabels(part, puzzle),
    );
    setStyle(byId("map", HTMLElement), { "--edge-length": part.edge });
    if (!this.#outline) return;
    ground.append(...drawing.outlineShapes(puzzle.disks, part.disks));
    if (!this.#goTo) return;
    // It lies in the ground, since a click on a path that playback redraws meanwhile is lost.
    const clickable = trail?.positions ?? this.#outline;
    const [band] = drawing.pathShapes({ clickable }, drawing.pointInOutline);
    band.onclick = (event) => {
      const away = clickable.map(drawing.pointInOutline).map(distanceFrom(event));
      const nearest = away.indexOf(Math.min(...away));
      this.#goTo?.((signal) =>
        trail ? BigInt(nearest) : stepAt(puzzle, clickable[nearest], signal),
      );
    };
    ground.append(band);
  }

  /** @param {Part} part @param {string} present @param {drawing.Paths} paths */
  #drawPaths(part, present, paths) {
    const marked = { goal: positionAt(this.#puzzle, "goal"), present, detour: paths.detour };
    const inPart = (/** @type {string} */ position) => part.points.get(position);
    const [lines, marks] = [byId("map-paths", SVGGElement), byId("map-marks", SVGGElement)];
    lines.replaceChildren(...drawing.pathShapes(paths, inPart));
    marks.replaceChildren(...drawing.markShapes(marked, inPart, 6));
    if (!this.#outline) return;
    const outlined = { ...paths, shortest: this.#outline, onward: [] };
    const inOutline = drawing.pointInOutline;
    lines.append(svg("g", { class: "outline" }, ...drawing.pathShapes(outlined, inOutline)));
    marks.append(svg("g", { class: "outline" }, ...drawing.markShapes(marked, inOutline, 4)));
  }

  /** @param {Place} place @param {AbortSignal} request */
  async #explain({ pos, made, trail }, request) {
    if (!trail || made === null) return [];
    const left = await this.#distance(pos, request);
    const total = describeTotal(made, left, await this.#cost(pos, made, request));
    if (!trail.detour) return [total];
    const move = (trail.before ?? 0n) + BigInt(trail.detour);
    const detour = describeDetour(
      move,
      await this.#cost(trail.positions[trail.detour], move, request),
    );
    return made < move ? [detour] : [detour, total];
  }

  /**
   * How much longer than the shortest path it is to go by way of a position.
   * @param {string} pos @param {bigint} made @param {AbortSignal} request
   */
  async #cost(pos, made, request) {
    const shortest = await this.#distance(positionAt(this.#puzzle, "start"), request);
    return made + (await this.#distance(pos, request)) - shortest;
  }

  /** @param {string} pos @param {AbortSignal} request */
  async #distance(pos, request) {
    const question = withPosition(this.#puzzle, "start", pos);
    const known = this.#distances.get(pos) ?? BigInt((await ask("count", question, request)).count);
    this.#distances.set(pos, known);
    return known;
  }
}
