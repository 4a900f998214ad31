// The results of many answers. A row opens its answer in the check above.

import { go } from "../../../core/address.js";
import { counted, grouped } from "../../../core/numbers.js";
import { describePuzzle, isSamePuzzle } from "../../../core/puzzle.js";
import { byId, download, fill, html, say, set } from "../../../widgets/dom.js";
import { attempt } from "../../../widgets/notice.js";
import { Result } from "../../../widgets/result.js";
import { changeDraft } from "./draft.js";
import { outcomeLabel, OUTCOMES, scoreText, showSummary } from "./outcomes.js";

/** @import { Grades, Puzzle } from "openapi" */
/** @import { Query } from "../../../core/api.js" */
/** @import { Batch } from "./batch.js" */
/** @typedef {Grades["results"][number]} Row */

/**
 * @typedef {object} Sitting
 * @property {Batch} batch
 * @property {Puzzle} puzzle For the answers that name none.
 * @property {Puzzle} onScreen Another than `puzzle` while a row with its own is open.
 * @property {Grades} [graded]
 * @property {string} outcome Of the rows to list. Empty for all.
 * @property {number} listed
 * @property {number} [openRow]
 */

const ROWS_AT_A_TIME = 100;

/** Outlives the screen, which opening a row replaces. @type {Sitting | null} */
let kept = null;

/** @param {Puzzle} puzzle @param {AbortSignal} signal */
export function mountResults(puzzle, signal) {
  fill("results");
  const table = new Result("graded", signal, () => (byId("graded").hidden = true));
  const saving = new Result("saved", signal);

  /** @param {Sitting} sitting */
  function open(sitting) {
    kept = sitting;
    byId("results").hidden = false;
    showOptions(sitting, (option) => {
      // What was opened or settled was another field's text.
      if (option === "answer_field") {
        sitting.batch.settled.clear();
        sitting.openRow = undefined;
      }
      void grade(sitting);
    });
    byId("outcome-filter").onchange = () => {
      sitting.outcome = byId("outcome-filter", HTMLSelectElement).value;
      showRows(sitting, ROWS_AT_A_TIME, signal);
    };
    byId("more-rows").onclick = () => showRows(sitting, sitting.listed + ROWS_AT_A_TIME, signal);
    byId("save-results").onclick = () =>
      attempt(() => saving.renew((request) => save(sitting, request)));
    byId("close-results").onclick = () => {
      close();
      byId("choose-files").focus();
    };
    if (!sitting.graded) return grade(sitting);
    showGraded(sitting, signal);
  }

  /** @param {Sitting} sitting */
  function grade(sitting) {
    sitting.graded = undefined;
    saving.clear();
    return attempt(() =>
      table.renew(async (request) => {
        sitting.graded = await sitting.batch.grade(sitting.puzzle, request);
        showGraded(sitting, signal);
      }),
    );
  }

  function close() {
    kept = null;
    table.clear();
    byId("results").hidden = true;
  }

  if (kept && !isSamePuzzle(puzzle, kept.onScreen)) {
    kept = {
      ...kept,
      puzzle,
      onScreen: puzzle,
      openRow: undefined,
      graded: kept.batch.needsPuzzle ? undefined : kept.graded,
    };
  }
  if (kept) void open(kept);
  return {
    /** @param {Batch} batch */
    async show(batch) {
      table.clear();
      await open({ batch, puzzle, onScreen: puzzle, outcome: "", listed: ROWS_AT_A_TIME });
      if (!signal.aborted) byId("results").scrollIntoView();
    },
    close,
    /** Reads the open row as the text above is now read. @param {Query} reading */
    settle(reading) {
      if (!kept?.openRow) return;
      const { settled } = kept.batch;
      settled.set(kept.openRow, { ...settled.get(kept.openRow), ...reading });
      void grade(kept);
    },
    /** The text above is no longer that of a row. */
    unmark() {
      if (!kept?.openRow) return;
      kept.openRow = undefined;
      showRows(kept, kept.listed, signal);
    },
  };
}

