// Many answers: a file each, or the rows of one JSONL, JSON or CSV file.

import { ask, askFile } from "../../../core/api.js";
import { counted } from "../../../core/numbers.js";
import { textOf } from "../../../widgets/files.js";
import { answerField, answersIn, asText, makesGroups, namesAPuzzle } from "./sheet.js";
import { READINGS } from "./verdict.js";

/** @import { Puzzle } from "openapi" */
/** @import { Query } from "../../../core/api.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Row } from "./sheet.js" */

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
    const rows = await answersIn(files[0], signal);
    return rows && new Batch(files, rows);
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

  /**
   * One answer, and how it was read.
   * @param {number} number From 1.
   * @returns {Promise<Pick<Draft, "text" | "reading">>}
   */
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
