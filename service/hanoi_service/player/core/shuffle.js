// A random start for a puzzle, at a chosen distance from its goal.

import { ask, Refusal } from "./api.js";
import { clamp } from "./numbers.js";
import { pegNames, positionAt, withPosition, withTower } from "./puzzle.js";

/** @import { Puzzle } from "openapi" */

const MOST_EASY_MOVES = 15n;

/**
 * @param {Puzzle} puzzle
 * @param {string} difficulty One of any, easy, medium and hard.
 * @param {AbortSignal} signal
 */
export async function shuffled(puzzle, difficulty, signal) {
  const { disks, pegs, rules, to, goal } = puzzle;
  if (!disks) throw new Refusal("There are no disks to shuffle.");
  // Neither a range from 1 nor `distinct` gives the solved puzzle, and at least two others exist.
  const choice =
    difficulty === "any"
      ? { distinct: "true", size: 2 }
      : { distance: await range(puzzle, difficulty, signal), size: 8 };
  const question = { disks, pegs, rules, to, goal, ...choice };
  const { puzzles } = await ask("puzzles", question, signal);
  const fresh = puzzles.find(({ pos }) => pos !== positionAt(puzzle, "start")) ?? puzzles[0];
  return withPosition(puzzle, "start", fresh.pos);
}

/**
 * Thirds of the way from a whole tower, so that every distance in a range has a position.
 * @param {Puzzle} puzzle @param {string} difficulty @param {AbortSignal} signal
 */
async function range(puzzle, difficulty, signal) {
  const home = positionAt(puzzle, "goal").at(-1);
  const [away] = pegNames(puzzle).filter((peg) => peg !== home);
  const whole = BigInt((await ask("count", withTower(puzzle, "start", away), signal)).count);
  const third = (whole + 2n) / 3n;
  const easiest = clamp(third, 1n, MOST_EASY_MOVES);
  if (difficulty === "easy") return `${(easiest + 2n) / 3n}-${easiest}`;
  return difficulty === "medium"
    ? `${third}-${whole - third + 1n}`
    : `${whole - third + 1n}-${whole}`;
}
