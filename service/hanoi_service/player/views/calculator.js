// The Calculator view: what a tower costs, for one size and for all the classic ones.

import { ask } from "../core/api.js";
import { writeLink } from "../core/link.js";
import {
  amount,
  counted,
  grouped,
  parseWhole,
  parseWithin,
  plainDecimal,
  withPowersRaised,
} from "../core/numbers.js";
import { MAX_DISKS } from "../core/puzzle.js";
import { byId, fill, html, say, set } from "../widgets/dom.js";
import { attempt, clearNotice } from "../widgets/notice.js";
import { Result } from "../widgets/result.js";

/** @import { Count, Size } from "openapi" */
/** @import { Link } from "../core/link.js" */

const MOST_DISKS = 10_000n;
const TABLE = { first: 3, last: 64 };
const TYPING_PAUSE_MS = 200;
const FIGURES = ["time", "moves", "calls", "depth"];
const COLUMNS = ["Time", "Moves", "Calls", "Depth"];
const RATE = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
const FAULTS = {
  disks: `Disks must be a whole number from 0 to ${grouped(MOST_DISKS)}.`,
  rate: "Moves a second must be a number from 0.000000001 to 10^18, such as 2.5.",
};

/** @param {Link} link @param {(link: Link) => void} record @param {AbortSignal} signal */
export async function openCalculator(link, record, signal) {
  const first = await ask("count", { ...link.puzzle, rate: link.rate }, signal);
  fill("screen", "calculator");
  const [diskField, rateField] = [byId("tower", HTMLInputElement), byId("rate", HTMLInputElement)];
  [diskField.value, rateField.value] = [String(first.puzzle.disks), RATE.format(first.time.rate)];
  const answer = new Result("answer", signal, eraseAnswer);
  let typing = 0;

  /** Null, with the reason shown, where a field cannot be read. */
  function readFields() {
    const disks = parseWithin(diskField.value, 0n, MOST_DISKS);
    const number = Number(parseWhole(rateField.value) ?? plainDecimal(rateField.value));
    const rate = number >= 1e-9 && number <= 1e18 ? number : null;
    say("calculator-fault", disks === null ? FAULTS.disks : rate === null ? FAULTS.rate : "");
    set(diskField, { "aria-invalid": disks === null });
    set(rateField, { "aria-invalid": rate === null });
    if (disks !== null && rate !== null) return { disks, rate };
    answer.clear();
    return null;
  }

  function update(pauseMs = 0) {
    clearTimeout(typing);
    clearNotice();
    const question = readFields();
    if (!question) return;
    answer.wait();
    record({ view: "calculator", puzzle: { disks: question.disks }, rate: String(question.rate) });
    typing = setTimeout(
      () => attempt(() => answer.renew((request) => calculate(question, request))),
      pauseMs,
    );
  }

  diskField.oninput = rateField.oninput = () => update(TYPING_PAUSE_MS);
  for (const preset of byId("presets").querySelectorAll("button")) {
    preset.onclick = () => {
      rateField.value = grouped(preset.value);
      update();
    };
  }
  update();
}

/** @param {{disks: bigint, rate: number}} question @param {AbortSignal} request */
async function calculate(question, request) {
  const [answer, { sizes = [] }] = await Promise.all([
    ask("count", question, request),
    ask("count", { ...question, disks: TABLE.last, include: "sizes" }, request),
  ]);
  showAnswer(answer);
  showTable(sizes);
}

/** In the order of FIGURES. @param {Count | Size} answer */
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
  const { rate } = answer.time;
  // 1,500 and 1.500 each mean two things in the world, so the page says which it took.
  const pace = `${RATE.format(rate).replaceAll(",", "\u202f")} ${rate === 1 ? "move" : "moves"}`;
  say("time-name", `Time, at ${pace} a second`);
  figures(answer).forEach((text, index) => say(`figure-${FIGURES[index]}`, text));
  say("exact-moves", grouped(answer.count));
  byId("exact").hidden = grouped(answer.count) === amount(answer.count);
  say("watch-tower", `Watch ${counted(disks, "disk")}`);
  set(byId("watch-tower"), { href: writeLink({ puzzle: { disks } }), hidden: disks > MAX_DISKS });
}

function eraseAnswer() {
  say("time-name", "Time");
  showTable([]);
  for (const name of FIGURES) say(`figure-${name}`, "–");
  byId("exact").hidden = byId("watch-tower").hidden = true;
}

/** @param {Size[]} sizes */
function showTable(sizes) {
  const rows = sizes
    .filter(({ disks }) => disks >= TABLE.first)
    .map((size) => {
      const cells = figures(size).map((text, i) => html("td", { "data-name": COLUMNS[i] }, text));
      const disks = html("th", { scope: "row", "data-name": "Disks" }, String(size.disks));
      return html("tr", {}, disks, ...cells);
    });
  byId("costs").replaceChildren(...rows);
}
