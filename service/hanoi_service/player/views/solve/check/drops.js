// Dropped files: one answer goes to the text box, and many to the results. The service says which.

import { ask } from "../../../core/api.js";
import { byId, say } from "../../../widgets/dom.js";
import { formOf, onFiles, textOf } from "../../../widgets/files.js";
import { attempt, clearNotice } from "../../../widgets/notice.js";
import { Result } from "../../../widgets/result.js";
import { changeDraft } from "./draft.js";
import { Batch } from "./results/batch.js";

/**
 * @param {{batch: Batch | null, show: (batch: Batch | null) => void}} results
 * @param {(text: string, name: string) => void} showText
 * @param {AbortSignal} signal
 * @returns {Result} What is said of the latest drop.
 */
export function mountDrops(results, showText, signal) {
  const dropped = new Result("drop-status", signal);

  /** @param {Promise<File[]>} reading @param {AbortSignal} request */
  async function take(reading, request) {
    clearNotice();
    say("drop-status", "Reading…");
    const files = await reading;
    const batch = new Batch(files, await ask("inspect", {}, request, formOf(files)));
    // Only a plain text that is no table has its name listed.
    if (batch.isOneText && batch.contents.file_names.length) return takeAsOne(files[0], request);
    say("drop-status", "");
    changeDraft({ isChecked: false }); // Its verdict would pass for theirs.
    results.show(batch);
  }

  /** @param {File} file @param {AbortSignal} request */
  async function takeAsOne(file, request) {
    const text = await textOf(file);
    request.throwIfAborted();
    say("drop-status", "");
    showText(text, file.name);
  }

  byId("as-one").onclick = () => {
    const [file] = results.batch?.files ?? [];
    results.show(null);
    void attempt(() => dropped.renew((request) => takeAsOne(file, request)));
  };
  onFiles((reading) => attempt(() => dropped.renew((request) => take(reading, request))), signal);
  return dropped;
}
