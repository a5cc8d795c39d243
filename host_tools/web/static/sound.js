// The piezo: one square wave, whose pitch and loudness follow the PWM pin.

import { byId } from "./dom.js";

const LEAD_S = 0.04; // absorbs the jitter between messages
const button = byId("sound");
let audio = null;
let isOn = localStorage.getItem("sound") !== "off";
let scheduledUntil = 0;

// Browsers allow sound only after a gesture.
function wake() {
  if (audio || !isOn || navigator.userActivation?.hasBeenActive === false) return;
  const context = new AudioContext();
  const wave = new OscillatorNode(context, { type: "square" });
  const gain = new GainNode(context, { gain: 0 });
  wave.connect(new BiquadFilterNode(context, { frequency: 3500 })).connect(gain).connect(context.destination);
  wave.start();
  audio = { context, wave, gain };
}

export function playTones(tones) {
  if (tones.some(([, hertz]) => hertz)) wake();
  if (!audio) return;
  const start = audio.context.currentTime + LEAD_S;
  for (const [atMs, hertz, duty] of tones) {
    scheduledUntil = Math.max(scheduledUntil, start + atMs / 1000);
    if (hertz) audio.wave.frequency.setValueAtTime(hertz, scheduledUntil);
    const loudness = isOn ? 0.07 * Math.sqrt(Math.sin((Math.PI * duty) / 65536)) : 0;
    audio.gain.gain.setTargetAtTime(loudness, scheduledUntil, 0.003);
  }
}

export const hush = () => playTones([[0, 0, 0]]);

button.setAttribute("aria-pressed", isOn);
button.addEventListener("click", () => {
  isOn = !isOn;
  localStorage.setItem("sound", isOn ? "on" : "off");
  button.setAttribute("aria-pressed", isOn);
  hush();
});
