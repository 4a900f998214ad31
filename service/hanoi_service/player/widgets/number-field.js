// A box that shows where playback is, and goes to the number that is typed in it.

import { amount, grouped, parseWithin } from "../core/numbers.js";
import { byId, onSubmit, reject, say, setStyle } from "./dom.js";

const LONG_NUMBER = 100_000n;

/**
 * Sets up a box among the playback controls.
 * @param {string} id @param {string} unit
 * @param {{first: bigint, last: bigint, pause: () => void, goTo: (number: bigint) => void}} range
 * @returns {(number: bigint) => void} Shows a number.
 */
export function mountNumberField(id, unit, range) {
  const { first, last } = range;
  const [form, field] = [byId(`${id}-form`), byId(id, HTMLInputElement)];
  form.hidden = false;
  say(`${id}-unit`, unit);
  say(`${id}-total`, `of ${amount(last)}`);
  setStyle(field, { "--characters": grouped(last).length });
  form.classList.toggle("long", last >= LONG_NUMBER);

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
  onSubmit(form.id, () => {
    if (parseWithin(field.value, first, last) === null) {
      return reject(field, `Type a number from ${first} to ${amount(last)}.`);
    }
    finish();
    byId("scrubber").focus({ preventScroll: true });
  });
  return show;
}
