// The API's answers, as far as the player reads them. /openapi.yaml has them in full.
// A position is the peg of each disk, smallest first. Numbers that can pass 2^53 are strings.

/**
 * @typedef {{disks: number, pegs: number, from?: string, to?: string, pos?: string,
 *   goal?: string}} Puzzle
 * @typedef {{disk: number, from: string, to: string}} DiskMove
 * @typedef {DiskMove & {move: string}} Move
 * @typedef {Move & {pos: string, why: string, rule: string | null, binary: string | null,
 *   gray: string | null}} ExplainedMove
 * @typedef {{puzzle: Puzzle, count: string, proven_shortest: boolean}} Summary
 * @typedef {{calls: string, depth: number, steps: string}} RecursionCost
 * @typedef {{puzzle: Puzzle, count: string, time: {text: string},
 *   recursion: RecursionCost | null}} Count
 * @typedef {DiskMove & {pos: string, best: boolean}} Option
 * @typedef {{puzzle: Puzzle, count: string | null, best: Move | null, options: Option[]}} Hint
 * @typedef {{call: string, n: number, source: string, target: string, spare: string,
 *   depth: number}} OpenCall
 * @typedef {OpenCall & {move: string | null}} Call
 * @typedef {"enter" | "base" | "clear" | "move" | "rebuild" | "return"} StepEvent
 * @typedef {OpenCall & {step: string, event: StepEvent, moves_made: string}} Step
 * @typedef {Step & {stack: Call[]}} StackedStep
 * @typedef {{move: number | null, line: number | null, detail: string}} Mistake
 * @typedef {{notation: string | null, peg_base: number | null, cut_short: boolean}} ReadAs
 * @typedef {{solved: boolean, optimal: boolean | null, length: number, valid_moves: number,
 *   error: Mistake | null, pos: string, shortest: string | null, remaining: string | null,
 *   wasted: string | null, first_detour: number | null, read_as: ReadAs, moves: Move[]}} Verdict
 */

/**
 * What each endpoint answers.
 * @typedef {object} Answers
 * @property {Summary} solve
 * @property {Count} count
 * @property {Hint} hint
 * @property {Verdict} verify
 * @property {{moves: ExplainedMove[]}} moves The explanations come only with `include`.
 * @property {{steps: StackedStep[]}} trace The stacks come only with `include`.
 * @property {{calls: Call[]}} calls
 * @property {{puzzles: {pos: string}[]}} puzzles
 */

export {};
