// The fields that choose a puzzle.

import { ask } from "../core/api.js";
import { pegNames, resized, withPosition } from "../core/puzzle.js";
import { byId, html, onSubmit } from "./dom.js";
import { attempt } from "./notice.js";

/** @import { Puzzle } from "../core/answers.js" */

export class PuzzleForm {
  #disks = byId("disks", HTMLInputElement);
  #pegs = byId("pegs", HTMLInputElement);
  #from = byId("from", HTMLSelectElement);
  #to = byId("to", HTMLSelectElement);
  #shuffling = new AbortController();
  #puzzle;
  #onChoice;

  /** @param {Puzzle} puzzle @param {(puzzle: Puzzle) => void} onChoice */
  constructor(puzzle, onChoice) {
    this.#puzzle = puzzle;
    this.#onChoice = onChoice;
    this.#fillFields();
    for (const field of [this.#disks, this.#pegs]) this.#bindSize(field);
    this.#from.onchange = () => this.#chooseTowers(this.#from.value, this.#puzzle.to);
    this.#to.onchange = () => this.#chooseTowers(this.#puzzle.from, this.#to.value);
    byId("shuffle").onclick = () => attempt(() => this.#shuffle());
    onSubmit("puzzle-form", () => {});
  }

  /** @param {Puzzle} puzzle */
  show(puzzle) {
    const isSame = (/** @type {keyof Puzzle} */ name) => puzzle[name] === this.#puzzle[name];
    // Filling the fields again would undo what someone is in the middle of typing.
    if (/** @type {const} */ (["disks", "pegs", "from", "to", "pos", "goal"]).every(isSame)) return;
    this.#shuffling.abort();
    this.#puzzle = puzzle;
    this.#fillFields();
  }

  #fillFields() {
    const puzzle = this.#puzzle;
    this.#disks.valueAsNumber = puzzle.disks;
    this.#pegs.valueAsNumber = puzzle.pegs;
    listPegs(this.#from, puzzle, puzzle.from);
    listPegs(this.#to, puzzle, puzzle.to);
    byId("shuffle").hidden = puzzle.pegs !== 3;
  }

  /** @param {Puzzle} puzzle */
  #choose(puzzle) {
    this.show(puzzle);
    this.#onChoice(puzzle);
  }

  /** @param {HTMLInputElement} field */
  #bindSize(field) {
    const resize = () => {
      if (!this.#disks.reportValidity() || !this.#pegs.reportValidity()) return;
      this.#choose(resized(this.#puzzle, this.#disks.valueAsNumber, this.#pegs.valueAsNumber));
    };
    field.onchange = resize;
    for (const [name, change] of Object.entries({ fewer: -1, more: 1 })) {
      byId(`${name}-${field.id}`).onclick = () => {
        field.stepUp(change);
        resize();
      };
    }
  }

  /** Choosing the other end's peg swaps the two. @param {string} [from] @param {string} [to] */
  #chooseTowers(from, to) {
    const old = this.#puzzle;
    if (from === to) [from, to] = [old.to ?? from, old.from ?? to];
    const [pos, goal] = [from ? undefined : old.pos, to ? undefined : old.goal];
    this.#choose({ ...old, from, to, pos, goal });
  }

  async #shuffle() {
    this.#shuffling.abort();
    this.#shuffling = new AbortController();
    const { disks, to } = this.#puzzle;
    const { puzzles } = await ask("puzzles", { disks, to, size: 1 }, this.#shuffling.signal);
    this.#choose(withPosition(this.#puzzle, "start", puzzles[0].pos));
  }
}

/** @param {HTMLSelectElement} field @param {Puzzle} puzzle @param {string} [tower] */
function listPegs(field, puzzle, tower) {
  const options = pegNames(puzzle).map((peg) => html("option", { value: peg }, `Peg ${peg}`));
  if (!tower) options.push(html("option", { value: "", disabled: true }, "Custom"));
  field.replaceChildren(...options);
  field.value = tower ?? "";
}
