// Check: have a list graded and watch it up to its first mistake, or grade a whole set of answers.

import { go } from "../../../core/address.js";
import { ask, Refusal } from "../../../core/api.js";
import { positionAt, withDisks } from "../../../core/puzzle.js";
import { Board } from "../../../widgets/board.js";
import { byId, onSubmit } from "../../../widgets/dom.js";
import { attempt, clearNotice } from "../../../widgets/notice.js";
import { NumberedText } from "../../../widgets/numbered-text.js";
import { Result } from "../../../widgets/result.js";
import { showCaption, showStage } from "../../visit.js";
import { changeDraft, draft } from "./draft.js";
import { mountDrops } from "./drops.js";
import { playList } from "./playback.js";
import { mountResults } from "./results.js";
import { showReading, showRefusal, showVerdict } from "./verdict.js";

/** @import { Query } from "../../../core/api.js" */
/** @import { Visit } from "../../visit.js" */

/** @param {Visit} visit */
export function openCheck({ puzzle, keep, signal }) {
  showStage("check");
  const board = new Board(puzzle, signal);
  const list = new NumberedText("list");
  const verdict = new Result("verdict", signal, showUngraded);
  const results = mountResults(puzzle, signal);

  function showUngraded() {
    for (const id of ["transport", "panes", "verdict"]) byId(id).replaceChildren();
    for (const id of ["board", "caption"]) byId(id).ariaBusy = null;
    list.mark();
    board.show({ pos: positionAt(puzzle, "start") });
    showCaption("Paste a list of moves", "It is graded, and played up to its first mistake.");
  }

  function showDraft() {
    list.show(draft.text, draft.name);
    showReading(draft.reading, (name) => settle({ [name]: undefined }));
    verdict.clear();
    if (draft.fault) showRefusal(new Refusal(draft.fault), settle);
  }

  /** @param {AbortSignal} request */
  async function grade(request) {
    const query = { ...puzzle, ...draft.reading, include: "moves" };
    const body = draft.isOneOfMany ? JSON.stringify({ moves: draft.text }) : draft.text;
    try {
      const answer = await ask("verify", query, request, body);
      showVerdict(answer, settle);
      list.mark(answer.read_as.lines, answer.error?.move ? answer.error.line : null);
      playList(board, answer, request);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showRefusal(error, settle);
    }
  }

  async function check() {
    changeDraft({ isChecked: true, fault: undefined });
    clearNotice();
    showDraft();
    byId("verdict").append("Checking…");
    await attempt(() => verdict.renew(grade));
  }

  async function checkAndReveal() {
    await check();
    if (signal.aborted || !draft.isChecked) return;
    byId("verdict").scrollIntoView({ block: "nearest" });
    document.getElementById("play")?.focus({ preventScroll: true });
  }

  /** @param {Query} choice Says how to read the answer, or how many disks it is for. */
  function settle({ disks, ...reading }) {
    changeDraft({ reading: { ...draft.reading, ...reading } });
    if (disks !== undefined) return go({ mode: "check", puzzle: withDisks(puzzle, Number(disks)) });
    results.settle(reading);
    void checkAndReveal();
  }

  /** @param {string} text @param {Query} reading @param {string} [name] */
  function replaceText(text, reading, name) {
    changeDraft({ text, reading, name, isChecked: false, fault: undefined, isOneOfMany: false });
    showDraft();
    results.unmark();
  }

  const dropped = mountDrops(
    puzzle,
    results,
    (text, name) => {
      replaceText(text, {}, name);
      if (name) void checkAndReveal();
    },
    signal,
  );
  // Line numbers were those of the old text.
  list.onEdit = (text) => {
    dropped.clear();
    replaceText(text, { ...draft.reading, lines: undefined });
  };
  onSubmit("check-form", checkAndReveal);
  if (draft.isChecked) void check();
  else showDraft();
  keep({});
}
