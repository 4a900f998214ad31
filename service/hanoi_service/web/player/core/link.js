// The format of the address bar. People keep these links, so a name never changes its meaning.

import { Refusal, url } from "./api.js";
import { amount, parseWithin } from "./numbers.js";
import { FIRST_PUZZLE } from "./puzzle.js";

/** @import { Query } from "./api.js" */

const VIEWS = /** @type {const} */ (["solve", "recursion", "calculator"]);
const MODES = /** @type {const} */ (["watch", "arrange", "play", "check"]);
// Mail and social sites add these to links that pass through them.
const TRACKING = /^(utm_.*|fbclid|gclid|msclkid)$/;

/**
 * @typedef {object} Link
 * @property {typeof VIEWS[number]} [view]
 * @property {typeof MODES[number]} [mode] Which part of the Solve view.
 * @property {Query} puzzle In the API's own parameters, for the API to judge.
 * @property {string} [step] Moves made; in the Recursion view, the step of the trace.
 * @property {string} [move] In place of `step`: where this move has just been made.
 * @property {string} [at] The position that one's own moves have reached.
 * @property {string} [rate] The calculator's moves a second.
 */

/** @param {string} search @returns {Link} */
export function readLink(search) {
  const given = [...new URLSearchParams(search)].filter(([name]) => !TRACKING.test(name));
  const repeated = given.find(([name], index) => given.findIndex(([n]) => n === name) < index);
  if (repeated) throw new Refusal(`${repeated[0]} is given twice. Keep one.`);
  const { view, mode, step, move, at, rate, ...puzzle } = Object.fromEntries(given);
  return {
    view: oneOf(VIEWS, "view", view),
    mode: oneOf(MODES, "mode", mode),
    puzzle: Object.keys(puzzle).length ? puzzle : { disks: FIRST_PUZZLE.disks },
    ...{ step, move, at, rate },
  };
}

/** @param {Link} link */
export function writeLink({ view, mode, puzzle, at, step, move, rate }) {
  const { disks, pegs, from, to, pos, goal } = puzzle;
  return url("", {
    view: view === VIEWS[0] ? undefined : view,
    mode: mode === MODES[0] ? undefined : mode,
    ...{ disks, pegs: pegs === 3 ? undefined : pegs, from, to, pos, goal, at, step, move, rate },
  });
}

/**
 * The link's step or move, if it has one.
 * @param {Link} link @param {"step" | "move"} name @param {bigint} low @param {bigint} high
 */
export function numberIn(link, name, low, high) {
  const text = link[name];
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
