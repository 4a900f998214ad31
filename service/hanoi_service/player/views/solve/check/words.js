// Verdicts and refusals in words. Where the service would tell a program which parameter to add,
// the page has sentences of its own, since it has buttons and menus in their place.

import { amount, counted, grouped } from "../../../core/numbers.js";

/** @import { Mistake, Problem, Settlement, Verdict } from "openapi" */
/** @import { Row } from "./results/batch.js" */
/** @import { Query, Refusal } from "../../../core/api.js" */

const HOW_TO_WRITE = "Write one move on each line, like “A -> C” or “Move disk 1 from A to C”.";

/** @type {Record<string, string>} What is in doubt, by the parameter that would settle it. */
const DOUBTS = {
  peg_base: "The pegs could count from 0 or from 1.",
  lines: "It holds lists of moves that differ, and nothing says which is the answer.",
  peg_names: "Nothing says in which order its pegs stand.",
  disk_names: "The moves fail as they stand, but get further with the disks in another order.",
  turns: "The last message fails, but the chat gets further as one move a turn.",
};

/** @type {Record<string, (value: unknown) => string>} */
const READINGS = {
  disks: (disks) => `Checked for ${counted(Number(disks), "disk")}`,
  lines: (lines) => `Only lines ${lines}`,
  peg_base: (base) => `Peg A is ${base}`,
  peg_names: (names) => `The pegs are ${names}`,
  disk_names: (names) => `The disks are ${names}`,
  turns: (turns) => (turns === "all" ? "One move a turn" : "Only the last message"),
  on_doubt: () => "The likeliest reading",
};

/** @type {Record<string, string>} By the parameter at fault. */
const BATCH_REFUSALS = {
  files: "No file matches “Files to mark”. Give names such as output.txt or *.txt, each once.",
  answer_field: "A file lacks the field that is chosen under “Answers are in”.",
  disks_field: "The first rows lack the field that is chosen under “Disks are in”.",
  id_field: "The first rows lack the field that is chosen under “Names are in”.",
  group_by: "The rows cannot be grouped by that. Choose another field.",
};

/** What has been settled, by its parameter. @param {Query} reading */
export function describeReading(reading) {
  const phrases = Object.entries(reading).map(([name, value]) => [
    name,
    READINGS[name]?.(value) ?? String(value),
  ]);
  return /** @type {Record<string, string>} */ (Object.fromEntries(phrases));
}

/** @param {Settlement} choice */
export function describeChoice(choice) {
  const { disks, peg_base: base } = choice.parameters;
  if (isGuess(choice)) return "Accept the likeliest reading";
  if (disks !== undefined) return `Check it for ${counted(Number(disks), "disk")}`;
  return base === undefined ? choice.label : READINGS.peg_base(base);
}

/** @param {Settlement} choice */
export function isGuess({ parameters }) {
  return Object.keys(parameters).join() === "on_doubt";
}

/** @param {Verdict} verdict */
export function judgement({ error, solved, optimal, length }) {
  if (solved) {
    return `Solved in ${counted(length, "move")}${optimal ? ": a shortest solution" : ""}`;
  }
  if (!error) return "Legal, but not finished";
  if (error.reason === "ambiguous") return "It can be read in more than one way";
  if (error.reason === "no-moves") return "No moves found";
  const line = error.line ? `, on line ${grouped(error.line)}` : "";
  const place = error.move === null ? "the moves for sure" : `move ${grouped(error.move)}`;
  return `${error.reason === "unreadable" ? "Cannot read" : "Mistake at"} ${place}${line}`;
}

/** Why an answer fails, if the reason is known. @param {Verdict} verdict */
export function cause({ error, outcome }) {
  if (!error || outcome !== "unread") return error?.detail ?? "";
  return doubtIn(error) ?? HOW_TO_WRITE;
}

/** The rest of what a verdict says. @param {Verdict} verdict */
export function remarks(verdict) {
  const { outcome, remaining, read_as: read } = verdict;
  const isUnderWay = outcome === "unfinished" || outcome === "illegal";
  const [first, last] = read.lines?.map(grouped) ?? [];
  return sentences(
    isUnderWay && remaining !== null && distanceLeft(remaining),
    waste(verdict),
    first && (first === last ? `Line ${first} was read.` : `Lines ${first} to ${last} were read.`),
    read.peg_base !== null && `Peg ${read.peg_base} was read as A.`,
    read.cut_short && "The answer was cut short.",
  );
}

/** Whether it is the row of a student who has no file that counts. @param {Row} row */
export function lacksFile({ id, student }) {
  return student && id === student;
}

/** For a table, in a line. @param {Row} row */
export function whatWentWrong(row) {
  if ("problem" in row) return rowRefusal(row.problem);
  if (lacksFile(row)) return row.error?.detail ?? "";
  if (row.solved) return waste(row);
  const cutShort = row.read_as.cut_short && "The answer was cut short.";
  return sentences(failure(row), row.diagnosis?.detail, cutShort);
}

/** @param {Problem} problem */
function rowRefusal({ detail, errors }) {
  if ("answer_field" in errors) return "This row lacks the field that holds the answers.";
  return detail.replace(/, with answer_field=.*/, ".");
}

/** @param {Refusal} refusal */
export function batchRefusal({ message, fields }) {
  return fields.map((field) => BATCH_REFUSALS[field]).find(Boolean) ?? message;
}

/** A text can be at fault for more than its size only if it is JSON. @param {Refusal} refusal */
export function textRefusal({ message, fields }) {
  const own = fields.filter((field) => field !== "moves" && field !== "body");
  if (!own.length) return message;
  return `This JSON sets “${own.join("” and “")}” itself. Take that out, or set the same puzzle above.`;
}

/** @param {Verdict} verdict */
function failure(verdict) {
  const { error, outcome, length, remaining } = verdict;
  if (!error) {
    const distance = remaining === null ? "" : `, ${amount(remaining)} from the goal`;
    return `It stops after ${counted(length, "move")}${distance}.`;
  }
  if (outcome === "unread") return doubtIn(error) ?? `${judgement(verdict)}.`;
  return error.move === null ? error.detail : `Move ${grouped(error.move)}: ${error.detail}`;
}

/** @param {Mistake} error */
function doubtIn({ choices = [] }) {
  const names = choices.flatMap(({ parameters }) => Object.keys(parameters));
  return names.map((name) => DOUBTS[name]).find(Boolean);
}

/** @param {Verdict} verdict */
function waste({ outcome, shortest, first_detour: detour }) {
  return sentences(
    outcome === "solved" && shortest !== null && `It can be done in ${amount(shortest)}.`,
    detour !== null && `The first detour is move ${grouped(detour)}.`,
  );
}

/** @param {string} remaining */
function distanceLeft(remaining) {
  if (remaining === "0") return "The moves before it had reached the goal.";
  return `The goal is then ${counted(remaining, "move")} away.`;
}

/** Those that apply. @param {(string | false | undefined)[]} candidates */
export function sentences(...candidates) {
  return candidates.filter(Boolean).join(" ");
}
