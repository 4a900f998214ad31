// Opens the screen that the address names. The address is the only state that screens share.

import { go, onArrival, rewrite } from "./core/address.js";
import { ask, isAbort, Outage, Refusal } from "./core/api.js";
import { readLink } from "./core/link.js";
import { counted } from "./core/numbers.js";
import { FIRST_PUZZLE } from "./core/puzzle.js";
import { openCalculator } from "./views/calculator.js";
import { openRecursion } from "./views/recursion/recursion.js";
import { openArrange } from "./views/solve/arrange.js";
import { openCheck } from "./views/solve/check.js";
import { openPlay } from "./views/solve/play.js";
import { openWatch } from "./views/solve/watch.js";
import { showDeadEnd } from "./views/visit.js";
import { byId } from "./widgets/dom.js";
import { clearNotice } from "./widgets/notice.js";
import { PuzzleForm } from "./widgets/puzzle-form.js";
import { showTabs } from "./widgets/tabs.js";
import { mountThemeButton } from "./widgets/theme.js";

/** @import { Query } from "./core/api.js" */
/** @import { Link } from "./core/link.js" */
/** @import { Progress, Visit } from "./views/visit.js" */

const MODES = { watch: openWatch, arrange: openArrange, play: openPlay, check: openCheck };

/** @type {Link} */
let here = { view: "solve", mode: "watch", puzzle: FIRST_PUZZLE };
/** The latest good puzzle, which the tabs lead back to from the calculator or a bad link. */
let puzzle = FIRST_PUZZLE;
let leaving = new AbortController();
const form = new PuzzleForm(puzzle, (chosen) => {
  go({ view: here.view, mode: here.mode, puzzle: chosen });
});

async function arrive() {
  leaving.abort();
  leaving = new AbortController();
  const screen = byId("screen");
  const { signal } = leaving;
  clearNotice();
  // The old screen stays in sight until the new one is ready, but it no longer answers.
  screen.inert = true;
  try {
    await open(readLink(location.search), signal);
  } catch (error) {
    if (isAbort(error)) return;
    if (error instanceof Outage) showDeadEnd("No answer", error.message, "Try again", here);
    else if (error instanceof Refusal) {
      showTabs(here, puzzle);
      showDeadEnd("This link doesn’t work", error.message, "Open a puzzle that does", { puzzle });
    } else throw error;
  }
  if (!signal.aborted) screen.inert = false;
}

/** @param {Link} link @param {AbortSignal} signal */
async function open(link, signal) {
  const { view, mode = "watch" } = (here = link);
  showTabs(link, puzzle);
  if (view === "calculator") {
    document.title = "Calculator · Tower of Hanoi";
    return openCalculator(link, signal);
  }
  const answer = await solve(link.puzzle, signal);
  form.show((puzzle = answer.puzzle));
  showTabs(link, puzzle);
  document.title = `${counted(puzzle.disks, "disk")} · Tower of Hanoi`;

  /** @param {Progress} progress */
  function keep({ puzzle: changed, step, movesMade, at }) {
    if (changed) form.show((puzzle = changed));
    rewrite({ view, mode, puzzle, at, step: step?.toString() });
    showTabs(link, puzzle, movesMade);
  }

  await (view === "recursion" ? openRecursion : MODES[mode])({ ...answer, link, keep, signal });
}

/**
 * @param {Query} question
 * @param {AbortSignal} signal
 * @returns {Promise<Pick<Visit, "puzzle" | "solution">>}
 */
async function solve(question, signal) {
  try {
    const { puzzle, count, proven_shortest } = await ask(
      "solve",
      { ...question, per_page: 1 },
      signal,
    );
    return { puzzle, solution: { count: BigInt(count), isProven: proven_shortest } };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // /hint refuses a wrong puzzle too, but takes one that is only too large to search.
    const { puzzle } = await ask("hint", question, signal);
    return { puzzle, solution: { count: null, obstacle: error.message } };
  }
}

/** Follows links within the player without loading the page again. @param {MouseEvent} event */
function followLink(event) {
  const href = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
  if (!href || !href.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(href);
}

mountThemeButton();
addEventListener("click", followLink);
onArrival(arrive);
void arrive();
