// The two tabs of a panel: its own pane, and the map. The choice carries over to other screens.

import { recall, remember } from "../core/storage.js";
import { byId, fill, say, set } from "./dom.js";
import { isPointing } from "./keys.js";

let wantsMap = recall("sessionStorage", "pane") === "map";

/**
 * @param {string} firstName @param {boolean} hasMap Without it, there are no tabs.
 * @param {(isMapOpen: boolean) => void} onChange Called at once, too.
 */
export function mountPanes(firstName, hasMap, onChange) {
  fill("panes");
  say("first-tab", firstName);
  byId("pane-tabs").hidden = !hasMap;
  set(byId("first-pane"), { role: hasMap ? "tabpanel" : "group" });

  function show() {
    const isMapOpen = hasMap && wantsMap;
    for (const [id, isOpen] of Object.entries({ "first-tab": !isMapOpen, "map-tab": isMapOpen })) {
      set(byId(id), { "aria-selected": String(isOpen), tabindex: isOpen ? 0 : -1 });
    }
    // It keeps its size behind the map, so that a table of moves can go on following them.
    byId("first-pane").classList.toggle("behind", isMapOpen);
    byId("map").hidden = !isMapOpen;
    onChange(isMapOpen);
  }

  /** @param {boolean} isMap */
  function choose(isMap) {
    wantsMap = isMap;
    remember("sessionStorage", "pane", isMap ? "map" : "first");
    show();
    byId(isMap ? "map-tab" : "first-tab").focus();
  }

  byId("first-tab").onclick = () => choose(false);
  byId("map-tab").onclick = () => choose(true);
  byId("pane-tabs").onkeydown = (event) => {
    if (isPointing || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    event.preventDefault();
    choose(!wantsMap);
  };
  show();
}
