// The groove, and the marble's way down it. The server says how far it has got.

import { byId, range, stillness } from "./dom.js";
import { send } from "./link.js";

const WIDTH = 96;
const HEIGHT = 116;
const RADIUS = 3.6;
const RAMPS = 7;
const NEAR = 7; // from the wall at which a ramp starts, to where the marble lands on it
const FAR = 83;
const CLEARANCE = RADIUS + 0.9;
const TOP = [52, 6.4];
const BOTTOM = [48, 110];

const groove = byId("groove");
const across = (ramp, x) => (ramp % 2 ? WIDTH - x : x);
const rampY = (ramp, x) => 18 + ramp * 11.6 + x * 0.055;
const onRamp = (ramp, x) => [across(ramp, x), rampY(ramp, x) - CLEARANCE];

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// Each leg is a roll from rest, or a drop, with its share of the time.
const legs = [[[43, 7], 0.25], [[38, onRamp(0, 38)[1]], 0.12]];
for (const ramp of range(0, RAMPS - 1)) {
  legs.push([onRamp(ramp, FAR + 3), ramp ? 1 : 0.75]);
  legs.push([ramp < RAMPS - 1 ? onRamp(ramp + 1, NEAR) : [89, 96.2], 0.14]);
}
legs.push([[50, 99], 0.65], [BOTTOM, 0.14]);
const total = legs.reduce((sum, [, share]) => sum + share, 0);

function position(progress) {
  let left = progress * total;
  let from = TOP;
  for (const [to, share] of legs) {
    if (left < share) {
      const time = stillness.matches ? 0 : left / share;
      const distance = 0.35 * time + 0.65 * time * time;
      return from.map((start, axis) => start + (to[axis] - start) * distance);
    }
    left -= share;
    from = to;
  }
  return BOTTOM;
}

const ramps = range(0, RAMPS - 1).map(
  (ramp) => `M${across(ramp, 0)} ${rampY(ramp, 0)}L${across(ramp, FAR)} ${rampY(ramp, FAR)}`,
);
const walls = `${ramps.join("")}M45 10.6L52 11L61 9.6M96 100.2L55 103.2V112.5L48 114.5L41 112.5V100`;
const picture = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true });
const sensor = (x, y) => shape("rect", { x, y, width: 3.4, height: 7, rx: 0.8, class: "sensor" });
picture.append(
  shape("path", { d: walls, class: "shade" }),
  shape("path", { d: walls, class: "wall" }),
  ...[sensor(31, 3), sensor(64, 3), sensor(35, 106.5), sensor(57.6, 106.5)],
);
const marble = document.createElement("span");
marble.className = "marble";
groove.append(picture, marble);
groove.addEventListener("click", () => send({ do: "marble" }));

export function drawMarble(progress) {
  const [x, y] = position(progress);
  // In hundredths of its own width, so that it scales with the board.
  marble.style.transform = `translate(${(50 * x) / RADIUS - 50}%, ${(50 * y) / RADIUS - 50}%)`;
  const where = progress === 0 ? "top" : progress < 1 ? "rolling" : "bottom";
  if (groove.dataset.marble === where) return;
  groove.dataset.marble = where;
  groove.ariaLabel = groove.title = {
    top: "The marble is at the top. Push it",
    rolling: "The marble is rolling. Put it back",
    bottom: "The marble is at the bottom. Put it back",
  }[where];
}
