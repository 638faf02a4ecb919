// Draws the roads that are closed or newly built, and an edit of roads that is being drafted.
import type { Layer } from "@deck.gl/core";
import { PathLayer } from "@deck.gl/layers";
import { computed } from "@preact/signals";
import { type Ink, palette } from "../palette";
import { roadworks } from "../state";
import { sketch, tool } from "../tools";
import { metres, type XY } from "../wire";
import { flat } from "./camera";
import { roads } from "./roads";

function lines(id: string, data: XY[][], ink: Ink, width: number, pixels: number): Layer[] {
  if (data.length === 0) return [];
  return [
    new PathLayer<XY[]>({
      ...flat,
      id,
      data,
      positionFormat: "XY",
      getPath: (line) => line,
      getColor: palette.value[ink],
      getWidth: width,
      widthMinPixels: pixels,
      capRounded: true,
      jointRounded: true,
    }),
  ];
}

export const builtRoads = computed(() =>
  roads.value.filter(({ way }) => way.startsWith("built/")).map((r) => r.points),
);

/** The closed links: those that cars may not use, and those that only walkers or buses may not. */
export const closedRoads = computed(() => {
  const closed = roadworks.value?.closed ?? [];
  const barred = new Set(closed.filter((c) => c.by_vehicle).map((c) => c.link));
  const unwalked = closed.map((c) => c.link).filter((link) => !barred.has(link));
  const courses = (links: number[]) => links.map((link) => roads.value[link]?.points ?? []);
  return { toVehicles: courses([...barred]), onFoot: courses(unwalked) };
});

const standing = computed(() => [
  ...lines("built roads", builtRoads.value, "newRoad", 3, 2.5),
  ...lines("closed on foot", closedRoads.value.onFoot, "closedRoad", 2, 2),
  ...lines("closed roads", closedRoads.value.toVehicles, "closedRoad", 8, 4.5),
]);
const previewed = computed(() => (roadworks.value?.preview?.lines ?? []).map((line) => line.map(metres)));

export const roadworkLayers = computed(() => [
  ...standing.value,
  ...lines("road sketch", tool.value === "new_road" && sketch.value.length > 1 ? [sketch.value] : [], "accent", 1, 1.5),
  ...lines("road preview", previewed.value, "accent", 6, 3.5),
]);
