// Plays a list of moves on the board, beside its table and the map.

import { MoveTable } from "../../widgets/move-table.js";
import { mountTransport } from "../../widgets/transport.js";
import { PuzzleMap } from "./map/map.js";

/** @import { Move } from "openapi" */
/** @import { DiskMove } from "../../core/puzzle.js" */
/** @import { Board } from "../../widgets/board.js" */
/** @import { Trail } from "./map/map.js" */

/**
 * @template {{pos: string, move?: DiskMove}} Frame
 * @param {Board} board
 * @param {object} list
 * @param {bigint} list.count
 * @param {(number: bigint) => Promise<Move>} list.moveAt
 * @param {(movesMade: bigint) => Promise<Frame>} list.frameAt
 * @param {(frame: Frame, movesMade: bigint) => void} list.narrate
 * @param {Trail} [list.trail] Unless the moves are the service's own.
 * @param {AbortSignal} signal
 */
export function mountReplay(board, { count, moveAt, frameAt, narrate, trail }, signal) {
  const goTo = (/** @type {bigint} */ number) => playhead.goTo(number);
  const map = new PuzzleMap(board.puzzle, "Moves", signal, (find) => playhead.goToFound(find));
  const table = new MoveTable(count, moveAt, goTo, signal);
  /** @type {(frame: Frame, movesMade: bigint, glideMs: number) => void} */
  const show = (frame, movesMade, glideMs) => {
    board.show(frame, glideMs);
    table.follow(movesMade);
    map.show({ pos: frame.pos, made: movesMade, trail });
    narrate(frame, movesMade);
  };
  const playhead = mountTransport({ first: 0n, last: count, load: frameAt, show }, "Move", signal);
  return playhead;
}

/** @param {DiskMove} move */
export function describeMove({ disk, from, to }) {
  return `Disk ${disk} from ${from} to ${to}`;
}
