// The summary of many verdicts: a few figures, and a bar of outcomes for each group.

import { counted, grouped } from "../../../core/numbers.js";
import { byId, html, say } from "../../../widgets/dom.js";

/** @import { Grades, Tally } from "openapi" */

const MOST_BARS = 40;

/** Best first. `problem` is a row that the service refused. */
export const OUTCOMES = {
  optimal: "Shortest",
  solved: "Solved, longer",
  unfinished: "Unfinished",
  illegal: "Illegal move",
  unread: "Not read",
  problem: "Not graded",
};

/** @param {number | null | undefined} score */
export function scoreText(score) {
  return score === null || score === undefined ? "–" : score.toFixed(2);
}

/** @param {keyof typeof OUTCOMES} outcome @param {string} more */
export function outcomeLabel(outcome, more = "") {
  return html("span", { class: "outcome", "data-outcome": outcome }, OUTCOMES[outcome] + more);
}

/** @param {Grades["summary"]} summary @param {string} [groupedBy] */
export function showSummary(summary, groupedBy) {
  const { rows, outcomes, mean_score: mean, groups = { "All answers": summary } } = summary;
  const solved = outcomes.optimal + outcomes.solved;
  say("batch-rows", grouped(rows));
  say("batch-solved", `${grouped(solved)} (${Math.round((100 * solved) / (rows || 1))}%)`);
  say("batch-score", scoreText(mean));
  const keys = counts(summary).map(([outcome, count]) =>
    html("li", {}, outcomeLabel(outcome, `: ${grouped(count)}`)),
  );
  byId("chart-key").replaceChildren(...keys);
  const named = Object.entries(groups).sort(([one], [other]) =>
    one.localeCompare(other, "en", { numeric: true }),
  );
  byId("chart").replaceChildren(
    ...named.slice(0, MOST_BARS).map(([name, tally]) => bar(name, tally)),
  );
  say("chart-title", groupedBy ? `Outcomes by ${groupedBy}` : "Outcomes");
  say(
    "chart-rest",
    named.length > MOST_BARS ? `And ${counted(named.length - MOST_BARS, "more group")}.` : "",
  );
}

/** The outcomes that occur. @param {Tally} tally */
function counts({ outcomes, problems }) {
  const all = { ...outcomes, problem: problems };
  const names = /** @type {(keyof typeof OUTCOMES)[]} */ (Object.keys(OUTCOMES));
  return names.flatMap((name) => (all[name] ? [/** @type {const} */ ([name, all[name]])] : []));
}

/** @param {string} name @param {Tally} tally */
function bar(name, tally) {
  const parts = counts(tally).map(([outcome, count]) => {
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
    html("span", { class: "group" }, name || "(none)"),
    html("span", { class: "bar", role: "img", "aria-label": words }, ...parts),
    html("span", { class: "muted small", title: "Mean score" }, scoreText(tally.mean_score)),
  );
}
