// Everything that the Recursion view asks the service.

import { ask } from "../../core/api.js";
import { clamp } from "../../core/numbers.js";
import { movesOf, Pages, Rows } from "../../core/pages.js";

/** @import { Call, Puzzle } from "openapi" */

/**
 * A window on the recursion tree: a call and all below it, between the calls further up that make
 * the move before and the move after.
 * @typedef {{calls: Call[], before?: Call, after?: Call}} Branch
 */

// Each step carries a stack as deep as the tower, so a taller one gets shorter pages.
const STACKED_CALLS_A_PAGE = 3000;

export class Trace {
  #puzzle;
  #signal;
  #stacked;
  #plain;
  #moves;
  #branches;
  #levels;

  /**
   * @param {Puzzle} puzzle
   * @param {number} levels The disks of a branch.
   * @param {AbortSignal} signal
   */
  constructor(puzzle, levels, signal) {
    this.#puzzle = puzzle;
    this.#signal = signal;
    this.#levels = BigInt(Math.min(levels, puzzle.disks));
    const perPage = clamp(Math.floor(STACKED_CALLS_A_PAGE / puzzle.disks), 1, 200);
    this.#stacked = this.#steps(perPage, "stack");
    // The plot has room for the steps of one more disk than the tree.
    this.#plain = this.#steps(6 * 2 ** (levels + 1));
    this.#moves = movesOf(puzzle, signal, "pos,why");
    this.#branches = new Pages((index, request) => this.#branch(index, request), signal);
  }

  /** All that is shown at a step. @param {bigint} number */
  async frameAt(number) {
    const [step, plotted] = await Promise.all([
      this.#stacked.at(number),
      this.#plain.pageOf(number),
    ]);
    const made = BigInt(step.moves_made);
    const [move, branch] = await Promise.all([
      made ? this.#moves.at(made) : null,
      this.#branches.get(made >> this.#levels),
    ]);
    return { step, plotted, move, branch };
  }

  /** @param {bigint | string} move */
  async stepMaking(move) {
    const { steps } = await ask("trace", { ...this.#puzzle, move, per_page: 1 }, this.#signal);
    return BigInt(steps[0].step);
  }

  /** @param {Call} call @param {Call} [caller] Needed for an empty call, which makes no move. */
  async stepEntering(call, caller) {
    if (call.move) {
      // Between `enter` and `move` lie `clear` and a call of n - 1 disks: 3·2ⁿ - 5 steps.
      return (await this.stepMaking(call.move)) - (3n << BigInt(call.n)) + 3n;
    }
    if (!caller?.move) return 1n;
    return (await this.stepMaking(caller.move)) + (isFirstCallOf(caller, call) ? -1n : 2n);
  }

  /** @param {number} perPage @param {string} [include] */
  #steps(perPage, include) {
    return new Rows(
      perPage,
      async (paging, request) =>
        (await ask("trace", { ...this.#puzzle, ...paging, include }, request)).steps,
      this.#signal,
    );
  }

  /** @param {bigint} index @param {AbortSignal} request @returns {Promise<Branch>} */
  async #branch(index, request) {
    const width = 1n << this.#levels;
    const [left, right] = [index * width, (index + 1n) * width];
    /** @param {bigint | undefined} move @param {bigint} length */
    const callsFrom = async (move, length) =>
      (await ask("calls", { ...this.#puzzle, move, per_page: length }, request)).calls;
    const [calls, [before], [after]] = await Promise.all([
      callsFrom(left + width / 2n || undefined, 2n * width - 1n),
      left ? callsFrom(left, 1n) : [],
      right >> BigInt(this.#puzzle.disks) ? [] : callsFrom(right, 1n),
    ]);
    return { calls, before, after };
  }
}

/**
 * Whether a call clears the way for its caller, rather than rebuilds.
 * @param {Call} caller @param {Call} call
 */
export function isFirstCallOf(caller, call) {
  return BigInt(call.call) === BigInt(caller.call) + 1n;
}
