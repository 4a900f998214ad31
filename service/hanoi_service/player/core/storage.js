// What the browser keeps for the player. It may refuse: when cookies are blocked, or it is full.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @param {Store} store @param {string} name */
export function recall(store, name) {
  try {
    return window[store].getItem(`hanoi-${name}`);
  } catch {
    return null;
  }
}

/** @param {Store} store @param {string} name @param {string} text */
export function remember(store, name, text) {
  try {
    // If the new text is refused, the old must not come back in its place.
    window[store].removeItem(`hanoi-${name}`);
    window[store].setItem(`hanoi-${name}`, text);
  } catch {
    // It then lasts until the page is loaded again.
  }
}
