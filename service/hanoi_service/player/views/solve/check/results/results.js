// The results of many answers. Whatever changes, all of it is drawn again from the batch.

import { Refusal } from "../../../../core/api.js";
import { counted } from "../../../../core/numbers.js";
import { describePuzzle } from "../../../../core/puzzle.js";
import { button, byId, download, fill, onResize, say, set } from "../../../../widgets/dom.js";
import { attempt, clearNotice } from "../../../../widgets/notice.js";
import { Result } from "../../../../widgets/result.js";
import { batchRefusal, lacksFile, whatWentWrong } from "../words.js";
import { showDoubts, showSettings } from "./settings.js";
import { showPicked, showSummary } from "./summary.js";
import { nameOf, ROWS_AT_A_TIME, showTable } from "./table.js";

/** @import { Puzzle } from "openapi" */
/** @import { Answer } from "../check.js" */
/** @import { Batch, Row, Settings } from "./batch.js" */
/** @import { Listing } from "./table.js" */

/** They outlive the screen. @type {Batch | null} */
let batch = null;
/** @type {Set<Batch>} Those that a later drop has replaced. */
const earlier = new Set();
/** @type {Listing} */
let listing = { outcome: "", group: [], most: ROWS_AT_A_TIME };

/**
 * @param {Puzzle} puzzle
 * @param {() => void} onOpenRow Another row is open, or none, or its verdict may have changed.
 * @param {() => void} reveal Shows the open row, and brings it into sight.
 * @param {AbortSignal} signal
 */
export function mountResults(puzzle, onOpenRow, reveal, signal) {
  fill("results");
  const graded = new Result("graded", signal, () => (byId("graded").hidden = true));
  const status = new Result("grading", signal);
  const saving = new Result("saved", signal);
  /** @type {Row[]} As they are drawn. */
  let rows = [];

  function refresh() {
    byId("results").hidden = !batch;
    byId("graded").inert = true; // Until it is drawn again.
    saving.clear();
    status.clear();
    const waysBack = [...earlier].map((old) => button(`Back to ${old.name}`, () => show(old)));
    byId("earlier-batches").replaceChildren(...waysBack);
    if (batch) showSettings(batch, puzzle, onSetting);
    const ready = batch?.isReady ? batch : null;
    if (ready) void attempt(() => graded.renew((request) => grade(ready, request)));
    else graded.clear();
  }

  /** @param {Batch} batch @param {AbortSignal} request */
  async function grade(batch, request) {
    const { filePatterns } = batch.settings;
    say("grading", `Grading ${filePatterns || counted(batch.contents.rows, "answer")}…`);
    try {
      const results = await batch.results(puzzle);
      request.throwIfAborted();
      rows = results.rows;
      byId("peg-base-field").hidden = !results.hasOpenPegBase;
      showDoubts(batch, rows, regrade);
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(batchRefusal(error)) : error;
    } finally {
      if (!request.aborted) status.clear();
    }
    set(byId("graded"), { hidden: false, inert: false });
    draw();
  }

  function draw() {
    if (!batch || byId("graded").hidden) return;
    showSummary(rows, batch.groupFields);
    list({});
  }

  /** @param {Partial<Listing>} changes */
  function list(changes) {
    listing = { ...listing, ...changes };
    if (!batch) return;
    showPicked(listing.group, (group) => list({ group, most: ROWS_AT_A_TIME }));
    showTable(batch, rows, listing, list, open);
  }

  /** @param {keyof Settings} name */
  function onSetting(name) {
    // What was chosen was about another field's text.
    if (name === "answerField") batch?.choices.clear();
    if (name !== "pegBase") listing.group = [];
    if (name === "filePatterns") listing.openRow = undefined; // Its number may be another's now.
    regrade();
  }

  function regrade() {
    clearNotice();
    refresh();
    onOpenRow();
  }

  /** @param {Row} openRow */
  function open(openRow) {
    if (signal.aborted) return;
    list({ openRow });
    byId("stage").focus();
    reveal();
  }

  /** @param {Batch | null} next */
  function show(next) {
    if (batch && next) earlier.add(batch);
    if (next) earlier.delete(next);
    batch?.abandon();
    [batch, rows, listing] = [next, [], { outcome: "", group: [], most: ROWS_AT_A_TIME }];
    graded.clear();
    byId("peg-base-field").hidden = true;
    regrade();
    if (!next) return;
    byId("results").scrollIntoView();
    byId("results").focus();
  }

  /** @param {AbortSignal} request */
  async function save(request) {
    if (!batch?.isReady) return;
    say("saved", "Fetching the sheet…");
    download(await batch.sheet(puzzle, request));
    say("saved", "Downloaded.");
  }

  byId("save-results").onclick = () => attempt(() => saving.renew(save));
  byId("close-results").onclick = () => {
    show(null);
    byId("choose-files").focus();
  };
  byId("to-results").onclick = () => {
    const id = `result-${listing.openRow?.row}`;
    const place = byId(document.getElementById(id) ? id : "outcome-filter");
    place.focus();
    place.scrollIntoView({ block: "center" });
  };
  let width = byId("charts").clientWidth;
  const redraw = () => {
    if (width !== byId("charts").clientWidth && rows.length) draw();
    width = byId("charts").clientWidth;
  };
  onResize(byId("results"), redraw, signal);
  refresh();
  return {
    show,
    get batch() {
      return batch;
    },
    /** @returns {Answer | null} */
    get openRow() {
      return batch && listing.openRow ? rowAnswer(batch, listing.openRow, puzzle, regrade) : null;
    },
    closeRow() {
      if (listing.openRow) list({ openRow: undefined });
    },
  };
}

/**
 * A row, as the check above shows it. Its verdict is the table's own.
 * @param {Batch} batch @param {Row} opened @param {Puzzle} puzzle @param {() => void} onChoice
 * @returns {Answer}
 */
function rowAnswer(batch, opened, puzzle, onChoice) {
  const number = opened.row;
  return {
    reading: batch.choicesOf(opened),
    settle(reading) {
      batch.choices.set(batch.keyOf(opened), reading);
      onChoice();
    },
    async grade(signal) {
      const row = (await batch.results(puzzle)).rows[number - 1];
      const replay = await batch.replay(number, {}, puzzle, signal);
      signal.throwIfAborted();
      const text = replay?.answer ?? "";
      if ("problem" in row || lacksFile(row)) {
        return { name: nameOf(row), text, fault: whatWentWrong(row) };
      }
      const moves = replay && "moves" in replay ? replay.moves : [];
      const name = `${nameOf(row)}: ${describePuzzle(row.puzzle)}`;
      return { name, text, verdict: { ...row, moves }, isFinal: !replay };
    },
    async attempt(trial, signal) {
      const row = await batch.replay(number, trial, puzzle, signal);
      return row && "outcome" in row ? row : undefined;
    },
  };
}
