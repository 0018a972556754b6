// The matrix of pairs: where each cell is, and how it is drawn.

import { font, type Surface } from "../canvas/Canvas";
import type { Pair } from "../state/view";
import { pairName } from "../ui/format";
import type { PairQuality, PairRanking } from "../wasm/turnscope";

type Box = [x: number, y: number, width: number, height: number];

/** Room for the channel numbers, in pixels. */
export const MARGIN = 20;
/** In a narrower cell a histogram is a smudge, and colour alone says more. */
const LEGIBLE_CELL = 26;
const NAME_HEIGHT = 12;

/** The cells above the diagonal: a row for each pair's first channel, and a column for its second. */
export class Grid {
  private readonly cell: [number, number];

  constructor(
    private readonly channels: number[],
    width: number,
    height: number,
  ) {
    this.cell = [(width - MARGIN) / (channels.length - 1), (height - MARGIN) / (channels.length - 1)];
  }

  boxOf([first, second]: Pair): Box {
    const [width, height] = this.cell;
    return [(this.channels.indexOf(second) - 1) * width, MARGIN + this.channels.indexOf(first) * height, width, height];
  }

  pairAt(x: number, y: number): Pair | undefined {
    const first = this.channels[Math.floor((y - MARGIN) / this.cell[1])];
    const second = this.channels[Math.floor(x / this.cell[0]) + 1];
    return first !== undefined && second !== undefined && first < second ? [first, second] : undefined;
  }

  drawNumbers({ context, width, colours }: Surface): void {
    const [cellWidth, cellHeight] = this.cell;
    Object.assign(context, { fillStyle: colours.muted, textAlign: "center", font: font() });
    for (const [index, channel] of this.channels.entries()) {
      const text = String(channel + 1);
      if (index > 0 && (index + 1) % Math.ceil(22 / cellWidth) === 0) {
        context.fillText(text, (index - 0.5) * cellWidth, MARGIN / 2);
      }
      if (index < this.channels.length - 1 && (index + 1) % Math.ceil(14 / cellHeight) === 0) {
        context.fillText(text, width - MARGIN / 2, MARGIN + (index + 0.5) * cellHeight);
      }
    }
  }
}

/** A pair's lags as a histogram, stacked by speaker. Its area shows the share of good frames. */
export function drawLags({ context, colours }: Surface, ranking: PairRanking, pair: PairQuality, box: Box): void {
  const [x, y, width, height] = box;
  const bins = 2 * Math.floor(Math.min(width / 6, 30)) + 1;
  const binOf = (lag: number) => Math.floor(((lag / ranking.reach + 1) / 2) * bins);
  const counts = new Array<number>(bins).fill(0);
  const bars = new Map<number, { bin: number; speaker: number; below: number; count: number }>();
  // Frames come speaker by speaker, so each speaker's share of a bin is one bar.
  for (const [frame, lag] of pair.lags.entries()) {
    const [bin, speaker] = [binOf(lag), ranking.speakers[frame] ?? 0];
    const below = counts[bin];
    if (below === undefined) continue;
    const bar = bars.get(speaker * bins + bin) ?? { bin, speaker, below, count: 0 };
    bars.set(speaker * bins + bin, { ...bar, count: bar.count + 1 });
    counts[bin] = below + 1;
  }
  const unit = height / Math.max(...counts, pair.lags.length / 8);
  for (const { bin, speaker, below, count } of bars.values()) {
    context.fillStyle = colours.person(speaker);
    context.fillRect(x + (bin * width) / bins, y + height - (below + count) * unit, width / bins, count * unit);
  }
}

/** Draws every pair, tinted by `worth`, and frames those in `marks` with their labels. */
export function drawMatrix(
  surface: Surface,
  ranking: PairRanking,
  worth: (pair: PairQuality) => number,
  marks: [Pair | undefined, string][],
): void {
  const { context, width, height, colours } = surface;
  const grid = new Grid(ranking.channels, width, height);
  const best = Math.max(...ranking.pairs.map(worth), Number.MIN_VALUE);
  grid.drawNumbers(surface);
  for (const pair of ranking.pairs) {
    const [x, y, cellWidth, cellHeight] = grid.boxOf(pair.pair);
    const isLegible = cellWidth >= LEGIBLE_CELL;
    const gap = isLegible ? 1 : 0.3;
    const inner: Box = [x + gap, y + gap, cellWidth - 2 * gap, cellHeight - 2 * gap];
    context.fillStyle = colours.sunken;
    context.fillRect(...inner);
    Object.assign(context, {
      fillStyle: colours.accent,
      globalAlpha: (worth(pair) / best) ** 3 * (isLegible ? 0.2 : 1),
    });
    context.fillRect(...inner);
    context.globalAlpha = 1;
    if (!isLegible) continue;
    drawLags(surface, ranking, pair, [x + 3, y + NAME_HEIGHT, cellWidth - 6, cellHeight - NAME_HEIGHT - 1]);
    Object.assign(context, { fillStyle: colours.muted, textAlign: "right", font: font(9) });
    context.fillText(pairName(pair.pair), x + cellWidth - 4, y + 8);
  }
  Object.assign(context, { strokeStyle: colours.text, fillStyle: colours.text, textAlign: "left", font: font() });
  context.lineWidth = 1.5;
  for (const [pair, label] of marks) {
    if (!pair?.every((channel) => ranking.channels.includes(channel)) || pair[0] === pair[1]) continue;
    const [x, y, cellWidth, cellHeight] = grid.boxOf([Math.min(...pair), Math.max(...pair)]);
    context.strokeRect(x + 1, y + 1, cellWidth - 2, cellHeight - 2);
    if (cellWidth >= LEGIBLE_CELL) context.fillText(label, x + 4, y + 9);
  }
}
