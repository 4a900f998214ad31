// The banner that says what went wrong.

import { isAbort, Outage, Refusal } from "../core/api.js";
import { byId, say } from "./dom.js";

/** One outage can fail several requests, and each wants another try. @type {(() => void)[]} */
let retries = [];

export function clearNotice() {
  retries = [];
  byId("notice").hidden = true;
}

/** @param {unknown} error @param {() => void} [retry] Offered if it could help. */
export function report(error, retry) {
  if (isAbort(error)) return;
  if (!(error instanceof Outage || error instanceof Refusal)) throw error;
  byId("notice").hidden = false;
  say("notice-text", error.message);
  byId("dismiss").onclick = clearNotice;
  if (retry && error instanceof Outage) retries.push(retry);
  byId("retry").hidden = !retries.length;
  byId("retry").onclick = () => {
    const failed = retries;
    clearNotice();
    for (const again of failed) again();
  };
}

/**
 * Runs something that needs the service, and reports if it fails.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    report(error, () => attempt(action));
  }
}
