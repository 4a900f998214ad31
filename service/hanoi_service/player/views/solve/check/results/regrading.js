// Grades some rows of a batch again, each with its own choices written into it.

import { ask, askFile } from "../../../../core/api.js";
import { withDisks } from "../../../../core/puzzle.js";

/** @import { Query } from "../../../../core/api.js" */
/** @import { Row } from "./batch.js" */
/** @typedef {{row: Row, choices: Query}} Chosen */

const CSV_RECORD = /(?:"[^"]*"|[^"\r])*\r\n/g;
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * @param {Chosen[]} chosen @param {Query} query @param {string[]} fields That the query names.
 * @param {AbortSignal} signal
 * @returns {Promise<Map<number, Row>>} By the rows' numbers.
 */
export async function regrade(chosen, query, fields, signal) {
  const regraded = new Map();
  for (const [turns, some] of byTurns(chosen)) {
    const lines = [blankLine(fields), ...some.map((one) => lineOf(one, query))];
    const { results } = await ask("grade", { ...query, turns }, signal, lines.join("\n"));
    for (const [index, { row }] of some.entries()) {
      regraded.set(row.row, { ...results[index + 1], row: row.row });
    }
  }
  return regraded;
}

/**
 * The sheet with those rows replaced. Each is sent in its own place, so it keeps its number.
 * @param {File} sheet @param {Chosen[]} chosen @param {Query} query @param {string[]} fields
 * @param {AbortSignal} signal
 */
export async function regradeSheet(sheet, chosen, query, fields, signal) {
  if (!chosen.length) return sheet;
  const records = await recordsOf(sheet);
  for (const [turns, some] of byTurns(chosen)) {
    const lines = Array(some[some.length - 1].row.row).fill(blankLine(fields));
    for (const one of some) lines[one.row.row - 1] = lineOf(one, query);
    const body = [...lines, blankLine(fields)].join("\n");
    const regraded = await recordsOf(await askFile("grade", { ...query, turns }, signal, body));
    for (const { row } of some) records[row.row] = regraded[row.row];
  }
  return new File([BYTE_ORDER_MARK, ...records], sheet.name, { type: sheet.type });
}

/** The header first. Reading drops the byte order mark. @param {File} sheet */
async function recordsOf(sheet) {
  return [...((await sheet.text()).match(CSV_RECORD) ?? [])];
}

/** `turns` is the one choice that only a request can make, and no row. @param {Chosen[]} chosen */
function byTurns(chosen) {
  const values = [...new Set(chosen.map(({ choices }) => choices.turns))];
  return new Map(
    values.map((turns) => [turns, chosen.filter((one) => one.choices.turns === turns)]),
  );
}

/** The service refuses a field that no row has, as a few rows may not. @param {string[]} fields */
function blankLine(fields) {
  return JSON.stringify(Object.fromEntries(fields.map((field) => [field, null])));
}

/** @param {Chosen} chosen @param {Query} query */
function lineOf({ row, choices: { disks, ...reading } }, { disks_field: disksField = "disks" }) {
  /** @type {Record<string, unknown>} */
  const changes = { ...reading, turns: undefined };
  if (disks !== undefined && "puzzle" in row) {
    const puzzle = withDisks(row.puzzle, Number(disks));
    Object.assign(changes, { pos: null, goal: null }, puzzle, {
      puzzle,
      [String(disksField)]: disks,
    });
  }
  const written = Object.entries(changes).filter(([, value]) => value !== undefined);
  const replaced = written.map(([name]) => name.toLowerCase());
  const kept = Object.entries(Object(row.input)).filter(
    ([name]) => !replaced.includes(name.trim().toLowerCase()),
  );
  // A row's file is no field of its own, but its group may be named after it.
  const file = row.kept?.file;
  return JSON.stringify({ file, ...Object.fromEntries([...kept, ...written]) });
}
