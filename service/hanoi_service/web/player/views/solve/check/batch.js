// Many answers: a file each, or the rows of one JSONL, JSON or CSV file. The service reads them all.

import { ask, askFile, Refusal } from "../../../core/api.js";
import { counted } from "../../../core/numbers.js";
import { textOf } from "../../../widgets/files.js";
import { READINGS } from "./verdict.js";

/** @import { Puzzle } from "openapi" */
/** @import { Query } from "../../../core/api.js" */
/** @import { Draft } from "./draft.js" */
/** @typedef {Record<string, unknown>} Row */

const SHEET = /\.(jsonl|ndjson|json|csv|tsv)$/i;
const ANSWER_FIELD = /^(moves|answer|completion|response|reply|output)$/i;
const PUZZLE_FIELDS = ["disks", "pos", "goal", "puzzle"];
const HEAD_BYTES = 1024;
const LONGEST_CELL_OF_A_MOVE = 40;
const MOST_OBVIOUS_GROUPS = 12;

export class Batch {
  /** @type {{answer_field?: string, group_by?: string, peg_base?: string}} */
  options = {};
  #files;
  #rows;

  /**
   * Null for a single answer, which may well be a CSV or JSON file too.
   * @param {File[]} files @param {AbortSignal} signal
   */
  static async of(files, signal) {
    if (files.length > 1) return new Batch(files, null);
    if (!SHEET.test(files[0].name)) return null;
    const rows = await rowsOf(files[0], signal);
    const isSavedPage = rows.length === 1 && /\.json$/i.test(files[0].name);
    return !isSavedPage && rows.some(holdsAnAnswer) ? new Batch(files, rows) : null;
  }

  /** @param {File[]} files @param {Row[] | null} rows */
  constructor(files, rows) {
    this.#files = files.toSorted((one, other) =>
      one.name.localeCompare(other.name, "en", { numeric: true }),
    );
    this.#rows = rows;
    this.name = rows ? files[0].name : counted(files.length, "file");
    this.fields = [...new Set(rows?.flatMap(Object.keys))];
    /** Whether the puzzle on the screen stands in for one that an answer lacks. */
    this.needsPuzzle = rows?.some((row) => Object.keys(row).length && !namesAPuzzle(row)) ?? true;
    if (!rows) return;
    const answer = answerField(rows, this.fields);
    const others = this.fields.filter((field) => field !== answer);
    this.options = {
      answer_field: answer,
      group_by: others.find((field) => makesGroups(rows, field)),
    };
  }

  /** @param {Puzzle} puzzle @param {AbortSignal} signal */
  grade(puzzle, signal) {
    return ask("grade", this.#query(puzzle), signal, this.#body());
  }

  /** @param {Puzzle} puzzle @param {AbortSignal} signal */
  sheet(puzzle, signal) {
    return askFile("grade", { ...this.#query(puzzle), format: "csv" }, signal, this.#body());
  }

  /** One answer, and how it was read. @param {number} number From 1. @returns {Promise<Pick<Draft, "text" | "reading">>} */
  async answer(number) {
    const { peg_base, answer_field = "" } = this.options;
    const row = this.#rows?.[number - 1];
    if (!row) return { text: await textOf(this.#files[number - 1]), reading: { peg_base } };
    const cells = Object.entries(row).map(([field, cell]) => [
      field.toLowerCase(),
      String(cell ?? ""),
    ]);
    const reading = Object.fromEntries(
      cells.filter(([name, cell]) => Object.hasOwn(READINGS, name) && cell),
    );
    return { text: asText(row[answer_field]), reading: { peg_base, ...reading } };
  }

  /** @param {Puzzle} puzzle @returns {Query} */
  #query(puzzle) {
    return { ...(this.needsPuzzle && puzzle), ...this.options };
  }

  #body() {
    if (this.#rows) return this.#files[0];
    const form = new FormData();
    for (const file of this.#files) form.append("file", file);
    return form;
  }
}

/** None if it is no file of rows. @param {File} file @param {AbortSignal} signal @returns {Promise<Row[]>} */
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
  const named = lines.flat().find((cell) => ANSWER_FIELD.test(cell.trim()));
  return (named ?? lines.find((cells) => cells.length > 1)?.[0])?.trim();
}

/** Rather than a single move. @param {Row} row */
function holdsAnAnswer(row) {
  if (Object.keys(row).some((field) => ANSWER_FIELD.test(field))) return true;
  const isLong = (/** @type {unknown} */ cell) => asText(cell).length > LONGEST_CELL_OF_A_MOVE;
  return !("disk" in row) && Object.values(row).some(isLong);
}

/** @param {Row} row */
function namesAPuzzle(row) {
  return Object.entries(row).some(
    ([field, cell]) => PUZZLE_FIELDS.includes(field.toLowerCase()) && isFilled(cell),
  );
}

/** The field with a usual name, or else with the most text. @param {Row[]} rows @param {string[]} fields */
function answerField(rows, fields) {
  const size = (/** @type {string} */ field) =>
    rows
      .slice(0, 100)
      .map((row) => asText(row[field]))
      .join("").length;
  const named = fields.filter((field) => ANSWER_FIELD.test(field));
  if (named.includes("moves")) return "moves";
  return (named.length ? named : fields).toSorted((one, other) => size(other) - size(one))[0];
}

/** Whether a field has a few values that rows share. @param {Row[]} rows @param {string} field */
function makesGroups(rows, field) {
  const { size } = new Set(rows.map((row) => asText(row[field])));
  return 1 < size && size <= Math.min(MOST_OBVIOUS_GROUPS, rows.length / 2);
}

/** @param {unknown} cell */
function isFilled(cell) {
  return asText(cell) !== "";
}

/** @param {unknown} cell */
function asText(cell) {
  if (cell === undefined || cell === null) return "";
  return typeof cell === "string" ? cell : JSON.stringify(cell);
}
