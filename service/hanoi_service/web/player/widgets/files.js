// Files that are dropped on the page, or chosen with a button.

import { Refusal } from "../core/api.js";
import { byId } from "./dom.js";

/**
 * @param {string} id A file field, with a button `#choose-<id>` that stands in for it.
 * @param {(files: File[]) => void} listener
 * @param {AbortSignal} signal
 */
export function onFiles(id, listener, signal) {
  const field = byId(id, HTMLInputElement);
  const take = (/** @type {FileList | null | undefined} */ files) => {
    if (files?.length) listener([...files]);
  };
  const highlight = (/** @type {boolean} */ isOn) =>
    document.body.classList.toggle("dropping", isOn);
  byId(`choose-${id}`).onclick = () => field.click();
  field.onchange = () => {
    take(field.files);
    field.value = ""; // Or the same file, since mended, could not be chosen again.
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    const follow = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      highlight(type === "dragover");
      if (type === "drop") take(event.dataTransfer.files);
    };
    addEventListener(type, follow, { signal });
  }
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
