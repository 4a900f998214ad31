// The links between views and between modes.

import { writeLink } from "../core/link.js";
import { byId, set } from "./dom.js";

/** @import { Link } from "../core/link.js" */

/** @param {Link} here @param {Record<string, Link>} links By the name of the tab. */
export function showTabs({ view, mode }, links) {
  for (const [name, link] of Object.entries(links)) {
    const isCurrent = name === view || name === mode;
    set(byId(`${name}-tab`), { href: writeLink(link), "aria-current": isCurrent && "page" });
  }
  set(byId("toolbar"), { "data-view": view });
}
