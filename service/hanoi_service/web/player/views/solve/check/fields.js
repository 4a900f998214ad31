// What the fields of a file of answers are for, as far as their names and values show.

/** @typedef {Record<string, unknown> | null} Row Null if it is broken. */

// Likeliest first. Beside any of the others, `answer` tends to be the answer key.
const ANSWER_FIELDS = ["moves", "completion", "response", "reply", "output", "answer"];
const NO_ANSWER_FIELD = /^(prompt|question|solution|timestamp|e-?mail.*)$/i;
// Not any field with "name" in it: a model_name is shared by many rows.
const NAME_FIELD =
  /^((your|first|last|full|sur|user|student|pupil)?[ _]?name|student|pupil|author)$/i;
const PUZZLE_FIELDS = ["disks", "pos", "goal", "puzzle"];
const MOST_OBVIOUS_GROUPS = 12;

/** @param {string} field */
export function isUsualForAnswers(field) {
  return ANSWER_FIELDS.includes(field.toLowerCase());
}

/** As the service finds it, in any letter case. @param {Row} row @param {string} field */
export function cellOf(row, field) {
  const cells = Object.entries(row ?? {});
  return cells.find(([name]) => isSameField(name, field))?.[1];
}

/** @param {string} one @param {string} other */
export function isSameField(one, other) {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}

/** @param {Row} row */
export function namesAPuzzle(row) {
  return PUZZLE_FIELDS.some((field) => asText(cellOf(row, field)));
}

/**
 * The field with a usual name, or else with the most text.
 * @param {Row[]} rows @param {string[]} fields
 */
export function answerField(rows, fields) {
  const size = (/** @type {string} */ field) =>
    rows
      .slice(0, 100)
      .map((row) => asText(row?.[field]))
      .join("").length;
  const usual = ANSWER_FIELDS.flatMap((name) => fields.filter((field) => isSameField(field, name)));
  const others = fields.filter((field) => !NO_ANSWER_FIELD.test(field) && !NAME_FIELD.test(field));
  return usual[0] ?? others.toSorted((one, other) => size(other) - size(one))[0] ?? fields[0];
}

/** Whose answer a row is, if it says. @param {Row} row */
export function authorOf(row) {
  const names = Object.entries(row ?? {}).filter(([field]) => NAME_FIELD.test(field));
  return names
    .map(([, cell]) => asText(cell))
    .join(" ")
    .trim();
}

/** Whether a field has a few values that rows share. @param {Row[]} rows @param {string} field */
export function makesGroups(rows, field) {
  const { size } = new Set(rows.map((row) => asText(row?.[field])));
  return 1 < size && size <= Math.min(MOST_OBVIOUS_GROUPS, rows.length / 2);
}

/** Of a chat, the service reads what the assistant said last. @param {unknown} cell */
export function answerText(cell) {
  const messages = [cell].flat().map(Object);
  if (!messages.length || !messages.every((message) => "role" in message)) return asText(cell);
  const { content } = messages.findLast(({ role }) => role === "assistant") ?? {};
  return Array.isArray(content) ? content.map((part) => part?.text).join("\n") : asText(content);
}

/** @param {unknown} cell */
function asText(cell) {
  if (cell === undefined || cell === null) return "";
  return typeof cell === "string" ? cell : JSON.stringify(cell);
}
