// A table of any number of moves, of which only the rows in sight exist.

import { brief, clamp, grouped } from "../core/numbers.js";
import { byId, fill, html, onResize, set, setStyle } from "./dom.js";
import { attempt } from "./notice.js";

/** @import { Move } from "openapi" */

const ROW_HEIGHT = 34;
// Browsers cap an element's height, so the scroll bar spans a stretch of the rows. The stretch
// slides along when the reader nears either end of it.
const STRETCH_ROWS = 50_000n;
const EDGE_ROWS = 30;
// In a narrower table, a number of many digits would be too small to read.
const NARROW = { width: 330, digits: 15 };

export class MoveTable {
  /** How many rows come before the stretch. */
  #skipped = 0n;
  #current = 0n;
  /** @type {bigint | null} A row that was clicked, which must stay under the pointer. */
  #picked = null;
  /** @type {Map<bigint, HTMLTableRowElement>} */
  #rows = new Map();
  #count;
  #stretch;
  #moveAt;
  #onPick;
  #scroller;
  #signal;
  #digits;

  /**
   * @param {bigint} count @param {(number: bigint) => Promise<Move>} moveAt
   * @param {(number: bigint) => void} onPick @param {AbortSignal} signal
   */
  constructor(count, moveAt, onPick, signal) {
    fill("first-pane", "move-table");
    this.#count = count;
    this.#stretch = clamp(count, 0n, STRETCH_ROWS);
    this.#moveAt = moveAt;
    this.#onPick = onPick;
    this.#signal = signal;
    this.#scroller = byId("move-scroller");
    this.#scroller.scrollTop = 0;
    this.#digits = this.#scroller.offsetWidth < NARROW.width ? NARROW.digits : undefined;
    const widest = brief(count, this.#digits);
    setStyle(this.#scroller, {
      "--row-height": `${ROW_HEIGHT}px`,
      "--rows": this.#stretch,
      "--characters": widest.length,
    });
    set(byId("move-heading"), { "data-widest": widest });
    this.#scroller.addEventListener("scroll", () => this.#onScroll(), { signal });
    onResize(this.#scroller, () => this.#draw(), signal);
  }

  /** Marks a move, and brings it into sight. @param {bigint} number */
  follow(number) {
    this.#current = number;
    const { scrollTop } = this.#scroller;
    const top = this.#skipped + BigInt(Math.ceil(scrollTop / ROW_HEIGHT));
    const fitting = BigInt(this.#fitting);
    const isAtAnEdge = number <= top || number > top + fitting - 2n;
    if (isAtAnEdge && number !== this.#picked) this.#scrollTo(number - 1n - fitting / 3n, 0);
    this.#picked = null;
    this.#draw();
  }

  get #fitting() {
    return Math.floor(this.#scroller.clientHeight / ROW_HEIGHT);
  }

  /** @param {bigint} rowsAbove @param {number} pixelsMore */
  #scrollTo(rowsAbove, pixelsMore) {
    this.#skipped = clamp(rowsAbove - this.#stretch / 2n, 0n, this.#count - this.#stretch);
    this.#scroller.scrollTop = Number(rowsAbove - this.#skipped) * ROW_HEIGHT + pixelsMore;
  }

  #onScroll() {
    const { scrollTop } = this.#scroller;
    const above = Math.floor(scrollTop / ROW_HEIGHT);
    const below = Number(this.#stretch) - above - this.#fitting;
    const hasMoreBelow = this.#skipped + this.#stretch < this.#count;
    if ((above < EDGE_ROWS && this.#skipped) || (below < EDGE_ROWS && hasMoreBelow)) {
      this.#scrollTo(this.#skipped + BigInt(above), scrollTop % ROW_HEIGHT);
    }
    this.#draw();
  }

  #draw() {
    const above = Math.max(0, Math.floor(this.#scroller.scrollTop / ROW_HEIGHT));
    const first = this.#skipped + BigInt(above) + 1n;
    const length = clamp(Number(this.#count - first + 1n), 0, this.#fitting + 1);
    const numbers = Array.from({ length }, (_, index) => first + BigInt(index));
    this.#rows = new Map(numbers.map((n) => [n, this.#rows.get(n) ?? this.#emptyRow(n)]));
    const [body, rows] = [byId("move-rows"), [...this.#rows.values()]];
    // Replacing a row between the press and the release of a click would lose the click.
    if (body.firstChild !== rows[0] || body.lastChild !== rows.at(-1))
      body.replaceChildren(...rows);
    setStyle(this.#scroller, { "--above": above });
    for (const [number, row] of this.#rows) set(row, { "aria-current": number === this.#current });
    void attempt(() => this.#fillRows(), this);
  }

  /** @param {bigint} number */
  #emptyRow(number) {
    const name = html("th", { scope: "row", title: grouped(number) }, brief(number, this.#digits));
    const row = html(
      "tr",
      { id: `row-${number}`, "aria-busy": true },
      name,
      html("td"),
      html("td"),
      html("td"),
    );
    row.onclick = ({ detail }) => {
      // By the second click of a double one, a longer caption may have pushed the rows along.
      if (detail < 2) this.#onPick((this.#picked = number));
    };
    return row;
  }

  async #fillRows() {
    // The rows of a moment that has passed, such as the top before a link's step, are not fetched.
    await new Promise(requestAnimationFrame);
    this.#signal.throwIfAborted();
    const empty = [...this.#rows].filter(([, row]) => row.ariaBusy);
    const filling = empty.map(async ([number, row]) => {
      const { disk, from, to } = await this.#moveAt(number);
      [disk, from, to].forEach((text, index) => (row.cells[index + 1].textContent = String(text)));
      row.ariaBusy = null;
    });
    await Promise.all(filling);
  }
}
