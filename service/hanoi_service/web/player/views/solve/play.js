// Play: one's own moves. /hint says which are legal, and how far the goal is.

import { ask, Refusal } from "../../core/api.js";
import { numberIn, writeLink } from "../../core/link.js";
import { amount, counted } from "../../core/numbers.js";
import { disksOn, positionAt, withPosition } from "../../core/puzzle.js";
import { waysFrom } from "../../core/rules.js";
import { Board } from "../../widgets/board.js";
import { byId, dim, say, set } from "../../widgets/dom.js";
import { Hand } from "../../widgets/hand.js";
import { onKeys } from "../../widgets/keys.js";
import { clearNotice } from "../../widgets/notice.js";
import { showCaption, showStage } from "../visit.js";
import { describeMove } from "./replay.js";

/** @import { Hint } from "openapi" */
/** @import { Visit } from "../visit.js" */
/** @typedef {{pos: string, made: bigint | null, hint: Hint}} Turn A link may not say how many. */

const GLIDE_MS = 240;
const MOST_MOVES = 10n ** 9n;
const EITHER = new Intl.ListFormat("en", { type: "disjunction" });

/** The turns that Undo goes back to, for when the game is taken up where it was left. */
let paused = { address: "", earlier: /** @type {Turn[]} */ ([]) };

/** @param {Visit} visit */
export async function openPlay({ link, puzzle, solution, keep, signal }) {
  const [start, goal] = [positionAt(puzzle, "start"), positionAt(puzzle, "goal")];

  /** @param {string} pos @param {bigint | null} made @returns {Promise<Turn>} */
  async function turnAt(pos, made) {
    const hint = await ask("hint", withPosition(puzzle, "start", pos), signal);
    return { pos: positionAt(hint.puzzle, "start"), made, hint };
  }

  if (link.at !== undefined && link.at.length !== puzzle.disks) {
    throw new Refusal(`at must have ${counted(puzzle.disks, "letter")}, one for each disk.`);
  }
  let turn = await turnAt(link.at ?? start, null);
  turn.made = movesMadeBy(link, turn, start, solution.count);
  const address = () => writeLink({ puzzle, at: turn.pos, step: turn.made?.toString() });
  let earlier = paused.address === address() ? paused.earlier : [];
  showStage("play");
  const board = new Board(puzzle, signal);

  /** @param {string} headline @param {string} detail */
  function show(headline, detail = "") {
    const { pos, made, hint } = turn;
    board.show({ pos }, GLIDE_MS);
    if (pos === goal) showCaption(...praise(made, solution.count));
    else showCaption(headline, `${detail} ${distanceText(hint)}`.trim());
    say("moves-made", made === null ? "Unknown" : amount(made));
    say("moves-left", hint.count === null ? "Unknown" : amount(hint.count));
    dim("undo", !earlier.length);
    dim("hint", pos === goal);
    set(byId("show-the-way"), { href: writeLink({ puzzle: hint.puzzle }) });
    keep({ at: made === 0n ? undefined : pos, step: made ?? undefined });
    paused = { address: address(), earlier };
    clearNotice();
  }

  /** @param {number} disk @param {string} peg */
  async function drop(disk, peg) {
    const option = turn.hint.options.find((move) => move.disk === disk && move.to === peg);
    if (!option) return refuse(disk, peg);
    const next = await turnAt(option.pos, turn.made === null ? null : turn.made + 1n);
    const isDetour = !option.best && turn.hint.count !== null && next.hint.count !== null;
    earlier.push(turn);
    turn = next;
    show(describeMove(option), isDetour ? "That was a detour." : "");
  }

  /** @param {number} disk @param {string} peg */
  function refuse(disk, peg) {
    const from = turn.pos[disk - 1];
    const ways = waysFrom(puzzle, from);
    if (ways.includes(peg)) {
      board.show({ pos: turn.pos });
      const headline = `Disk ${disk} cannot go on disk ${disksOn(turn.pos, peg)[0]}`;
      return showCaption(headline, "A disk may only rest on a larger one.");
    }
    board.show({ pos: turn.pos, refused: from + peg });
    const detail = `From ${from}, a disk may only go to ${EITHER.format(ways)}.`;
    showCaption(`The rules allow no move from ${from} to ${peg}`, detail);
  }

  function undo() {
    const last = earlier.pop();
    if (!last) return;
    turn = last;
    show("Move taken back");
  }

  function giveHint() {
    const { pos, hint } = turn;
    if (pos === goal) return;
    board.show({ pos, move: hint.best });
    showCaption(hint.best ? `Hint: ${describeMove(hint.best)}` : "No hint", distanceText(hint));
  }

  async function restart() {
    [turn, earlier] = [await turnAt(start, 0n), []];
    show("Your move");
  }

  show("Your move");
  const hand = new Hand(board, { reachesUnder: false, drop }, signal);
  const emptyHanded = (/** @type {() => void | Promise<void>} */ action) => () => {
    hand.inTurn(() => hand.release());
    hand.inTurn(action);
  };
  byId("restart").onclick = emptyHanded(restart);
  const keys = {
    Backspace: (byId("undo").onclick = emptyHanded(undo)),
    "?": (byId("hint").onclick = emptyHanded(giveHint)),
  };
  onKeys(keys, signal);
}

/** @param {Hint} hint */
function distanceText({ count }) {
  if (count === null) return "From here, the distance is too large to search for.";
  return `The goal is ${counted(count, "move")} away.`;
}

/**
 * How many moves led to a link's position. Null if it does not say, or says too few to be true.
 * @param {Visit["link"]} link @param {Turn} turn
 * @param {string} start @param {bigint | null} shortest
 */
function movesMadeBy(link, { pos, hint }, start, shortest) {
  const made = link.at === undefined ? 0n : (numberIn(link, "step", 0n, MOST_MOVES) ?? 0n);
  if (!made) return pos === start ? 0n : null;
  return shortest !== null && hint.count !== null && made + BigInt(hint.count) < shortest
    ? null
    : made;
}

/** @param {bigint | null} made @param {bigint | null} shortest @returns {[string, string]} */
function praise(made, shortest) {
  if (!made)
    return [
      made === null ? "Solved" : "Already solved",
      "Every disk stands where the goal wants it.",
    ];
  const headline = `Solved in ${counted(made, "move")}`;
  if (shortest === null) return [headline, "Well done."];
  return [
    headline,
    made > shortest ? `It can be done in ${amount(shortest)}.` : "Not one move was wasted.",
  ];
}
