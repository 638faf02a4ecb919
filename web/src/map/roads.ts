// The roads, which never change.
import type { Layer } from "@deck.gl/core";
import { PathLayer } from "@deck.gl/layers";
import { computed, signal } from "@preact/signals";
import { request } from "../api";
import { type Ink, palette } from "../palette";
import { decode, type XY } from "../wire";
import { afar, flat, metresPerPixel } from "./camera";

export interface Road {
  rank: number;
  name: string;
  points: XY[];
}

/** By rank: the width in metres and at least in pixels, and the metres in a pixel beyond which it is left out. */
const styles: { ink: Ink; farInk: Ink; width: number; pixels: number; within: number }[] = [
  { ink: "footpath", farInk: "footpath", width: 1.5, pixels: 0.6, within: 45 },
  { ink: "street", farInk: "farStreet", width: 3.5, pixels: 0.6, within: 45 },
  { ink: "street", farInk: "farStreet", width: 7, pixels: 0.8, within: 200 },
  { ink: "mainRoad", farInk: "farMainRoad", width: 11, pixels: 1.6, within: 1e9 },
  { ink: "motorway", farInk: "farMainRoad", width: 14, pixels: 2.5, within: 1e9 },
];
const casedWithin = 6;

export const roads = signal<Road[]>([]);

export async function loadRoads(): Promise<void> {
  const [{ names }, words] = decode<{ names: string[] }>(await (await request("roads")).arrayBuffer());
  roads.value = words.list(() => ({ rank: words.next(), name: names[words.next()] ?? "", points: words.points() }));
}

const byRank = computed(() => styles.map((_, rank) => roads.value.filter((road) => road.rank === rank)));
const leastRank = computed(() => styles.findIndex((style) => metresPerPixel.value < style.within));
const close = computed(() => metresPerPixel.value < casedWithin);

function stroke(rank: number, cased: boolean): Layer[] {
  const style = styles[rank];
  if (!style) return [];
  return [
    new PathLayer<Road>({
      ...flat,
      id: `${cased ? "casing" : "road"} ${rank}`,
      data: byRank.value[rank] ?? [],
      visible: rank >= leastRank.value && (!cased || close.value),
      positionFormat: "XY",
      getPath: (road) => road.points,
      getColor: palette.value[cased ? "casing" : afar.value ? style.farInk : style.ink],
      getWidth: style.width + (cased ? 1.4 : 0),
      widthMinPixels: style.pixels + (cased ? 1.4 : 0),
      capRounded: true,
      jointRounded: true,
    }),
  ];
}

export const roadLayers = computed(() => [
  ...stroke(0, false),
  ...[1, 2, 3, 4].flatMap((rank) => stroke(rank, true)),
  ...[1, 2, 3, 4].flatMap((rank) => stroke(rank, false)),
]);
