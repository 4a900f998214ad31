// Light or dark: the system's choice, until the button overrules it.

import { recall, remember } from "../core/storage.js";
import { byId } from "./dom.js";

export function mountThemeButton() {
  const { dataset } = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  dataset.theme = recall("localStorage", "theme") ?? "";
  byId("theme").onclick = () => {
    const theme = (dataset.theme || system()) === "dark" ? "light" : "dark";
    const overruling = (dataset.theme = theme === system() ? "" : theme);
    remember("localStorage", "theme", overruling);
  };
}
