// The links between views and between modes. They take the puzzle and the move along.

import { writeLink } from "../core/link.js";
import { byId, set } from "./dom.js";

/** @import { Puzzle } from "../core/answers.js" */
/** @import { Link } from "../core/link.js" */

/** @param {Link} here @param {Puzzle} puzzle @param {bigint} [movesMade] */
export function showTabs({ view, mode }, puzzle, movesMade) {
  const move = movesMade ? String(movesMade) : undefined;
  /** @type {Record<string, Link>} */
  const links = {
    solve: { puzzle, move },
    recursion: { view: "recursion", puzzle, move },
    calculator: { view: "calculator", puzzle: { disks: puzzle.disks } },
    watch: { puzzle, move },
    arrange: { mode: "arrange", puzzle },
    play: { mode: "play", puzzle },
    check: { mode: "check", puzzle },
  };
  for (const [name, link] of Object.entries(links)) {
    const isCurrent = name === view || name === mode;
    set(byId(`${name}-tab`), { href: writeLink(link), "aria-current": isCurrent && "page" });
  }
  set(byId("toolbar"), { "data-view": view });
}
