// Plays a list of moves on the board, beside its table.

import { MoveTable } from "../../widgets/move-table.js";
import { mountTransport } from "../../widgets/transport.js";

/** @import { Move } from "openapi" */
/** @import { DiskMove } from "../../core/puzzle.js" */
/** @import { Board } from "../../widgets/board.js" */

/**
 * @template {{pos: string, move?: DiskMove}} Frame
 * @param {Board} board
 * @param {object} list
 * @param {bigint} list.count
 * @param {(number: bigint) => Promise<Move>} list.moveAt
 * @param {(movesMade: bigint) => Promise<Frame>} list.frameAt
 * @param {(frame: Frame, movesMade: bigint) => void} list.narrate
 * @param {AbortSignal} signal
 */
export function mountReplay(board, { count, moveAt, frameAt, narrate }, signal) {
  const table = new MoveTable(count, moveAt, (number) => playhead.goTo(number), signal);
  /** @type {(frame: Frame, movesMade: bigint, glideMs: number) => void} */
  const show = (frame, movesMade, glideMs) => {
    board.show(frame, glideMs);
    table.follow(movesMade);
    narrate(frame, movesMade);
  };
  const playhead = mountTransport({ first: 0n, last: count, load: frameAt, show }, "Move", signal);
  return playhead;
}

/** @param {DiskMove} move */
export function describeMove({ disk, from, to }) {
  return `Disk ${disk} from ${from} to ${to}`;
}
