// Check: have a list graded and watch it up to its first mistake, or grade a whole set of answers.

import { isSamePuzzle, positionAt } from "../../../core/puzzle.js";
import { Board } from "../../../widgets/board.js";
import { byId, onSubmit } from "../../../widgets/dom.js";
import { attempt, clearNotice } from "../../../widgets/notice.js";
import { NumberedText } from "../../../widgets/numbered-text.js";
import { Result } from "../../../widgets/result.js";
import { showCaption, showStage } from "../../visit.js";
import { changeDraft, draft, draftAnswer } from "./draft.js";
import { mountDrops } from "./drops.js";
import { playList } from "./playback.js";
import { mountResults } from "./results/results.js";
import { showFault, showReading, showVerdict } from "./verdict.js";
import { isGuess } from "./words.js";

/** @import { Puzzle, Verdict } from "openapi" */
/** @import { Query } from "../../../core/api.js" */
/** @import { Visit } from "../../visit.js" */

/**
 * What is being checked: the pasted text, or a row of the results.
 * @typedef {object} Answer
 * @property {Query} reading What has been settled, for this answer alone.
 * @property {(reading: Query) => void} settle
 * @property {(signal: AbortSignal) => Promise<Graded>} grade
 * @property {(trial: Query, signal: AbortSignal) => Promise<Verdict | undefined>} attempt
 *   Grades it with a choice that has not been made.
 */

/**
 * @typedef {{name?: string, text: string}
 *   & ({verdict: Verdict, isFinal?: boolean} | {fault: string})} Graded
 */

/** @param {Visit} visit */
export function openCheck({ puzzle, keep, signal }) {
  showStage("check");
  const list = new NumberedText();
  const verdict = new Result("verdict", signal, showUngraded);
  const results = mountResults(puzzle, showAnswer, checkAndReveal, signal);
  let boardInUse = new AbortController();
  let board = new Board(puzzle, AbortSignal.any([signal, boardInUse.signal]));

  /** A row may have a puzzle of its own. @param {Puzzle} shown */
  function boardFor(shown) {
    if (!isSamePuzzle(shown, board.puzzle)) {
      boardInUse.abort();
      boardInUse = new AbortController();
      board = new Board(shown, AbortSignal.any([signal, boardInUse.signal]));
    }
    board.show({ pos: positionAt(shown, "start") });
    return board;
  }

  function showUngraded() {
    for (const id of ["transport", "panes", "verdict"]) byId(id).replaceChildren();
    for (const id of ["board", "caption"]) byId(id).ariaBusy = null;
    list.mark();
    boardFor(puzzle);
    showCaption("Paste a list of moves", "It is graded, and played up to its first mistake.");
  }

  /** @param {Answer} answer @param {AbortSignal} request */
  async function grade(answer, request) {
    const graded = await answer.grade(request);
    list.show(graded.text, graded.name);
    list.mark();
    showCaption("No moves to play", "");
    if ("fault" in graded) return showFault(graded.fault);
    const guess = graded.verdict.error?.choices?.find(isGuess)?.parameters;
    const likeliest = guess && (await answer.attempt(/** @type {Query} */ (guess), request));
    const settle = (/** @type {Query} */ choice) => answer.settle({ ...answer.reading, ...choice });
    showVerdict(graded.verdict, likeliest, graded.isFinal ? null : settle);
    const played = likeliest ?? graded.verdict;
    const mistake = graded.verdict.error?.move ? graded.verdict.error : played.error;
    list.mark(played.read_as.lines, mistake?.move ? mistake.line : null);
    const title = likeliest ? "The likeliest reading" : "The list";
    playList(boardFor(played.puzzle), played, title, request);
  }

  async function showAnswer() {
    const row = results.openRow;
    const answer = row ?? draftAnswer(puzzle, checkAndReveal);
    // The button that was pressed is about to go.
    if (document.activeElement?.closest("#verdict, #reading")) byId("grade").focus();
    byId("to-results").hidden = !row;
    if (row) list.show("");
    else list.show(draft.text, draft.name);
    showReading(answer.reading, answer.settle);
    verdict.clear();
    clearNotice(verdict);
    if (!row && !draft.isChecked) return;
    byId("verdict").append("Checking…");
    await attempt(() => verdict.renew((request) => grade(answer, request)), verdict);
  }

  async function checkAndReveal() {
    if (!results.openRow) changeDraft({ isChecked: true });
    await showAnswer();
    if (signal.aborted || !byId("verdict").firstElementChild) return;
    // The verdict comes last, since it may ask a question.
    for (const id of ["stage", "verdict"]) byId(id).scrollIntoView({ block: "nearest" });
    document.getElementById("play")?.focus({ preventScroll: true });
  }

  /** What was settled was about the old text. @param {string} text @param {string} [name] */
  function replaceText(text, name) {
    changeDraft({ text, name, reading: {}, isChecked: false });
    results.closeRow();
    void (name ? checkAndReveal() : showAnswer());
  }

  const dropped = mountDrops(results, replaceText, signal);
  list.onEdit = (text) => {
    dropped.clear();
    replaceText(text);
  };
  onSubmit("check-form", checkAndReveal);
  void showAnswer();
  keep({});
}
