// Plays the moves of a verdict, up to its first mistake.

import { counted, grouped } from "../../../core/numbers.js";
import { positionAt } from "../../../core/puzzle.js";
import { showCaption } from "../../visit.js";
import { describeMove, mountReplay } from "../replay.js";
import { judgement } from "./verdict.js";

/** @import { Move, Verdict } from "openapi" */
/** @import { Board } from "../../../widgets/board.js" */

/** @param {Board} board @param {Verdict} verdict @param {AbortSignal} signal */
export function playList(board, verdict, signal) {
  const { puzzle, moves = [], error, valid_moves: valid, first_detour: detour } = verdict;
  const count = BigInt(moves.length);
  // Where illegal moves are skipped, play goes on past the first.
  const stop = error?.move === moves.length + 1 ? error : null;

  /** @param {bigint} movesMade */
  async function frameAt(movesMade) {
    const [pegs, made] = [[...positionAt(puzzle, "start")], moves.slice(0, Number(movesMade))];
    for (const { disk, to } of made) pegs[disk - 1] = to;
    // The caption there is about the bad move, so an arrow for the last good one would mislead.
    return { pos: pegs.join(""), move: stop && movesMade === count ? undefined : made.at(-1) };
  }

  /** @param {{move?: Move}} frame @param {bigint} movesMade */
  function narrate({ move }, movesMade) {
    const headline = move ? describeMove(move) : "The list, from the start";
    if (count && !movesMade) showCaption(headline, `${judgement(verdict)}.`);
    else if (movesMade < count) {
      showCaption(headline, Number(movesMade) === detour ? "This is the first detour." : "");
    } else if (moves.length < valid) {
      showCaption(headline, `Only the first ${counted(count, "move")} can be played here.`);
    } else if (stop) showCaption(`Next, move ${grouped(count + 1n)} is a mistake`, stop.detail);
    else showCaption(headline, verdict.solved ? "Solved!" : "The list ends here.");
  }

  const moveAt = async (/** @type {bigint} */ number) => moves[Number(number) - 1];
  if (verdict.outcome === "unread" && !count) return;
  mountReplay(board, { count, moveAt, frameAt, narrate }, signal).goTo(0n);
}
