// The Recursion view: the procedure, a step at a time.

import { ask } from "../../core/api.js";
import { numberIn } from "../../core/link.js";
import { positionAt } from "../../core/puzzle.js";
import { Board } from "../../widgets/board.js";
import { byId, fill, onResize } from "../../widgets/dom.js";
import { mountNumberField } from "../../widgets/number-field.js";
import { mountTransport } from "../../widgets/transport.js";
import { showCaption, showDeadEnd, showStage } from "../visit.js";
import { showMethods } from "./methods.js";
import { DepthPlot } from "./plot.js";
import { describeStep, lightLine, showStack } from "./program.js";
import { Trace } from "./trace.js";
import { CallTree, fittingLevels } from "./tree.js";

/** @import { Call } from "openapi" */
/** @import { Visit } from "../visit.js" */

/** @param {Visit} visit */
export async function openRecursion({ link, puzzle, solution, keep, signal }) {
  const cost = solution.count === null ? null : (await ask("count", puzzle, signal)).recursion;
  if (!cost) {
    keep({});
    return showDeadEnd(
      "The recursion moves a whole tower",
      "It needs three pegs and the classic rules, with the disks going from one peg to another.",
      "Use a tower from A to C",
      { view: "recursion", puzzle: { disks: puzzle.disks } },
    );
  }
  const last = BigInt(cost.steps);
  const linkedStep = numberIn(link, "step", 1n, last);
  const linkedMove = numberIn(link, "move", 0n, solution.count ?? 0n);

  showStage("program");
  fill("diagrams");
  byId("diagrams").hidden = false;
  let levels = fittingLevels();
  let trace = new Trace(puzzle, levels, signal);
  const board = new Board(puzzle, signal);
  const plot = new DepthPlot((step) => playhead.goTo(step), signal);

  const picks = {
    /** @param {Call} call @param {Call} [caller] */
    call: (call, caller) => playhead.goToFound(() => trace.stepEntering(call, caller)),
    /** @param {string | bigint} move */
    move: (move) => playhead.goToFound(() => trace.stepMaking(move)),
  };
  const tree = new CallTree(picks, signal);

  /**
   * @param {Awaited<ReturnType<Trace["frameAt"]>>} frame
   * @param {bigint} number
   * @param {number} glideMs
   */
  function show({ step, plotted, move, branch }, number, glideMs) {
    const notes = { [step.source]: "source", [step.target]: "target", [step.spare]: "spare" };
    const pos = move?.pos ?? positionAt(puzzle, "start");
    board.show({ pos, move: step.event === "move" ? move : null, notes }, glideMs);
    showCaption(...describeStep(step));
    lightLine(step);
    // The empty call on top of a stack is the current step, so there is nowhere to go.
    showStack(step, (call) => call.move && picks.call(call));
    tree.show(branch, step);
    plot.show(plotted, number, last);
    showMethods(step.stack?.[0] ?? step, move);
    showMove(BigInt(step.moves_made));
    keep({ step: number, movesMade: BigInt(step.moves_made) });
  }

  const load = (/** @type {bigint} */ number) => trace.frameAt(number);
  const playhead = mountTransport({ first: 1n, last, load, show }, "Step", signal);
  const showMove = mountNumberField("move", "Move", {
    first: 0n,
    last: solution.count ?? 0n,
    pause: () => playhead.pause(),
    goTo: (move) => (move ? picks.move(move) : playhead.goTo(1n)),
  });

  /** A window of another width has room for another branch of the tree. */
  function refit() {
    if (levels === fittingLevels()) return;
    levels = fittingLevels();
    trace = new Trace(puzzle, levels, signal);
    playhead.reload();
  }

  onResize(byId("tree-frame"), refit, signal);
  if (linkedMove && !linkedStep) await picks.move(linkedMove);
  else playhead.goTo(linkedStep ?? 1n);
}
