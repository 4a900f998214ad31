// A puzzle's rules, to be drawn and explained. Which moves are legal is for the service to say.

import { pegNames } from "./puzzle.js";

/** @import { Puzzle } from "openapi" */

/** @type {Record<string, (step: number, pegs: number) => boolean>} By how far right a move goes. */
const NAMED = {
  classic: (step) => step !== 0,
  cyclic: (step, pegs) => step === 1 || step === 1 - pegs,
  adjacent: (step) => Math.abs(step) === 1,
};

/** Whether the rules are a list of moves, which have no name. @param {Puzzle} puzzle */
export function hasCustomRules({ rules = "classic" }) {
  return !(rules in NAMED);
}

/** Such as ["AB", "BC", "CA"]. @param {Puzzle} puzzle */
export function allowedMoves(puzzle) {
  const { rules = "classic", pegs } = puzzle;
  if (hasCustomRules(puzzle)) return rules.split(",");
  const names = pegNames(puzzle);
  return names.flatMap((from, index) =>
    names.filter((_, other) => NAMED[rules](other - index, pegs)).map((to) => from + to),
  );
}

/** Empty under the classic rules. @param {Puzzle} puzzle */
export function describeRules(puzzle) {
  if (!puzzle.rules) return "";
  if (puzzle.rules === "adjacent") return "Disks move only between neighbouring pegs.";
  if (puzzle.rules === "cyclic") {
    return `Disks move only one peg to the right, or from ${pegNames(puzzle).at(-1)} round to A.`;
  }
  const moves = allowedMoves(puzzle).map(([from, to]) => `${from}\u00a0to\u00a0${to}`);
  return `Disks move only from ${moves.join(", ")}.`;
}
