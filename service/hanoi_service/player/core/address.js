// The address bar and the browser's history.

import { writeLink } from "./link.js";

/** @import { Link } from "./link.js" */

// Browsers refuse more than about ten history changes a second, and playback makes more.
const REWRITE_GAP_MS = 150;

/** @type {string | null} */
let unwritten = null;
let gap = 0;

/** Calls back whenever the address names a new place. @param {() => void} listener */
export function onArrival(listener) {
  addEventListener("popstate", () => {
    unwritten = null;
    listener();
  });
}

/**
 * Goes to a new place, from which Back returns.
 * @param {Link | string} link
 * @param {boolean} isCorrection The present place was only passed through, so Back skips it.
 */
export function go(link, isCorrection = false) {
  const search = typeof link === "string" ? link : writeLink(link);
  write();
  if (isCorrection) history.replaceState(null, "", search);
  else if (search !== location.search) history.pushState(null, "", search);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Records progress within the present place, with no new history entry. @param {Link} link */
export function rewrite(link) {
  unwritten = writeLink(link);
  if (!gap) writeThenWait();
}

// A reload must find the latest progress, and so must the way back from a link that is followed.
addEventListener("beforeunload", write);
addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && write());

function writeThenWait() {
  gap = unwritten ? setTimeout(writeThenWait, REWRITE_GAP_MS) : 0;
  write();
}

function write() {
  if (unwritten) history.replaceState(null, "", unwritten);
  unwritten = null;
}
