// The controls of a playhead: buttons, scrubber, speed, step number and keys.

import { amount, brief } from "../core/numbers.js";
import { byId, dim, fill, set, setStyle } from "./dom.js";
import { onKeys } from "./keys.js";
import { mountNumberField } from "./number-field.js";
import { Playhead } from "./playhead.js";

/** @import { Reel } from "./playhead.js" */

// A slider holds a double, so on a long reel each notch stands for many steps.
const MAX_NOTCHES = 10_000n;

/**
 * @template Frame
 * @param {Reel<Frame>} reel @param {"Move" | "Step"} unit @param {AbortSignal} signal
 */
export function mountTransport(reel, unit, signal) {
  fill("transport");
  const playhead = new Playhead(reel, signal);
  const showStep = mountNumberField("step", unit, playhead);
  const showButtons = buttons(playhead, signal);
  const showScrubber = scrubber(playhead, unit);
  const speed = byId("speed", HTMLSelectElement);
  speed.value = String(Playhead.speed);
  speed.onchange = () => (Playhead.speed = Number(speed.value));
  playhead.onChange = () => {
    showButtons();
    showScrubber();
    showStep(playhead.step);
  };
  return playhead;
}

/** @template Frame @param {Playhead<Frame>} playhead @param {AbortSignal} signal */
function buttons(playhead, signal) {
  const keys = {
    Home: (byId("first").onclick = () => playhead.goTo(playhead.first)),
    ArrowLeft: (byId("back").onclick = () => playhead.goTo(playhead.step - 1n)),
    " ": (byId("play").onclick = () => playhead.toggle()),
    ArrowRight: (byId("forward").onclick = () => playhead.goTo(playhead.step + 1n)),
    End: (byId("last").onclick = () => playhead.goTo(playhead.last)),
  };
  onKeys(keys, signal);
  return () => {
    const { step, first, last, playing } = playhead;
    for (const id of ["first", "back"]) dim(id, step === first);
    for (const id of ["forward", "last"]) dim(id, step === last);
    dim("play", first === last);
    set(byId("play"), { "aria-label": playing ? "Pause" : "Play", "data-playing": playing });
    // A screen reader can't keep up with playback.
    set(byId("caption"), { "aria-live": playing ? "off" : "polite" });
    for (const id of ["board", "caption"]) set(byId(id), { "aria-busy": playhead.isWaiting });
  };
}

/** @template Frame @param {Playhead<Frame>} playhead @param {string} unit */
function scrubber(playhead, unit) {
  const { first, last } = playhead;
  const slider = byId("scrubber", HTMLInputElement);
  const span = last - first || 1n;
  const notches = span < MAX_NOTCHES ? span : MAX_NOTCHES;
  slider.max = String(notches);
  slider.oninput = () => playhead.goTo(first + (BigInt(slider.value) * span) / notches);
  return () => {
    const notch = ((playhead.step - first) * notches + span / 2n) / span;
    slider.value = String(notch);
    setStyle(slider, { "--done": Number(notch) / Number(notches) });
    set(slider, { "aria-valuetext": `${unit} ${brief(playhead.step)} of ${amount(last)}` });
  };
}
