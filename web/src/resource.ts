import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { Refusal, request } from "./api";

/** The signals that say when an answer may be out of date. */
interface Freshness {
  tick: ReadonlySignal<number>;
  revision: ReadonlySignal<number>;
  connected: ReadonlySignal<boolean>;
}

/** An edit shows this soon, in milliseconds, however seldom the passing of time is asked about. */
const afterEdit = 250;

/**
 * Keeps an answer from the server up to date, with one request at a time. While time passes it asks once a period, and
 * while nothing changes it asks nothing. An empty path means that no answer is wanted.
 */
export function resource<T>(fresh: Freshness, period: number, path: () => string): ReadonlySignal<T | undefined> {
  const wanted = computed(() => (fresh.connected.value ? path() : ""));
  const answer = signal({ path: "", text: "" });
  let asked = { path: "", tick: -1, revision: -1, at: 0 };
  let busy = false;
  let timer = 0;

  async function consider(): Promise<void> {
    const now = { path: wanted.value, tick: fresh.tick.value, revision: fresh.revision.value, at: performance.now() };
    clearTimeout(timer);
    if (!now.path) asked = now;
    if (busy || (now.path === asked.path && now.tick === asked.tick && now.revision === asked.revision)) return;
    const wait = asked.at + (now.revision === asked.revision ? period : afterEdit) - now.at;
    if (now.path === asked.path && wait > 0) {
      timer = window.setTimeout(consider, wait);
      return;
    }
    [busy, asked] = [true, now];
    try {
      answer.value = { path: now.path, text: await (await request(now.path)).text() };
    } catch (error) {
      // What is refused no longer exists. A lost server is noticed by the stream, and asked again when it is back.
      if (error instanceof Refusal) answer.value = { path: now.path, text: "" };
    }
    busy = false;
    await consider();
  }

  effect(() => void consider());
  // Text compares by content, so an answer that is the same as the last redraws nothing.
  const text = computed(() => (answer.value.path === path() ? answer.value.text : ""));
  return computed(() => (text.value ? (JSON.parse(text.value) as T) : undefined));
}
