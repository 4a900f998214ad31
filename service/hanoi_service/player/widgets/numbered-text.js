// A text area with line numbers and marked lines. They are drawn on a copy of the text that lies
// under it and wraps as it does. The copy gives both their height, and their frame scrolls.

import { byId, html, say, setStyle } from "./dom.js";

// Past these, a browser takes seconds to lay a text out.
const MOST_CHARACTERS = 500_000;
const MOST_BLOCKS = 1000;

export class NumberedText {
  /** @type {(text: string) => void} */
  onEdit = () => {};

  #field = byId("list", HTMLTextAreaElement);
  #placeholder = (this.#field.dataset.placeholder ??= this.#field.placeholder);

  constructor() {
    this.#field.oninput = () => this.onEdit(this.#field.value);
  }

  /** @param {string} text @param {string} name */
  show(text, name = "") {
    const isTooLong = text.length > MOST_CHARACTERS;
    const shown = isTooLong ? "" : text;
    if (this.#field.value !== shown) this.#field.value = shown;
    this.#field.required = !isTooLong && !name;
    this.#field.placeholder = isTooLong
      ? "Too long to show here. All of it is checked."
      : this.#placeholder;
    say("list-name", name);
  }

  /**
   * Draws the numbers, and brings the marks into sight.
   * @param {number[] | null} [read] The first and the last line that were read.
   * @param {number | null} [bad]
   */
  mark(read, bad) {
    const lines = this.#field.value.split("\n");
    const [first, last] = read ?? [0, -1];
    const marks = [first, last + 1, ...(bad ? [bad, bad + 1] : [])];
    const starts = blockStarts(lines.length, marks);
    const blocks = starts.map((start, index) => {
      const text = lines.slice(start - 1, (starts[index + 1] ?? lines.length + 1) - 1).join("\n");
      const mark = start === bad ? "bad" : first <= start && start <= last && "read";
      return html("div", { "data-line": start, "data-mark": mark }, `${text}\n`);
    });
    byId("list-copy").replaceChildren(...blocks);
    const frame = byId("list-frame");
    setStyle(frame, { "--digits": String(lines.length).length });
    const marked = blocks[starts.indexOf(bad ?? first)];
    if (marked) frame.scrollTop = marked.offsetTop - frame.clientHeight / 2;
  }
}

/**
 * The lines that get a number: all of a short text, and of a long one every tenth or hundredth,
 * and those around a mark.
 * @param {number} count @param {number[]} marks
 */
function blockStarts(count, marks) {
  const stride = 10 ** Math.max(0, Math.ceil(Math.log10(count / MOST_BLOCKS)));
  const regular = Array.from({ length: count / stride }, (_, index) => (index + 1) * stride);
  const starts = [1, ...regular, ...marks].filter((line) => 1 <= line && line <= count);
  return [...new Set(starts)].sort((one, other) => one - other);
}
