import { educations, number } from "../format";
import { type Measure, measure, measures } from "../map/measures";
import { builtRoads, closedRoads } from "../map/roadworks";
import { oneIn } from "../map/trips";
import { css, type Ink, rampInks } from "../palette";
import { disasters, jobLevel, type LayerName, layer } from "../state";

type Entry = [Ink, string];

const uses: Entry[] = [
  ["home", "Homes"],
  ["shop", "Shops"],
  ["office", "Offices"],
  ["industry", "Industry"],
  ["public", "Public"],
  ["school", "Schools"],
  ["shelter", "Shelters"],
  ["muted", "Other"],
];
const daily: Entry[] = [
  ["toWork", "To work"],
  ["toSchool", "To school"],
  ["toHome", "To home"],
  ["elsewhere", "Outing"],
];
const inDisaster: Entry[] = [
  ["fleeing", "Fleeing"],
  ["stranded", "Needs help"],
  ["bus", "Bus"],
];

export function Key({ entries, shape }: { entries: Entry[]; shape: "block" | "dot" }) {
  return (
    <ul class={`key ${shape}`}>
      {entries.map(([ink, label]) => (
        <li key={label} class={ink}>
          <i style={{ background: css(ink), outline: ink === "stranded" ? `2px solid ${css("fleeing")}` : "" }} />
          {label}
        </li>
      ))}
    </ul>
  );
}

function Ramp({ of }: { of: Measure }) {
  return (
    <div class="ramp">
      <p>{of.caption}</p>
      <i style={{ background: `linear-gradient(90deg, ${rampInks.map((ink) => css(ink)).join()})` }} />
      <span>{of.ends[0]}</span>
      <span>{of.ends[1]}</span>
      {of.lacking && <Key entries={[["danger", of.lacking]]} shape="block" />}
    </div>
  );
}

function RoadKey() {
  const { toVehicles, onFoot } = closedRoads.value;
  const entries: Entry[] = [];
  if (toVehicles.length + onFoot.length > 0) entries.push(["closedRoad", "Closed road"]);
  if (builtRoads.value.length > 0) entries.push(["newRoad", "New road"]);
  return entries.length > 0 ? <Key entries={entries} shape="block" /> : null;
}

export function Legend() {
  return (
    <section class="card legend" aria-label="Legend">
      <select
        aria-label="Layer"
        value={layer.value}
        onChange={({ currentTarget }) => {
          layer.value = currentTarget.value as LayerName;
          currentTarget.blur();
        }}
      >
        <option value="use">Buildings by use</option>
        {Object.entries(measures).map(([name, { label }]) => (
          <option key={name} value={name}>
            {label}
          </option>
        ))}
      </select>
      {layer.value === "free_jobs" && (
        <select
          aria-label="Education"
          value={jobLevel.value}
          onChange={({ currentTarget }) => {
            jobLevel.value = currentTarget.value;
            currentTarget.blur();
          }}
        >
          <option value="">Any education</option>
          {educations.map((name, level) => (
            <option key={name} value={level}>
              {name}
            </option>
          ))}
        </select>
      )}
      {measure.value ? <Ramp of={measure.value} /> : <Key entries={uses} shape="block" />}
      <RoadKey />
      {!measure.value && <Key entries={disasters.value?.length ? [...daily, ...inDisaster] : daily} shape="dot" />}
      {!measure.value && oneIn.value > 1 && <p>Showing 1 traveller in {number(oneIn.value)}.</p>}
    </section>
  );
}
