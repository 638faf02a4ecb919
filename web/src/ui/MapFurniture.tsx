// What lies over the map and belongs to it: names, pins, the zoom buttons, the scale and the credit.
import { number } from "../format";
import { showAll } from "../keys";
import { metresPerPixel, tilted, toggleTilt, zoomBy } from "../map/camera";
import { type Label, labels } from "../map/labels";
import { batches, hidden, previewKey } from "../map/objects";
import { town } from "../state";
import { click, placing } from "../tools";
import { metres } from "../wire";
import { Icon, IconButton, iconOf } from "./Icon";

function Name({ label: { kind, text, pixel, angle, landmark } }: { label: Label }) {
  const style = { transform: `translate(${pixel[0]}px, ${pixel[1]}px) translate(-50%, -50%) rotate(${angle}rad)` };
  if (!landmark) {
    return (
      <span class={kind} style={style}>
        {text}
      </span>
    );
  }
  const about = `${landmark.name}: ${number(landmark.used)} of ${number(landmark.capacity)}`;
  return (
    <button
      type="button"
      class={`pin ${landmark.kind}`}
      style={style}
      title={about}
      aria-label={about}
      tabIndex={-1}
      onClick={() => click(metres(landmark.at), () => landmark.id)}
    >
      <Icon name={iconOf(landmark.kind)} />
    </button>
  );
}

export function Labels() {
  return (
    <div class="labels" data-placing={placing.value}>
      {labels.value.map((label) => (
        <Name key={label.key} label={label} />
      ))}
    </div>
  );
}

/** Says in words what the canvas shows, for those who cannot see it. */
export function ObjectCounts() {
  const all = [...batches.value.values()];
  const real = all.filter(({ key }) => key !== previewKey);
  const preview = batches.value.get(previewKey);
  const counts = {
    buildings: real.reduce((sum, { footprints }) => sum + footprints.length, 0),
    parts: real.reduce((sum, { parts }) => sum + parts.length, 0),
    previewed: (preview?.footprints.length ?? 0) + (preview?.parts.length ?? 0),
    hidden: hidden.value.length,
  };
  return (
    <p id="drawn" class="unseen">
      {Object.entries(counts)
        .map(([what, n]) => `${n} ${what}`)
        .join(", ")}
    </p>
  );
}

export function MapControls() {
  return (
    <div class="card zoom">
      <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(1)} />
      <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(-1)} />
      <IconButton icon="fit" label="Show the whole town" onClick={showAll} />
      <IconButton icon="tilt" label="Tilt" pressed={tilted.value} onClick={toggleTilt} />
    </div>
  );
}

export function Credit() {
  const most = metresPerPixel.value * 110;
  const power = 10 ** Math.floor(Math.log10(most));
  const length = ([5, 2].find((n) => n * power <= most) ?? 1) * power;
  const credit = town.value?.credit;
  return (
    <footer class="credit">
      <span class="scale" title="At the middle of the map" style={{ width: `${length / metresPerPixel.value}px` }}>
        {length < 1000 ? `${length} m` : `${length / 1000} km`}
      </span>
      {credit?.includes("OpenStreetMap") ? (
        <a href="https://www.openstreetmap.org/copyright" target="_blank" rel="noreferrer">
          {credit}
        </a>
      ) : (
        credit
      )}
    </footer>
  );
}
