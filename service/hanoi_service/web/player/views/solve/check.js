// Check: have a pasted list graded, and watch it up to its first mistake.

import { ask, latestOnly, Refusal } from "../../core/api.js";
import { amount, counted, grouped } from "../../core/numbers.js";
import { positionAt } from "../../core/puzzle.js";
import { Board } from "../../widgets/board.js";
import { byId, html, onSubmit, say, set } from "../../widgets/dom.js";
import { attempt, clearNotice } from "../../widgets/notice.js";
import { showCaption, showStage } from "../visit.js";
import { describeMove, mountReplay } from "./replay.js";

/** @import { Move, Verdict } from "../../core/answers.js" */
/** @import { Visit } from "../visit.js" */

/** Outlives the screen, since one often pastes first and then mends the puzzle. */
let draft = "";

/** @param {Visit} visit */
export function openCheck({ puzzle, keep, signal }) {
  showStage("check");
  const [list, pegBase] = [byId("list", HTMLTextAreaElement), byId("peg-base", HTMLSelectElement)];
  const start = positionAt(puzzle, "start");
  const board = new Board(puzzle, signal);
  const nextRequest = latestOnly(signal);

  async function grade() {
    const ending = nextRequest();
    showUngraded();
    const query = { ...puzzle, peg_base: pegBase.value || undefined, include: "moves" };
    try {
      const verdict = await ask("verify", query, ending, list.value);
      showVerdict(verdict);
      replay(board, start, verdict, ending);
    } catch (error) {
      if (!(error instanceof Refusal && error.fields.includes("peg_base"))) throw error;
      byId("peg-base-question").hidden = false;
      pegBase.focus();
    }
  }

  function showUngraded() {
    clearNotice();
    for (const id of ["transport", "move-table", "verdict"]) byId(id).replaceChildren();
    board.show({ pos: start });
    showCaption("Paste a list of moves", "It is graded, and played up to its first mistake.");
  }

  list.value = draft;
  list.oninput = () => (draft = list.value);
  pegBase.onchange = () => attempt(grade);
  onSubmit("check-form", () => attempt(grade));
  showUngraded();
  keep({});
}

/**
 * @param {Board} board
 * @param {string} start
 * @param {Verdict} verdict
 * @param {AbortSignal} signal
 */
function replay(board, start, verdict, signal) {
  const { moves, error, valid_moves: valid, first_detour: detour } = verdict;
  const count = BigInt(moves.length);

  /** @param {bigint} movesMade */
  async function frameAt(movesMade) {
    const [pegs, made] = [[...start], moves.slice(0, Number(movesMade))];
    for (const { disk, to } of made) pegs[disk - 1] = to;
    // The caption there is about the bad move, so an arrow for the last good one would mislead.
    const isAtMistake = made.length + 1 === error?.move;
    return { pos: pegs.join(""), move: isAtMistake ? undefined : made.at(-1) };
  }

  /** @param {{move?: Move}} frame @param {bigint} movesMade */
  function narrate({ move }, movesMade) {
    const headline = move ? describeMove(move) : "Your list, from the start";
    if (movesMade < count) {
      showCaption(headline, Number(movesMade) === detour ? "This is the first detour." : "");
    } else if (moves.length < valid) {
      showCaption(headline, `Only the first ${counted(count, "move")} can be played here.`);
    } else if (error?.move)
      showCaption(`Next, move ${grouped(error.move)} is a mistake`, error.detail);
    else showCaption(headline, verdict.solved ? "Solved!" : "The list ends here.");
  }

  const moveAt = async (/** @type {bigint} */ number) => moves[Number(number) - 1];
  const playhead = mountReplay(board, { count, moveAt, frameAt, narrate }, signal);
  playhead.goTo(0n);
  byId("play").focus({ preventScroll: true });
}

/** @param {Verdict} verdict */
function showVerdict(verdict) {
  const [title, tone] = judgement(verdict);
  const notes = remarks(verdict).filter((note) => typeof note === "string");
  set(byId("verdict"), { "data-tone": tone }).replaceChildren(
    html("strong", {}, title),
    html("p", {}, notes.join(" ")),
  );
  say("grade", "Check again");
}

/** @param {Verdict} verdict */
function judgement({ error, solved, optimal, length }) {
  if (error?.move === null) return ["No moves found", "bad"];
  if (error) {
    const line = error.line ? `, on line ${grouped(error.line)}` : "";
    return [`Mistake at move ${grouped(error.move)}${line}`, "bad"];
  }
  if (!solved) return ["Legal, but not finished", "mixed"];
  const title = `Solved in ${counted(length, "move")}`;
  return optimal ? [`${title}: a shortest solution`, "good"] : [title, "mixed"];
}

/** @param {Verdict} verdict */
function remarks({ error, solved, optimal, shortest, remaining, first_detour, read_as }) {
  const isRead = error?.move !== null;
  return [
    error?.detail,
    isRead &&
      !solved &&
      remaining !== null &&
      `The goal is then ${counted(remaining, "move")} away.`,
    solved && !optimal && shortest !== null && `It can be done in ${amount(shortest)}.`,
    first_detour !== null && `The first detour is move ${grouped(first_detour)}.`,
    read_as.peg_base !== null && `Peg ${read_as.peg_base} was read as A.`,
    read_as.cut_short && "The list was cut short.",
  ];
}
