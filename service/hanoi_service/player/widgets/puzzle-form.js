// The fields that choose a puzzle.

import { ask, isAbort, Outage, Refusal } from "../core/api.js";
import { grouped } from "../core/numbers.js";
import { isSamePuzzle, pegNames, withDisks, withPegs, withTower } from "../core/puzzle.js";
import { allowedMoves, hasCustomRules } from "../core/rules.js";
import { shuffled } from "../core/shuffle.js";
import { byId, html, say, set } from "./dom.js";
import { holdScreenFor } from "./screen.js";

/** @import { Puzzle } from "openapi" */
/** @typedef {(puzzle: Puzzle) => Puzzle} Change */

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
  /** How many choices are waiting for the service, or for one that is. */
  #waiting = 0;
  /**
   * Custom rules that are not the puzzle's: still being typed, or refused. They stay in their
   * field, whatever else is chosen.
   * @type {{text?: string, isJudged: boolean, fault?: string} | null}
   */
  #list = null;
  /**
   * Typing 12 passes through 1, and arrowing through a menu passes through its entries. They must
   * leave no trace, so each value of a field is applied to the puzzle that its edit began with.
   * @type {{field: Element, before: Puzzle} | null}
   */
  #edit = null;
  #puzzle;
  #onChoice;

  /**
   * @param {Puzzle} puzzle
   * @param {(puzzle: Puzzle, isCorrection: boolean, toShow?: "start") => void} onChoice
   */
  constructor(puzzle, onChoice) {
    this.#puzzle = puzzle;
    this.#onChoice = onChoice;
    this.#fillFields();
    this.#bindSize(this.#disks, withDisks);
    this.#bindSize(this.#pegs, withPegsAndRules);
    this.#bindEnd(this.#from, "start");
    this.#bindEnd(this.#to, "goal");
    this.#bindRules();
    const difficulty = byId("difficulty", HTMLSelectElement);
    byId("shuffle").onclick = () => {
      this.#judgeList();
      this.#queue(() => this.#shuffle(difficulty.value));
    };
    this.#form.oninput = () => this.#showFault();
    this.#form.addEventListener("focusout", () => (this.#edit = null));
    this.#form.addEventListener("pointerdown", ({ target }) => {
      if (target === this.#edit?.field) this.#edit = null;
    });
    this.#form.onkeydown = ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) target.blur();
    };
  }

  /** @param {Puzzle} puzzle */
  show(puzzle) {
    // Filling the fields again would undo what someone is in the middle of typing.
    if (isSamePuzzle(puzzle, this.#puzzle)) return;
    this.#edit = this.#list = null;
    this.#take(puzzle);
  }

  /** Gives up a choice that is being fetched or has failed, as when the address changes. */
  abandon() {
    this.#request.abort();
    this.#showFault();
  }

  /** @param {Puzzle} puzzle */
  #take(puzzle) {
    this.abandon();
    this.#puzzle = puzzle;
    this.#fillFields();
  }

  #fillFields() {
    const [puzzle, before] = [this.#puzzle, this.#edit?.before ?? this.#puzzle];
    this.#disks.valueAsNumber = puzzle.disks;
    this.#pegs.valueAsNumber = puzzle.pegs;
    listPegs(this.#from, puzzle, puzzle.from, !before.from);
    listPegs(this.#to, puzzle, puzzle.to, !before.to);
    const isCustom = this.#list !== null || hasCustomRules(puzzle);
    this.#rules.value = isCustom ? "custom" : (puzzle.rules ?? "classic");
    byId("allowed-field").hidden = !isCustom;
    this.#allowed.value = this.#list?.text ?? allowedMoves(puzzle).join(",");
    this.#showFault();
  }

  /** @param {string} passing Goes with the next change. A list's fault goes with its text. */
  #showFault(passing = "") {
    say("form-fault", `${this.#list?.fault ?? ""} ${passing}`.trim());
    set(this.#allowed, { "aria-invalid": Boolean(this.#list?.fault) });
  }

  /** Choices take effect in the order in which they were made. @param {() => void} choose */
  #inTurn(choose) {
    this.#judgeList();
    if (this.#waiting) this.#queue(choose);
    else choose();
  }

  /** @param {() => void | Promise<void>} choose */
  #queue(choose) {
    this.#waiting++;
    this.fetched = holdScreenFor(this.fetched.then(choose).finally(() => this.#waiting--));
  }

  /** @param {Element} field @param {Change} change */
  #choose(field, change) {
    const edit = this.#edit?.field === field ? this.#edit : null;
    const puzzle = change(edit?.before ?? this.#puzzle);
    if (isSamePuzzle(puzzle, this.#puzzle)) return;
    // A list that did not suit those pegs may suit these.
    if (this.#list?.fault && puzzle.pegs !== this.#puzzle.pegs) {
      this.#list = { text: this.#list.text, isJudged: false };
    }
    this.#edit = edit ?? { field, before: this.#puzzle };
    this.#take(puzzle);
    this.#onChoice(puzzle, edit !== null);
    this.#judgeList();
  }

  /** @param {HTMLInputElement} field @param {(puzzle: Puzzle, size: number) => Puzzle} resized */
  #bindSize(field, resized) {
    const apply = () => {
      clearTimeout(this.#typing);
      const size = field.valueAsNumber;
      if (!field.validity.valid) return;
      this.#inTurn(() => this.#choose(field, (old) => resized(old, size)));
    };
    const finish = () => {
      if (field.validity.valid) return apply();
      this.#choose(field, (old) => old);
      this.#fillFields();
      const range = `${field.min} to ${grouped(field.max)}`;
      this.#showFault(`${field.labels?.[0].textContent} must be a whole number from ${range}.`);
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
    // Steps in a row apply to the puzzle before the first, so that one undoes the other.
    let [before, reached] = [this.#puzzle, this.#puzzle];
    const step = (/** @type {number} */ change) => {
      this.#edit = null;
      if (this.#puzzle !== reached) before = this.#puzzle;
      field.stepUp(change);
      this.#choose(field, () => resized(before, field.valueAsNumber));
      reached = this.#puzzle;
    };
    byId(`fewer-${field.id}`).onclick = () => this.#inTurn(() => step(-1));
    byId(`more-${field.id}`).onclick = () => this.#inTurn(() => step(1));
  }

  /** @param {HTMLSelectElement} field @param {"start" | "goal"} end */
  #bindEnd(field, end) {
    field.onchange = () => {
      const peg = field.value;
      this.#inTurn(() => this.#choose(field, (old) => (peg ? withTower(old, end, peg) : old)));
    };
  }

  #bindRules() {
    this.#rules.onchange = () => {
      const name = this.#rules.value;
      // Custom rules begin as a list of the moves that are allowed now.
      this.#list = name === "custom" ? { isJudged: true } : null;
      const rules = name === "classic" ? undefined : name;
      if (!this.#list) this.#inTurn(() => this.#choose(this.#rules, (old) => ({ ...old, rules })));
      this.#fillFields();
    };
    this.#allowed.oninput = () => (this.#list = { text: this.#allowed.value, isJudged: false });
    this.#allowed.onblur = () => {
      // The service may only have been out of reach.
      if (this.#list?.fault) this.#list.isJudged = false;
      this.#judgeList();
    };
  }

  /** The service judges the list, and gives it its name if it has one. */
  #judgeList() {
    const list = this.#list;
    if (!list || list.isJudged) return;
    list.isJudged = true;
    this.#queue(async () => {
      const fault = await this.#fetch(async (signal) => {
        const { puzzle } = await ask("hint", { ...this.#puzzle, rules: list.text }, signal);
        if (this.#list === list) this.#list = null;
        return puzzle;
      });
      list.fault = `These rules are not in use. ${inFormWords(fault, this.#puzzle)}`;
      this.#showFault();
    });
  }

  /** @param {string} difficulty */
  async #shuffle(difficulty) {
    this.#showFault(
      await this.#fetch((signal) => shuffled(this.#puzzle, difficulty, signal), "start"),
    );
  }

  /**
   * Chooses a puzzle that the service has to give.
   * @param {(signal: AbortSignal) => Promise<Puzzle>} find
   * @param {"start"} [toShow] What changes, where the fields do not show it.
   * @returns {Promise<string>} Why it could not, if the service is the cause.
   */
  async #fetch(find, toShow) {
    this.#request = new AbortController();
    try {
      const puzzle = await find(this.#request.signal);
      this.#edit = null;
      this.#take(puzzle);
      this.#onChoice(puzzle, false, toShow);
    } catch (error) {
      if (error instanceof Refusal || error instanceof Outage) return error.message;
      if (!isAbort(error)) throw error;
    }
    return "";
  }
}

/**
 * What the service says of its parameter `rules` is for programs, which have other ways to mend it.
 * @param {string} fault @param {Puzzle} puzzle
 */
function inFormWords(fault, puzzle) {
  if (!fault.startsWith("rules")) return fault;
  const last = pegNames(puzzle).at(-1);
  return `Write each move as two different pegs from A to ${last}, such as AB,BC,CA,AC.`;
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
