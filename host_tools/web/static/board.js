// The upright board: squares and their lights, the display and the knob.

import { byId, element, range } from "./dom.js";
import { send, view } from "./link.js";

export const ROWS = 19;
const DISPLAY_WIDTH = 128;
const DOT = 4;
// The default brightness drives a white pixel at 101 of 255, and that looks fully lit.
const FULL_LIGHT = 101;

export const squares = [..."AB"].flatMap((side) =>
  range(1, ROWS).map((row) => {
    const square = element("li", "square");
    const number = element("span", "number", row);
    const slot = element("span", "slot");
    number.ariaHidden = "true";
    square.append(number, element("span", "light"), slot);
    document.querySelector(`.track.${side}`).append(square);
    return { name: `${side}${row}`, side, row: row - 1, square, slot, light: "" };
  }),
);

export const tileName = (tile) => (tile[0] === "?" ? "blank" : tile[0] === "@" ? `token ${tile[1]}` : tile[0]);

export function drawLights() {
  squares.forEach((entry, index) => {
    const channels = [16, 8, 0].map((shift) => (view.leds[index] >> shift) & 255);
    const peak = Math.max(...channels);
    // An LED's light is linear in its drive, and a screen's is not.
    const hue = channels.map((channel) => Math.round(255 * (channel / (peak || 1)) ** 0.55));
    const glow = Math.min(1, (peak / FULL_LIGHT) ** 0.45);
    const [red, , blue] = channels;
    const colour = red === blue ? "white" : red > blue ? "amber" : "blue";
    const { square } = entry;
    square.style.setProperty("--hue", hue.join(" "));
    square.style.setProperty("--glow", glow.toFixed(2));
    square.classList.toggle("picked", colour === "white" && glow > 0.5);
    square.classList.toggle("dead", view.faults.killed.includes(entry.name));
    const tile = view.tracks[entry.side][entry.row];
    const light = peak ? `, ${glow > 0.6 ? "lit" : "dim"} ${colour}` : "";
    square.ariaLabel = `${entry.name}: ${tile ? tileName(tile) : "empty"}${light}`;
  });
}

export function drawDisplay() {
  const canvas = byId("display");
  const pen = canvas.getContext("2d");
  const bytes = atob(view.display);
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "#d8f1ff";
  for (let dot = 0; dot < 8 * bytes.length; dot++) {
    if (bytes.charCodeAt(dot >> 3) & (128 >> (dot & 7))) {
      pen.fillRect((dot % DISPLAY_WIDTH) * DOT, Math.floor(dot / DISPLAY_WIDTH) * DOT, DOT, DOT);
    }
  }
}

export function nameDisplay() {
  const lines = view.screen.map((line) => line.replace(/ +/g, " "));
  byId("display").ariaLabel = `Display: ${lines.join(". ") || "dark"}`;
}

export function drawControls() {
  byId("knob").firstChild.style.rotate = `${18 * view.controls.knob}deg`;
  for (const control of document.querySelectorAll("[data-button]")) {
    control.classList.toggle("down", view.controls.down.includes(control.dataset.button));
  }
}

/** Make a control work one of the board's buttons, for as long as a pointer or key holds it down. */
export function wireButton(control, button, onPush = () => {}) {
  let isDown = false;
  const set = (down) => {
    if (down !== isDown) send({ do: down ? "push" : "release", button });
    isDown = down;
  };
  const isPressKey = (event) => event.key === " " || event.key === "Enter";
  control.dataset.button = button;
  control.addEventListener("pointerdown", (event) => {
    if (event.button || control.disabled) return;
    control.setPointerCapture(event.pointerId);
    set(true);
  });
  control.addEventListener("lostpointercapture", () => set(false));
  control.addEventListener("blur", () => set(false));
  control.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["keydown", "keyup"]) {
    control.addEventListener(type, (event) => {
      if (!isPressKey(event)) return;
      event.preventDefault();
      set(type === "keydown" && (isDown || !event.repeat));
    });
  }
  control.addEventListener("click", (event) => {
    if (!event.detail) send({ do: "press", button }); // from a screen reader
    onPush();
  });
}

export const turnKnob = (detents) => send({ do: "turn", detents });

const knob = byId("knob");
wireButton(knob, "ok");
byId("turn-left").addEventListener("click", () => turnKnob(-1));
byId("turn-right").addEventListener("click", () => turnKnob(1));
knob.addEventListener("keydown", (event) => {
  const detents = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!detents) return;
  event.preventDefault();
  turnKnob(detents);
});
let turnedAt = 0;
knob.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    // A touchpad sends dozens of events for one flick.
    if (!event.deltaY || event.timeStamp - turnedAt < 140) return;
    turnedAt = event.timeStamp;
    turnKnob(Math.sign(event.deltaY));
  },
  { passive: false },
);
