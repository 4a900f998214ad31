// The banner that says what went wrong. Each failure has an owner, and the success of another
// does not take it away.

import { isAbort, Outage, Refusal } from "../core/api.js";
import { byId, say } from "./dom.js";

/**
 * @typedef {object} Failure
 * @property {string} text
 * @property {(() => void) | false} [retry]
 * @property {string} loss What it has cost. That stays true on the next screen, and so stays told.
 */

/** @type {Map<unknown, Failure>} By owner. */
const failures = new Map();

function show() {
  const told = [...failures.values()];
  // One outage can fail several requests.
  const sentences = new Set(told.flatMap(({ loss, text }) => [loss, text]));
  byId("notice").hidden = !told.length;
  say("notice-text", [...sentences].join(" ").trim());
  byId("retry").hidden = !told.some(({ retry }) => retry);
}

function dismiss() {
  failures.clear();
  show();
}

byId("dismiss").onclick = dismiss;
byId("retry").onclick = () => {
  const told = [...failures.values()];
  dismiss();
  for (const { retry } of told) if (retry) retry();
};

/** @param {unknown} [owner] By default, all that belongs to the screen. */
export function clearNotice(owner) {
  for (const [each, { loss }] of failures) {
    if (owner ? each === owner : !loss) failures.delete(each);
  }
  show();
}

/**
 * @param {unknown} error @param {unknown} owner
 * @param {() => void} [retry] Offered if it could help.
 */
export function report(error, owner, retry, loss = "") {
  if (isAbort(error)) return;
  if (!(error instanceof Outage || error instanceof Refusal)) throw error;
  failures.set(owner, { text: error.message, retry: error instanceof Outage && retry, loss });
  show();
}

/**
 * Runs something that needs the service. Its failure is told until its owner next succeeds.
 * @param {() => Promise<unknown>} action @param {unknown} owner
 */
export async function attempt(action, owner = action, loss = "") {
  try {
    await action();
    clearNotice(owner);
  } catch (error) {
    report(error, owner, () => attempt(action, owner, loss), loss);
  }
}
