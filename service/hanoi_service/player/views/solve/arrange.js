// Arrange: put the disks where they really stand, or where they should end up.

import { ask, Refusal } from "../../core/api.js";
import { writeLink } from "../../core/link.js";
import { counted } from "../../core/numbers.js";
import { pegNames, positionAt, withDiskOn, withPosition } from "../../core/puzzle.js";
import { Board } from "../../widgets/board.js";
import { byId, onSubmit, reject, say, set } from "../../widgets/dom.js";
import { Hand } from "../../widgets/hand.js";
import { attempt } from "../../widgets/notice.js";
import { Result } from "../../widgets/result.js";
import { showStage } from "../visit.js";

/** @import { End } from "../../core/puzzle.js" */
/** @import { Visit } from "../visit.js" */

const GLIDE_MS = 240;

/** The distance beneath it is true whatever the headline. @param {string} headline */
const tell = (headline) => say("headline", headline);

/** @param {Visit} visit */
export function openArrange({ link, puzzle, keep, signal }) {
  showStage("arrange");
  let end = link.edit ?? "start";
  const distance = new Result("detail", signal);
  const letters = byId("letters", HTMLInputElement);
  const board = new Board(puzzle, signal);
  const pegs = pegNames(puzzle);
  const lettersWanted = `Type ${counted(puzzle.disks, "letter")} from A to ${pegs.at(-1)}.`;

  /**
   * A position only says which peg holds each disk, so none can be illegal.
   * @param {string} pos @param {string} headline
   */
  function show(pos, headline, glideMs = 0) {
    if (puzzle.disks) puzzle = withPosition(puzzle, end, pos);
    board.showPuzzle(puzzle);
    board.show({ pos }, glideMs);
    set(board.element, { "aria-busy": false });
    if (typed() !== pos) letters.value = pos;
    tell(headline);
    set(byId("solve-this"), { href: writeLink({ puzzle }) });
    keep({ puzzle, edit: end });
    void attempt(() => distance.renew(showDistance), distance);
  }

  /** @param {AbortSignal} request */
  async function showDistance(request) {
    try {
      const { count } = await ask("count", puzzle, request);
      say("detail", `From the start to the goal: ${counted(count, "move")}.`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say("detail", error.message);
    }
  }

  /** @param {End} chosen */
  function edit(chosen) {
    end = chosen;
    byId(`edit-${end}`, HTMLInputElement).checked = true;
    hand.release();
    show(
      positionAt(puzzle, end),
      `Put the disks where they ${end === "start" ? "stand" : "belong"}`,
    );
  }

  /** The position in the field, if it holds one. */
  function typed() {
    const pos = letters.value.replace(/\s/g, "").toUpperCase();
    return pos.length === puzzle.disks && [...pos].every((peg) => pegs.includes(peg)) ? pos : null;
  }

  function followLetters() {
    const pos = typed();
    hand.release();
    if (pos !== null) return show(pos, `The ${end} is set`);
    set(board.element, { "aria-busy": true });
    tell(lettersWanted);
    distance.clear();
  }

  /** @param {Event} event */
  function insistOnLetters(event) {
    if (typed() !== null) return letters.blur();
    event.preventDefault();
    reject(letters, lettersWanted);
  }

  /** @param {number} disk @param {string} peg */
  function drop(disk, peg) {
    show(withDiskOn(board.scene.pos, disk, peg), `Disk ${disk} is on ${peg}`, GLIDE_MS);
  }

  const hand = new Hand(board, { reachesUnder: true, tell, drop }, signal);
  byId("edit-start").onchange = () => hand.inTurn(() => edit("start"));
  byId("edit-goal").onchange = () => hand.inTurn(() => edit("goal"));
  letters.oninput = followLetters;
  byId("solve-this").onclick = insistOnLetters;
  onSubmit("letters-form", insistOnLetters);
  edit(end);
}
