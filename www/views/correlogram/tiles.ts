// A picture over time as a map's tiles: levels that double in time, fetched for the view and kept for a while.
// One small tile is asked for at a time, so that an edit never waits long behind the picture.

import { signal } from "@preact/signals";
import { reportFailure } from "../../state/actions";
import type { Span } from "../../state/view";
import type { Piece } from "./picture";

const TILE_COLUMNS = 128;
/** No method has frames closer than this. */
const FINEST_SECONDS = 1 / 64;
/** Several views' worth, at about 100 kB each. */
const MOST_TILES = 160;

type Tile = Span & { columns: number };

const keyOf = ({ start, end, columns }: Tile) => `${start} ${end} ${columns}`;

/** All tiles of one picture. */
export class Tiles<Picture extends Piece> {
  /** By the stretch that they cover, the one last wanted last. */
  private readonly kept = new Map<string, Picture>();
  private readonly arrivals = signal(0);
  private wanted: Tile[] = [];
  private isFetching = false;
  private failed = false;

  constructor(
    private readonly seconds: number,
    private readonly make: (stretch: Omit<Piece["view"], "rows">) => Promise<Picture>,
  ) {}

  /**
   * What can be drawn of a stretch now: the tiles of the right level, and others to stretch under their gaps.
   * The missing ones are sent for, and a canvas that calls this is drawn again as they come.
   */
  view(span: Span, pixels: number): { sharp: Picture[]; stopgaps: Picture[] } {
    this.arrivals.value;
    this.wanted = this.cover(span, pixels);
    const sharp = this.wanted.flatMap((tile) => this.touch(keyOf(tile)) ?? []);
    if (sharp.length === this.wanted.length) return { sharp, stopgaps: [] };
    if (!this.isFetching) void this.fetchWanted();
    const inView = ({ view }: Picture) => view.to > span.start && view.from < span.end;
    const coarseness = ({ view }: Picture) => (view.to - view.from) / view.columns;
    const stopgaps = [...this.kept.values()].filter((tile) => inView(tile) && !sharp.includes(tile));
    return { sharp, stopgaps: stopgaps.sort((a, b) => coarseness(b) - coarseness(a)) };
  }

  /** Settles when a stretch can be drawn sharp. */
  async load(span: Span, pixels: number): Promise<void> {
    for (const tile of this.cover(span, pixels)) if (!this.touch(keyOf(tile))) await this.fetch(tile);
  }

  /** Sends for nothing more. */
  rest(): void {
    this.wanted = [];
  }

  private cover({ start, end }: Span, pixels: number): Tile[] {
    const column = Math.max(FINEST_SECONDS, 2 ** Math.ceil(Math.log2((end - start) / pixels)));
    const length = column * TILE_COLUMNS;
    const first = Math.floor(start / length);
    return Array.from({ length: Math.ceil(end / length) - first }, (_, index) => {
      const from = (first + index) * length;
      const to = Math.min(from + length, this.seconds);
      return { start: from, end: to, columns: Math.ceil((to - from) / column) };
    }).filter((tile) => tile.columns > 0);
  }

  private touch(key: string): Picture | undefined {
    const tile = this.kept.get(key);
    if (tile && this.kept.delete(key)) this.kept.set(key, tile);
    return tile;
  }

  private async fetchWanted(): Promise<void> {
    this.isFetching = true;
    try {
      for (let tile = this.missing(); tile; tile = this.missing()) await this.fetch(tile);
    } catch (error) {
      this.failed = true;
      reportFailure(error);
    }
    this.isFetching = false;
  }

  private async fetch(tile: Tile): Promise<void> {
    this.kept.set(keyOf(tile), await this.make({ columns: tile.columns, from: tile.start, to: tile.end }));
    if (this.kept.size > MOST_TILES) this.kept.delete(this.kept.keys().next().value as string);
    this.arrivals.value++;
  }

  private missing(): Tile | undefined {
    return this.failed ? undefined : this.wanted.find((tile) => !this.kept.has(keyOf(tile)));
  }
}
