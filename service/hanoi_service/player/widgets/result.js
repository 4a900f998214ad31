// The one rule for results: what is shown belongs to the inputs that are shown, or is visibly
// waiting for the answer that does. If that answer will not come, the old one is taken away.

import { byId, set } from "./dom.js";

export class Result {
  #request = new AbortController();
  #element;
  #erase;
  #signal;

  /**
   * @param {string} id The element that holds it.
   * @param {AbortSignal} signal
   * @param {() => void} [erase] By default, the element is emptied.
   */
  constructor(id, signal, erase) {
    this.#element = byId(id);
    this.#signal = signal;
    this.#erase = erase ?? (() => this.#element.replaceChildren());
  }

  /** The inputs have changed, and an answer will be asked for. */
  wait() {
    this.#request.abort();
    set(this.#element, { "aria-busy": true });
  }

  /** The inputs have changed, and no answer is coming. */
  clear() {
    this.#request.abort();
    set(this.#element, { "aria-busy": false });
    if (!this.#signal.aborted) this.#erase();
  }

  /**
   * @param {(signal: AbortSignal) => void | Promise<void>} show Asks, and shows the answer. Its signal is
   *   aborted once that is out of date.
   */
  async renew(show) {
    this.#signal.throwIfAborted(); // The element may be the next screen's by now.
    this.wait();
    this.#request = new AbortController();
    const signal = AbortSignal.any([this.#signal, this.#request.signal]);
    try {
      await show(signal);
      if (!signal.aborted) set(this.#element, { "aria-busy": false });
    } catch (error) {
      signal.throwIfAborted();
      this.clear();
      throw error;
    }
  }
}
