// The camera. The town is flat and in metres, so it is drawn where the equator meets the prime meridian, where a
// degree is the same length both ways.
import { LinearInterpolator, type MapViewState, WebMercatorViewport } from "@deck.gl/core";
import { computed, signal } from "@preact/signals";
import type { View } from "../stream";
import { unit, type XY } from "../wire";

/** The length of the equator as deck.gl reckons it, in metres. */
const equator = 40.03e6;
const degree = equator / 360;
const tilt = 48;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const camera = signal<MapViewState>({ longitude: 0, latitude: 0, zoom: 14, pitch: tilt, bearing: 0 });
export const limits = { minZoom: 7, maxZoom: 20, maxPitch: 60 };
export const size = signal({ width: 1, height: 1 });

export const viewport = computed(() => new WebMercatorViewport({ ...camera.value, ...size.value }));
export const metresPerPixel = computed(() => equator / 512 / 2 ** camera.value.zoom);
export const showsParts = computed(() => metresPerPixel.value < 0.7);
/** Whether a house is about a pixel, or less. */
export const afar = computed(() => metresPerPixel.value > 9);
export const tilted = computed(() => (camera.value.pitch ?? 0) > 1);

/** The props of a layer whose positions are in metres. */
export const inMetres = { coordinateSystem: "meter-offsets", coordinateOrigin: [0, 0, 0] as [0, 0, 0] } as const;
/** The props of one that lies on the ground, under whatever is drawn later. */
export const flat = { ...inMetres, parameters: { depthCompare: "always", depthWriteEnabled: false } } as const;

export function toScreen([x, y]: XY): XY {
  const [left = 0, top = 0, depth = 0] = viewport.value.project([x / degree, y / degree, 0]);
  return depth < 1 ? [left, top] : [-1e6, -1e6]; // the projection mirrors what is behind the camera
}

export function toGround(pixel: XY): XY {
  const [longitude = 0, latitude = 0] = viewport.value.unproject(pixel);
  return [longitude * degree, latitude * degree];
}

export function currentView(): View {
  const box = viewport.value.getBounds().map((n) => Math.round(Math.min(Math.max((n * degree) / unit, -1e9), 1e9)));
  return { box, parts: showsParts.value };
}

export function move(to: Partial<MapViewState>, milliseconds = 500): void {
  const { longitude, latitude, zoom, pitch, bearing } = camera.peek();
  const next = { longitude, latitude, zoom, pitch, bearing, ...to };
  camera.value = {
    ...next,
    zoom: Math.min(Math.max(next.zoom, limits.minZoom), limits.maxZoom),
    transitionDuration: stillness.matches ? 0 : milliseconds,
    transitionEasing: (t) => t * t * (3 - 2 * t),
    transitionInterpolator: new LinearInterpolator(["longitude", "latitude", "zoom", "pitch", "bearing"]),
  };
}

export const centredOn = ([x, y]: XY) => ({ longitude: x / degree, latitude: y / degree });
export const flyTo = (at: XY, zoom = 17): void => move({ ...centredOn(at), zoom }, 800);
export const zoomBy = (levels: number): void => move({ zoom: camera.value.zoom + levels }, 250);
export const toggleTilt = (): void => move(tilted.value ? { pitch: 0, bearing: 0 } : { pitch: tilt });

/** Shows the whole of a box that is given in centimetres. */
export function fit([west, south, east, north]: [number, number, number, number], milliseconds?: number): void {
  const { width, height } = size.value;
  const foreshortening = tilted.value ? 0.88 : 1;
  const scale = Math.max((east - west) / width, ((north - south) * foreshortening) / height) * unit;
  const middle: XY = [((west + east) / 2) * unit, (south + (north - south) * (tilted.value ? 0.41 : 0.5)) * unit];
  move({ ...centredOn(middle), zoom: Math.min(Math.log2(equator / 512 / scale), 17), bearing: 0 }, milliseconds);
}
