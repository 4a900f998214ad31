// The rows of a dropped file, as the service reads them.

import { ask, Refusal } from "../../../core/api.js";
import { textOf } from "../../../widgets/files.js";
import { cellOf, isUsualForAnswers } from "./fields.js";

/** @import { Grades } from "openapi" */

const JSON_FILE = /\.(jsonl|ndjson|json)$/i;
const TABLE_FILE = /\.[ct]sv$/i;
const HEAD_BYTES = 64 * 1024;
// A comma with a space after it is more often a sentence's, as in a title, than a table's.
const CELLS = [/"[^"]*"|(?:[^",;|\t]|, )+/g, /"[^"]*"|[^",;|\t]+/g];

/**
 * A result for each row, with the row as its `input`. Null unless each might be an answer.
 * @param {File} file @param {AbortSignal} signal
 */
export async function rowsIn(file, signal) {
  // A downloaded solution can have more rows than the service takes, so the head is tried first.
  const head = new File([file.slice(0, HEAD_BYTES)], file.name);
  const isJson = JSON_FILE.test(file.name);
  const column = isJson ? undefined : someColumn(await textOf(head), TABLE_FILE.test(file.name));
  if (!isJson && !column) return null;
  const first = await rowsOf(head, column, signal);
  if (first.some(({ input }) => cellOf(Object(input), "disk"))) return null;
  const rows = file.size > head.size ? await rowsOf(file, column, signal) : first;
  const isOneObject = rows.length === 1 && /\.json$/i.test(file.name);
  return !isOneObject && rows.some(({ input }) => input) ? rows : null;
}

/**
 * @param {File} file @param {string | undefined} column @param {AbortSignal} signal
 * @returns {Promise<Grades["results"]>}
 */
async function rowsOf(file, column, signal) {
  try {
    const query = { include: "input", answer_field: column };
    return (await ask("grade", query, signal, file)).results;
  } catch (error) {
    if (error instanceof Refusal && error.status === 422) return [];
    throw error;
  }
}

/**
 * The service finds a table's header by the name of a column. Without a usual name, the header is
 * the first line with several cells that is as wide as the next.
 * @param {string} head @param {boolean} isTable By its file's name.
 */
function someColumn(head, isTable) {
  const lines = head.match(/(?:"[^"]*"|[^\r\n])+/g)?.slice(0, 100) ?? [];
  const splits = CELLS.map((cell) =>
    lines.map((line) => line.match(cell)?.map((text) => text.replaceAll('"', "").trim()) ?? []),
  );
  // Excel saves "Unicode text" as a table with tabs, in a .txt file.
  if (!isTable) return splits[0].find((cells) => cells.length > 1)?.find(isUsualForAnswers);
  const headers = splits.flatMap((rows) =>
    rows.filter(({ length }, index) => length > 1 && length >= rows[index + 1]?.length),
  );
  return splits[1].flat().find(isUsualForAnswers) ?? headers[0]?.findLast(Boolean);
}
