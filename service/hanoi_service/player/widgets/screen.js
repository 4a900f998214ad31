// The wait for the next puzzle. The screen's controls stay where they are, and what is done to them
// meanwhile reaches them once the puzzle is there.

import { byId, set } from "./dom.js";
import { isForThePage } from "./keys.js";

const SHORTCUT = /^(.|Arrow.*|Home|End|Backspace|Escape)$/;
const STILL_PIXELS = 10;

const screen = byId("screen");
/** @type {(() => void)[]} What has been done while waiting. */
const held = [];
let changes = 0;

/** Until something that may change the screen is done. @param {Promise<void>} change */
export async function holdScreenFor(change) {
  changes++;
  set(screen, { "aria-busy": true });
  try {
    await change;
  } finally {
    if (!--changes) release();
  }
}

function release() {
  set(screen, { "aria-busy": false });
  for (const action of held.splice(0)) action();
}

/** @param {Event} event @param {() => void} action Lets it happen after all. */
function hold(event, action) {
  event.preventDefault();
  event.stopPropagation();
  held.push(action);
}

/** @param {Event} event */
function holdForControl(event) {
  const { target: control, type } = event;
  if (!changes || !(control instanceof Element)) return;
  const again = event instanceof MouseEvent ? new MouseEvent(type, event) : new Event(type, event);
  const entered = "value" in control ? control.value : null;
  hold(event, () => {
    // The new puzzle has filled in the field, over what was typed.
    const isOverwritten = type === "input" && "value" in control && control.value !== entered;
    if (isOverwritten) control.value = entered;
    if (control.isConnected) control.dispatchEvent(again);
  });
}

for (const type of ["click", "input", "change", "submit"]) {
  screen.addEventListener(type, holdForControl, { capture: true });
}
addEventListener("keydown", (event) => {
  if (!changes || !SHORTCUT.test(event.key) || !isForThePage(event)) return;
  hold(event, () => dispatchEvent(new KeyboardEvent("keydown", event)));
});

// A message may push a button aside while the mouse is down on it. The browser then makes no click.
addEventListener("mousedown", (press) => {
  const control = press.target instanceof Element && press.target.closest("button, a");
  if (press.button !== 0 || !(control instanceof HTMLElement)) return;
  const finish = (/** @type {MouseEvent} */ { target, x, y }) => {
    const isStill = Math.hypot(x - press.x, y - press.y) < STILL_PIXELS;
    const isPushed = target instanceof Node && !control.contains(target) && control.isConnected;
    if (isStill && isPushed) control.click();
  };
  addEventListener("mouseup", finish, { once: true });
});
