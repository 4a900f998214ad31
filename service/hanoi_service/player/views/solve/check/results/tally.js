// Counting results, in all and by group. The service's summary would not know of the rows' choices.

import { grouped, percent } from "../../../../core/numbers.js";
import { html } from "../../../../widgets/dom.js";

/** @import { Row } from "./batch.js" */
/** @typedef {keyof typeof OUTCOMES} Outcome */
/** @typedef {ReturnType<typeof tally>} Tally */

/** Best first. `problem` is a row that the service refused. */
export const OUTCOMES = {
  optimal: "Shortest",
  solved: "Solved, longer",
  unfinished: "Unfinished",
  illegal: "Illegal move",
  unread: "Not read",
  problem: "Not graded",
};

const NATURAL_ORDER = new Intl.Collator("en", { numeric: true });

/** @param {Row} row @returns {Outcome} */
export function outcomeOf(row) {
  return "problem" in row ? "problem" : row.outcome;
}

/** @param {Outcome} outcome @param {string} more */
export function outcomeLabel(outcome, more = "") {
  return html("span", { class: "outcome", "data-outcome": outcome }, OUTCOMES[outcome] + more);
}

/** As in the service's summary, rows without a verdict are in no share or mean. @param {Row[]} rows */
export function tally(rows) {
  const verdicts = rows.flatMap((row) => ("problem" in row ? [] : [row]));
  const scores = verdicts.flatMap(({ score }) => score ?? []);
  const outcomes = /** @type {Outcome[]} */ (Object.keys(OUTCOMES))
    .map((outcome) => ({ outcome, count: rows.filter((row) => outcomeOf(row) === outcome).length }))
    .filter(({ count }) => count);
  return {
    outcomes,
    graded: verdicts.length,
    unread: verdicts.filter(({ outcome }) => outcome === "unread").length,
    solved: verdicts.filter(({ solved }) => solved).length,
    meanScore: scores.length ? scores.reduce((sum, score) => sum + score) / scores.length : null,
  };
}

/** @param {Tally} tally */
export function shareSolved({ solved, graded }) {
  return graded ? percent(solved / graded) : "–";
}

/** Such as "12 of 25 solved (48%), 5 not read (20%)". @param {Tally} tally */
export function describeSolved(tally) {
  const { solved, unread, graded } = tally;
  const inDoubt = unread ? `, ${grouped(unread)} not read (${percent(unread / graded)})` : "";
  return `${grouped(solved)} of ${grouped(graded)} solved (${shareSolved(tally)})${inDoubt}`;
}

/**
 * The rows for each value of a grouped field, in order.
 * @param {Row[]} rows @param {number} level 0 for the first field.
 */
export function groupsOf(rows, level) {
  const groups = Map.groupBy(rows, (row) => row.group?.[level] ?? "");
  // As text, 0.25 would come after 0.5.
  const compare = (/** @type {string} */ one, /** @type {string} */ other) =>
    parseFloat(one) - parseFloat(other) || NATURAL_ORDER.compare(one, other);
  return new Map([...groups].sort(([one], [other]) => compare(one, other)));
}

/** A chart's label, which lists a group's rows. @param {string} value @param {Node[]} samples */
export function groupButton(value, ...samples) {
  const attributes = { type: "button", class: "link", "data-group": JSON.stringify([value]) };
  return html("button", attributes, ...samples, groupName(value));
}

/** @param {string} value */
export function groupName(value) {
  return value || "(none)";
}
