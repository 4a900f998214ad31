// The menus of a batch, and the sentences that say what they mean.

import { counted } from "../../../../core/numbers.js";
import { describePuzzle } from "../../../../core/puzzle.js";
import { button, byId, chip, html, say, set } from "../../../../widgets/dom.js";
import { leavesPegBaseOpen } from "./batch.js";
import { asCsvCell } from "./regrading.js";

/** @import { Puzzle } from "openapi" */
/** @import { Batch, Row, Settings } from "./batch.js" */

const MOST_BUTTONS = 12;
/** The parameters whose names a row may well use for something else. */
const COMMON_WORDS = ["goal", "rules", "from", "to", "pos", "pegs", "lines", "notation"];

/** @param {Batch} batch @param {Puzzle} puzzle @param {(name: keyof Settings) => void} onChange */
export function showSettings(batch, puzzle, onChange) {
  const { contents, settings } = batch;
  const { fields, answer_fields: answers, disks_fields: sizes, id_fields: names } = contents;
  say("results-title", `Results of ${batch.name}`);
  say("results-puzzle", describeDefaults(batch, puzzle));
  byId("as-one").hidden = !batch.isOneText;
  const warnings = contents.warnings.map((warning) => html("li", {}, warning));
  byId("batch-warnings").replaceChildren(...warnings);
  set(byId("results"), { "data-kind": contents.kind });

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

  /**
   * @param {keyof Settings} name @param {string} question @param {string[]} likely
   * @param {Record<string, string>} labelled More values, with what to call each.
   */
  function askFor(name, question, likely, labelled = {}) {
    const choices = [...likely.map((value) => [value, value]), ...Object.entries(labelled)];
    const buttons = choices.map(([value, label]) =>
      button(label, () => {
        byId("results").focus();
        answer(name, value);
      }),
    );
    say("batch-asked", question);
    byId("batch-answers").replaceChildren(...buttons);
  }

  const files = contents.file_names.map(({ name, students }) => [
    asCsvCell(name),
    `${name} (${counted(students, "student")})`,
  ]);
  const patterns = byId("filePatterns", HTMLInputElement);
  patterns.value = settings.filePatterns ?? "";
  patterns.onchange = () => answer("filePatterns", patterns.value.trim() || "*");
  byId("file-names").replaceChildren(...files.map(([value]) => html("option", { value })));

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
  if (settings.filePatterns === null) {
    askFor("filePatterns", "Students have several kinds of file. Which should be marked?", [], {
      ...Object.fromEntries(files.slice(0, MOST_BUTTONS)),
      "*.txt": "Every .txt file",
      "*": "Every file",
    });
  } else if (settings.answerField === null) {
    askFor("answerField", "Which field holds the answers to grade?", answers);
  } else if (settings.disksField === null) {
    const others = fields.filter((field) => ![...answers, ...names].includes(field));
    const likely = sizes.length ? sizes : others.slice(0, MOST_BUTTONS);
    askFor("disksField", "Which field holds the number of disks?", likely, {
      "": `None: each is for ${counted(puzzle.disks, "disk")}`,
    });
  }
}

/**
 * What the results leave in doubt, each with its way out.
 * @param {Batch} batch @param {Row[]} rows @param {() => void} onChange
 */
export function showDoubts({ ignored }, rows, onChange) {
  const undecided = rows.filter(leavesPegBaseOpen).length;
  const doubt = `Pegs could count from 0 or from 1 in ${counted(undecided, "answer")}.`;
  say("peg-base-wanted", undecided ? `${doubt} Say which under Numbered pegs.` : "");

  const byStudent = Map.groupBy(rows, ({ student, row }) => student ?? row);
  const several = [...byStudent.values()].filter(({ length }) => length > 1).length;
  const cure = "Each file is a row. Choose among them under Files to mark.";
  say(
    "several-files",
    several ? `There are several files from ${counted(several, "student")}. ${cure}` : "",
  );

  const offers = COMMON_WORDS.flatMap((field) => {
    const toggle = () => {
      if (!ignored.delete(field)) ignored.add(field);
      byId("results").focus();
      onChange();
    };
    const done = `“${field}” is ignored`;
    if (ignored.has(field)) return chip(done, toggle);
    const { length } = rows.filter((row) => "problem" in row && field in row.problem.errors);
    if (!length) return [];
    const fault = `“${field}” stops ${counted(length, "row")} from being graded. If it is no part of the puzzle: `;
    return html("p", { class: "fault" }, fault, button(`Ignore “${field}”`, toggle));
  });
  byId("ignored").replaceChildren(...offers);
}

/** @param {Batch} batch @param {Puzzle} puzzle */
function describeDefaults(batch, puzzle) {
  const { disksField } = batch.settings;
  const defaults = describePuzzle(batch.defaults(puzzle));
  if (batch.contents.kind === "answers") return `Each is graded for ${defaults}.`;
  const size = disksField ? `The number of disks is read from “${disksField}”. ` : "";
  return `${size}What a row leaves out of its puzzle is taken from: ${defaults}.`;
}
