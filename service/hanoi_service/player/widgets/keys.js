// Page-wide keys, which leave alone those that the focused control needs.

const MENU_KEYS = /^(Arrow.*|Page.*|Home|End|Enter)$/;

/** Someone who clicks "+" and presses Space wants to play, not to add another disk. */
export let isPointing = false;
addEventListener("pointerdown", () => (isPointing = true));
addEventListener("keydown", ({ key }) => (isPointing &&= key !== "Tab"));

/** Nor does someone who has just chosen from a menu want to open it again. */
let hasJustChosen = false;
addEventListener("change", () => (hasJustChosen = true));
addEventListener("focusin", () => (hasJustChosen = false));

/**
 * @param {Record<string, () => void>} actions By key, with letters in upper case.
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const action = actions[event.key.length === 1 ? event.key.toUpperCase() : event.key];
    if (!action || !isForThePage(event)) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", listener, { signal });
}

/** @param {KeyboardEvent} event */
export function isForThePage({ key, target, defaultPrevented, ctrlKey, metaKey, altKey }) {
  if (defaultPrevented || ctrlKey || metaKey || altKey) return false;
  return !(target instanceof Element && needs(target, key));
}

/** @param {Element} control @param {string} key */
function needs(control, key) {
  if (control.matches("[type=number]")) return !/^\D$/.test(key);
  if (control.closest("input:not([type=range], [type=radio]), textarea, dialog")) return true;
  if (isPointing) return false;
  if (control.matches("[type=radio]")) return key === "ArrowLeft" || key === "ArrowRight";
  if (control.matches("select")) return key === " " ? !hasJustChosen : MENU_KEYS.test(key);
  return key === " " && control.matches("button, summary");
}
