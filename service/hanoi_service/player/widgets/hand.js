// Picks disks up from a board and puts them down: by dragging, by tapping, or by keyboard.

import { clamp } from "../core/numbers.js";
import { describePeg, disksOn } from "../core/puzzle.js";
import { html, onResize, set } from "./dom.js";
import { onKeys } from "./keys.js";
import { report } from "./notice.js";
import { Result } from "./result.js";

/** @import { Board } from "./board.js" */
/** @import { Point } from "./board-layout.js" */

/**
 * @typedef {object} Grip
 * @property {boolean} reachesUnder Whether a covered disk can be taken.
 * @property {(headline: string) => void} tell Replaces whatever was said before.
 * @property {(disk: number, peg: string) => void | Promise<void>} drop
 */

const DRAG_PIXELS = 10;
const FINGER_PIXELS = 32;

/** Done once all that has been asked of a hand is. */
export let handsDone = Promise.resolve();

export class Hand {
  /** @type {number | null} */
  #held = null;
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  #board;
  #grip;
  #signal;
  #caption;

  /** @param {Board} board @param {Grip} grip @param {AbortSignal} signal */
  constructor(board, grip, signal) {
    this.#board = board;
    this.#grip = grip;
    this.#signal = signal;
    this.#caption = new Result("caption", signal, () => {});
    /** @type {Record<string, () => void>} */
    const keys = { Escape: () => this.inTurn(() => this.#putBack()) };
    const pegs = Object.keys(board.layout.pegs);
    const buttons = [...board.element.querySelectorAll("button")];
    for (const spare of buttons.slice(pegs.length)) spare.remove();
    for (const [index, peg] of pegs.entries()) {
      const button =
        buttons[index] ?? html("button", { id: `peg-${peg}`, type: "button", class: "peg-button" });
      if (!button.isConnected) board.element.append(button);
      keys[peg] = () => this.inTurn(() => this.#choose(peg));
      // A pointer's click has been handled by then. A key's or a screen reader's has no detail.
      button.onclick = (event) => {
        if (!event.detail) keys[peg]();
      };
      button.onpointerdown = (event) => {
        if (event.isPrimary && event.button === 0) this.#press(button, peg, event);
      };
      // A swipe that begins on a disk drags it. Any other scrolls the page.
      button.addEventListener(
        "touchstart",
        (event) => {
          if (this.#isOnADisk(peg, this.#pointOf(event.touches[0]))) event.preventDefault();
        },
        { passive: false, signal },
      );
      this.#buttons.set(peg, button);
    }
    if (grip.reachesUnder) {
      keys.ArrowUp = () => this.inTurn(() => this.#reach(-1));
      keys.ArrowDown = () => this.inTurn(() => this.#reach(1));
    }
    onKeys(keys, signal);
    onResize(board.element, () => this.#fit(), signal);
    this.#describe();
  }

  /**
   * Acts after all earlier actions, since a quick player is ahead of the service's answers.
   * The caption waits visibly meanwhile.
   * @param {() => void | Promise<void>} action
   */
  inTurn(action) {
    // Trying again later would act on whichever disk is held by then, so none is offered.
    handsDone = handsDone
      .then(() => this.#caption.renew(action))
      .catch((error) => report(error, this))
      .finally(() => this.#describe());
  }

  /** Lets go of any disk, as when the position is changed from outside. */
  release() {
    this.#hold(null);
    // By then the board shows the new position.
    queueMicrotask(() => this.#describe());
  }

  get #position() {
    return this.#board.scene.pos;
  }

  /** @param {string} peg @param {Point} [point] */
  async #choose(peg, point) {
    const disk = this.#held;
    if (!disk) return this.#pickUp(peg, point);
    if (this.#position[disk - 1] === peg) return this.#putBack();
    try {
      await this.#grip.drop(disk, peg);
    } catch (error) {
      if (!this.#signal.aborted) this.#putBack();
      throw error;
    }
    // A refused disk is still in the air, and an accepted one must finish its glide.
    if (this.#position[disk - 1] === peg) this.#held = null;
    else this.release();
  }

  /** @param {string} peg @param {Point} [point] */
  #pickUp(peg, point) {
    const disks = disksOn(this.#position, peg);
    if (!disks.length) return this.#grip.tell(`Peg ${peg} is empty`);
    if (!point || !this.#grip.reachesUnder) return this.#hold(disks[0]);
    const { spots } = this.#board;
    const offBy = (/** @type {number} */ disk) => Math.abs(spots[disk - 1].y - point.y);
    this.#hold(disks.reduce((best, disk) => (offBy(disk) < offBy(best) ? disk : best)));
  }

  /** @param {string} peg @param {Point} point */
  #isOnADisk(peg, { y }) {
    const { spots } = this.#board;
    return disksOn(this.#position, peg).some(
      (disk) => Math.abs(spots[disk - 1].y - y) < FINGER_PIXELS,
    );
  }

  /** Takes the next smaller or larger disk instead. @param {number} change */
  #reach(change) {
    const { length } = this.#position;
    if (length) this.#hold(clamp((this.#held ?? 0) + change, 1, length));
  }

  #putBack() {
    if (this.#held)
      this.#grip.tell(`Disk ${this.#held} stays on ${this.#position[this.#held - 1]}`);
    this.release();
  }

  /** @param {number | null} disk */
  #hold(disk) {
    this.#held = disk;
    if (disk) this.#grip.tell(`Disk ${disk} is lifted: choose a peg`);
    this.#board.lift(disk);
  }

  /**
   * A tap lifts a disk, or puts the lifted one down. A drag moves the disk where it began,
   * whichever was lifted before, and leaves none in the air.
   * @param {HTMLButtonElement} button @param {string} peg @param {PointerEvent} press
   */
  #press(button, peg, press) {
    const start = this.#pointOf(press);
    const gesture = new AbortController();
    const { signal } = gesture;
    let isDrag = false;
    const follow = (/** @type {PointerEvent} */ event) => {
      const point = this.#pointOf(event);
      if (!isDrag && Math.hypot(point.x - start.x, point.y - start.y) > DRAG_PIXELS) {
        isDrag = true;
        this.inTurn(() => this.#pickUp(peg, start));
      }
      if (isDrag) this.inTurn(() => this.#board.lift(this.#held, point));
    };
    const end = (/** @type {PointerEvent} */ event) => {
      gesture.abort();
      const target = event.type === "pointerup" && this.#board.layout.pegAt(this.#pointOf(event));
      // The puzzle has changed under a tap, which is then for the next puzzle's hand.
      if (this.#signal.aborted && target && !isDrag) button.click();
      this.inTurn(async () => {
        if (!target) this.#putBack();
        else if (!isDrag) await this.#choose(peg, start);
        else if (this.#held) await this.#choose(target);
      });
    };
    button.setPointerCapture(press.pointerId);
    button.addEventListener("pointermove", follow, { signal });
    button.addEventListener("pointerup", end, { signal });
    button.addEventListener("pointercancel", end, { signal });
  }

  /** @param {PointerEvent | Touch} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#board.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #fit() {
    const { pegs, cell } = this.#board.layout;
    for (const [peg, { style }] of this.#buttons) {
      const box = { left: pegs[peg].left, top: pegs[peg].top, ...cell };
      for (const [side, pixels] of Object.entries(box)) style.setProperty(side, `${pixels}px`);
    }
  }

  #describe() {
    for (const [peg, button] of this.#buttons) {
      const isPressed = this.#held !== null && this.#position[this.#held - 1] === peg;
      set(button, {
        "aria-label": describePeg(this.#position, peg),
        "aria-pressed": String(isPressed),
      });
    }
  }
}
