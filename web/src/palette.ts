import { EventKind } from "gridleap";
import type { Lane } from "./lane";
import { type Level, WALL } from "./level";

/** A colour as a canvas stores it: red in the lowest byte, and opaque. */
export type Pixel = number;
export type Colouring = (cell: number) => Pixel;

const NAMES = [
  "panel",
  "ink",
  "floor",
  "wall",
  "terrain",
  "near",
  "far",
  "frontier",
  "path",
  "start",
  "goal",
  "door",
  "portal",
] as const;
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
export function colouring(palette: Palette, { costs }: Level, { trace, spread }: Lane): Colouring {
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) => mix(palette.near, palette.far, shade / SHADES));
  const overlays = [...shades, palette.floor, palette.frontier];
  const [floor, frontier] = [SHADES + 1, SHADES + 2];
  // Ten depths of terrain, each under every overlay.
  const table = Array.from({ length: 10 }, (_, depth) =>
    Int32Array.from(overlays, (overlay, at) => mix(overlay, palette.terrain, depth / (at < floor ? 14 : 11))),
  );
  const [recording, wall] = [trace?.recording, palette.wall];
  const perCost = SHADES / ((recording ?? spread)?.dearest || 1);
  return (cell) => {
    const cost = costs[cell];
    if (cost === WALL) return wall;
    const row = table[cost > 1 ? Math.min(9, Math.ceil(11 - 11 / Math.sqrt(cost))) : 0];
    const event = recording ? recording.latest[cell] : 0;
    if (event && recording!.kinds[event] !== EventKind.closed) return row[frontier];
    const reached = event ? recording!.g[event] : spread ? spread.costs[cell] : Infinity;
    return row[reached < Infinity ? Math.round(reached * perCost) : floor];
  };
}
