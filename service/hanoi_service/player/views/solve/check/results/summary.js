// The summary of many verdicts: a few figures, and charts whose parts pick rows for the table.

import { counted, fraction, grouped } from "../../../../core/numbers.js";
import { byId, html, say, set } from "../../../../widgets/dom.js";
import { showLines } from "./lines.js";
import {
  describeSolved,
  groupButton,
  groupsOf,
  outcomeLabel,
  OUTCOMES,
  shareSolved,
  tally,
} from "./tally.js";

/** @import { Row } from "./batch.js" */
/** @typedef {string[]} Group A value of the first grouped field, of both, or of neither. */

const MOST_BARS = 40;

/** @param {Row[]} rows @param {string[]} fields That they are grouped by. */
export function showSummary(rows, fields) {
  const all = tally(rows);
  say("batch-rows", grouped(rows.length));
  const outOf = all.graded < rows.length ? ` of ${grouped(all.graded)} graded` : "";
  say("batch-solved", `${grouped(all.solved)}${outOf} (${shareSolved(all)})`);
  say("batch-score", all.meanScore === null ? "–" : fraction(all.meanScore));
  const keys = all.outcomes.map(({ outcome, count }) =>
    html("li", {}, outcomeLabel(outcome, `: ${grouped(count)}`)),
  );
  byId("chart-key").replaceChildren(...keys);
  showBars(rows, fields[0]);
  showLines(rows, fields);
}

/**
 * A part of a chart says in `data-group` which rows it stands for.
 * @param {Group} picked @param {(group: Group) => void} onPick Given none, if it was picked before.
 */
export function showPicked(picked, onPick) {
  for (const part of byId("charts").querySelectorAll("[data-group]")) {
    const group = part.getAttribute("data-group") ?? "";
    const isPicked = group === JSON.stringify(picked);
    set(part, { "aria-pressed": String(isPicked) });
    /** @type {HTMLElement} */ (part).onclick = () => onPick(isPicked ? [] : JSON.parse(group));
  }
}

/** @param {Row[]} rows @param {string} [field] */
function showBars(rows, field) {
  const groups = [...groupsOf(rows, 0)];
  const bars = groups
    .slice(0, MOST_BARS)
    .map(([value, members]) => bar(field ? groupButton(value) : "All answers", members));
  byId("chart").replaceChildren(...bars);
  say("chart-title", field ? `Outcomes by ${field}` : "Outcomes");
  const rest = groups.length - MOST_BARS;
  say("chart-rest", rest > 0 ? `And ${counted(rest, "more group")}.` : "");
}

/** @param {HTMLElement | string} name @param {Row[]} rows */
function bar(name, rows) {
  const counts = tally(rows);
  const parts = counts.outcomes.map(({ outcome, count }) => {
    const part = html(
      "span",
      { "data-outcome": outcome, title: `${OUTCOMES[outcome]}: ${grouped(count)}` },
      html("span", {}, grouped(count)),
    );
    part.style.flexGrow = String(count);
    return part;
  });
  const words = parts.map(({ title }) => title).join(", ");
  return html(
    "li",
    {},
    html("span", { class: "group" }, name),
    html("span", { class: "bar", role: "img", "aria-label": words }, ...parts),
    html("span", { class: "muted small", title: describeSolved(counts) }, shareSolved(counts)),
  );
}
