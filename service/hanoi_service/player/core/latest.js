// The response to the latest question, shared by all who ask it.

/** @template Value */
export class Latest {
  /** @type {{key: string, value: Promise<Value>} | null} */
  #held = null;
  #request = new AbortController();

  /**
   * Asks only if the question is new, or failed last time. An earlier one is given up.
   * @param {unknown} question @param {(signal: AbortSignal) => Promise<Value>} ask
   */
  get(question, ask) {
    const key = JSON.stringify(question);
    if (this.#held?.key === key) return this.#held.value;
    this.abandon();
    const held = (this.#held = { key, value: ask(this.#request.signal) });
    held.value.catch(() => {
      if (this.#held === held) this.#held = null;
    });
    return held.value;
  }

  abandon() {
    this.#held = null;
    this.#request.abort();
    this.#request = new AbortController();
  }
}
