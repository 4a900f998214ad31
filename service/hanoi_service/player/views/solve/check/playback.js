// Plays the moves of a verdict, up to its first mistake.

import { counted, grouped } from "../../../core/numbers.js";
import { positionAt, withDiskOn } from "../../../core/puzzle.js";
import { showCaption } from "../../visit.js";
import { describeMove, mountReplay } from "../replay.js";
import { judgement } from "./words.js";

/** @import { Move, Verdict } from "openapi" */
/** @import { Board } from "../../../widgets/board.js" */

/** @param {Board} board @param {Verdict} verdict @param {string} title @param {AbortSignal} signal */
export function playList(board, verdict, title, signal) {
  const { puzzle, moves = [], error, valid_moves: valid, first_detour: detour } = verdict;
  const count = BigInt(moves.length);
  // Where illegal moves are skipped, play goes on past the first.
  const stop = error?.move === moves.length + 1 ? error : null;
  const positions = [positionAt(puzzle, "start")];
  for (const [made, { disk, to }] of moves.entries()) {
    positions.push(withDiskOn(positions[made], disk, to));
  }
  const trail = { positions, detour: detour !== null && detour <= count ? detour : null };

  /** @param {bigint} movesMade */
  async function frameAt(movesMade) {
    const made = Number(movesMade);
    // The caption there is about the bad move, so an arrow for the last good one would mislead.
    return {
      pos: positions[made],
      move: stop && movesMade === count ? undefined : moves[made - 1],
    };
  }

  /** @param {{move?: Move}} frame @param {bigint} movesMade */
  function narrate({ move }, movesMade) {
    const headline = move ? describeMove(move) : `${title}, from the start`;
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
  mountReplay(board, { count, moveAt, frameAt, narrate, trail }, signal).goTo(0n);
}
