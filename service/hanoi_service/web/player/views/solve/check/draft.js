// The answer that is being checked. It outlives the screen and a reload, since one often pastes
// first and then mends the puzzle.

import { recall, remember } from "../../../core/storage.js";

/** @import { Query } from "../../../core/api.js" */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {Query} reading The parameters of /verify that say how to read it.
 * @property {boolean} isChecked Whether its verdict has been asked for.
 * @property {string} [name] Of the file or the row that it came from.
 * @property {string} [fault] Why its row was not graded.
 * @property {boolean} [isOneOfMany] Then it was graded for its moves alone, even if it is JSON.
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
