// The fields that choose a puzzle.

import { ask, isAbort, Outage, Refusal } from "../core/api.js";
import { grouped } from "../core/numbers.js";
import { isSamePuzzle, pegNames, withDisks, withPegs, withTower } from "../core/puzzle.js";
import { allowedMoves, hasCustomRules } from "../core/rules.js";
import { shuffled } from "../core/shuffle.js";
import { byId, html, onSubmit, say } from "./dom.js";
import { holdScreenFor } from "./screen.js";

/** @import { Puzzle } from "openapi" */
/** @typedef {(puzzle: Puzzle) => Puzzle} Change */
/** @typedef {(signal: AbortSignal) => Promise<Puzzle>} Find */

const TYPING_PAUSE_MS = 350;

export class PuzzleForm {
  /** Done once no choice is waiting for the service. */
  fetched = Promise.resolve();

  #form = byId("puzzle-form");
  #disks = byId("disks", HTMLInputElement);
  #pegs = byId("pegs", HTMLInputElement);
  #from = byId("from", HTMLSelectElement);
  #to = byId("to", HTMLSelectElement);
  #rules = byId("rules", HTMLSelectElement);
  #allowed = byId("allowed", HTMLInputElement);
  #request = new AbortController();
  #typing = 0;
  /**
   * Typing 12 passes through 1, and arrowing through a menu passes through its entries. They must
   * leave no trace, so each value of a field is applied to the puzzle that its edit began with.
   * @type {{field: Element, before: Puzzle} | null}
   */
  #edit = null;
  #puzzle;
  #onChoice;

