// The buildings and their parts, as the server has published them.
import { signal } from "@preact/signals";
import type { Words, XY } from "../wire";

export interface ObjectsHeader {
  reset: boolean;
  removed: number;
  objects: number;
  more: boolean;
}

export interface MapObject {
  /** The entity's index. */
  slot: number;
  kind: number;
  use: number;
  levels: number;
  temp: boolean;
  hidden: boolean;
  at: XY;
  id: string;
  /** Each polygon is an outer ring and then its holes. A part has none. */
  polygons: XY[][][];
}

export interface Footprint {
  object: MapObject;
  rings: XY[][];
}

/** Objects that are drawn together. Its lists are replaced when they change, so that the rest are not made again. */
export interface Batch {
  key: string;
  footprints: Footprint[];
  parts: MapObject[];
}

/** The batch of previews, which change often. */
export const previewKey = "preview";
const batchWidth = 2000;

const bySlot = new Map<number, MapObject>();
const groups = new Map<string, Set<MapObject>>();

export const batches = signal<ReadonlyMap<string, Batch>>(new Map());
/** The objects that a preview stands in for, which are in no batch. */
export const hidden = signal<MapObject[]>([]);
export const loading = signal(true);

function keyOf(o: MapObject): string {
  if (o.hidden) return "hidden";
  return o.temp ? previewKey : `${o.kind > 0 ? "parts" : "buildings"} ${o.at.map((n) => Math.floor(n / batchWidth))}`;
}

function twiceArea(ring: XY[]): number {
  return ring.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = ring[(i + 1) % ring.length] ?? [x, y];
    return sum + x * nextY - nextX * y;
  }, 0);
}

/** Outer rings run anticlockwise, and each is followed by its holes. */
export function polygonsOf(rings: XY[][]): XY[][][] {
  const polygons: XY[][][] = [];
  for (const ring of rings.filter((corners) => corners.length > 2)) {
    const outer = polygons.at(-1);
    if (outer && twiceArea(ring) < 0) outer.push(ring);
    else polygons.push([ring]);
  }
  return polygons;
}

function read(words: Words): MapObject {
  const [slot, packed, at] = [words.next(), words.next(), words.point()];
  const [kind, use, levels, flags] = [packed & 255, (packed >> 8) & 255, (packed >> 16) & 255, packed >>> 24];
  const id = kind === 0 ? words.id() : "";
  const polygons = kind === 0 ? polygonsOf(words.list(() => words.points())) : [];
  return { slot, kind, use, levels, temp: (flags & 1) !== 0, hidden: (flags & 2) !== 0, at, id, polygons };
}

export const footprintsOf = (objects: MapObject[]): Footprint[] =>
  objects.flatMap((object) => object.polygons.map((rings) => ({ object, rings })));

export function receiveObjects(header: ObjectsHeader, words: Words): void {
  const changed = new Set<string>(header.reset ? groups.keys() : []);
  if (header.reset) {
    bySlot.clear();
    groups.clear();
  }
  const remove = (slot: number) => {
    const old = bySlot.get(slot);
    if (!old) return;
    bySlot.delete(slot);
    groups.get(keyOf(old))?.delete(old);
    changed.add(keyOf(old));
  };
  for (let i = 0; i < header.removed; i++) remove(words.next());
  for (let i = 0; i < header.objects; i++) {
    const object = read(words);
    const key = keyOf(object);
    remove(object.slot);
    bySlot.set(object.slot, object);
    groups.set(key, (groups.get(key) ?? new Set<MapObject>()).add(object));
    changed.add(key);
  }
  loading.value = header.more;
  if (changed.size === 0) return;

  const next = new Map(batches.value);
  for (const key of changed) {
    const objects = [...(groups.get(key) ?? [])];
    if (key === "hidden") hidden.value = objects;
    else if (objects.length === 0) next.delete(key);
    else next.set(key, { key, footprints: footprintsOf(objects), parts: objects.filter((o) => o.kind > 0) });
  }
  batches.value = next;
}
