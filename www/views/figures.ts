// Each view as a figure for a paper: on white, with its axes, at print resolution, whatever the window and the theme.

import { inset } from "../canvas/axes";
import { type Draw, font, prepare, type Surface } from "../canvas/Canvas";
import { paletteOf } from "../canvas/palette";
import { shownPair, viewport } from "../state/view";
import { run, speakers } from "../state/work";
import { download } from "../ui/files";
import { pairName } from "../ui/format";
import { drawPoints, drawSeats } from "./clusters/draw";
import { drawCorrelogram, drawLagAxis, raw, tiles } from "./correlogram/draw";
import { drawChannelAxis, drawSpectrogram, spectrogramTiles } from "./correlogram/spectrogram";
import { type TimeScale, timeScale } from "./TimeRow";
import { timeTicks } from "./time";
import { drawTimeline } from "./timeline/draw";

/** Across a page of 17 cm, the text is about 7 points and the picture has over 400 pixels to the inch. */
const WIDTH = 720;
const RATIO = 4;
const PADDING = 10;
const TIME_AXIS = 38;

async function saveFigure(view: string, width: number, height: number, draw: Draw): Promise<void> {
  const canvas = document.createElement("canvas");
  const surface = prepare(canvas, width + 2 * PADDING, height + 2 * PADDING, RATIO, paletteOf("light"));
  surface.context.fillStyle = surface.colours.surface;
  surface.context.fillRect(0, 0, surface.width, surface.height);
  inset(surface, [PADDING, PADDING, width, height], draw);
  const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!picture) throw new Error("The browser could not make the picture.");
  download(`${run.value?.facts.name} ${view}.png`, picture, "image/png");
}

/** A view over the time axis, with `drawMargin` to its left. */
function timeFigure(margin: number, drawMargin: Draw, draw: (surface: Surface, x: TimeScale) => void): Draw {
  return (surface) => {
    const { context, colours } = surface;
    const [width, height] = [surface.width - margin, surface.height - TIME_AXIS];
    const x = timeScale(width);
    inset(surface, [0, 0, margin, height], drawMargin);
    inset(surface, [margin, 0, width, height], (part) => draw(part, x));
    context.strokeStyle = colours.faint;
    context.strokeRect(margin + 0.5, 0.5, width - 1, height - 1);
    context.fillStyle = colours.muted;
    context.textAlign = "center";
    for (const { at, text } of timeTicks(x)) {
      context.fillRect(margin + at, height, 1, 4);
      if (at + context.measureText(text).width / 2 < width) context.fillText(text, margin + at, height + 13);
    }
    const unit = viewport.value.end < 3600 ? "min:s" : "h:min:s";
    context.fillText(`Time (${unit})`, margin + width / 2, surface.height - 7);
  };
}

function drawNames({ context, width, height, colours }: Surface): void {
  Object.assign(context, { fillStyle: colours.text, textAlign: "right", font: font(12) });
  for (const [lane, { name }] of speakers.value.entries()) {
    context.fillText(name, width - 8, ((lane + 0.5) * height) / speakers.value.length, width - 8);
  }
}

/** What the menu calls a figure, which follows what its view shows. */
export const figureTitle = (name: string) => (name === "Correlogram" && spectrogramTiles.value ? "Spectrogram" : name);

/** The function that saves each figure, by its name in the menu. */
export const FIGURES: Record<string, () => Promise<void>> = {
  async Correlogram() {
    const margin = 50;
    if (spectrogramTiles.value) {
      await spectrogramTiles.value.load(viewport.value, WIDTH - margin);
      return saveFigure("spectrogram", WIDTH, 260, timeFigure(margin, drawChannelAxis, drawSpectrogram));
    }
    await tiles.value?.load(viewport.value, WIDTH - margin);
    const name = `correlogram ${pairName(shownPair.value)}${raw.value ? " raw" : ""}`;
    await saveFigure(name, WIDTH, 260, timeFigure(margin, drawLagAxis, drawCorrelogram));
  },
  "Lag clusters": () =>
    saveFigure("clusters", 400, 390, (surface) => {
      drawPoints(surface);
      drawSeats(surface);
    }),
  Timeline() {
    const margin = Math.min(200, 16 + 7 * Math.max(4, ...speakers.value.map(({ name }) => name.length)));
    const height = TIME_AXIS + 28 * Math.max(1, speakers.value.length);
    return saveFigure("timeline", WIDTH, height, timeFigure(margin, drawNames, drawTimeline));
  },
};
