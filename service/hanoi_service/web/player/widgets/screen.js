// The change from one screen to the next. The old one stays in sight until the new one is ready,
// and what is done to it meanwhile is done to the new one, control for control, by id.

import { byId, set } from "./dom.js";
import { isForThePage } from "./keys.js";

const CLICKABLE = "button, a, tr, [type=radio]";
const SHORTCUT = /^(.|Arrow.*|Home|End|Backspace)$/;
const STILL_PIXELS = 10;

const screen = byId("screen");
/** @type {(() => void)[] | null} What has been done while waiting. Null when not waiting. */
let held = null;
let changes = 0;
/** @type {Element | null} */
let focused = null;
/** @type {{control: Element | null, x: number, y: number} | null} */
let press = null;

/** Until something that may replace the screen is done. @param {Promise<void>} change */
export async function holdScreenFor(change) {
  held ??= [];
  changes++;
  set(screen, { "aria-busy": true });
  try {
    await change;
  } finally {
    if (!--changes) release();
  }
}

function release() {
  const actions = held ?? [];
  held = null;
  set(screen, { "aria-busy": false });
  if (focused && !focused.isConnected && document.activeElement === document.body) {
    heirOf(focused)?.focus({ preventScroll: true });
  }
  actions.forEach(doOrHold);
}

/** @param {() => void} action */
function doOrHold(action) {
  if (held) held.push(action);
  else action();
}

/** The control that has taken an old one's place. @param {Element | null} control */
function heirOf(control) {
  return control && document.getElementById(control.id);
}

/** @param {Event} event */
function clickedBy({ target }) {
  return target instanceof Element ? target.closest(CLICKABLE) : null;
}

/** @param {Event} event @param {() => void} action Does the same to the new screen. */
function hold(event, action) {
  event.preventDefault();
  event.stopPropagation();
  doOrHold(action);
}

/** @param {MouseEvent} event */
function holdClick(event) {
  const control = clickedBy(event);
  // The click that ends a drag would only lift a disk. A key's click has no detail.
  const endsADrag = event.detail && control?.matches(".peg-button") && hasStrayed(event);
  if (held && control && !endsADrag) hold(event, () => heirOf(control)?.click());
}

/** From where a mouse button went down. @param {MouseEvent} event */
function hasStrayed({ x, y }) {
  return press !== null && Math.hypot(x - press.x, y - press.y) >= STILL_PIXELS;
}

/** @param {Event} event */
function holdEntry(event) {
  const { target, type } = event;
  if (!held || !(target instanceof Element)) return;
  hold(event, () => {
    const heir = heirOf(target);
    if (heir instanceof HTMLInputElement && "files" in target && target.files instanceof FileList) {
      heir.files = target.files;
    } else if (heir && "value" in heir && "value" in target) heir.value = target.value;
    heir?.dispatchEvent(new Event(type, { bubbles: true, cancelable: true }));
  });
}

screen.addEventListener("click", holdClick, { capture: true });
for (const type of ["input", "change", "submit"]) {
  screen.addEventListener(type, holdEntry, { capture: true });
}
addEventListener("keydown", (event) => {
  const { key } = event;
  if (!held || !SHORTCUT.test(key) || !isForThePage(event)) return;
  hold(event, () => dispatchEvent(new KeyboardEvent("keydown", { key })));
});
addEventListener("focusin", () => (focused = document.activeElement));

// A control may be replaced or pushed aside while a mouse button is down on it. The browser then
// makes no click of the release.
addEventListener("pointerdown", (event) => {
  const isClick = event.pointerType === "mouse" && event.button === 0;
  press = isClick ? { control: clickedBy(event), x: event.x, y: event.y } : null;
});
addEventListener("pointerup", (event) => {
  const { target } = event;
  if (!press?.control || (target instanceof Node && press.control.contains(target))) return;
  const { control } = press;
  if (!hasStrayed(event)) doOrHold(() => heirOf(control)?.click());
});
