// Files that are dropped on the page, or chosen with a button.

import { Refusal } from "../core/api.js";
import { byId } from "./dom.js";

/** @type {((files: File[]) => void) | null} That of the screen, if it takes files. */
let taker = null;
/** @type {File[]} */
let waiting = [];

/**
 * Catches every drop: left to itself, the browser would open the file in place of the page.
 * @param {() => void} findTaker Opens a screen that takes files.
 */
export function catchDrops(findTaker) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      waiting = [...event.dataTransfer.files];
      if (taker) handOver();
      else findTaker();
    });
  }
}

function handOver() {
  if (waiting.length) taker?.(waiting.splice(0));
}

/**
 * @param {string} id A file field, with a button `#choose-<id>` that stands in for it.
 * @param {(files: File[]) => void} listener
 * @param {AbortSignal} signal
 */
export function onFiles(id, listener, signal) {
  const field = byId(id, HTMLInputElement);
  byId(`choose-${id}`).onclick = () => field.click();
  field.onchange = () => {
    if (field.files?.length) listener([...field.files]);
    field.value = ""; // Or the same file, since mended, could not be chosen again.
  };
  taker = listener;
  signal.addEventListener("abort", () => (taker = null));
  handOver();
}

/**
 * Unlike `file.text()`, it follows a byte order mark, as the service does.
 * @param {File} file
 * @returns {Promise<string>}
 */
export function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsText(file);
  });
}
