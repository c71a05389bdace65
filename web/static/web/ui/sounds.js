// Quiet sounds, made here rather than loaded, and the switch that turns them all off.

import { recall, remember } from "../api/storage.js";
import { iconButton } from "./forms.js";
import { _ } from "./text.js";

/** Each is its loudness, how many seconds a note rings, and its notes in hertz. */
const SOUNDS = {
  move: [0.05, 0.08, [330]],
  turn: [0.06, 0.15, [440, 587]],
  emote: [0.04, 0.12, [784]],
  won: [0.07, 0.3, [523, 659, 784]],
  over: [0.06, 0.3, [392, 330]],
  call: [0.2, 0.6, [880]],
};
const BETWEEN_NOTES = 0.1;

let audio;

const isOn = () => !recall("isSilent");

export function sound(name) {
  // A browser keeps a page silent until it has been touched, and would play it all then.
  if (!isOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  const [loudness, rings, notes] = SOUNDS[name];
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * BETWEEN_NOTES;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + rings);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + rings);
  });
}

export function soundSwitch(redraw) {
  function toggle() {
    remember("isSilent", isOn() || null);
    sound("turn");
    redraw();
  }
  return iconButton(isOn() ? "sound" : "silence", _("Sounds"), toggle, { "aria-pressed": isOn() });
}
