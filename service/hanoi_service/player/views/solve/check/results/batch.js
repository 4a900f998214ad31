// Many answers. A row's verdict follows from the row, the batch's settings with the puzzle on the
// screen, and that row's own choices. Nothing else is kept, and all that is shown is drawn from it.

import { ask, askFile } from "../../../../core/api.js";
import { Latest } from "../../../../core/latest.js";
import { counted } from "../../../../core/numbers.js";
import { pegNames } from "../../../../core/puzzle.js";
import { formOf } from "../../../../widgets/files.js";
import { asCsvCell, regrade, regradeSheet } from "./regrading.js";

/** @import { Grades, Inspection, Puzzle } from "openapi" */
/** @import { Query } from "../../../../core/api.js" */
/** @import { Chosen } from "./regrading.js" */
/** @typedef {Grades["results"][number]} Row A row's result, with the row itself as `input`. */

/**
 * What the menus say. Each is empty for none, or null until the user says.
 * @typedef {object} Settings
 * @property {string | null} filePatterns Which files are answers.
 * @property {string | null} answerField
 * @property {string | null} disksField
 * @property {string} idField
 * @property {string} firstGroup
 * @property {string} secondGroup
 * @property {string} pegBase Only for the rows that leave it open.
 */

const ZIP = /\.zip$/i;
const MODEL_FIELD = /(^|\.)model([ _]?(name|id))?$/i;
const START_FIELD = /^(puzzle\.)?pos$/i;

export class Batch {
  /** @type {Map<unknown, Query>} How single rows are to be read, by their keys. */
  choices = new Map();
  /** @type {Set<string>} Fields that are the user's own, though named like parameters. */
  ignored = new Set();
  /** @type {Latest<Grades>} */
  #asDropped = new Latest();
  /** @type {Latest<Map<number, Row>>} */
  #asChosen = new Latest();

  /** @param {File[]} files @param {Inspection} contents */
  constructor(files, contents) {
    this.files = files;
    this.contents = contents;
    this.name = files.length === 1 ? files[0].name : counted(files.length, "file");
    this.settings = firstSettings(contents);
  }

  /** Its rows, if it has any, may be the moves of one answer after all. */
  get isOneText() {
    return this.files.length === 1 && this.contents.files === 1 && !ZIP.test(this.name);
  }

  get isReady() {
    return !Object.values(this.settings).includes(null);
  }

  /** A file's number depends on which others count, and two may have one name. @param {Row} row */
  keyOf({ row, id, input }) {
    return this.contents.kind === "rows" ? row : `${id}\n${Object(input).moves}`;
  }

  /** @param {Row} row */
  choicesOf(row) {
    return this.choices.get(this.keyOf(row)) ?? {};
  }

  get groupFields() {
    return [...new Set([this.settings.firstGroup, this.settings.secondGroup])].filter(Boolean);
  }

  /**
   * Every row's result, and whether the setting for numbered pegs has a row to act on.
   * @param {Puzzle} puzzle
   */
  async results(puzzle) {
    const { rows, chosen, query } = await this.#firstPass(puzzle);
    const question = [query, this.#naming, chosen.map(({ row, choices }) => [row.row, choices])];
    const regraded = await this.#asChosen.get(question, (signal) =>
      regrade(chosen, { ...query, include: "diagnosis" }, signal),
    );
    return {
      rows: rows.map((row) => regraded.get(row.row) ?? row),
      hasOpenPegBase: rows.some(leavesPegBaseOpen),
    };
  }

