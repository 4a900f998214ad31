// Dropped files: one answer goes to the text box, and many to the results.

import { byId, html } from "../../../widgets/dom.js";
import { onFiles, textOf } from "../../../widgets/files.js";
import { attempt } from "../../../widgets/notice.js";
import { Result } from "../../../widgets/result.js";
import { Batch } from "./batch.js";

/** @import { Puzzle } from "openapi" */

/**
 * @param {Puzzle} puzzle
 * @param {{show: (batch: Batch) => Promise<void>, close: () => void}} results
 * @param {(text: string, name?: string) => void} showText Checks it too, if it is a file's.
 * @param {AbortSignal} signal
 * @returns {Result} What is said of the latest drop.
 */
export function mountDrops(puzzle, results, showText, signal) {
  const dropped = new Result("drop-status", signal);

  /** @param {File[]} files @param {AbortSignal} request */
  async function take(files, request) {
    byId("drop-status").replaceChildren("Reading…");
    const batch = await Batch.of(files, request);
    if (batch?.isSurelyMany) {
      byId("drop-status").replaceChildren();
      return void results.show(batch);
    }
    const isMany = (await batch?.seemsMany(puzzle, request)) ?? false;
    const text = await textOf(files[0]);
    request.throwIfAborted();
    showFile({ name: files[0].name, text, batch }, isMany);
  }

  /**
   * The rows of a file may be answers or moves, so the other way to take it is a click away.
   * @param {{name: string, text: string, batch: Batch | null}} file @param {boolean} isMany
   */
  function showFile(file, isMany) {
    const { name, text, batch } = file;
    if (batch && isMany) void results.show(batch);
    else showText(text, name);
    if (!batch) return byId("drop-status").replaceChildren();
    const offer = isMany ? "Read it as one answer" : "Grade each row by itself";
    const button = html("button", { id: "other-way", type: "button", class: "link" }, offer);
    button.onclick = () => {
      if (isMany) results.close();
      else showText("");
      showFile(file, !isMany);
    };
    const taken = `${name} was taken for ${isMany ? "many answers" : "one answer"}. `;
    byId("drop-status").replaceChildren(taken, button);
  }

  onFiles(
    "files",
    (files) => attempt(() => dropped.renew((request) => take(files, request))),
    signal,
  );
  return dropped;
}
