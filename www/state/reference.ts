// The reference labels, and how the open turns compare with them.

import { computed, signal } from "@preact/signals";
import type { Labels, Scope } from "../wasm/turnscope";
import { helper } from "../worker/helper";
import { change } from "./actions";
import { attachment } from "./attachments";
import { derived } from "./derived";
import { tell } from "./status";
import { duration, type Span } from "./view";
import { labels, work } from "./work";

export const reference = attachment("reference");

/** The name of the file that the reference came from. */
export const referenceName = attachment("referenceName");

/** The stretches that a UEM file asks to score. */
export const regions = attachment("regions");

/** Seconds on each side of the reference's edges that are not scored. */
export const collar = signal(0);

/** Stretches that are not scored because the method was trained on them. */
export const skipped = signal<Span[]>([]);

const from = computed(() => work.value?.settings.from);
const to = computed(() => work.value?.settings.to);

/** The time that is scored. What the run was told not to hear is left out. */
export const scope = computed((): Scope => {
  const unheard = [{ start: 0, end: from.value ?? 0 }];
  if (to.value !== undefined) {
    unheard.push({ start: to.value, end: Math.max(duration.value, reference.value?.seconds ?? 0) });
  }
  return { collar: collar.value, regions: regions.value, skip: [...skipped.value, ...unheard] };
});

export const comparison = derived(
  () => reference.value && labels.value && ([reference.value, labels.value, scope.value] as const),
  async (inputs) => ({ ...(await helper().compare(...inputs)), reference: inputs[0] }),
);

/** The stretches in which the open turns differ from the reference, in order. */
export const disagreements = computed(() => comparison.value?.disagreements);

/** Puts a label file's turns in place of the open ones, as one step that can be undone. */
export async function editInstead(imported: Labels): Promise<void> {
  await change({ import: imported });
  if (reference.value === imported) reference.value = undefined;
  tell("These turns now stand in for the method’s, so editing clusters does not change them.", [
    { label: "Back to the method’s turns", choose: dropImported },
  ]);
}

/** Goes back to the method's turns, with the corrections from before and since. */
export const dropImported = () => change("dropImport");
