// The procedure with its current line lit, the call stack, and each step in words.

import { counted } from "../../core/numbers.js";
import { byId, html, set } from "../../widgets/dom.js";

/** @import { Call, Step } from "openapi" */

const STACK_LINES = 7;

/** @param {Call | Step} call */
export function callText({ n, source, target, spare }) {
  return `hanoi(${n}, ${source}, ${target}, ${spare})`;
}

/** A headline and its detail. @param {Step} step @returns {[string, string]} */
export function describeStep(step) {
  const { n, source, target, spare, depth } = step;
  const [call, rest] = [callText(step), counted(n - 1, "disk")];
  switch (step.event) {
    case "enter":
      return [`Enter ${call}`, `Its job: move ${counted(n, "disk")} from ${source} to ${target}.`];
    case "base":
      return [`${call} returns at once`, "With no disks, there is nothing to do."];
    case "clear":
      return ["Clear the way", `First move ${rest} from ${source} to the spare peg, ${spare}.`];
    case "move":
      return [`Move disk ${n} from ${source} to ${target}`, "Nothing is in its way now."];
    case "rebuild":
      return ["Rebuild on top", `Now move ${rest} from the spare peg, ${spare}, to ${target}.`];
    case "return":
      return [`${call} returns`, depth > 1 ? "Its caller carries on." : "The puzzle is solved."];
  }
}

/** @param {Step} step */
export function lightLine({ event }) {
  for (const line of byId("code").children) {
    set(line, { "aria-current": line.getAttribute("data-event") === event && "step" });
  }
}

/**
 * Outermost first. A deep stack loses its middle.
 * @param {Step} step @param {(call: Call) => void} onPick
 */
export function showStack({ stack = [] }, onPick) {
  const hidden = stack.length > STACK_LINES ? stack.length - STACK_LINES + 1 : 0;
  const lines = [stack[0], ...stack.slice(1 + hidden)].map((call) => {
    const depth = html("span", { class: "depth" }, String(call.depth));
    const isCurrent = call === stack.at(-1);
    const button = html(
      "button",
      { type: "button", "aria-current": isCurrent },
      depth,
      callText(call),
    );
    button.onclick = () => onPick(call);
    return html("li", {}, button);
  });
  if (hidden) lines.splice(1, 0, html("li", { class: "gap" }, `⋮ ${counted(hidden, "more call")}`));
  const list = byId("stack");
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...lines);
  if (hadFocus) lines.at(-1)?.querySelector("button")?.focus({ preventScroll: true });
}
