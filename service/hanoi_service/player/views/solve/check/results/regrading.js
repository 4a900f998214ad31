// Grades some rows of a batch again, each with its own choices. Only the verdict changes: a row
// keeps its number, its names and its groups.

import { ask, askFile } from "../../../../core/api.js";
import { withDisks } from "../../../../core/puzzle.js";
import { describeReading } from "../words.js";

/** @import { Query } from "../../../../core/api.js" */
/** @import { Row } from "./batch.js" */
/** @typedef {{row: Row, choices: Query}} Chosen */

const CSV_RECORD = /(?:"[^"]*"|[^"\r])*\r\n/g;
const CSV_CELL = /((?:"[^"]*"|[^",\r])*)(?:,|\r\n)/g;
const BYTE_ORDER_MARK = "\uFEFF";
const NAMING_COLUMNS = ["id", "row"];
/** All that can state a puzzle, unsaid. */
const NO_PUZZLE = Object.fromEntries(
  ["disks_field", "puzzle", "rules", "from", "from_", "to", "pos", "goal"].map((name) => [name]),
);

/**
 * @param {Chosen[]} chosen @param {Query} query @param {AbortSignal} signal
 * @returns {Promise<Map<number, Row>>} By the rows' numbers.
 */
export async function regrade(chosen, query, signal) {
  const regraded = new Map();
  for (const { rows, asked, body } of requestsFor(chosen, query)) {
    const { results } = await ask("grade", asked, signal, body);
    for (const [index, { row, id, student, group, input }] of rows.entries()) {
      regraded.set(row, { ...results[index + 1], row, id, student, group, input });
    }
  }
  return regraded;
}

/**
 * The sheet with those rows' new verdicts, and a last column that says what was chosen.
 * @param {File} sheet @param {Chosen[]} chosen @param {Query} query @param {AbortSignal} signal
 */
export async function regradeSheet(sheet, chosen, query, signal) {
  const records = await recordsOf(sheet);
  const [header] = records;
  const notes = ["marker_chose"];
  for (const { row, choices } of chosen) {
    notes[row.row] = asCsvCell(Object.values(describeReading(choices)).join("; "));
  }
  for (const { rows, asked, body } of requestsFor(chosen, query)) {
    const [columns, , ...verdicts] = await recordsOf(await askFile("grade", asked, signal, body));
    for (const [index, { row }] of rows.entries()) {
      for (const [at, column] of columns.entries()) {
        if (!NAMING_COLUMNS.includes(column))
          records[row][header.indexOf(column)] = verdicts[index][at];
      }
    }
  }
  const lines = records.map((cells, row) => `${cells.join()},${notes[row] ?? ""}\r\n`);
  return new File([BYTE_ORDER_MARK, ...lines], sheet.name, { type: sheet.type });
}

/** @param {string} text */
export function asCsvCell(text) {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The header first, and each cell still in its quotes. @param {File} sheet */
async function recordsOf(sheet) {
  const records = (await sheet.text()).match(CSV_RECORD) ?? [];
  return records.map((record) => [...record.matchAll(CSV_CELL)].map(([, cell]) => cell));
}

/**
 * One for all rows with the same choices. Its first line is blank, and none of theirs.
 * @param {Chosen[]} chosen @param {Query} query
 */
function requestsFor(chosen, query) {
  const alike = Map.groupBy(chosen, (one) => JSON.stringify(parametersOf(one)));
  // The service refuses to be told of a field that no row has, as these few may not.
  const fields = [query.answer_field, query.disks_field].filter(Boolean);
  const blank = Object.fromEntries(fields.map((field) => [field, null]));
  return [...alike.values()].map((some) => {
    const parameters = parametersOf(some[0]);
    const rows = some.map(({ row }) => row);
    const lines = [blank, ...rows.map((row) => without(parameters, row))];
    const body = lines.map((line) => JSON.stringify(line)).join("\n");
    return { rows, asked: { ...query, ...parameters }, body };
  });
}

/** @param {Chosen} chosen @returns {Query} */
function parametersOf({ row, choices: { disks, ...reading } }) {
  if (disks === undefined || "problem" in row) return reading;
  return { ...NO_PUZZLE, ...withDisks(row.puzzle, Number(disks)), ...reading };
}

/** A row's own fields would override the parameters. @param {Query} parameters @param {Row} row */
function without(parameters, { input }) {
  const fields = Object.entries(Object(input));
  return Object.fromEntries(fields.filter(([name]) => !(name.trim().toLowerCase() in parameters)));
}
