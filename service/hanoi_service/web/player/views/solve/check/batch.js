// Many answers: a file each, or the rows of one JSONL, JSON or CSV file.

import { ask, askFile } from "../../../core/api.js";
import { counted } from "../../../core/numbers.js";
import { textOf } from "../../../widgets/files.js";
import {
  answerField,
  answerText,
  authorOf,
  cellOf,
  isSameField,
  isUsualForAnswers,
  makesGroups,
  namesAPuzzle,
} from "./fields.js";
import { rowsIn } from "./sheet.js";
import { READINGS } from "./verdict.js";

/** @import { Grades, Puzzle } from "openapi" */
/** @import { Query } from "../../../core/api.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Row } from "./fields.js" */

const SAMPLE_ROWS = 50;

export class Batch {
  /** @type {{answer_field?: string, group_by?: string, peg_base?: string}} */
  options = {};
  /** @type {Map<number, Query>} How single answers are to be read, by their numbers. */
  settled = new Map();
  #files;
  #rows;
  /** The results of broken rows, which only the file as it came can give. */
  #broken;

  /**
   * Null for what can only be a single answer.
   * @param {File[]} files @param {AbortSignal} signal
   */
  static async of(files, signal) {
    if (files.length > 1) return new Batch(files, null);
    const read = await rowsIn(files[0], signal);
    return read && new Batch(files, read);
  }

  /** @param {File[]} files @param {Grades["results"] | null} read */
  constructor(files, read) {
    const rows = read?.map(({ input }) => /** @type {Row} */ (input ?? null));
    this.#broken = read?.filter(({ input }) => !input) ?? [];
    this.#files = files.toSorted((one, other) =>
      one.name.localeCompare(other.name, "en", { numeric: true }),
    );
    this.#rows = rows;
    this.name = rows ? files[0].name : counted(files.length, "file");
    this.fields = [...new Set(rows?.flatMap((row) => Object.keys(row ?? {})))];
    /** Whether the puzzle on the screen stands in for one that an answer lacks. */
    this.needsPuzzle = rows?.some((row) => row && !namesAPuzzle(row)) ?? true;
    if (!rows) return;
    const answer = answerField(rows, this.fields);
    const others = this.fields.filter((field) => field !== answer);
    this.options = {
      answer_field: answer,
      group_by: others.find((field) => makesGroups(rows, field)),
    };
  }

  /** Otherwise it might be one answer, with a move in each row. */
  get isSurelyMany() {
    if (!this.#rows) return true;
    const standsAlone = (/** @type {Row} */ row) =>
      namesAPuzzle(row) || authorOf(row) || cellOf(row, "id");
    return isUsualForAnswers(this.options.answer_field ?? "") && this.#rows.some(standsAlone);
  }

  /** Whether a row holds several moves. @param {Puzzle} puzzle @param {AbortSignal} signal */
  async seemsMany(puzzle, signal) {
    const query = { ...this.#query(puzzle), peg_base: 1 };
    const sample = asLines(this.#rows?.slice(0, SAMPLE_ROWS) ?? []);
    const { results } = await ask("grade", query, signal, sample);
    return results.some((row) => "length" in row && row.length > 1);
  }

  /** @param {Puzzle} puzzle @param {AbortSignal} signal */
  async grade(puzzle, signal) {
    const graded = await ask("grade", this.#query(puzzle), signal, await this.#body());
    for (const result of this.#broken) graded.results[result.row - 1] = result;
    return graded;
  }

  /** @param {Puzzle} puzzle @param {AbortSignal} signal */
  async sheet(puzzle, signal) {
    return askFile("grade", { ...this.#query(puzzle), format: "csv" }, signal, await this.#body());
  }

  /** @param {number} number From 1. */
  isForThePuzzleShown(number) {
    const row = this.#rows?.[number - 1];
    return row === undefined || (row !== null && !namesAPuzzle(row));
  }

  /**
   * One answer, and how it was read.
   * @param {number} number From 1.
   * @returns {Promise<Pick<Draft, "text" | "reading">>}
   */
  async answer(number) {
    const { peg_base, answer_field = "moves" } = this.options;
    const row = await this.#row(number);
    const reading = Object.keys(READINGS)
      .map((name) => [name, String(cellOf(row, name) ?? "").replace(/^(\d+)[.,]0+$/, "$1")])
      .filter(([, value]) => value);
    const text = answerText(cellOf(row, answer_field));
    return { text, reading: { peg_base, ...Object.fromEntries(reading) } };
  }

  /** With what has been settled for it. @param {number} number @returns {Promise<Row>} */
  async #row(number) {
    const file = this.#files[number - 1];
    const row = this.#rows ? this.#rows[number - 1] : { id: file.name, moves: await textOf(file) };
    if (!row) return null;
    const settled = this.settled.get(number) ?? {};
    const others = Object.entries(row).filter(
      ([field]) => !Object.keys(settled).some((name) => isSameField(name, field)),
    );
    return { id: authorOf(row) || undefined, ...Object.fromEntries(others), ...settled };
  }

  /** @param {Puzzle} puzzle @returns {Query} */
  #query(puzzle) {
    return { ...(this.needsPuzzle && puzzle), ...this.options };
  }

  /** The files as they are, unless the rows have gained names or readings. */
  async #body() {
    const gainsName = (/** @type {Row} */ row) => !cellOf(row, "id") && authorOf(row);
    if (this.settled.size || this.#rows?.some(gainsName)) {
      const rows = (this.#rows ?? this.#files).map((_, index) => this.#row(index + 1));
      return asLines(await Promise.all(rows));
    }
    if (this.#rows) return this.#files[0];
    const form = new FormData();
    for (const file of this.#files) form.append("file", file);
    return form;
  }
}

/** @param {Row[]} rows */
function asLines(rows) {
  return rows.map((row) => JSON.stringify(row)).join("\n");
}
