// Watch: the service's solution, move by move.

import { numberIn } from "../../core/link.js";
import { counted } from "../../core/numbers.js";
import { movesOf } from "../../core/pages.js";
import { positionAt } from "../../core/puzzle.js";
import { Board } from "../../widgets/board.js";
import { showCaption, showDeadEnd, showStage } from "../visit.js";
import { mountExport } from "./export.js";
import { describeMove, mountReplay } from "./replay.js";

/** @import { Move } from "openapi" */
/** @import { Visit } from "../visit.js" */

/** @param {Visit} visit */
export function openWatch({ link, puzzle, solution, keep, signal }) {
  if (solution.count === null) {
    const title = "This puzzle is too large to search";
    return showDeadEnd(title, solution.obstacle, "Play it yourself", { mode: "play", puzzle });
  }
  const { count, isProven } = solution;
  const opening = numberIn(link, "step", 0n, count) ?? numberIn(link, "move", 0n, count) ?? 0n;
  // The table scrolls away from the board's move, and needs no positions, so it has its own pages.
  const [listed, explained] = [movesOf(puzzle, signal), movesOf(puzzle, signal, "pos,why")];

  /** @param {bigint} movesMade @returns {Promise<{pos: string, move?: Move}>} */
  async function frameAt(movesMade) {
    if (!movesMade) return { pos: positionAt(puzzle, "start") };
    const move = await explained.at(movesMade);
    return { pos: move.pos ?? "", move };
  }

  /** @param {{move?: Move}} frame @param {bigint} step */
  function narrate({ move }, step) {
    keep({ step, movesMade: step });
    if (!count) showCaption("Already solved", "Every disk stands where the goal wants it.");
    else if (!move) {
      const claim = isProven ? "No solution is shorter." : "No shorter solution is known.";
      showCaption(`${counted(count, "move")} to the goal`, `${claim} Press Play, or step through.`);
    } else showCaption(describeMove(move) + (step === count ? ". Solved!" : ""), move.why ?? "");
  }

  showStage("watch");
  const list = { count, moveAt: (/** @type {bigint} */ n) => listed.at(n), frameAt, narrate };
  const playhead = mountReplay(new Board(puzzle, signal), list, signal);
  mountExport(puzzle, playhead);
  playhead.goTo(opening);
}
