// Telling a file of answers from a file of moves, and a first guess at what its fields are for.

import { ask, Refusal } from "../../../core/api.js";
import { textOf } from "../../../widgets/files.js";

/** @typedef {Record<string, unknown>} Row */

const SHEET = /\.(jsonl|ndjson|json|csv|tsv)$/i;
// Likeliest first. Beside any of the others, `answer` tends to be the answer key.
const ANSWER_FIELDS = ["moves", "completion", "response", "reply", "output", "answer"];
const TASK_FIELDS = ["prompt", "question", "solution"];
const PUZZLE_FIELDS = ["disks", "pos", "goal", "puzzle"];
const HEAD_BYTES = 1024;
const LONGEST_CELL_OF_A_MOVE = 40;
const MOST_OBVIOUS_GROUPS = 12;

/**
 * The file's rows, or null unless each is an answer.
 * @param {File} file @param {AbortSignal} signal
 */
export async function answersIn(file, signal) {
  const rows = SHEET.test(file.name) ? await rowsOf(file, signal) : [];
  const isSavedPage = rows.length === 1 && /\.json$/i.test(file.name);
  return !isSavedPage && rows.some(holdsAnAnswer) ? rows : null;
}

/**
 * None if it is no file of rows.
 * @param {File} file @param {AbortSignal} signal
 * @returns {Promise<Row[]>}
 */
async function rowsOf(file, signal) {
  try {
    const query = { include: "input", answer_field: await someColumn(file) };
    const { results } = await ask("grade", query, signal, file);
    return results.map(({ input }) => ({ ...Object(input) }));
  } catch (error) {
    if (error instanceof Refusal && error.status === 422) return [];
    throw error;
  }
}

/** The service finds the header of a CSV file by the name of a column. @param {File} file */
async function someColumn(file) {
  if (!/sv$/i.test(file.name)) return undefined;
  const head = await textOf(new File([file.slice(0, HEAD_BYTES)], file.name));
  const lines = head.split(/[\r\n]+/).map((line) => line.match(/[^\s",;|][^",;|\t]*/g) ?? []);
  const named = lines.flat().find((cell) => ANSWER_FIELDS.includes(cell.trim().toLowerCase()));
  return (named ?? lines.find((cells) => cells.length > 1)?.[0])?.trim();
}

/** Rather than a single move. @param {Row} row */
function holdsAnAnswer(row) {
  const fields = Object.keys(row).map((field) => field.toLowerCase());
  if (fields.includes("disk")) return false;
  const isLong = (/** @type {unknown} */ cell) => asText(cell).length > LONGEST_CELL_OF_A_MOVE;
  return fields.some((field) => ANSWER_FIELDS.includes(field)) || Object.values(row).some(isLong);
}

/** @param {Row} row */
export function namesAPuzzle(row) {
  return Object.entries(row).some(
    ([field, cell]) => PUZZLE_FIELDS.includes(field.toLowerCase()) && isFilled(cell),
  );
}

/**
 * The field with a usual name, or else with the most text.
 * @param {Row[]} rows @param {string[]} fields
 */
export function answerField(rows, fields) {
  const size = (/** @type {string} */ field) =>
    rows
      .slice(0, 100)
      .map((row) => asText(row[field]))
      .join("").length;
  const usual = ANSWER_FIELDS.flatMap((name) =>
    fields.filter((field) => field.toLowerCase() === name),
  );
  const others = fields.filter((field) => !TASK_FIELDS.includes(field.toLowerCase()));
  return usual[0] ?? others.toSorted((one, other) => size(other) - size(one))[0];
}

/** Whether a field has a few values that rows share. @param {Row[]} rows @param {string} field */
export function makesGroups(rows, field) {
  const { size } = new Set(rows.map((row) => asText(row[field])));
  return 1 < size && size <= Math.min(MOST_OBVIOUS_GROUPS, rows.length / 2);
}

/** @param {unknown} cell */
function isFilled(cell) {
  return asText(cell) !== "";
}

/** @param {unknown} cell */
export function asText(cell) {
  if (cell === undefined || cell === null) return "";
  return typeof cell === "string" ? cell : JSON.stringify(cell);
}
