// Controls the city's clock.
import { post } from "./api";
import { attempt, state } from "./state";

/** Simulated seconds in a real one. Zero is flat out. */
export const speeds = [
  { speed: 10, label: "10×" },
  { speed: 60, label: "60×" },
  { speed: 600, label: "600×" },
  { speed: 3600, label: "3600×" },
  { speed: 0, label: "Max" },
];

export const togglePause = (): void => attempt(post("clock", { paused: !state.value?.clock.paused }));
export const setSpeed = (speed: number): void => attempt(post("clock", { speed, paused: false }));
export const step = (ticks: number): void => attempt(post("step", { ticks: Math.ceil(ticks) }));
