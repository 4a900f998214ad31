// Lists too long to hold, fetched a page at a time.

import { ask } from "./api.js";

/** @import { Puzzle } from "openapi" */

const KEPT_PAGES = 12;
// A browser has six connections to a host. Without a limit, scrubbing would queue the page that
// is wanted behind all those that were passed on the way.
const MAX_REQUESTS = 2;

/** The latest pages of one reader, who loses interest in old requests. @template Page */
export class Pages {
  /** @type {Map<bigint, {page: Promise<Page>, request: AbortController | null}>} Oldest first. */
  #entries = new Map();
  #load;
  #signal;

  /**
   * @param {(index: bigint, signal: AbortSignal) => Promise<Page>} load
   * @param {AbortSignal} signal
   */
  constructor(load, signal) {
    this.#load = load;
    this.#signal = signal;
  }

  /** @param {bigint} index From 0. */
  get(index) {
    const entry = this.#entries.get(index) ?? this.#request(index);
    this.#entries.delete(index);
    this.#entries.set(index, entry);
    const entries = [...this.#entries];
    const passed = entries.filter(([, { request }]) => request).slice(0, -MAX_REQUESTS);
    for (const [old, { request }] of [...passed, ...entries.slice(0, -KEPT_PAGES)]) {
      request?.abort();
      this.#entries.delete(old);
    }
    return entry.page;
  }

  /** @param {bigint} index */
  #request(index) {
    const request = new AbortController();
    const page = this.#load(index, AbortSignal.any([request.signal, this.#signal]));
    const entry = { page, request: /** @type {AbortController | null} */ (request) };
    page.then(
      () => (entry.request = null),
      () => this.#entries.get(index) === entry && this.#entries.delete(index),
    );
    return entry;
  }
}

/** A list with rows numbered from 1. @template Row */
export class Rows {
  #pages;
  #perPage;

  /**
   * @param {number} perPage
   * @param {(paging: {page: bigint, per_page: number}, signal: AbortSignal) => Promise<Row[]>} load
   * @param {AbortSignal} signal
   */
  constructor(perPage, load, signal) {
    this.#perPage = BigInt(perPage);
    this.#pages = new Pages(
      (index, request) => load({ page: index + 1n, per_page: perPage }, request),
      signal,
    );
  }

  /** The whole page that holds a row. @param {bigint} number */
  pageOf(number) {
    return this.#pages.get((number - 1n) / this.#perPage);
  }

  /** @param {bigint} number */
  async at(number) {
    return (await this.pageOf(number))[Number((number - 1n) % this.#perPage)];
  }
}

/** @param {Puzzle} puzzle @param {AbortSignal} signal @param {string} [include] */
export function movesOf(puzzle, signal, include) {
  return new Rows(
    100,
    async (paging, request) =>
      (await ask("moves", { ...puzzle, ...paging, include }, request)).moves,
    signal,
  );
}
