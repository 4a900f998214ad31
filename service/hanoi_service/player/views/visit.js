// What every screen is given, and what it shows when it has nothing else to show.

import { writeLink } from "../core/link.js";
import { byId, fill, holds, say, set } from "../widgets/dom.js";

/** @import { Puzzle } from "openapi" */
/** @import { Link } from "../core/link.js" */

/**
 * @typedef {object} Progress
 * @property {Puzzle} [puzzle] If the screen has changed it.
 * @property {bigint} [step]
 * @property {bigint} [movesMade] Of the solution, for the other views to open at.
 * @property {string} [at]
 * @property {Link["edit"]} [edit]
 */

/**
 * @typedef {object} Visit
 * @property {Link} link
 * @property {Puzzle} puzzle
 * @property {{count: bigint, isProven: boolean} | {count: null, obstacle: string}} solution
 * @property {(progress: Progress) => void} keep Puts progress in the address bar.
 * @property {AbortSignal} signal Aborted on leaving.
 */

/** @param {string} title @param {string} text @param {string} offer @param {Link} link */
export function showDeadEnd(title, text, offer, link) {
  fill("screen", "dead-end");
  say("dead-end-title", title);
  say("dead-end-text", text);
  say("way-out", offer);
  set(byId("way-out"), { href: writeLink(link) });
}

/** The words under the board. @param {string} headline @param {string} detail */
export function showCaption(headline, detail) {
  say("headline", headline);
  say("detail", detail);
}

/**
 * Lays out the board and its caption, with a panel beside them. If they are there already the
 * controls stay, and only what was said of the last puzzle goes.
 * @param {string} panel
 */
export function showStage(panel) {
  const screen = byId("screen");
  if (!holds("panel", panel)) screen.replaceChildren();
  fill("screen", "stage");
  fill("panel", panel);
  for (const said of screen.querySelectorAll(".caption p, [role=status]")) said.replaceChildren();
  for (const waiting of screen.querySelectorAll("[aria-busy]")) waiting.ariaBusy = null;
  screen.querySelector("dialog")?.close();
}
