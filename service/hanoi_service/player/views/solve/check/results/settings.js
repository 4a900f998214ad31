// The menus of a batch, and the sentences that say what they mean.

import { counted } from "../../../../core/numbers.js";
import { describePuzzle } from "../../../../core/puzzle.js";
import { button, byId, html, say, set } from "../../../../widgets/dom.js";

/** @import { Puzzle } from "openapi" */
/** @import { Batch, Settings } from "./batch.js" */

const MOST_BUTTONS = 12;

/** @param {Batch} batch @param {Puzzle} puzzle @param {(name: keyof Settings) => void} onChange */
export function showSettings(batch, puzzle, onChange) {
  const { contents, settings } = batch;
  const { fields, answer_fields: answers, disks_fields: sizes, id_fields: names } = contents;
  say("results-title", `Results of ${batch.name}`);
  say("results-puzzle", describeDefaults(batch, puzzle));
  byId("as-one").hidden = !batch.isOneText;
  const warnings = contents.warnings.map((warning) => html("li", {}, warning));
  byId("batch-warnings").replaceChildren(...warnings);
  for (const field of byId("results").querySelectorAll(".rows-only")) {
    set(field, { hidden: contents.kind !== "rows" });
  }

  /**
   * @param {keyof Settings} name @param {string[]} values
   * @param {string | null} none What to call the empty value, if there is one.
   * @param {string} prefix
   */
  function menu(name, values, none, prefix = "") {
    const select = byId(name, HTMLSelectElement);
    const options = [...new Set(values)].map((value) => html("option", { value }, prefix + value));
    if (none) options.unshift(html("option", { value: "" }, none));
    select.replaceChildren(...options);
    if (settings[name] === null) select.selectedIndex = -1;
    else select.value = settings[name];
    select.onchange = () => answer(name, select.value);
  }

  /** @param {keyof Settings} name @param {string} value */
  function answer(name, value) {
    const isGroupedBySize = settings.secondGroup === (settings.disksField ?? "");
    if (name === "disksField" && isGroupedBySize) settings.secondGroup = value;
    settings[name] = value;
    onChange(name);
  }

  /** @param {keyof Settings} name @param {string} question @param {string[]} likely */
  function askFor(name, question, likely) {
    const buttons = likely.map((value) =>
      button(value || `None: each is for ${counted(puzzle.disks, "disk")}`, () => {
        byId(name).focus();
        answer(name, value);
      }),
    );
    say("batch-asked", question);
    byId("batch-answers").replaceChildren(...buttons);
  }

  // The service gives every row these, from its file and its puzzle.
  const groups = [...fields, "disks", ...(contents.files > 1 ? ["file"] : [])];
  const hasDisks = sizes[0]?.toLowerCase() === "disks";
  menu("answerField", [...answers, ...fields], answers.length ? null : "The whole row");
  menu("disksField", [...sizes, ...fields], hasDisks ? null : "No field");
  menu("idField", [...names, ...fields], names.length ? null : "No field");
  menu("firstGroup", groups, "Nothing");
  menu("secondGroup", groups, "Nothing");
  menu("pegBase", ["0", "1"], "Undecided", "Peg A is ");
  byId("batch-question").hidden = batch.isReady;
  if (settings.answerField === null) {
    askFor("answerField", "Which field holds the answers to grade?", answers);
  } else if (settings.disksField === null) {
    const others = fields.filter((field) => ![...answers, ...names].includes(field));
    const likely = sizes.length ? sizes : others.slice(0, MOST_BUTTONS);
    askFor("disksField", "Which field holds the number of disks?", [...likely, ""]);
  }
}

/** @param {boolean} isOffered @param {number} undecided */
export function showPegBase(isOffered, undecided) {
  byId("peg-base-field").hidden = !isOffered;
  const doubt = `Pegs could count from 0 or from 1 in ${counted(undecided, "answer")}.`;
  say("peg-base-wanted", undecided ? `${doubt} Say which under Numbered pegs.` : "");
}

/** @param {Batch} batch @param {Puzzle} puzzle */
function describeDefaults(batch, puzzle) {
  const { disksField } = batch.settings;
  const defaults = describePuzzle(batch.defaults(puzzle));
  if (batch.contents.kind === "answers") return `Each is graded for ${defaults}.`;
  const size = disksField ? `The number of disks is read from “${disksField}”. ` : "";
  return `${size}What a row leaves out of its puzzle is taken from: ${defaults}.`;
}
