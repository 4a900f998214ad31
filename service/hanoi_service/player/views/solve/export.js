// Copying and downloading a solution, as text or pictures, or a range of a long one.

import { askFile, Refusal, url } from "../../core/api.js";
import { amount, counted, fileSize, grouped, parseWithin } from "../../core/numbers.js";
import { byId, dim, download, html, onSubmit, reject, say } from "../../widgets/dom.js";
import { attempt } from "../../widgets/notice.js";
import { Result } from "../../widgets/result.js";

/** @import { Puzzle } from "openapi" */
/** @typedef {{start: bigint, limit: bigint}} Range */

/**
 * @typedef {object} Way
 * @property {string} verb
 * @property {string} format
 * @property {string} as Ends the sentence that says what was done.
 * @property {bigint} most Moves at a time.
 * @property {number} [lineBytes] A line of text without its move number. A picture has none.
 */

const MOST_UNASKED = 100_000n;
const MOST_PICTURED = { moves: 256n, disks: 32 };
/** @type {Record<string, Way>} */
const WAYS = {
  copy: { verb: "Copy", format: "txt", as: "", most: MOST_UNASKED, lineBytes: 26 },
  txt: { verb: "Download", format: "txt", as: " as text", most: 2n ** 26n, lineBytes: 26 },
  csv: { verb: "Download", format: "csv", as: " as CSV", most: 2n ** 26n, lineBytes: 8 },
  svg: { verb: "Download", format: "svg", as: " as a handout", most: MOST_PICTURED.moves },
  gif: { verb: "Download", format: "gif", as: " as an animation", most: MOST_PICTURED.moves },
};

/** @param {Puzzle} puzzle @param {bigint} count @param {AbortSignal} signal */
export function mountExport(puzzle, count, signal) {
  for (const [name, way] of Object.entries(WAYS)) {
    // Each way has a line of its own, so that one does not cancel another.
    const line = `exported-${name}`;
    byId("exported").append(html("p", { id: line }));
    const status = new Result(line, signal);
    const take = (/** @type {Range} */ range) =>
      attempt(() => status.renew((request) => deliver(puzzle, way, range, line, request)));
    const isTooTall = !way.lineBytes && puzzle.disks > MOST_PICTURED.disks;
    dim(`export-${name}`, !count || isTooTall);
    byId(`export-${name}`).onclick = () => {
      if (isTooTall) say(line, `A picture has room for ${MOST_PICTURED.disks} disks.`);
      else if (count > mostUnasked(way)) askForRange(way, count, take);
      else if (count) void take({ start: 1n, limit: count });
    };
  }
}

/** @param {Way} way */
function mostUnasked({ most }) {
  return most < MOST_UNASKED ? most : MOST_UNASKED;
}

/**
 * @param {Puzzle} puzzle @param {Way} way @param {Range} range
 * @param {string} line Where to say how it goes. @param {AbortSignal} request
 */
async function deliver(puzzle, way, range, line, request) {
  const query = { ...puzzle, format: way.format, ...range };
  const moves = counted(range.limit, "move") + way.as;
  say(line, `Fetching ${moves}…`);
  if (way === WAYS.copy) {
    await copy(askFile("moves", query, request).then((file) => file.text()));
    say(line, `Copied ${moves}.`);
  } else if (range.limit <= MOST_UNASKED) {
    download(await askFile("moves", query, request));
    say(line, `Downloaded ${moves}.`);
  } else {
    // The browser streams it to disk and tells the page nothing, so one move is tried first.
    await askFile("moves", { ...query, limit: 1 }, request);
    download(url("moves", query));
    say(line, `The browser is downloading ${moves}.`);
  }
}

/** @param {Range} range @param {number} lineBytes */
function sizeOf({ start, limit }, lineBytes) {
  return fileSize(limit * BigInt(lineBytes + String(start + limit / 2n).length));
}

/** @param {Way} way @param {bigint} count @param {(range: Range) => void} take */
function askForRange(way, count, take) {
  const dialog = byId("range-dialog", HTMLDialogElement);
  const [first, last] = [
    byId("range-first", HTMLInputElement),
    byId("range-last", HTMLInputElement),
  ];

  /** @returns {Range | {field: HTMLInputElement, fault: string}} */
  function read() {
    const start = parseWithin(first.value, 1n, count);
    if (start === null) return { field: first, fault: `Start from 1 to ${amount(count)}.` };
    const end = parseWithin(last.value, start, count);
    if (end === null)
      return { field: last, fault: `End from ${amount(start)} to ${amount(count)}.` };
    const limit = end - start + 1n;
    if (limit <= way.most) return { start, limit };
    return { field: last, fault: `${way.verb} at most ${counted(way.most, "move")} at a time.` };
  }

  function preview() {
    const range = read();
    if ("fault" in range) return say("range-size", range.fault);
    const size = way.lineBytes ? `, about ${sizeOf(range, way.lineBytes)}` : "";
    say("range-size", `${counted(range.limit, "move")}${size}.`);
  }

  const obstacle = way.lineBytes
    ? `would take about ${sizeOf({ start: 1n, limit: count }, way.lineBytes)}`
    : `are too many: a picture has room for ${way.most}`;
  say("range-whole", `All ${counted(count, "move")} ${obstacle}.`);
  say("range-take", way.verb);
  [first.value, last.value] = ["1", grouped(mostUnasked(way))];
  dialog.oninput = preview;
  byId("range-cancel").onclick = () => dialog.close();
  onSubmit("range-form", () => {
    const range = read();
    if ("fault" in range) return reject(range.field, range.fault);
    dialog.close();
    take(range);
  });
  preview();
  dialog.showModal();
}

/** @param {Promise<string>} text */
async function copy(text) {
  try {
    // Safari only lets a click write if it begins at once, so the text goes in as a promise.
    const blob = text.then((moves) => new Blob([moves], { type: "text/plain" }));
    blob.catch(() => {}); // The failure is met again below.
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch {
    copyByCommand(await text);
  }
}

/**
 * The older way, and the only one over plain HTTP, as on a classroom network.
 * @param {string} text
 */
function copyByCommand(text) {
  const supply = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!isCopied)
    throw new Refusal("The browser did not allow copying. Download the moves instead.");
}
