// Dropped files: one answer goes to the text box, and many to the results. The service says which.

import { ask } from "../../../core/api.js";
import { byId, html, say } from "../../../widgets/dom.js";
import { formOf, onFiles, textOf } from "../../../widgets/files.js";
import { attempt, clearNotice } from "../../../widgets/notice.js";
import { Result } from "../../../widgets/result.js";
import { Batch } from "./results/batch.js";

const ZIP = /\.zip$/i;

/**
 * @param {(batch: Batch | null) => void} showBatch
 * @param {(text: string, name: string) => void} showText
 * @param {AbortSignal} signal
 * @returns {Result} What is said of the latest drop.
 */
export function mountDrops(showBatch, showText, signal) {
  const dropped = new Result("drop-status", signal);

  /** @param {Promise<File[]>} reading @param {AbortSignal} request */
  async function take(reading, request) {
    clearNotice();
    say("drop-status", "Reading…");
    const files = await reading;
    const contents = await ask("inspect", {}, request, formOf(files));
    const isOneText = files.length === 1 && contents.files === 1 && !ZIP.test(files[0].name);
    if (isOneText && contents.kind === "answers") return takeAsOne(files[0], request);
    say("drop-status", "");
    showBatch(new Batch(files, contents));
    if (isOneText) offerAsOne(files[0]);
  }

  /** @param {File} file @param {AbortSignal} request */
  async function takeAsOne(file, request) {
    const text = await textOf(file);
    request.throwIfAborted();
    say("drop-status", "");
    showText(text, file.name);
  }

  /** Its rows may be the moves of one answer after all. @param {File} file */
  function offerAsOne(file) {
    const button = html("button", { type: "button", class: "link" }, "Read it as one answer");
    button.onclick = () => {
      showBatch(null);
      void attempt(() => dropped.renew((request) => takeAsOne(file, request)));
    };
    byId("drop-status").replaceChildren(`${file.name} was taken for many answers. `, button);
  }

  onFiles((reading) => attempt(() => dropped.renew((request) => take(reading, request))), signal);
  return dropped;
}
