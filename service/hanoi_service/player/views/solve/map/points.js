// A point for each position of a part, which names itself to a pointer or the focus. They may lie
// closer than a finger is wide, so the nearest one answers. Arrow keys lead from one to the next.

import { brief } from "../../../core/numbers.js";
import { describePosition } from "../../../core/puzzle.js";
import { byId, say, set, svg } from "../../../widgets/dom.js";
import { isPointing } from "../../../widgets/keys.js";

/** @import { Point } from "../../../widgets/board-layout.js" */
/** @import { Part } from "./triangle.js" */
/** @typedef {(find: (signal: AbortSignal) => bigint | Promise<bigint>) => void} GoTo */
/** @typedef {Point & {position: string, shape: SVGElement, step?: bigint}} Dot */

const FINGER_REACH = 16;
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Points {
  #picture = byId("map-picture", SVGSVGElement);
  #layer = byId("map-points", SVGGElement);
  /** @type {Dot[]} */
  #dots = [];
  /** @type {Part | null} */
  #part = null;
  /** @type {Dot | undefined} */
  #named;
  #goTo;

  /** @param {GoTo} [goTo] */
  constructor(goTo) {
    this.#goTo = goTo;
    this.#picture.onpointermove = (event) => this.#name(this.#pointedAt(event));
    this.#picture.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.#name();
    this.#picture.onclick = (event) => {
      // A screen reader's click has no place.
      this.#choose(event.detail ? this.#pointedAt(event) : this.#dotOf(event.target));
    };
    this.#picture.onkeydown = (event) => this.#onKey(event);
  }

  /**
   * @param {Part} part
   * @param {string} present @param {Map<string, bigint>} steps Where it can go.
   */
  show(part, present, steps) {
    const hadFocus = this.#layer.contains(document.activeElement);
    if (part !== this.#part) this.#draw(part);
    for (const dot of this.#dots) {
      dot.step = this.#goTo && steps.get(dot.position);
      const isPresent = dot.position === present;
      set(dot.shape, {
        role: dot.step === undefined ? "img" : "button",
        "aria-label": this.#nameOf(dot),
        "aria-current": isPresent && "location",
        tabindex: isPresent ? 0 : -1,
      });
      if (isPresent && hadFocus && !this.#layer.contains(document.activeElement)) dot.shape.focus();
    }
  }

  /** @param {Part} part */
  #draw(part) {
    this.#part = part;
    this.#dots = [...part.points]
      .filter(([position]) => part.has(position))
      .map(([position, { x, y }]) => {
        const shape = svg("circle", { cx: x, cy: y, r: Math.min(1 + part.edge / 12, 5) });
        const dot = { x, y, position, shape };
        shape.onfocus = () => this.#name(dot);
        shape.onblur = () => this.#named === dot && this.#name();
        return dot;
      });
    this.#layer.replaceChildren(...this.#dots.map(({ shape }) => shape));
    this.#name();
  }

  /** Such as "CAA: 2, 3 on A; 1 on C. After move 1." @param {Dot} dot */
  #nameOf({ position, step }) {
    const small = position.slice(0, this.#part?.disks);
    const name = `${small}${small === position ? "" : "…"}: ${describePosition(small)}.`;
    if (step === undefined) return name;
    return step ? `${name}\nAfter move ${brief(step)}.` : `${name}\nThe start.`;
  }

  /** @param {Dot} [dot] */
  #name(dot) {
    this.#named?.shape.classList.remove("named");
    dot?.shape.classList.add("named");
    this.#named = dot;
    this.#picture.classList.toggle("leads-on", dot?.step !== undefined);
    say("map-point", dot ? this.#nameOf(dot) : "");
  }

  /** @param {Dot} [dot] */
  #choose(dot) {
    this.#name(dot);
    const step = dot?.step;
    if (step !== undefined) this.#goTo?.(() => step);
  }

  /** @param {EventTarget | null} target */
  #dotOf(target) {
    return this.#dots.find(({ shape }) => shape === target);
  }

  /** A finger is taken to mean the path, if that is near. @param {MouseEvent} event */
  #pointedAt(event) {
    const away = distanceFrom(event);
    const reach = Math.max(FINGER_REACH, (this.#part?.edge ?? 0) / 2);
    const near = this.#dots.filter((dot) => away(dot) <= reach).sort((a, b) => away(a) - away(b));
    const isFinger = event instanceof PointerEvent && event.pointerType === "touch";
    return near.find(({ step }) => isFinger && step !== undefined) ?? near.at(0);
  }

  /** After a click, keys are for the playback. @param {KeyboardEvent} event */
  #onKey(event) {
    const [dot, way] = [this.#dotOf(event.target), ARROWS[event.key]];
    if (!dot || isPointing) return;
    if (way) nextDot(this.#dots, dot, way)?.shape.focus();
    else if (event.key === "Enter" || event.key === " ") this.#choose(dot);
    else return;
    event.preventDefault();
  }
}

/** Measures from a pointer, in the units of the map. @param {MouseEvent} event */
export function distanceFrom(event) {
  const screen = byId("map-picture", SVGSVGElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(screen);
  return (/** @type {Point} */ point) => Math.hypot(point.x - x, point.y - y);
}

/**
 * The nearest in a direction, with a step aside counting double.
 * @param {Dot[]} dots @param {Dot} from @param {Point} way
 */
function nextDot(dots, from, way) {
  const ahead = (/** @type {Dot} */ { x, y }) => (x - from.x) * way.x + (y - from.y) * way.y;
  const aside = (/** @type {Dot} */ { x, y }) => (x - from.x) * way.y - (y - from.y) * way.x;
  const cost = (/** @type {Dot} */ dot) => ahead(dot) + 2 * Math.abs(aside(dot));
  const candidates = dots.filter((dot) => ahead(dot) > 1);
  return candidates.sort((one, other) => cost(one) - cost(other)).at(0);
}
