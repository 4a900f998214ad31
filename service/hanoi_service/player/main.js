// Opens the screen that the address names. The address is the only state that screens share.

import { go, onArrival, rewrite } from "./core/address.js";
import { ask, isAbort, Outage, Refusal } from "./core/api.js";
import { readLink, writeLink } from "./core/link.js";
import { counted } from "./core/numbers.js";
import { Places } from "./core/places.js";
import { openCalculator } from "./views/calculator.js";
import { openRecursion } from "./views/recursion/recursion.js";
import { openArrange } from "./views/solve/arrange.js";
import { openCheck } from "./views/solve/check/check.js";
import { openPlay } from "./views/solve/play.js";
import { openWatch } from "./views/solve/watch.js";
import { showDeadEnd } from "./views/visit.js";
import { byId, set } from "./widgets/dom.js";
import { catchDrops } from "./widgets/files.js";
import { handsDone } from "./widgets/hand.js";
import { clearNotice } from "./widgets/notice.js";
import { PuzzleForm } from "./widgets/puzzle-form.js";
import { holdScreenFor } from "./widgets/screen.js";
import { mountThemeButton } from "./widgets/theme.js";

/** @import { Query } from "./core/api.js" */
/** @import { Link } from "./core/link.js" */
/** @import { Progress, Visit } from "./views/visit.js" */

const MODES = { watch: openWatch, arrange: openArrange, play: openPlay, check: openCheck };
const LEAVING_PATIENCE_MS = 2000;

const places = new Places();
/** @type {Link} */
let here = { view: "solve", mode: "watch", puzzle: places.puzzle };
let hasFailed = false;
let leaving = new AbortController();
const form = new PuzzleForm(places.puzzle, (puzzle, isCorrection, edit = here.edit) => {
  const { view, mode } = here;
  places.puzzle = puzzle;
  go(mode === "play" ? places.game : { view, mode, edit, puzzle }, isCorrection);
});

async function arrive() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  hasFailed = false;
  form.abandon();
  clearNotice();
  try {
    await open(readLink(location.search), signal);
  } catch (error) {
    if (isAbort(error)) return;
    hasFailed = true;
    showTabs();
    if (error instanceof Outage) showDeadEnd("No answer", error.message, "Try again", here);
    else if (error instanceof Refusal) {
      const way = { puzzle: places.puzzle };
      showDeadEnd("This link doesn’t work", error.message, "Open a puzzle that does", way);
    } else throw error;
  }
}

/** @param {Link} link @param {AbortSignal} signal */
async function open(link, signal) {
  const { view, mode = "watch" } = (here = link);
  showTabs();

  /** @param {Link} place @param {bigint} [movesMade] */
  function record(place, movesMade) {
    if (signal.aborted) return;
    rewrite((here = place));
    places.keep(place, movesMade);
    showTabs();
  }

  /** @param {Progress} progress */
  function keep({ puzzle, step, movesMade, at, edit }) {
    if (puzzle && !signal.aborted) form.show((places.puzzle = puzzle));
    record({ view, mode, edit, puzzle: places.puzzle, at, step: step?.toString() }, movesMade);
  }

  if (view === "calculator") {
    document.title = "Calculator · Tower of Hanoi";
    return openCalculator(link, record, signal);
  }
  const answer = await solve(link.puzzle, signal);
  form.show((places.puzzle = answer.puzzle));
  showTabs();
  document.title = `${counted(answer.puzzle.disks, "disk")} · Tower of Hanoi`;
  await (view === "recursion" ? openRecursion : MODES[mode])({ ...answer, link, keep, signal });
}

function showTabs() {
  for (const [name, link] of Object.entries(places.links)) {
    const isCurrent = name === here.view || name === here.mode;
    set(byId(`${name}-tab`), { href: writeLink(link), "aria-current": isCurrent && "page" });
  }
  set(byId("toolbar"), { "data-view": here.view });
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

/**
 * Takes along a puzzle that the form is still fetching, and moves that are still being judged.
 * If the service hangs, they are given up.
 * @param {() => Link | string} place
 */
function leaveFor(place) {
  const done = Promise.all([form.fetched, handsDone]);
  const late = new Promise((resolve) => setTimeout(resolve, LEAVING_PATIENCE_MS));
  void holdScreenFor(Promise.race([done, late]).then(() => go(place())));
}

/** Follows links within the player without loading the page again. @param {MouseEvent} event */
function followLink(event) {
  const anchor = event.target instanceof Element ? event.target.closest("a") : null;
  const href = () => anchor?.getAttribute("href") ?? "";
  if (!href().startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const isHere = anchor?.hasAttribute("aria-current") && !hasFailed;
  if (!isHere && !event.defaultPrevented) leaveFor(href);
  event.preventDefault();
}

mountThemeButton();
catchDrops(() => leaveFor(() => places.links.check));
addEventListener("click", followLink);
onArrival(() => holdScreenFor(arrive()));
void holdScreenFor(arrive());