  /**
   * One row again, with its text and its moves. Undefined if the page does not have the row.
   * @param {number} number @param {Query} trial Choices to try on top of its own.
   * @param {Puzzle} puzzle @param {AbortSignal} signal
   */
  async replay(number, trial, puzzle, signal) {
    signal.throwIfAborted(); // An old puzzle would take the place of the one that is being graded.
    const { rows, query } = await this.#firstPass(puzzle);
    const row = rows[number - 1];
    if (!this.#isAtHand(row)) return undefined;
    const chosen = [{ row, choices: { ...this.#choicesFor(row), ...trial } }];
    const asked = { ...query, include: "answer,moves,diagnosis" };
    return (await regrade(chosen, asked, signal)).get(number);
  }

  /** @param {Puzzle} puzzle @param {AbortSignal} signal */
  async sheet(puzzle, signal) {
    const { chosen, query } = await this.#firstPass(puzzle);
    const asked = { ...query, format: "csv", include: "bom,diagnosis" };
    const sheet = await askFile("grade", { ...asked, ...this.#naming }, signal, formOf(this.files));
    return regradeSheet(sheet, chosen, asked, signal);
  }

  abandon() {
    this.#asDropped.abandon();
    this.#asChosen.abandon();
  }

  /**
   * The results of the files as they came, and the rows that are to be read in another way.
   * @param {Puzzle} puzzle
   */
  async #firstPass(puzzle) {
    const query = this.#query(puzzle);
    const asked = { ...query, ...this.#naming, include: "input,diagnosis" };
    const { results: rows } = await this.#asDropped.get(asked, (signal) =>
      ask("grade", asked, signal, formOf(this.files)),
    );
    /** @type {Chosen[]} */
    const chosen = rows
      .filter((row) => this.#isAtHand(row))
      .map((row) => ({ row, choices: this.#choicesFor(row) }))
      .filter(({ choices }) => Object.keys(choices).length);
    return { query, rows, chosen };
  }

  /** Not if it is broken, or its file is huge or missing. @param {Row} row */
  #isAtHand({ input }) {
    return this.contents.kind === "rows" ? input : typeof Object(input).moves === "string";
  }

  /** @param {Row} row @returns {Query} */
  #choicesFor(row) {
    const { pegBase } = this.settings;
    const fromMenu = pegBase && leavesPegBaseOpen(row) ? { peg_base: pegBase } : {};
    return { ...fromMenu, ...this.choicesOf(row) };
  }

  /** The parameters that pick, name and group the rows, and change no verdict. */
  get #naming() {
    return {
      files: this.settings.filePatterns || undefined,
      id_field: this.settings.idField || undefined,
      group_by: this.groupFields.map(asCsvCell).join() || undefined,
    };
  }

  /** @param {Puzzle} puzzle @returns {Query} */
  #query(puzzle) {
    const { answerField, disksField } = this.settings;
    const defaults = this.defaults(puzzle);
    return {
      ...defaults,
      // A row with more pegs has another last peg.
      to: defaults.to === lastPeg(puzzle) ? undefined : defaults.to,
      answer_field: answerField || undefined,
      disks_field: disksField || undefined,
      ignore: [...this.ignored].join() || undefined,
    };
  }

  /**
   * What stands in for all that a row leaves out. Only whole towers fit rows of any size.
   * @param {Puzzle} puzzle @returns {Puzzle}
   */
  defaults(puzzle) {
    if (!this.settings.disksField) return puzzle;
    const { disks, pegs, rules, from = "A", to = lastPeg(puzzle) } = puzzle;
    return { disks, pegs, rules, from, to };
  }
}

/** @param {Row} row */
export function leavesPegBaseOpen(row) {
  const choices = "problem" in row ? [] : (row.error?.choices ?? []);
  return choices.some(({ parameters }) => "peg_base" in parameters);
}

/** @param {Inspection} contents @returns {Settings} */
function firstSettings(contents) {
  const { kind, files, fields, answer_fields: answers } = contents;
  const disksField = sizeField(contents);
  const byFile = kind === "rows" && files > 1 ? "file" : "";
  return {
    filePatterns: contents.needs_files ? null : "",
    answerField: answers.length > 1 ? null : (answers[0] ?? ""),
    disksField,
    idField: contents.id_fields[0] ?? "",
    firstGroup: fields.find((field) => MODEL_FIELD.test(field)) ?? byFile,
    secondGroup: disksField ?? "",
    pegBase: "",
  };
}

/** Only a field that is plainly the size is taken unasked. @param {Inspection} contents */
function sizeField({ kind, fields, disks_fields: sizes }) {
  if (sizes.length === 1 || sizes[0]?.toLowerCase() === "disks") return sizes[0];
  const needsNone = kind === "answers" || fields.some((field) => START_FIELD.test(field));
  return needsNone ? "" : null;
}

/** @param {Puzzle} puzzle */
function lastPeg(puzzle) {
  return pegNames(puzzle)[puzzle.pegs - 1];
}
