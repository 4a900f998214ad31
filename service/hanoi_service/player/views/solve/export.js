// Copying and downloading a solution, as text or pictures, or a range of a long one.
// An export belongs to no screen, so it goes on when the mode or the puzzle changes.

import { askFile, Refusal, url } from "../../core/api.js";
import { amount, clamp, counted, fileSize, grouped, parseWithin } from "../../core/numbers.js";
import { byId, dim, download, html, onSubmit, say } from "../../widgets/dom.js";
import { attempt } from "../../widgets/notice.js";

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

const NEVER_ABORTED = new AbortController().signal;

/** The clipboard holds one text, so a Copy gives up the one before. */
let copying = new AbortController();

/** @param {Puzzle} puzzle @param {{step: bigint, last: bigint}} playhead */
export function mountExport(puzzle, playhead) {
  const count = playhead.last;
  for (const [name, way] of Object.entries(WAYS)) {
    const take = (/** @type {Range} */ range) => deliver(puzzle, way, range);
    const isTooTall = !way.lineBytes && puzzle.disks > MOST_PICTURED.disks;
    dim(`export-${name}`, !count || isTooTall);
    byId(`export-${name}`).onclick = () => {
      if (isTooTall) tell(`A picture has room for ${MOST_PICTURED.disks} disks.`);
      else if (count > mostUnasked(way)) askForRange(way, playhead.step || 1n, count, take);
      else if (count) take({ start: 1n, limit: count });
    };
  }
}

/** @param {Way} way */
function mostUnasked({ most }) {
  return clamp(most, 0n, MOST_UNASKED);
}

/** One line has the latest news of all exports. @param {string} text */
function tell(text, isPending = false) {
  const line = html("p", { "data-pending": isPending }, text);
  byId("exported").replaceChildren(line);
  return line;
}

/** @param {Puzzle} puzzle @param {Way} way @param {Range} range */
function deliver(puzzle, way, range) {
  const query = { ...puzzle, format: way.format, ...range };
  const moves = counted(range.limit, "move") + way.as;
  const isCopy = way === WAYS.copy;

  async function send() {
    if (isCopy) {
      copying.abort();
      copying = new AbortController();
      await copy(askFile("moves", query, copying.signal).then((file) => file.text()));
      tell(`Copied ${moves}.`);
    } else if (range.limit <= MOST_UNASKED) {
      download(await askFile("moves", query, NEVER_ABORTED));
      tell(`Downloaded ${moves}.`);
    } else {
      // The browser streams it to disk and tells the page nothing, so one move is tried first.
      await askFile("moves", { ...query, limit: 1 }, NEVER_ABORTED);
      download(url("moves", query));
      tell(`The browser is downloading ${moves}.`);
    }
  }

  const loss = isCopy ? "Nothing was copied." : `The download of ${moves} failed.`;
  const sendAndTell = () => {
    const pending = tell(`Fetching ${moves}…`, true);
    return send().finally(() => pending.remove());
  };
  // Only the same download makes its failure good, but any Copy does.
  void attempt(sendAndTell, isCopy ? way : url("moves", query), loss);
}

/** @param {Range} range @param {number} lineBytes */
function sizeOf({ start, limit }, lineBytes) {
  return fileSize(limit * BigInt(lineBytes + String(start + limit / 2n).length));
}

/**
 * @param {Way} way @param {bigint} present The move that is offered as the first.
 * @param {bigint} count @param {(range: Range) => void} take
 */
function askForRange(way, present, count, take) {
  const dialog = byId("range-dialog", HTMLDialogElement);
  const first = byId("range-first", HTMLInputElement);
  const last = byId("range-last", HTMLInputElement);

  /** Says how much is chosen, or what is wrong. @returns {Range | void} */
  function read() {
    const start = parseWithin(first.value, 1n, count);
    if (start === null) return say("range-size", `Start from 1 to ${amount(count)}.`);
    const end = parseWithin(last.value, start, count);
    if (end === null) return say("range-size", `End from ${amount(start)} to ${amount(count)}.`);
    const range = { start, limit: end - start + 1n };
    if (range.limit > way.most) {
      return say("range-size", `${way.verb} at most ${counted(way.most, "move")} at a time.`);
    }
    const size = way.lineBytes ? `, about ${sizeOf(range, way.lineBytes)}` : "";
    say("range-size", `${counted(range.limit, "move")}${size}.`);
    return range;
  }

  const obstacle = way.lineBytes
    ? `would take about ${sizeOf({ start: 1n, limit: count }, way.lineBytes)}`
    : `are too many: a picture has room for ${way.most}`;
  say("range-whole", `All ${counted(count, "move")} ${obstacle}.`);
  say("range-take", way.verb);
  first.value = grouped(present);
  last.value = grouped(clamp(present + mostUnasked(way) - 1n, present, count));
  dialog.oninput = read;
  byId("range-cancel").onclick = () => dialog.close();
  onSubmit("range-form", () => {
    const range = read();
    if (!range) return;
    dialog.close();
    take(range);
  });
  read();
  dialog.showModal();
  first.select();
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
