// Chooses the two axes of lag space that show the seats best.

import type { Axis, AxisKind, Seat } from "../wasm/turnscope";

/** Seats closer than this on an axis look alike, however tight they are: in samples, dB and plain numbers. */
const LEAST_SPREAD: Record<AxisKind, number> = { lag: 0.15, level: 1, cepstrum: 0.01, voice: 0.02 };
/** Lags say where people sit, so a level or a voice has to part the seats clearly better to take a lag's place. */
const WEIGHT: Record<AxisKind, number> = { lag: 1, level: 0.25, cepstrum: 1, voice: 0.05 };
/** A large array has thousands of axes; only the best few by themselves are tried in pairs. */
const MOST_CANDIDATES = 40;

/** The channels that an axis compares. One of a voice or a cepstrum has none. */
export function pairOf(axis: Axis | undefined): Axis["pair"] | undefined {
  return axis?.kind === "lag" || axis?.kind === "level" ? axis.pair : undefined;
}

/** The places of the two axes on which the closest seats lie furthest apart, for their sizes. */
export function bestAxes({ axes }: { axes: Axis[] }, seats: Seat[]): [number, number] {
  const used = seats.filter((seat) => seat.speaker !== undefined);
  const couples = used.flatMap((seat, index) => used.slice(0, index).map((other) => [seat, other] as const));
  const squaredGaps = axes.map(({ kind }, axis) =>
    couples.map(([a, b]) => {
      const width = Math.hypot(a.spread[axis] ?? 0, b.spread[axis] ?? 0, LEAST_SPREAD[kind]);
      return WEIGHT[kind] * (((a.centre[axis] ?? 0) - (b.centre[axis] ?? 0)) / width) ** 2;
    }),
  );
  const crowding = (first: number, second: number) =>
    couples.reduce((sum, _, couple) => {
      const gap = Math.sqrt((squaredGaps[first]?.[couple] ?? 0) + (squaredGaps[second]?.[couple] ?? 0));
      return sum + 1 / (1 + gap);
    }, 0);

  const weight = (axis: number) => WEIGHT[axes[axis]?.kind ?? "lag"];
  const alone = axes.map((_, axis) => ({ axis, crowding: crowding(axis, axis) }));
  alone.sort((a, b) => a.crowding - b.crowding || weight(b.axis) - weight(a.axis));
  // A voice axis may be poor by itself, and still the only one to part two people who share a place.
  const candidates = alone
    .map(({ axis }) => axis)
    .filter((axis, rank) => rank < MOST_CANDIDATES || axes[axis]?.kind === "voice");

  let best = { places: [0, 0] as [number, number], crowding: Number.POSITIVE_INFINITY };
  for (const [index, second] of candidates.entries()) {
    for (const first of candidates.slice(0, index)) {
      const tried = crowding(first, second);
      const places: [number, number] = weight(first) < weight(second) ? [second, first] : [first, second];
      if (tried < best.crowding) best = { places, crowding: tried };
    }
  }
  return best.places;
}
