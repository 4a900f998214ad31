// The latest move as the iterative rules and the binary counter would find it.

import { brief, clamp } from "../../core/numbers.js";
import { byId, html, say, set } from "../../widgets/dom.js";

/** @import { Call, Move, Step } from "openapi" */

const MOST_DIGITS = 64;

/** @param {Call | Step} outermost @param {Move | null} move */
export function showMethods({ n, source, target, spare }, move) {
  const round = n % 2 ? [source, target, spare] : [source, spare, target];
  const made =
    move && `Move ${brief(move.move)}: disk ${move.disk} from ${move.from} to ${move.to}.`;
  say("method-move", made ?? "No move has been made yet.");
  say("round", [...round, source].join(" → "));
  for (const rule of ["smallest", "only-other"]) {
    set(byId(`rule-${rule}`), { "aria-current": move?.rule === rule });
  }
  showDigits("binary", move?.binary ?? "0".repeat(n), move?.disk);
  showDigits("gray", move?.gray ?? "0".repeat(n), move?.disk);
}

/**
 * Marks the digit that stands for a disk.
 * @param {string} id @param {string} digits @param {number} [disk]
 */
function showDigits(id, digits, disk = 0) {
  const marked = digits.length - disk;
  const first = clamp(marked - MOST_DIGITS / 2, 0, Math.max(digits.length - MOST_DIGITS, 0));
  const end = first + MOST_DIGITS;
  byId(id).replaceChildren(
    (first ? "…" : "") + digits.slice(first, marked),
    disk ? html("mark", {}, digits[marked]) : "",
    digits.slice(marked + 1, end) + (end < digits.length ? "…" : ""),
  );
}
