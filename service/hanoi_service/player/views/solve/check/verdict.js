// A verdict, with a button for each way to settle what it leaves open.

import { positionAt } from "../../../core/puzzle.js";
import { button, byId, chip, html } from "../../../widgets/dom.js";
import { cause, describeChoice, describeReading, judgement, remarks, sentences } from "./words.js";

/** @import { Settlement, Verdict } from "openapi" */
/** @import { Query } from "../../../core/api.js" */

/**
 * @param {Verdict} verdict
 * @param {Verdict | undefined} likeliest Of an answer that is unread.
 * @param {((choice: Query) => void) | null} onChoice Null if nothing can be settled.
 */
export function showVerdict(verdict, likeliest, onChoice) {
  const box = show(
    verdict.outcome,
    judgement(verdict),
    sentences(cause(verdict), remarks(verdict)),
  );
  /** @param {string} label @param {string} text */
  const add = (label, text) => box.append(html("p", {}, html("b", {}, label), text));
  if (likeliest) {
    add("Likeliest reading: ", sentences(`${judgement(likeliest)}.`, cause(likeliest)));
  }
  if (verdict.diagnosis) add("Diagnosis: ", verdict.diagnosis.detail);
  if (!onChoice) return;
  const buttons = (verdict.error?.choices ?? fewerDisks(verdict)).map((choice) =>
    button(describeChoice(choice), () => onChoice(/** @type {Query} */ (choice.parameters))),
  );
  if (buttons.length) box.append(html("div", { class: "row" }, ...buttons));
}

/** @param {string} fault */
export function showFault(fault) {
  show("problem", "Not checked", fault);
}

/**
 * What has been settled, each with a way to undo it.
 * @param {Query} reading @param {(rest: Query) => void} onUndo
 */
export function showReading(reading, onUndo) {
  const buttons = Object.entries(describeReading(reading)).map(([name, text]) => {
    const rest = Object.entries(reading).filter(([other]) => other !== name);
    return chip(text, () => onUndo(Object.fromEntries(rest)));
  });
  byId("reading").replaceChildren(...buttons);
}

/** @param {string} outcome @param {string} title @param {string} text */
function show(outcome, title, text) {
  const attributes = { class: "verdict", "data-outcome": outcome };
  const box = html("div", attributes, html("strong", {}, title), html("p", {}, text));
  byId("verdict").replaceChildren(box);
  return box;
}

/**
 * An unfinished answer that brings home every disk that it touches may be for just those.
 * @param {Verdict} verdict @returns {Settlement[]}
 */
function fewerDisks({ outcome, puzzle, pos }) {
  const [start, goal] = [positionAt(puzzle, "start"), positionAt(puzzle, "goal")];
  const disks = [...pos].findLastIndex((peg, index) => peg !== start[index]) + 1;
  const fits = outcome === "unfinished" && disks && pos.startsWith(goal.slice(0, disks));
  return fits ? [{ label: "Fewer disks", parameters: { disks } }] : [];
}
