// From a pair in the inspector to the main views.

import { computed } from "@preact/signals";
import { rerun } from "../state/actions";
import { pairOf } from "../state/axes";
import { type Pair, shownAxes, shownPair } from "../state/view";
import { run, work } from "../state/work";

/** As many channels as every method takes without slowing down. */
const MOST_CHANNELS = 8;

export const channelsInUse = computed(() => run.value?.plan.selection.channels.map(({ channel }) => channel) ?? []);

export function isSamePair(a: Readonly<Pair>, b: Readonly<Pair> | undefined): boolean {
  return b !== undefined && a.every((channel) => b.includes(channel));
}

/** The place of a pair's lag among the cluster plot's axes, or -1 if this run did not measure it. */
export function axisOf(pair: Pair): number {
  return run.value?.points.axes.findIndex((axis) => axis.kind === "lag" && isSamePair(pair, axis.pair)) ?? -1;
}

/** Shows a pair in the correlogram. The last two that were shown are the cluster plot's axes. */
export function showPair(pair: Pair): void {
  if (pair.every((channel) => channelsInUse.value.includes(channel))) shownPair.value = pair;
  const axis = axisOf(pair);
  if (axis >= 0 && axis !== shownAxes.value[1]) shownAxes.value = [shownAxes.value[1], axis];
}

/** Reads the recording again so that it measures `pair`, and shows that beside the pair that was shown last. */
export async function adoptPair(pair: Pair): Promise<void> {
  const kept = pairOf(run.value?.points.axes[shownAxes.value[1]]) ?? shownPair.value;
  const method = work.value?.settings.method;
  const wanted = [...new Set([...pair, ...kept, ...channelsInUse.value])];
  const count = method?.name === "auto" || !method ? Math.max(MOST_CHANNELS, channelsInUse.value.length) : Infinity;
  await rerun({
    channels: wanted.slice(0, count).sort((a, b) => a - b),
    method: method?.name === "ellis" ? { ...method, pairs: [kept, pair] } : method,
  });
  showPair(kept);
  showPair(pair);
}
