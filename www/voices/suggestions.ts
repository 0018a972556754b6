// What the voices suggest for the open work. It is worked out in the pauses between changes, so that none waits for it.

import { computed, effect, signal } from "@preact/signals";
import { pendingChanges } from "../state/status";
import { run, work } from "../state/work";
import type { SpeakerId, Suggestions } from "../wasm/turnscope";
import { people, refreshPeople } from "./people";

/** Someone who corrects by keys is quicker than this from one change to the next. */
const PAUSE_MILLISECONDS = 400;

const latest = signal<{ files: File[]; suggestions: Suggestions }>();

/** They follow the work a moment later, so they may name a speaker who is gone. */
export const suggestions = computed(() =>
  latest.value?.files === run.value?.files ? latest.value?.suggestions : undefined,
);

/** The starts and ends of a few seconds in which someone speaks alone. */
export function sampleOf(speaker: SpeakerId): [number, number][] {
  return suggestions.value?.samples.find((sample) => sample.speaker === speaker)?.stretches ?? [];
}

/** Takes the offer of turns that would follow off the page, until it has been worked out again. */
export function dropFollowing(): void {
  const now = latest.value;
  if (now) latest.value = { ...now, suggestions: { ...now.suggestions, following: undefined } };
}

effect(() => {
  const [open, text] = [run.value, work.value?.text];
  people.value;
  if (!open || !text || pendingChanges.value > 0) return;
  const timer = setTimeout(async () => {
    // A worker that is gone is reported by the change or the picture that next needs it.
    const fresh = await open.session.suggestions(text, await refreshPeople()).catch(() => undefined);
    if (open === run.value && text === work.value?.text)
      latest.value = fresh && { files: open.files, suggestions: fresh };
  }, PAUSE_MILLISECONDS);
  return () => clearTimeout(timer);
});