  /** @param {Puzzle} puzzle @param {(puzzle: Puzzle, isCorrection: boolean) => void} onChoice */
  constructor(puzzle, onChoice) {
    this.#puzzle = puzzle;
    this.#onChoice = onChoice;
    this.#fillFields();
    this.#bindSize(this.#disks, withDisks);
    this.#bindSize(this.#pegs, withPegsAndRules);
    this.#bindEnd(this.#from, "start");
    this.#bindEnd(this.#to, "goal");
    this.#rules.onchange = () => this.#chooseRules();
    this.#allowed.onchange = () => this.#chooseAllowedMoves();
    const difficulty = byId("difficulty", HTMLSelectElement);
    byId("shuffle").onclick = () =>
      this.#fetch((signal) => shuffled(this.#puzzle, difficulty.value, signal));
    this.#form.addEventListener("focusout", () => (this.#edit = null));
    this.#form.addEventListener("pointerdown", ({ target }) => {
      if (target === this.#edit?.field) this.#edit = null;
    });
    onSubmit("puzzle-form", () => {});
    this.#form.onkeydown = ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) target.blur();
    };
  }

  /** @param {Puzzle} puzzle */
  show(puzzle) {
    // Filling the fields again would undo what someone is in the middle of typing.
    if (isSamePuzzle(puzzle, this.#puzzle)) return;
    this.#edit = null;
    this.#take(puzzle);
  }

  /** Gives up a choice that is still being fetched, as when the address changes. */
  abandon() {
    this.#request.abort();
  }

  /** @param {Puzzle} puzzle */
  #take(puzzle) {
    this.abandon();
    this.#puzzle = puzzle;
    this.#fillFields();
  }

  /** @param {string} fault */
  #fillFields(fault = "") {
    const [puzzle, before] = [this.#puzzle, this.#edit?.before ?? this.#puzzle];
    this.#disks.valueAsNumber = puzzle.disks;
    this.#pegs.valueAsNumber = puzzle.pegs;
    listPegs(this.#from, puzzle, puzzle.from, !before.from);
    listPegs(this.#to, puzzle, puzzle.to, !before.to);
    this.#offerRules(hasCustomRules(puzzle) ? "custom" : (puzzle.rules ?? "classic"));
    this.#allowed.value = allowedMoves(puzzle).join(",");
    say("form-fault", fault);
  }

  /** @param {Element} field @param {Change} change */
  #choose(field, change) {
    const edit = this.#edit?.field === field ? this.#edit : null;
    const puzzle = change(edit?.before ?? this.#puzzle);
    if (isSamePuzzle(puzzle, this.#puzzle)) return;
    this.#edit = edit ?? { field, before: this.#puzzle };
    this.#take(puzzle);
    this.#onChoice(puzzle, edit !== null);
  }

  /** @param {HTMLInputElement} field @param {(puzzle: Puzzle, size: number) => Puzzle} resized */
  #bindSize(field, resized) {
    const apply = () => {
      clearTimeout(this.#typing);
      if (field.validity.valid) this.#choose(field, (old) => resized(old, field.valueAsNumber));
    };
    const finish = () => {
      apply();
      if (field.validity.valid) return;
      this.#choose(field, (old) => old);
      const [name, range] = [
        field.labels?.[0].textContent,
        `${field.min} to ${grouped(field.max)}`,
      ];
      this.#fillFields(`${name} must be a whole number from ${range}.`);
    };
    field.oninput = () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(apply, TYPING_PAUSE_MS);
    };
    field.onchange = field.onblur = finish;
    // A space or a letter is meant for the board, once the number has been set.
    field.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (/^[ a-z?]$/i.test(key) && !ctrlKey && !metaKey) field.blur();
    };
    for (const [name, change] of Object.entries({ fewer: -1, more: 1 })) {
      byId(`${name}-${field.id}`).onclick = () => {
        this.#edit = null;
        field.stepUp(change);
        finish();
      };
    }
  }

  /** @param {HTMLSelectElement} field @param {"start" | "goal"} end */
  #bindEnd(field, end) {
    field.onchange = () =>
      this.#choose(field, (old) => (field.value ? withTower(old, end, field.value) : old));
  }

  #chooseRules() {
    const { value } = this.#rules;
    if (value !== "custom") {
      this.#choose(this.#rules, (old) => ({
        ...old,
        rules: value === "classic" ? undefined : value,
      }));
    }
    this.#offerRules(value);
  }

  /** Custom rules begin as a list of the moves that are allowed now. @param {string} name */
  #offerRules(name) {
    this.#rules.value = name;
    byId("allowed-field").hidden = name !== "custom";
  }

  /** The service judges the list, and gives it its name if it has one. */
  #chooseAllowedMoves() {
    const rules = this.#allowed.value;
    this.#fetch(async (signal) => (await ask("hint", { ...this.#puzzle, rules }, signal)).puzzle);
  }

  /** Chooses a puzzle that the service has to give, after any such before it. @param {Find} find */
  #fetch(find) {
    this.fetched = holdScreenFor(this.fetched.then(() => this.#chooseFound(find)));
  }

  /** @param {Find} find */
  async #chooseFound(find) {
    this.#request = new AbortController();
    try {
      const puzzle = await find(this.#request.signal);
      this.#edit = null;
      this.#take(puzzle);
      this.#onChoice(puzzle, false);
    } catch (error) {
      if (isAbort(error)) return;
      if (!(error instanceof Refusal || error instanceof Outage)) throw error;
      const isListing = this.#rules.value === "custom";
      this.#fillFields(error.message);
      if (isListing) this.#offerRules("custom");
    }
  }
}

/** A list of allowed moves is for its own pegs. @param {Puzzle} puzzle @param {number} pegs */
function withPegsAndRules(puzzle, pegs) {
  const keepsRules = pegs === puzzle.pegs || !hasCustomRules(puzzle);
  return { ...withPegs(puzzle, pegs), rules: keepsRules ? puzzle.rules : undefined };
}

/**
 * @param {HTMLSelectElement} field @param {Puzzle} puzzle
 * @param {string | undefined} tower @param {boolean} hasCustom
 */
function listPegs(field, puzzle, tower, hasCustom) {
  const options = pegNames(puzzle).map((peg) => html("option", { value: peg }, `Peg ${peg}`));
  if (hasCustom || !tower) options.push(html("option", { value: "" }, "Custom"));
  field.replaceChildren(...options);
  field.value = tower ?? "";
}
