// Files and folders that are dropped on the page, or chosen with a button.

import { Refusal } from "../core/api.js";
import { byId } from "./dom.js";

/** @typedef {{path: string, file: Blob}} Found */

const HIDDEN = /^(\..*|__MACOSX|Thumbs\.db|desktop\.ini)$/i;

/** @type {((files: Promise<File[]>) => void) | null} That of the screen, if it takes files. */
let taker = null;
/** @type {(() => Promise<File[]>) | null} */
let waiting = null;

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
      // The items can be asked only during the event.
      const dropped = [...event.dataTransfer.items].flatMap((item) => {
        const entry = item.webkitGetAsEntry();
        return (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
      });
      waiting = () => copiesOf(dropped);
      if (taker) handOver();
      else findTaker();
    });
  }
}

function handOver() {
  if (waiting) taker?.(waiting());
  waiting = null;
}

/**
 * The fields `#files` and `#folder` each have a button `#choose-<id>` that stands in for them.
 * @param {(files: Promise<File[]>) => void} listener A file in a folder has its path as its name.
 * @param {AbortSignal} signal
 */
export function onFiles(listener, signal) {
  for (const id of ["files", "folder"]) {
    const field = byId(id, HTMLInputElement);
    byId(`choose-${id}`).onclick = () => field.click();
    field.onchange = () => {
      if (field.files?.length) listener(copiesOf([...field.files]));
      field.value = ""; // Or the same file, since mended, could not be chosen again.
    };
  }
  taker = listener;
  signal.addEventListener("abort", () => (taker = null));
  handOver();
}

/**
 * Copies, since the browser refuses to read a file again once it has been saved anew.
 * @param {(File | FileSystemEntry)[]} given
 */
async function copiesOf(given) {
  const copies = [];
  try {
    for (const { path, file } of (await Promise.all(given.map(filesIn))).flat()) {
      const isHidden = path.split("/").some((name) => HIDDEN.test(name));
      if (!isHidden) copies.push(new File([await file.arrayBuffer()], path));
    }
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new Refusal("A file cannot be read. It may have been moved, or be open elsewhere.");
  }
  if (!copies.length) throw new Refusal("There is no file in it, but for hidden ones.");
  const order = new Intl.Collator("en", { numeric: true });
  return copies.sort((one, other) => order.compare(one.name, other.name));
}

/** @param {File | FileSystemEntry} given @returns {Promise<Found[]>} */
async function filesIn(given) {
  if (given instanceof File) return [{ path: given.webkitRelativePath || given.name, file: given }];
  if (given.isFile) {
    const entry = /** @type {FileSystemFileEntry} */ (given);
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const entries = await entriesOf(/** @type {FileSystemDirectoryEntry} */ (given));
  const found = await Promise.all(entries.filter(({ name }) => !HIDDEN.test(name)).map(filesIn));
  // An empty folder may be a student's.
  return found.length ? found.flat() : [{ path: `${given.fullPath.slice(1)}/`, file: new Blob() }];
}

/** A reader gives them a hundred at a time. @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return entries;
    entries.push(...some);
  }
}

/** @param {File[]} files */
export function formOf(files) {
  const form = new FormData();
  for (const file of files) form.append("file", file);
  return form;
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
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read.`));
    reader.readAsText(file);
  });
}
