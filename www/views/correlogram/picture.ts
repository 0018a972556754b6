// Draws pieces of a correlogram or a spectrogram.

import type { Scale } from "../../canvas/axes";
import type { Surface } from "../../canvas/Canvas";
import { heatImage } from "../../canvas/heat";
import type { Theme } from "../../canvas/palette";

/** A picture of a stretch of time: its values come column after column. */
export interface Piece {
  view: { from: number; to: number; columns: number; rows: number };
  values: Uint8Array;
}

const images: Record<Theme, WeakMap<Piece, OffscreenCanvas>> = { light: new WeakMap(), dark: new WeakMap() };

/** Draws each piece at its place in time, over the surface's whole height. */
export function drawPieces({ context, height, colours }: Surface, x: Scale, pieces: Piece[]): void {
  for (const piece of pieces) {
    const { from, to, columns, rows } = piece.view;
    const image = images[colours.theme].get(piece) ?? heatImage(piece.values, columns, rows, colours.theme);
    images[colours.theme].set(piece, image);
    // Whole pixels leave no seam between pieces, and the outer rows' middles lie on the edges.
    const [left, right, row] = [Math.floor(x(from)), Math.ceil(x(to)), height / (rows - 1)];
    context.drawImage(image, left, -row / 2, right - left, height + row);
  }
}
