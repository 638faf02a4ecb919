// Chooses the names and pins that fit on the screen without touching.
import { computed } from "@preact/signals";
import type { Landmark } from "../api";
import { landmarks, town } from "../state";
import { metres, type XY } from "../wire";
import { metresPerPixel, size, toGround, toScreen } from "./camera";
import { roads } from "./roads";
import { between } from "./trips";

export interface Label {
  key: string;
  kind: "district" | "street" | "pin";
  text: string;
  pixel: XY;
  /** In radians, clockwise. */
  angle: number;
  landmark?: Landmark;
}

interface Stretch {
  name: string;
  from: XY;
  to: XY;
  length: number;
}

/** The metres in a pixel within which each kind of label shows. */
const within = { street: 1.3, pinName: 1.5, pin: 14 };
const cell = 400;
const letter = 6.4;

/** The straight stretches of named roads by square of the map, longest first. */
const stretches = computed(() => {
  const cells = new Map<string, Stretch[]>();
  for (const { name, points } of roads.value.filter((road) => road.name)) {
    points.slice(1).forEach((to, i) => {
      const from = points[i] ?? to;
      const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
      const key = String(from.map((n) => Math.floor(n / cell)));
      if (length > 20) (cells.get(key) ?? cells.set(key, []).get(key))?.push({ name, from, to, length });
    });
  }
  return cells;
});

function* streets(): Generator<Label> {
  const { width, height } = size.value;
  const [x = 0, y = 0] = toGround([width / 2, height / 2]).map((n) => Math.floor(n / cell));
  const around = [-2, -1, 0, 1, 2];
  const near = around.flatMap((dx) => around.flatMap((dy) => stretches.value.get(`${x + dx},${y + dy}`) ?? []));
  for (const { name, from, to } of near.sort((a, b) => b.length - a.length)) {
    const [a, b] = [toScreen(from), toScreen(to)];
    if (Math.hypot(b[0] - a[0], b[1] - a[1]) < name.length * letter * 0.6) continue;
    const angle = Math.atan((b[1] - a[1]) / (b[0] - a[0]));
    yield { key: `street ${name}`, kind: "street", text: name, pixel: between(a, b, 0.5), angle };
  }
}

function* candidates(): Generator<Label> {
  const scale = metresPerPixel.value;
  if (scale > within.street) {
    for (const [i, { name, at }] of (town.value?.districts ?? []).entries()) {
      yield { key: `district ${i}`, kind: "district", text: name, pixel: toScreen(metres(at)), angle: 0 };
    }
  }
  for (const landmark of scale < within.pin ? (landmarks.value ?? []) : []) {
    const [key, text] = [`${landmark.kind} ${landmark.id}`, scale < within.pinName ? landmark.name : ""];
    const pin: Label = { key, kind: "pin", text, pixel: toScreen(metres(landmark.at)), angle: 0, landmark };
    yield pin;
    yield { ...pin, text: "" }; // for where its name has no room
  }
  if (scale < within.street) yield* streets();
}

export const labels = computed(() => {
  const { width, height } = size.value;
  const placed = new Map<string, Label & { reach: XY }>();
  for (const label of candidates()) {
    const [x, y] = label.pixel;
    if (!(x > 0 && y > 0 && x < width && y < height) || placed.has(label.key)) continue;
    const half = (label.text.length * letter * (label.kind === "district" ? 1.6 : 1)) / 2;
    const reach: XY = [half * Math.cos(label.angle) + 16, Math.abs(half * Math.sin(label.angle)) + 16];
    const touches = (other: Label & { reach: XY }) =>
      Math.abs(other.pixel[0] - x) < other.reach[0] + reach[0] &&
      Math.abs(other.pixel[1] - y) < other.reach[1] + reach[1];
    if (![...placed.values()].some(touches)) placed.set(label.key, { ...label, reach });
  }
  return [...placed.values()];
});
