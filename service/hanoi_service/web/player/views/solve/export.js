// Copying and downloading a solution, or a range of a huge one.

import { askFile, Refusal, url } from "../../core/api.js";
import { amount, counted, fileSize, grouped, parseWithin } from "../../core/numbers.js";
import { byId, dim, download, onSubmit, reject, say } from "../../widgets/dom.js";
import { attempt } from "../../widgets/notice.js";
import { Result } from "../../widgets/result.js";

/** @import { Puzzle } from "openapi" */
/** @typedef {{start: bigint, limit: bigint}} Range */

const MOST_UNASKED = 100_000n;
// `lineBytes` is a line without its move number.
const WAYS = {
  copy: { verb: "Copy", format: "txt", lineBytes: 26, most: MOST_UNASKED },
  txt: { verb: "Download", format: "txt", lineBytes: 26, most: 2n ** 26n },
  csv: { verb: "Download", format: "csv", lineBytes: 8, most: 2n ** 26n },
};
/** @typedef {typeof WAYS.copy} Way */

/** @param {Puzzle} puzzle @param {bigint} count @param {AbortSignal} signal */
export function mountExport(puzzle, count, signal) {
  const status = new Result("exported", signal);

  /** @param {Way} way @param {Range} range @param {AbortSignal} request */
  async function deliver(way, range, request) {
    const query = { ...puzzle, format: way.format, ...range };
    const moves = counted(range.limit, "move");
    say("exported", `Fetching ${moves}…`);
    if (way === WAYS.copy) {
      await copy(askFile("moves", query, request).then((file) => file.text()));
      say("exported", `Copied ${moves}.`);
    } else if (range.limit <= MOST_UNASKED) {
      download(await askFile("moves", query, request));
      say("exported", `Downloaded ${moves}.`);
    } else {
      // The browser streams it to disk and tells the page nothing, so one move is tried first.
      await askFile("moves", { ...query, limit: 1 }, request);
      download(url("moves", query));
      say("exported", `The browser is downloading ${moves}.`);
    }
  }

  for (const [name, way] of Object.entries(WAYS)) {
    const take = (/** @type {Range} */ range) =>
      attempt(() => status.renew((request) => deliver(way, range, request)));
    dim(`export-${name}`, !count);
    byId(`export-${name}`).onclick = () => {
      if (count > MOST_UNASKED) askForRange(way, count, take);
      else if (count) void take({ start: 1n, limit: count });
    };
  }
}

/** @param {Way} way @param {bigint} count @param {(range: Range) => void} take */
function askForRange(way, count, take) {
  const dialog = byId("range-dialog", HTMLDialogElement);
  const [first, last] = [
    byId("range-first", HTMLInputElement),
    byId("range-last", HTMLInputElement),
  ];
  const size = (/** @type {Range} */ { start, limit }) =>
    fileSize(limit * BigInt(way.lineBytes + String(start + limit / 2n).length));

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
    const text =
      "fault" in range ? range.fault : `${counted(range.limit, "move")}, about ${size(range)}.`;
    say("range-size", text);
  }

  const whole = size({ start: 1n, limit: count });
  say("range-whole", `All ${counted(count, "move")} would take about ${whole}.`);
  say("range-take", way.verb);
  [first.value, last.value] = ["1", grouped(MOST_UNASKED)];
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
