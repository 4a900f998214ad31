// A box that shows where playback is, and goes to the number that is typed in it.

import { amount, grouped, parseWithin } from "../core/numbers.js";
import { byId, html, reject } from "./dom.js";

const LONG_NUMBER = 100_000n;

/**
 * Adds the box to the playback controls.
 * @param {string} id @param {string} unit
 * @param {{first: bigint, last: bigint, pause: () => void, goTo: (number: bigint) => void}} range
 * @returns {(number: bigint) => void} Shows a number.
 */
export function addNumberField(id, unit, range) {
  const { first, last } = range;
  const field = html("input", {
    id,
    autocomplete: "off",
    enterkeyhint: "go",
    title: "Type a number, such as 5 or 2^63, and press Enter",
    "aria-describedby": `${id}-total`,
  });
  const total = html("span", { id: `${id}-total`, class: "muted" }, `of ${amount(last)}`);
  const form = html(
    "form",
    { id: `${id}-form`, class: "go-to" },
    html("label", { for: id }, unit),
    field,
    total,
  );
  field.style.setProperty("--characters", String(grouped(last).length));
  byId("numbers").append(form);
  if (last >= LONG_NUMBER) byId("numbers").classList.add("long");

  let [shown, isTyping] = [first, false];
  const show = (/** @type {bigint} */ number) => {
    shown = number;
    if (!isTyping) field.value = grouped(number);
  };
  const finish = () => {
    const number = isTyping ? parseWithin(field.value, first, last) : null;
    isTyping = false;
    if (number === null) show(shown);
    else range.goTo(number);
  };
  field.onfocus = () => {
    range.pause();
    field.select();
  };
  field.oninput = () => (isTyping = true);
  field.onblur = finish;
  form.onsubmit = (event) => {
    event.preventDefault();
    if (parseWithin(field.value, first, last) === null) {
      return reject(field, `Type a number from ${first} to ${amount(last)}.`);
    }
    finish();
    byId("scrubber").focus({ preventScroll: true });
  };
  return show;
}
