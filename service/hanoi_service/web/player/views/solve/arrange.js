// Arrange: put the disks where they really stand, or where they should end up.

import { ask, isAbort, latestOnly, Refusal } from "../../core/api.js";
import { writeLink } from "../../core/link.js";
import { counted } from "../../core/numbers.js";
import { goalNotes, pegNames, positionAt, withDiskOn, withPosition } from "../../core/puzzle.js";
import { Board } from "../../widgets/board.js";
import { byId, onSubmit, reject, say, set } from "../../widgets/dom.js";
import { Hand } from "../../widgets/hand.js";
import { attempt } from "../../widgets/notice.js";
import { showStage } from "../visit.js";

/** @import { End } from "../../core/puzzle.js" */
/** @import { Visit } from "../visit.js" */

const GLIDE_MS = 240;

/** @param {Visit} visit */
export function openArrange({ puzzle, keep, signal }) {
  showStage("arrange");
  /** @type {End} */
  let end = "start";
  const nextRequest = latestOnly(signal);
  const letters = byId("letters", HTMLInputElement);
  const board = new Board(puzzle, signal);

  /**
   * A position only says which peg holds each disk, so none can be illegal.
   * @param {string} pos @param {string} headline
   */
  function show(pos, headline, glideMs = 0) {
    puzzle = withPosition(puzzle, end, pos);
    board.show({ pos, notes: goalNotes(puzzle) }, glideMs);
    letters.value = pos;
    say("headline", headline);
    set(byId("solve-this"), { href: writeLink({ puzzle }) });
    keep({ puzzle });
    void attempt(showDistance);
  }

  async function showDistance() {
    try {
      const { count } = await ask("count", puzzle, nextRequest());
      say("detail", `From the start to the goal: ${counted(count, "move")}.`);
    } catch (error) {
      if (!isAbort(error)) say("detail", error instanceof Refusal ? error.message : "");
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** @param {End} chosen */
  function edit(chosen) {
    end = chosen;
    hand.release();
    show(
      positionAt(puzzle, end),
      `Put the disks where they ${end === "start" ? "stand" : "belong"}`,
    );
  }

  function readLetters() {
    const [pos, pegs] = [letters.value.replace(/\s/g, "").toUpperCase(), pegNames(puzzle)];
    if (pos.length !== puzzle.disks || [...pos].some((peg) => !pegs.includes(peg))) {
      return reject(letters, `Type ${counted(puzzle.disks, "letter")} from A to ${pegs.at(-1)}.`);
    }
    hand.release();
    show(pos, `The ${end} is set`);
  }

  /** @param {number} disk @param {string} peg */
  function drop(disk, peg) {
    show(withDiskOn(board.scene.pos, disk, peg), `Disk ${disk} is on ${peg}`, GLIDE_MS);
  }

  const hand = new Hand(board, { reachesUnder: true, drop }, signal);
  byId("edit-start").onchange = () => hand.inTurn(() => edit("start"));
  byId("edit-goal").onchange = () => hand.inTurn(() => edit("goal"));
  onSubmit("letters-form", () => hand.inTurn(readLetters));
  hand.inTurn(() => edit("start"));
}
