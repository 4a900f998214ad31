// The format of the address bar. People keep these links, so a name never changes its meaning.

import { Refusal, url } from "./api.js";
import { amount, parseWithin } from "./numbers.js";
import { FIRST_PUZZLE } from "./puzzle.js";

/** @import { Query } from "./api.js" */

const VIEWS = /** @type {const} */ (["solve", "recursion", "calculator"]);
const MODES = /** @type {const} */ (["watch", "arrange", "play", "check"]);
const ENDS = /** @type {const} */ (["start", "goal"]);
// Mail and social sites add these to links that pass through them.
const TRACKING = /^(utm_.*|fbclid|gclid|msclkid)$/;

/**
 * @typedef {object} Link
 * @property {typeof VIEWS[number]} [view]
 * @property {typeof MODES[number]} [mode] Which part of the Solve view.
 * @property {Query} puzzle In the API's own parameters, for the API to judge.
 * @property {string} [step] Moves made; in the Recursion view, the step of the trace.
 * @property {string} [move] In place of `step`: where this move has just been made.
 * @property {typeof ENDS[number]} [edit] Which position is being arranged.
 * @property {string} [at] The position that one's own moves have reached.
 * @property {string} [rate] The calculator's moves a second.
 */

/** @param {string} search @returns {Link} */
export function readLink(search) {
  const query = new URLSearchParams(search);
  const given = [...query].filter(([name]) => !TRACKING.test(name));
  const repeated = given.find(([name]) => query.getAll(name).length > 1);
  if (repeated) throw new Refusal(`${repeated[0]} is given twice. Keep one.`);
  const { view, mode, edit, step, move, at, rate, ...puzzle } = Object.fromEntries(given);
  const isSized = ["disks", "pos", "goal"].some((name) => name in puzzle);
  return {
    view: oneOf(VIEWS, "view", view),
    mode: oneOf(MODES, "mode", mode),
    edit: oneOf(ENDS, "edit", edit),
    puzzle: isSized ? puzzle : { disks: FIRST_PUZZLE.disks, ...puzzle },
    step,
    move,
    at,
    rate,
  };
}

/** @param {Link} link */
export function writeLink({ view, mode, edit, puzzle, at, step, move, rate }) {
  const { disks, pegs, rules, from, to, pos, goal } = puzzle;
  return url("", {
    view: view === VIEWS[0] ? undefined : view,
    mode: mode === MODES[0] ? undefined : mode,
    edit: edit === ENDS[0] ? undefined : edit,
    disks,
    pegs: pegs === 3 ? undefined : pegs,
    rules,
    from,
    to,
    pos,
    goal,
    at,
    step,
    move,
    rate,
  }).replaceAll("%2C", ",");
}

/**
 * The link's step or move, if it has one.
 * @param {Link} link @param {"step" | "move"} name @param {bigint} low @param {bigint} high
 */
export function numberIn(link, name, low, high) {
  // In an address, the plus of 2^5+1 arrives as a space.
  const text = link[name]?.replace(/(\^\d+) +(?=\d)/, "$1+");
  const number = text === undefined ? undefined : parseWithin(text, low, high);
  if (number !== null) return number;
  throw new Refusal(`${name} must be a whole number from ${low} to ${amount(high)}.`);
}

/**
 * @template {string} Choice
 * @param {readonly Choice[]} choices The first is the default.
 * @param {string} name @param {string} given
 */
function oneOf(choices, name, given = choices[0]) {
  const choice = choices.find((each) => each === given.trim().toLowerCase());
  if (!choice) throw new Refusal(`${name} must be one of ${choices.join(", ")}.`);
  return choice;
}
