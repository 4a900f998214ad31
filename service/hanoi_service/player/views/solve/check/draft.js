// The answer that was pasted. It outlives the screen and a reload, since one often pastes
// first and then mends the puzzle.

import { go } from "../../../core/address.js";
import { ask, Refusal } from "../../../core/api.js";
import { withDisks } from "../../../core/puzzle.js";
import { recall, remember } from "../../../core/storage.js";
import { textRefusal } from "./words.js";

/** @import { Puzzle } from "openapi" */
/** @import { Query } from "../../../core/api.js" */
/** @import { Answer } from "./check.js" */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {Query} reading The parameters of /verify that say how to read it.
 * @property {boolean} isChecked Whether its verdict has been asked for.
 * @property {string} [name] Of the file that it came from.
 */

/** @type {Draft} */
export let draft = {
  text: "",
  reading: {},
  isChecked: false,
  ...JSON.parse(recall("sessionStorage", "draft") ?? "{}"),
};

/** @param {Partial<Draft>} changes */
export function changeDraft(changes) {
  draft = { ...draft, ...changes };
  remember("sessionStorage", "draft", JSON.stringify(draft));
}

/** @param {Puzzle} puzzle @param {() => void} onChoice @returns {Answer} */
export function draftAnswer(puzzle, onChoice) {
  const { text, name, reading } = draft;
  /** @param {Query} trial @param {AbortSignal} signal */
  const attempt = (trial, signal) =>
    ask("verify", { ...puzzle, ...reading, ...trial, include: "moves,diagnosis" }, signal, text);
  return {
    reading,
    attempt,
    settle({ disks, ...reading }) {
      changeDraft({ reading });
      if (disks === undefined) onChoice();
      else go({ mode: "check", puzzle: withDisks(puzzle, Number(disks)) });
    },
    async grade(signal) {
      try {
        return { name, text, verdict: await attempt({}, signal) };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { name, text, fault: textRefusal(error) };
      }
    },
  };
}
