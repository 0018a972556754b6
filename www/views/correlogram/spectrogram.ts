// A spectrogram for each channel, in the correlogram's place where the channels share no sound.

import { computed } from "@preact/signals";
import type { Scale } from "../../canvas/axes";
import type { Surface } from "../../canvas/Canvas";
import { withSound } from "../../playback/sound";
import { sharesRoom, shownPair, viewport } from "../../state/view";
import { run } from "../../state/work";
import { drawPieces, type Piece } from "./picture";
import { Tiles } from "./tiles";

/** The core's bins up to 4 kHz. With more channels each gets fewer, but enough to tell speech from noise. */
const ROWS = 128;
const FEWEST_BANDS = 16;

const inUse = computed(() => run.value?.plan.selection.channels ?? []);

/** Whether any two channels hear one room. */
export const hasLags = computed(() => new Set(inUse.value.map(({ room }) => room)).size < inUse.value.length);

/** The channels that are shown, from the top. There are none while the correlogram has something to show. */
export const spectrogramChannels = computed(() => {
  if (sharesRoom(shownPair.value)) return [];
  return hasLags.value ? shownPair.value : inUse.value.map(({ channel }) => channel);
});

let lastTiles: Tiles<Piece> | undefined;

export const spectrogramTiles = computed(() => {
  const [open, channels] = [run.value, spectrogramChannels.value];
  lastTiles?.rest();
  if (!open || channels.length === 0) return undefined;
  const rows = channels.length * Math.max(FEWEST_BANDS, Math.floor(ROWS / channels.length));
  lastTiles = new Tiles(open.facts.seconds, async (stretch) => {
    const view = { ...stretch, channels, rows };
    return { view, values: await withSound(open, (sound) => sound.spectrogram(view)) };
  });
  return lastTiles;
});

export function drawSpectrogram(surface: Surface, x: Scale): void {
  const { context, width, height, colours } = surface;
  context.fillStyle = colours.sunken;
  context.fillRect(0, 0, width, height);
  const { sharp = [], stopgaps = [] } = spectrogramTiles.value?.view(viewport.value, width) ?? {};
  drawPieces(surface, x, [...stopgaps, ...sharp]);
  context.fillStyle = colours.faint;
  const { length } = spectrogramChannels.value;
  for (let edge = 1; edge < length; edge++) context.fillRect(0, Math.round((edge * height) / length), width, 1);
}

/** Each channel's number, beside its picture. */
export function drawChannelAxis({ context, width, height, colours }: Surface): void {
  const channels = spectrogramChannels.value;
  Object.assign(context, { fillStyle: colours.muted, textAlign: "right" });
  for (const [place, channel] of channels.entries()) {
    context.fillText(String(channel + 1), width - 6, ((place + 0.5) * height) / channels.length);
  }
  context.translate(7, height / 2);
  context.rotate(-Math.PI / 2);
  context.textAlign = "center";
  context.fillText("Channel, 0 to 4 kHz", 0, 0, height);
}
