// Light or dark: the system's choice, until the button overrules it.

import { byId } from "./dom.js";

const KEY = "hanoi-theme";

export function mountThemeButton() {
  const { dataset } = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  dataset.theme = withStorage((storage) => storage.getItem(KEY)) ?? "";
  byId("theme").onclick = () => {
    const theme = (dataset.theme || system()) === "dark" ? "light" : "dark";
    const overruling = (dataset.theme = theme === system() ? "" : theme);
    withStorage((storage) => storage.setItem(KEY, overruling));
  };
}

/** @template Result @param {(storage: Storage) => Result} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Browsers that block cookies refuse storage too. The theme then lasts one visit.
  }
}
