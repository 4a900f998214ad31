// A place in a sequence of frames that may each have to be fetched.

import { isAbort } from "../core/api.js";
import { clamp } from "../core/numbers.js";
import { attempt, clearNotice, report } from "./notice.js";

// Faster playback skips frames, since no screen would show them.
const MAX_FRAMES_A_SECOND = 25;
const STEP_GLIDE_MS = 380;
const SHORTEST_GLIDE_MS = 80;

/**
 * @template Frame
 * @typedef {object} Reel
 * @property {bigint} first
 * @property {bigint} last
 * @property {(step: bigint) => Promise<Frame>} load
 * @property {(frame: Frame, step: bigint, glideMs: number) => void} show
 */

/** @template Frame */
export class Playhead {
  /** Steps a second. It carries over from one puzzle to the next. */
  static speed = 1;

  playing = false;
  /** Called when `step`, `playing` or `isWaiting` changes. */
  onChange = () => {};

  #reel;
  #signal;
  /** @type {bigint | null} */
  #shown = null;
  #latestSeek = 0;
  /** @type {number | null} While it is the latest seek, its step is still being looked up. */
  #lookup = null;
  #timer = 0;

  /** @param {Reel<Frame>} reel @param {AbortSignal} signal */
  constructor(reel, signal) {
    this.#reel = reel;
    this.#signal = signal;
    this.first = reel.first;
    this.last = reel.last;
    /** The step asked for. It runs ahead of the one shown, so that quick key presses add up. */
    this.step = reel.first;
    signal.addEventListener("abort", () => {
      this.#latestSeek++;
      clearTimeout(this.#timer);
    });
  }

  /** Whether the frame in sight is not yet that of `step`. */
  get isWaiting() {
    return this.step !== this.#shown;
  }

  /** Stops playing and goes to a step. @param {bigint} step */
  goTo(step) {
    this.pause();
    void this.#seek(step);
  }

  /**
   * Goes to a step that has to be looked up first, unless told otherwise meanwhile.
   * @param {(signal: AbortSignal) => Promise<bigint> | bigint} find
   */
  goToFound(find) {
    return attempt(async () => {
      this.pause();
      const seek = (this.#lookup = ++this.#latestSeek);
      try {
        const step = await find(this.#signal);
        if (seek === this.#latestSeek) void this.#seek(step);
      } catch (error) {
        if (seek !== this.#latestSeek) return;
        this.#lookup = null;
        this.pause();
        throw error;
      }
    }, this);
  }

  /** Loads the present frame again, unless another is being looked up. */
  reload() {
    clearTimeout(this.#timer);
    if (this.#lookup !== this.#latestSeek) void this.#seek(this.step);
  }

  toggle() {
    if (this.playing) return this.pause();
    this.playing = true;
    if (this.#lookup === this.#latestSeek) this.onChange();
    else void this.#seek(this.step === this.last ? this.first : this.step + 1n);
  }

  pause() {
    clearTimeout(this.#timer);
    this.playing = false;
    this.onChange();
  }

  /** @param {bigint} wanted */
  async #seek(wanted) {
    if (this.#signal.aborted) return;
    const [step, seek] = [clamp(wanted, this.first, this.last), ++this.#latestSeek];
    const began = performance.now();
    this.step = step;
    this.onChange();
    try {
      const frame = await this.#reel.load(step);
      if (seek !== this.#latestSeek) return;
      this.#reel.show(frame, step, this.#glideTo(step));
      this.#shown = step;
      clearNotice(this);
      this.onChange();
      if (step === this.last) this.pause();
      if (this.playing) this.#scheduleNext(began);
    } catch (error) {
      if (seek !== this.#latestSeek || isAbort(error)) return;
      this.step = this.#shown ?? this.first;
      this.pause();
      report(error, this, () => this.goTo(step));
    }
  }

  /** @param {number} began When the frame now shown was asked for. */
  #scheduleNext(began) {
    const stride = Math.ceil(Playhead.speed / MAX_FRAMES_A_SECOND);
    const wait = began + (1000 * stride) / Playhead.speed - performance.now();
    this.#timer = setTimeout(() => this.#seek(this.step + BigInt(stride)), wait);
  }

  /** How long a disk may take to get there. A jump is not animated. @param {bigint} step */
  #glideTo(step) {
    if (this.#shown !== step - 1n && this.#shown !== step + 1n) return 0;
    const glideMs = this.playing ? Math.min(750 / Playhead.speed, 900) : STEP_GLIDE_MS;
    return glideMs < SHORTEST_GLIDE_MS ? 0 : glideMs;
  }
}
