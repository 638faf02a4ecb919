import { day, number, ticksPerDay, ticksPerStep, time } from "../format";
import { state } from "../state";
import { setSpeed, speeds, step, togglePause } from "../time";
import { Icon, IconButton } from "./Icon";

export function Clock() {
  const clock = state.value?.clock;
  if (!clock) return null;
  const share = (clock.tick % ticksPerDay) / ticksPerDay;
  const stretched = clock.rate > 0 && (clock.speed === 0 || clock.rate < clock.speed * 0.8);
  const note = clock.until ? "skipping" : clock.paused ? "paused" : stretched ? `${number(clock.rate)}×` : "";
  return (
    <section class="card clock" aria-label="Clock" data-tick={clock.tick}>
      <div class="now" title={`Tick ${number(clock.tick)}. A day stands for a month of ageing.`}>
        <Icon name={share > 0.25 && share < 0.8 ? "sun" : "moon"} />
        <time>{time(clock.tick)}</time>
        <span>
          <b>Day {number(day(clock.tick))}</b>
          {note}
        </span>
      </div>
      <IconButton
        icon={clock.paused ? "play" : "pause"}
        label={clock.paused ? "Play" : "Pause"}
        onClick={togglePause}
      />
      <IconButton icon="step" label="Step" onClick={() => step(ticksPerStep)} />
      <div class="segments">
        {speeds.map(({ speed, label }) => (
          <button key={speed} type="button" aria-pressed={speed === clock.speed} onClick={() => setSpeed(speed)}>
            {label}
          </button>
        ))}
      </div>
    </section>
  );
}
