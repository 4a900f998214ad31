// The Calculator view: what a tower costs, for one size and for all the classic ones.

import { rewrite } from "../core/address.js";
import { ask, latestOnly, Refusal } from "../core/api.js";
import { writeLink } from "../core/link.js";
import { amount, counted, grouped, withPowersRaised } from "../core/numbers.js";
import { MAX_DISKS } from "../core/puzzle.js";
import { byId, fill, html, onSubmit, say, set } from "../widgets/dom.js";
import { attempt, clearNotice } from "../widgets/notice.js";

/** @import { Count } from "../core/answers.js" */
/** @import { Link } from "../core/link.js" */

const TABLE_DISKS = Array.from({ length: 62 }, (_, index) => index + 3);
const TYPING_PAUSE_MS = 200;
const FIGURES = ["time", "moves", "calls", "depth"];
const COLUMNS = ["Time", "Moves", "Calls", "Depth"];

/** @param {Link} link @param {AbortSignal} signal */
export async function openCalculator(link, signal) {
  const first = await ask("count", { ...link.puzzle, rate: link.rate }, signal);
  fill("screen", "calculator");
  const [disks, rate] = [byId("tower", HTMLInputElement), byId("rate", HTMLInputElement)];
  [disks.value, rate.value] = [String(first.puzzle.disks), link.rate ?? "1"];
  const nextRequest = latestOnly(signal);
  let typing = 0;
  /** @type {string | null} */
  let tabledRate = null;

  async function calculate() {
    const request = nextRequest();
    const question = { disks: plain(disks.value), rate: plain(rate.value) };
    const count = (/** @type {string | number} */ n) =>
      ask("count", { ...question, disks: n }, request);
    try {
      showAnswer(await count(question.disks));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return showFault(error.message);
    }
    rewrite({ view: "calculator", puzzle: { disks: question.disks }, rate: question.rate });
    if (tabledRate === question.rate) return;
    set(byId("costs"), { "aria-busy": true });
    tabledRate = null;
    showTable(await Promise.all(TABLE_DISKS.map(count)));
    tabledRate = question.rate;
  }

  function update() {
    clearTimeout(typing);
    if (!signal.aborted) void attempt(calculate);
  }

  disks.oninput = rate.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(update, TYPING_PAUSE_MS);
  };
  for (const preset of byId("presets").querySelectorAll("button")) {
    preset.onclick = () => {
      rate.value = preset.value;
      update();
    };
  }
  onSubmit("calculator-form", update);
  update();
}

/** Drops the separators of "1,000", but not the comma of "2,5". @param {string} number */
function plain(number) {
  return number.trim().replace(/[, ](?=\d{3}(?!\d))/g, "");
}

/** In the order of FIGURES. @param {Count} answer */
function figures({ count, recursion, time }) {
  return [
    withPowersRaised(time.text),
    amount(count),
    amount(recursion?.calls ?? 0),
    amount(recursion?.depth ?? 0),
  ];
}

/** @param {Count} answer */
function showAnswer(answer) {
  const { disks } = answer.puzzle;
  clearNotice();
  say("calculator-fault", "");
  figures(answer).forEach((text, index) => say(`figure-${FIGURES[index]}`, text));
  say("exact-moves", grouped(answer.count));
  byId("exact").hidden = grouped(answer.count) === amount(answer.count);
  say("watch-tower", `Watch ${counted(disks, "disk")}`);
  set(byId("watch-tower"), { href: writeLink({ puzzle: { disks } }), hidden: disks > MAX_DISKS });
}

/** @param {string} fault */
function showFault(fault) {
  say("calculator-fault", fault);
  for (const name of FIGURES) say(`figure-${name}`, "–");
  byId("exact").hidden = byId("watch-tower").hidden = true;
}

/** @param {Count[]} answers */
function showTable(answers) {
  const rows = answers.map((answer) => {
    const cells = figures(answer).map((text, i) => html("td", { "data-name": COLUMNS[i] }, text));
    const disks = html("th", { scope: "row", "data-name": "Disks" }, String(answer.puzzle.disks));
    return html("tr", {}, disks, ...cells);
  });
  set(byId("costs"), { "aria-busy": false }).replaceChildren(...rows);
}
