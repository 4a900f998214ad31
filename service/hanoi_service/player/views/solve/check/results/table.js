// The table of results, with the rows that are picked from them.

import { counted, fraction, grouped } from "../../../../core/numbers.js";
import { button, byId, chip, html, say, set } from "../../../../widgets/dom.js";
import { describeReading, lacksFile, whatWentWrong } from "../words.js";
import { groupName, outcomeLabel, outcomeOf, OUTCOMES } from "./tally.js";

/** @import { Batch, Row } from "./batch.js" */
/** @import { Group } from "./summary.js" */

/**
 * What is looked at. It changes no verdict.
 * @typedef {object} Listing
 * @property {string} outcome Empty for all.
 * @property {Group} group
 * @property {number} most
 * @property {Row} [openRow]
 */

export const ROWS_AT_A_TIME = 100;
const MOODLE_ENDING = /_assignsubmission_.*/;

/**
 * @param {Batch} batch @param {Row[]} all @param {Listing} listing
 * @param {(changes: Partial<Listing>) => void} onChange @param {(row: Row) => void} onOpen
 */
export function showTable(batch, all, listing, onChange, onOpen) {
  const { outcome, group, most, openRow } = listing;
  const rows = all
    .filter((row) => !outcome || outcomeOf(row) === outcome)
    .filter((row) => group.every((value, level) => row.group?.[level] === value));
  showFilters(batch.groupFields, listing, (filter) =>
    onChange({ ...filter, most: ROWS_AT_A_TIME }),
  );
  byId("result-headings").replaceChildren(
    heading("Answer"),
    ...batch.groupFields.map((field) => heading(field)),
    heading("Outcome"),
    heading("Score", "number"),
    heading("Moves", "number"),
    heading("What went wrong"),
  );
  const lines = rows.slice(0, most).map((row) => {
    const line = set(rowElement(batch, row), { "aria-current": row.row === openRow?.row });
    line.onclick = () => onOpen(row);
    return line;
  });
  byId("result-rows").replaceChildren(...lines);
  const first = rows.length > most ? `The first ${grouped(most)} of ` : "";
  say("rows-listed", first + counted(rows.length, "answer"));
  byId("more-rows").hidden = rows.length <= most;
  byId("more-rows").onclick = () => onChange({ most: most + ROWS_AT_A_TIME });
}

/** @param {Row} row */
export function nameOf({ id, row, student }) {
  if (student) return student.replace(MOODLE_ENDING, "");
  if (id === null || id === undefined) return `Row ${grouped(row)}`;
  return typeof id === "string" ? id : JSON.stringify(id);
}

/** @param {string[]} fields @param {Listing} listing @param {(filter: Partial<Listing>) => void} onChange */
function showFilters(fields, { outcome, group }, onChange) {
  const menu = byId("outcome-filter", HTMLSelectElement);
  if (!menu.length) {
    const choices = [["", "Every answer"], ...Object.entries(OUTCOMES)];
    menu.append(...choices.map(([value, name]) => html("option", { value }, name)));
  }
  menu.value = outcome;
  menu.onchange = () => onChange({ outcome: menu.value });
  const text = group.map((value, level) => `${fields[level]} ${groupName(value)}`).join(", ");
  const undo = () => {
    menu.focus();
    onChange({ group: [] });
  };
  byId("group-filter").replaceChildren(text && chip(`Only ${text}`, undo));
}

/** @param {string} name @param {string} [kind] */
function heading(name, kind) {
  return html("th", { scope: "col", class: kind }, name);
}

/** @param {Batch} batch @param {Row} row */
function rowElement(batch, row) {
  const { score = null, length = 0 } = "problem" in row ? {} : row;
  const name = button(nameOf(row), null, { id: `result-${row.row}`, class: "link" });
  const file = row.student && !lacksFile(row) ? String(row.id).replace(/^.*\//, "") : "";
  const notes = [file, ...Object.values(describeReading(batch.choicesOf(row)))];
  return html(
    "tr",
    {},
    html(
      "th",
      { scope: "row" },
      name,
      ...notes.map((note) => html("div", { class: "muted small" }, note)),
    ),
    ...batch.groupFields.map((field, level) =>
      html("td", { class: "value", "data-name": field }, groupName(row.group?.[level] ?? "")),
    ),
    html("td", {}, outcomeLabel(outcomeOf(row))),
    html("td", { class: "number", "data-name": "Score" }, score === null ? "–" : fraction(score)),
    html("td", { class: "number", "data-name": "Moves" }, length ? grouped(length) : "–"),
    html("td", { class: "muted" }, whatWentWrong(row)),
  );
}
