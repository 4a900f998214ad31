// Page-wide keys, which leave alone those that the focused control needs.

/** Someone who clicks "+" and presses Space wants to play, not to add another disk. */
export let isPointing = false;
addEventListener("pointerdown", () => (isPointing = true));
addEventListener("keydown", ({ key }) => (isPointing &&= key !== "Tab"));

/**
 * @param {Record<string, () => void>} actions By key, with letters in upper case.
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const action = actions[event.key.length === 1 ? event.key.toUpperCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", listener, { signal });
}

/** @param {KeyboardEvent} event */
function isTaken({ key, target, defaultPrevented }) {
  if (!(target instanceof Element)) return false;
  if (defaultPrevented || target.closest("input:not([type=range], [type=radio]), textarea, dialog"))
    return true;
  if (isPointing) return false;
  if (target.matches("[type=radio]")) return key.startsWith("Arrow");
  return target.matches(key === " " ? "select, button" : "select");
}
