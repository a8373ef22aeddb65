import { EventKind } from "gridleap";
import { type Level, WALL } from "./level";
import type { Lane } from "./solver";

/** A colour as a canvas stores it: red in the lowest byte, and opaque. */
export type Pixel = number;

const NAMES = ["panel", "ink", "floor", "wall", "terrain", "near", "far", "frontier", "path", "start", "goal"] as const;
const SHADES = 24;

export type Palette = Record<(typeof NAMES)[number], Pixel>;

const channels = (pixel: Pixel): number[] => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255];
const pack = ([red, green, blue]: number[]): Pixel => red | (green << 8) | (blue << 16) | (255 << 24);
const mix = (from: Pixel, to: Pixel, part: number): Pixel =>
  pack(channels(from).map((channel, at) => Math.round(channel + (channels(to)[at] - channel) * part)));

export const css = (pixel: Pixel, alpha = 1): string => `rgb(${channels(pixel).join(" ")} / ${alpha})`;

/** Black or white, whichever shows on this colour. */
export function inkOn(pixel: Pixel): Pixel {
  const [red, green, blue] = channels(pixel);
  return pack(0.3 * red + 0.6 * green + 0.1 * blue > 135 ? [20, 24, 34] : [240, 244, 250]);
}

/** The stylesheet's colours, as they are in the current scheme. */
export function readPalette(): Palette {
  const style = getComputedStyle(document.documentElement);
  const context = new OffscreenCanvas(1, 1).getContext("2d")!;
  const read = (name: string): Pixel => {
    // A canvas gives any colour back as #rrggbb.
    context.fillStyle = style.getPropertyValue(`--${name}`);
    return pack(context.fillStyle.match(/\w\w/g)!.map((hex) => parseInt(hex, 16)));
  };
  return Object.fromEntries(NAMES.map((name) => [name, read(name)])) as Palette;
}

/** The colour of each cell: its ground, under what the search or field has made of it. */
export function colouring(palette: Palette, { costs }: Level, { trace, spread }: Lane): (cell: number) => Pixel {
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) => mix(palette.near, palette.far, shade / SHADES));
  const overlays = [...shades, palette.floor];
  // Ten depths of terrain, each under every overlay.
  const table = Array.from({ length: 10 }, (_, depth) =>
    overlays.map((overlay) => mix(overlay, palette.terrain, depth / (overlay === palette.floor ? 10 : 14))),
  );
  const perCost = SHADES / ((trace ?? spread)?.dearest || 1);
  return (cell) => {
    const cost = costs[cell];
    if (cost === WALL) return palette.wall;
    const event = trace ? trace.latest[cell] - 1 : -1;
    if (event >= 0 && trace!.kinds[event] !== EventKind.closed) return palette.frontier;
    const reached = event >= 0 ? trace!.g[event] : (spread?.costs[cell] ?? Infinity);
    const depth = cost > 1 ? Math.min(9, Math.ceil(11 - 11 / Math.sqrt(cost))) : 0;
    return table[depth][reached < Infinity ? Math.round(reached * perCost) : SHADES + 1];
  };
}
