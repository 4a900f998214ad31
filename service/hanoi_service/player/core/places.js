// Where each screen was left, so that its tab leads back there until the puzzle changes.
// A game is kept beyond that, for when its puzzle comes back.

import { writeLink } from "./link.js";
import { FIRST_PUZZLE, isSamePuzzle, withPosition } from "./puzzle.js";

/** @import { Puzzle } from "openapi" */
/** @import { Link } from "./link.js" */

export class Places {
  #puzzle = FIRST_PUZZLE;
  /** @type {NonNullable<Link["mode"]>} */
  #mode = "watch";
  /** Watch and Recursion show one solution, and hand each other the move. */
  #movesMade = 0n;
  /** @type {Partial<Record<"arrange" | "play" | "recursion", Link>>} */
  #left = {};
  /** @type {Map<string, Link>} By the address of the puzzle. */
  #games = new Map();
  /** @type {Link} */
  #calculator = { view: "calculator", puzzle: { disks: FIRST_PUZZLE.disks } };

  /** The latest good puzzle. */
  get puzzle() {
    return this.#puzzle;
  }

  /** @param {Puzzle} puzzle */
  set puzzle(puzzle) {
    if (isSamePuzzle(puzzle, this.#puzzle)) return;
    const { disks } = puzzle;
    if (disks !== this.#puzzle.disks) this.#calculator = { ...this.#calculator, puzzle: { disks } };
    // The way from where a game stands is another puzzle, but the game is not over.
    const { play } = this.#left;
    const isWayOn = play?.at && isSamePuzzle(puzzle, withPosition(this.#puzzle, "start", play.at));
    [this.#puzzle, this.#movesMade, this.#left] = [puzzle, 0n, isWayOn ? { play } : {}];
  }

  /** @param {Link} link @param {bigint} [movesMade] */
  keep(link, movesMade = this.#movesMade) {
    const { view, mode = "watch" } = link;
    if (movesMade !== this.#movesMade) delete this.#left.recursion;
    this.#movesMade = movesMade;
    if (view === "calculator") this.#calculator = link;
    else if (view === "recursion") this.#left.recursion = link;
    else {
      this.#mode = mode;
      if (mode === "arrange" || mode === "play") this.#left[mode] = link;
      if (mode === "play") this.#games.set(writeLink({ puzzle: link.puzzle }), link);
    }
  }

  /** Where the game of the present puzzle stands. @returns {Link} */
  get game() {
    const puzzle = this.#puzzle;
    return this.#games.get(writeLink({ puzzle })) ?? { mode: "play", puzzle };
  }

  /** By the name of the tab. @returns {Record<string, Link>} */
  get links() {
    const [puzzle, move] = [this.#puzzle, this.#movesMade ? String(this.#movesMade) : undefined];
    /** @type {Record<string, Link>} */
    const links = {
      watch: { puzzle, step: move },
      arrange: { mode: "arrange", puzzle },
      play: this.game,
      check: { mode: "check", puzzle },
      recursion: { view: "recursion", puzzle, move },
      calculator: this.#calculator,
      ...this.#left,
    };
    return { ...links, solve: links[this.#mode] };
  }
}