/** @param {Sitting} sitting @param {(option: string) => void} onChange */
function showOptions({ batch, puzzle, outcome }, onChange) {
  const { name, fields, options, needsPuzzle } = batch;
  say("results-title", `Results of ${name}`);
  const whose = fields.length ? "Rows that name no puzzle are" : "Each is";
  say(
    "results-puzzle",
    needsPuzzle ? `${whose} graded for ${describePuzzle(puzzle)}.` : "Each row names its puzzle.",
  );
  const choices = fields.map((field) => [field, field]);
  listChoices("answer_field", choices);
  listChoices("group_by", [["", "Nothing"], ...choices]);
  listChoices("outcome-filter", [["", "Every answer"], ...Object.entries(OUTCOMES)]).value =
    outcome;
  for (const field of byId("results").querySelectorAll(".rows-only"))
    set(field, { hidden: !fields.length });
  for (const option of /** @type {const} */ (["answer_field", "group_by", "peg_base"])) {
    const menu = byId(option, HTMLSelectElement);
    menu.value = options[option] ?? "";
    menu.onchange = () => {
      options[option] = menu.value || undefined;
      onChange(option);
    };
  }
}

/** @param {string} id @param {string[][]} choices Each a value and its name. */
function listChoices(id, choices) {
  const menu = byId(id, HTMLSelectElement);
  menu.replaceChildren(...choices.map(([value, name]) => html("option", { value }, name)));
  return menu;
}

/** @param {Sitting} sitting @param {AbortSignal} signal */
function showGraded(sitting, signal) {
  if (!sitting.graded) return;
  byId("graded").hidden = false;
  const isUndecided = (/** @type {Row} */ row) =>
    "problem" in row && "peg_base" in row.problem.errors;
  byId("peg-base-wanted").hidden = !sitting.graded.results.some(isUndecided);
  showSummary(sitting.graded.summary, sitting.batch.options.group_by);
  showRows(sitting, sitting.listed, signal);
}

/** @param {Sitting} sitting @param {number} most @param {AbortSignal} signal */
function showRows(sitting, most, signal) {
  const { graded, outcome, openRow } = sitting;
  const rows = graded?.results.filter((row) => !outcome || outcomeOf(row) === outcome) ?? [];
  sitting.listed = most;
  const lines = rows.slice(0, most).map((row) => {
    const line = set(rowElement(row), { "aria-current": row.row === openRow });
    line.onclick = () => attempt(() => replay(sitting, row, signal));
    return line;
  });
  byId("result-rows").replaceChildren(...lines);
  say(
    "rows-listed",
    rows.length > most
      ? `The first ${grouped(most)} of ${grouped(rows.length)}`
      : counted(rows.length, "answer"),
  );
  byId("more-rows").hidden = rows.length <= most;
}

/** @param {Row} row */
function outcomeOf(row) {
  return "problem" in row ? "problem" : row.outcome;
}

/** @param {Row} row */
function nameOf({ id, row }) {
  return String(id ?? `Row ${grouped(row)}`);
}

/** @param {Row} row */
function rowElement(row) {
  const verdict = "problem" in row ? null : row;
  const fault = "problem" in row ? row.problem.detail : row.error?.detail;
  const name = html(
    "button",
    { id: `result-${row.row}`, type: "button", class: "link" },
    nameOf(row),
  );
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, name),
    html("td", {}, outcomeLabel(outcomeOf(row))),
    html("td", { "data-name": "Score" }, scoreText(verdict?.score)),
    html("td", { "data-name": "Moves" }, verdict ? grouped(verdict.length) : "–"),
    html("td", { class: "muted" }, fault ?? ""),
  );
}

/** @param {Sitting} sitting @param {Row} row @param {AbortSignal} signal */
async function replay(sitting, row, signal) {
  const answer = await sitting.batch.answer(row.row);
  signal.throwIfAborted();
  // A refused row may have a puzzle of its own, and a verdict on another one would mislead.
  const puzzle = "problem" in row ? sitting.puzzle : row.puzzle;
  const isChecked = !("problem" in row) || sitting.batch.isForThePuzzleShown(row.row);
  const fault = "problem" in row && !isChecked ? row.problem.detail : undefined;
  changeDraft({ ...answer, name: nameOf(row), isChecked, fault, isOneOfMany: true });
  // A link holds no answer, so Back has no use for the puzzle of each row that was looked at.
  const isAnother = sitting.openRow !== undefined;
  Object.assign(sitting, { onScreen: puzzle, openRow: row.row });
  go({ mode: "check", puzzle }, isAnother);
  byId("screen").scrollIntoView();
  byId("stage").focus({ preventScroll: true });
}

/** @param {Sitting} sitting @param {AbortSignal} request */
async function save({ batch, puzzle }, request) {
  say("saved", "Fetching the sheet…");
  download(await batch.sheet(puzzle, request));
  say("saved", "Downloaded.");
}
