// The layer that is slow to draw: the cells and their numbers.

import type { Camera } from "./camera";
import { hasParents, type Lane } from "./lane";
import { cellOf, clamp, type Level, WALL, type XY } from "./level";
import { type Colouring, css, inkOn, type Pixel } from "./palette";
import { sum } from "./words";

/** The pixels that a cell needs for each kind of detail. */
const ROOM = { shape: 9, arrow: 20, sum: 46 };
/** On a large screen, cells need more room, since a frame has time for only this many. */
const MOST_SHAPES = 8000;

type Context = CanvasRenderingContext2D;
type Box = [first: XY, last: XY];

export const font = (pixels: number, weight = 400): string => `${weight} ${pixels}px system-ui, sans-serif`;

const decimalsFor = (number: number): number => (number < 100 ? 2 : number < 1000 ? 1 : 0);

export const showsNumbers = (camera: Camera): boolean => camera.scale * camera.geometry.room >= ROOM.sum;

export function showsShapes(camera: Camera, level: Level): boolean {
  const [[left, top], [right, bottom]] = visibleBox(camera, level);
  const room = camera.scale * camera.geometry.room;
  return room >= ROOM.arrow || (room >= ROOM.shape && (right - left) * (bottom - top) <= MOST_SHAPES);
}

/** Adds a cell to a path, `gap` pixels clear of its neighbours. */
export function outline(path: CanvasPath, camera: Camera, cell: XY, gap: number): void {
  const [[x, y], { geometry }] = [camera.centre(cell), camera];
  const size = camera.scale - gap / geometry.room;
  if (geometry.isSquare) return path.roundRect(x - size / 2, y - size / 2, size, size, size > 16 ? size / 8 : 0);
  geometry.outline.forEach(([dx, dy], corner) => path[corner ? "lineTo" : "moveTo"](x + dx * size, y + dy * size));
  path.closePath();
}

/** The cells in view, and a few more. */
export function visibleBox(camera: Camera, level: Level): Box {
  const [first, last] = [camera.cellAt([0, 0]), camera.cellAt(camera.size)];
  return [clamp(level, [first[0] - 2, first[1] - 2]), clamp(level, [last[0] + 2, last[1] + 2])];
}

export const isWithin = ([[left, top], [right, bottom]]: Box, [x, y]: XY): boolean =>
  x >= left && x <= right && y >= top && y <= bottom;

function visible(camera: Camera, level: Level, visit: (cell: XY, index: number) => void): void {
  const [[left, top], [right, bottom]] = visibleBox(camera, level);
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) visit([x, y], y * level.width + x);
}

export function drawShapes(context: Context, camera: Camera, level: Level, colour: Colouring): void {
  const gap = camera.scale > 24 ? 2 : 1;
  let last: Pixel | undefined;
  visible(camera, level, (cell, index) => {
    if (last !== (last = colour(index))) context.fillStyle = css(last);
    context.beginPath();
    outline(context, camera, cell, gap);
    context.fill();
  });
}

/** The cost of terrain and arrows, then F, G and H, as there is room for them. */
export function drawDetails(context: Context, camera: Camera, level: Level, lane: Lane, colour: Colouring): void {
  const room = camera.scale * camera.geometry.room;
  if (room < (lane.spread ? 0.6 : 1) * ROOM.arrow) return;
  const hasNumbers = room >= ROOM.sum;
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
  context.lineWidth = Math.max(1, room / 45);
  // Changing the font is slow, so the texts are written one font at a time.
  const texts = new Map<string, (() => void)[]>();
  visible(camera, level, (cell, index) => {
    const [[x, y], cost] = [camera.centre(cell), level.costs[index]];
    if (cost === WALL) return;
    const [node, reached] = [lane.trace?.node(index), lane.spread?.costs[index] ?? Infinity];
    const ink = inkOn(colour(index));
    const text = (words: string, dx: number, dy: number, size: number, weight?: number): void => {
      const face = font(Math.round(room * size), weight);
      if (!texts.has(face)) texts.set(face, []);
      texts.get(face)!.push(() => {
        context.fillStyle = css(ink, weight ? 1 : 0.8);
        context.fillText(words, x + room * dx, y + room * dy, room * (dx ? 0.44 : 0.8));
      });
    };
    const label = cost !== 1 && room >= ROOM.arrow && `×${Number(cost.toPrecision(2))}`;
    const towards =
      node && hasParents(lane) ? cellOf(level, node.parent) : reached < Infinity ? next(lane, cell, index) : undefined;
    // A label shares the cell with the arrow: beside it among numbers, and otherwise below it.
    const isShared = label && (node !== undefined || reached < Infinity);
    if (label)
      text(
        label,
        isShared && hasNumbers ? -0.29 : 0,
        isShared && !hasNumbers ? 0.22 : 0,
        hasNumbers ? (isShared ? 0.18 : 0.24) : 0.36,
        600,
      );
    if (towards) {
      const [to, lift] = [camera.centre(towards), isShared && !hasNumbers ? 0.2 * room : 0];
      context.strokeStyle = css(ink, 0.5);
      arrow(context, [x, y - lift], [to[0] - x, to[1] - y], room * (hasNumbers ? 0.1 : node || lift ? 0.16 : 0.22));
    }
    if (node && hasNumbers) {
      const [isRoomy, side] = [room >= 84, camera.geometry.isSquare ? 0.24 : 0.21];
      const [f, g, h] = sum(node.g, node.h, decimalsFor(node.g + node.h));
      text(`${isRoomy ? "F " : ""}${f}`, 0, -0.28, isRoomy ? 0.18 : 0.24, 700);
      text(`${isRoomy ? "G " : ""}${g}`, -side, side + 0.05, isRoomy ? 0.12 : 0.17);
      text(`${isRoomy ? "H " : ""}${h}`, side, side + 0.05, isRoomy ? 0.12 : 0.17);
    } else if (reached < Infinity && hasNumbers) {
      text(String(Number(reached.toFixed(decimalsFor(reached)))), 0, 0.3, 0.2);
    }
  });
  for (const [face, writings] of texts) {
    context.font = face;
    for (const writing of writings) writing();
  }
}

const next = ({ spread }: Lane, [x, y]: XY, index: number): XY => [
  x + spread!.flow[2 * index],
  y + spread!.flow[2 * index + 1],
];

function arrow(context: Context, [x, y]: XY, direction: XY, reach: number): void {
  const length = Math.hypot(...direction);
  if (length === 0) return;
  const [dx, dy] = direction.map((along) => (along / length) * reach);
  context.beginPath();
  context.moveTo(x - dx, y - dy);
  context.lineTo(x + dx, y + dy);
  context.moveTo(x + 0.25 * dx - 0.65 * dy, y + 0.25 * dy + 0.65 * dx);
  context.lineTo(x + dx, y + dy);
  context.lineTo(x + 0.25 * dx + 0.65 * dy, y + 0.25 * dy - 0.65 * dx);
  context.stroke();
}
