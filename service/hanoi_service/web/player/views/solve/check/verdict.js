// A verdict in words, with a button for each way to settle what it leaves open.

import { amount, counted, grouped } from "../../../core/numbers.js";
import { positionAt } from "../../../core/puzzle.js";
import { byId, html, set } from "../../../widgets/dom.js";

/** @import { Verdict } from "openapi" */
/** @import { Query, Refusal } from "../../../core/api.js" */
/** @typedef {{label: string, parameters: Record<string, unknown>}} Choice */

const PEG_BASES = [0, 1].map((base) => ({
  label: `Peg A is ${base}`,
  parameters: { peg_base: base },
}));

/** @type {Record<string, string>} The parameters of /verify that are no part of the puzzle. */
export const READINGS = {
  lines: "Only lines",
  peg_base: "Peg A is",
  peg_names: "The pegs are",
  disk_base: "The smallest disk is",
  notation: "Notation:",
  on_illegal: "Illegal moves:",
  check: "Also check",
};

/** @param {Verdict} verdict @param {(choice: Query) => void} onChoice */
export function showVerdict(verdict, onChoice) {
  const notes = remarks(verdict).filter((note) => typeof note === "string");
  show(
    verdict.outcome,
    judgement(verdict),
    notes.join(" "),
    verdict.error?.choices ?? fewerDisks(verdict),
    onChoice,
  );
}

/** @param {Refusal} refusal @param {(choice: Query) => void} onChoice */
export function showRefusal({ message, fields }, onChoice) {
  if (!fields.includes("peg_base")) return show("problem", "Not checked", message, [], onChoice);
  const question = "These pegs are numbers, which may count from 0 or from 1.";
  show("unread", "Which one is peg A?", question, PEG_BASES, onChoice);
}

/**
 * What has been settled, each with a way to undo it.
 * @param {Query} reading @param {(name: string) => void} onUndo
 */
export function showReading(reading, onUndo) {
  const settled = Object.entries(reading).filter(([, value]) => value !== undefined);
  const buttons = settled.map(([name, value]) => {
    const text = `${READINGS[name] ?? name} ${value}`;
    const button = html(
      "button",
      { type: "button", class: "chip", "aria-label": `Undo: ${text}` },
      text,
    );
    button.onclick = () => onUndo(name);
    return button;
  });
  byId("reading").replaceChildren(...buttons);
}

/**
 * @param {string} outcome @param {string} title @param {string} text
 * @param {Choice[]} choices @param {(choice: Query) => void} onChoice
 */
function show(outcome, title, text, choices, onChoice) {
  const buttons = choices.map(({ label, parameters }) => {
    const button = html("button", { type: "button" }, label);
    button.onclick = () => onChoice(/** @type {Query} */ (parameters));
    return button;
  });
  const box = html("div", { class: "verdict" }, html("strong", {}, title), html("p", {}, text));
  if (buttons.length) box.append(html("div", { class: "row" }, ...buttons));
  byId("verdict").replaceChildren(set(box, { "data-outcome": outcome }));
}

/**
 * An unfinished answer that brings home every disk that it touches may be for just those.
 * @param {Verdict} verdict @returns {Choice[]}
 */
function fewerDisks({ outcome, puzzle, pos }) {
  const [start, goal] = [positionAt(puzzle, "start"), positionAt(puzzle, "goal")];
  const disks = [...pos].findLastIndex((peg, index) => peg !== start[index]) + 1;
  const fits = outcome === "unfinished" && disks && pos.startsWith(goal.slice(0, disks));
  return fits ? [{ label: `Check it for ${counted(disks, "disk")}`, parameters: { disks } }] : [];
}

/** @param {Verdict} verdict */
export function judgement({ error, solved, optimal, length }) {
  if (solved)
    return `Solved in ${counted(length, "move")}${optimal ? ": a shortest solution" : ""}`;
  if (!error) return "Legal, but not finished";
  if (error.reason === "ambiguous") return "It can be read in more than one way";
  if (error.move === null) return "No moves found";
  const line = error.line ? `, on line ${grouped(error.line)}` : "";
  const place = `move ${grouped(error.move)}${line}`;
  return error.reason === "unreadable" ? `Cannot read ${place}` : `Mistake at ${place}`;
}

/** @param {Verdict} verdict */
function remarks(verdict) {
  const { error, outcome, shortest, remaining, first_detour: detour, read_as: read } = verdict;
  const isUnderWay = outcome === "unfinished" || outcome === "illegal";
  const [first, last] = read.lines?.map(grouped) ?? [];
  return [
    error?.detail,
    isUnderWay && remaining !== null && distanceLeft(remaining),
    outcome === "solved" && shortest !== null && `It can be done in ${amount(shortest)}.`,
    detour !== null && `The first detour is move ${grouped(detour)}.`,
    first && (first === last ? `Line ${first} was read.` : `Lines ${first} to ${last} were read.`),
    read.peg_base !== null && `Peg ${read.peg_base} was read as A.`,
    read.cut_short && "The list was cut short.",
  ];
}

/** @param {string} remaining */
function distanceLeft(remaining) {
  if (remaining === "0") return "The moves before it had reached the goal.";
  return `The goal is then ${counted(remaining, "move")} away.`;
}
