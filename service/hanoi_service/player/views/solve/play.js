// Play: one's own moves. /step says whether each is legal, and how far the goal then is.

import { ask, Refusal } from "../../core/api.js";
import { numberIn, writeLink } from "../../core/link.js";
import { amount, counted } from "../../core/numbers.js";
import { positionAt, withPosition } from "../../core/puzzle.js";
import { Board } from "../../widgets/board.js";
import { byId, dim, fill, say, set } from "../../widgets/dom.js";
import { Hand } from "../../widgets/hand.js";
import { onKeys } from "../../widgets/keys.js";
import { clearNotice } from "../../widgets/notice.js";
import { showCaption, showStage } from "../visit.js";
import { PuzzleMap } from "./map/map.js";
import { describeMove } from "./replay.js";

/** @import { Visit } from "../visit.js" */
/** @import { Trail } from "./map/map.js" */

/**
 * @typedef {object} Turn
 * @property {string} pos
 * @property {bigint | null} made A link may not say how many moves led there.
 * @property {bigint | null} left The distance to the goal, unless it takes a long search.
 */

const GLIDE_MS = 240;
const MOST_MOVES = 10n ** 9n;

/** @type {Map<string, Turn[]>} The turns that Undo goes back to, by where their game was left. */
const paused = new Map();

/** @param {Visit} visit */
export async function openPlay({ link, puzzle, solution, keep, signal }) {
  const [start, goal] = [positionAt(puzzle, "start"), positionAt(puzzle, "goal")];
  const from = (/** @type {string} */ pos) => withPosition(puzzle, "start", pos);

  /** @param {string} before @param {string} [action] */
  async function step(before, action) {
    const { pos, remaining, played, error } = await ask(
      "step",
      { ...from(before), action },
      signal,
    );
    clearNotice();
    const known = pos === start ? solution.count : null;
    return { pos, left: remaining === null ? known : BigInt(remaining), played, error };
  }

  if (link.at !== undefined && link.at.length !== puzzle.disks) {
    throw new Refusal(`at must have ${counted(puzzle.disks, "letter")}, one for each disk.`);
  }
  const linked = await step(link.at ?? start);
  /** @type {Turn} */
  let turn = { ...linked, made: movesMadeBy(link, linked, start, solution.count) };
  const address = () => writeLink({ puzzle, at: turn.pos, step: turn.made?.toString() });
  let earlier = [...(paused.get(address()) ?? [])];
  signal.addEventListener("abort", () => paused.set(address(), earlier));
  showStage("play");
  const board = new Board(puzzle, signal);
  const map = new PuzzleMap(puzzle, "How to play", signal);
  fill("first-pane", "how-to-play");

  /** Nothing of a refusal outlasts its headline. @param {string} headline */
  function tell(headline, detail = "") {
    if (board.scene.refused) board.show({ pos: turn.pos });
    showCaption(headline, `${detail} ${distanceText(turn.left)}`.trim());
  }

  /** @param {string} headline @param {string} [detail] */
  function show(headline, detail) {
    const { pos, made, left } = turn;
    board.show({ pos }, GLIDE_MS);
    map.show({ pos, made, trail: trailOf([...earlier, turn], solution.count) });
    if (pos === goal) showCaption(...praise(made, solution.count));
    else tell(headline, detail);
    say("moves-made", made === null ? "Unknown" : amount(made));
    say("moves-left", left === null ? "Unknown" : amount(left));
    dim("undo", !earlier.length);
    dim("hint", pos === goal);
    set(byId("show-the-way"), { href: writeLink({ puzzle: from(pos) }) });
    keep({ at: made === 0n ? undefined : pos, step: made ?? undefined });
  }

  /** @param {number} disk @param {string} peg */
  async function drop(disk, peg) {
    const action = turn.pos[disk - 1] + peg;
    const { pos, left, played, error } = await step(turn.pos, action);
    if (!played) {
      board.show({ pos, refused: error?.reason === "forbidden-move" ? action : undefined });
      return showCaption(`Disk ${disk} cannot go to ${peg}`, error?.detail ?? "");
    }
    const isDetour = left !== null && turn.left !== null && left >= turn.left;
    earlier.push(turn);
    turn = { pos, made: turn.made === null ? null : turn.made + 1n, left };
    show(describeMove(played), isDetour ? "That was a detour." : "");
  }

  function undo() {
    const last = earlier.pop();
    if (!last) return;
    turn = last;
    show("Move taken back");
  }

  /** /solve searches further than /step and /hint do, and a hint is worth the wait. */
  async function giveHint() {
    if (turn.pos === goal) return;
    try {
      const { count, moves } = await ask("solve", { ...from(turn.pos), per_page: 1 }, signal);
      clearNotice();
      turn.left = BigInt(count);
      show(`Hint: ${describeMove(moves[0])}`);
      board.show({ pos: turn.pos, move: moves[0] });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showCaption("No hint", "From here, the way is too long to search for.");
    }
  }

  function restart() {
    [turn, earlier] = [{ pos: start, made: 0n, left: solution.count }, []];
    show("Your move");
  }

  show("Your move");
  const hand = new Hand(board, { reachesUnder: false, tell, drop }, signal);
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

/** @param {bigint | null} left */
function distanceText(left) {
  if (left === 0n) return "";
  if (left === null) return "The distance from here takes a long search, which Hint will try.";
  return `The goal is ${counted(left, "move")} away.`;
}

/**
 * A game that was opened by a link may have made its first detour before its first turn.
 * @param {Turn[]} turns @param {bigint | null} shortest @returns {Trail}
 */
function trailOf(turns, shortest) {
  const detour = turns.findIndex(
    ({ made, left }) => made === null || left === null || made + left !== shortest,
  );
  const positions = turns.map(({ pos }) => pos);
  return { positions, before: turns[0].made ?? 0n, detour: detour > 0 ? detour : null };
}

/**
 * How many moves led to a link's position. Null if it does not say, or says too few to be true.
 * @param {Visit["link"]} link @param {Omit<Turn, "made">} turn
 * @param {string} start @param {bigint | null} shortest
 */
function movesMadeBy(link, { pos, left }, start, shortest) {
  const made = link.at === undefined ? 0n : (numberIn(link, "step", 0n, MOST_MOVES) ?? 0n);
  if (!made) return pos === start ? 0n : null;
  return shortest !== null && left !== null && made + left < shortest ? null : made;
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
