// The layer that is slow to draw: the cells and their numbers.

import type { Camera } from "./camera";
import { cellOf, clamp, type Level, WALL, type XY } from "./level";
import { css, inkOn, type Pixel } from "./palette";
import type { Lane } from "./solver";

/** The pixels that a cell needs for each kind of detail. */
const ROOM = { shape: 9, arrow: 20, sum: 46 };

type Context = CanvasRenderingContext2D;
type Colouring = (cell: number) => Pixel;

export const short = (number: number): string => String(Number(number.toFixed(number < 100 ? 1 : 0)));

export const font = (pixels: number, weight = 400): string => `${weight} ${pixels}px system-ui, sans-serif`;

export const showsShapes = (camera: Camera): boolean => camera.scale * camera.geometry.room >= ROOM.shape;

/** Adds a cell to a path, `gap` pixels clear of its neighbours. */
export function outline(path: CanvasPath, camera: Camera, cell: XY, gap: number): void {
  const [[x, y], { geometry }] = [camera.centre(cell), camera];
  const size = camera.scale - gap / geometry.room;
  if (geometry.isSquare) return path.roundRect(x - size / 2, y - size / 2, size, size, size > 16 ? size / 8 : 0);
  geometry.outline.forEach(([dx, dy], corner) => path[corner ? "lineTo" : "moveTo"](x + dx * size, y + dy * size));
  path.closePath();
}

function visible(camera: Camera, level: Level, visit: (cell: XY, index: number) => void): void {
  const [first, last] = [camera.cellAt([0, 0]), camera.cellAt(camera.size)];
  const [left, top] = clamp(level, [first[0] - 2, first[1] - 2]);
  const [right, bottom] = clamp(level, [last[0] + 2, last[1] + 2]);
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) visit([x, y], y * level.width + x);
}

export function drawShapes(context: Context, camera: Camera, level: Level, colour: Colouring): void {
  const gap = camera.scale > 24 ? 2 : 1;
  visible(camera, level, (cell, index) => {
    context.fillStyle = css(colour(index));
    context.beginPath();
    outline(context, camera, cell, gap);
    context.fill();
  });
}

/** The whole map at a pixel a cell, or two along the axis on which lines are shifted by half. */
export function paintBitmap({ geometry }: Camera, { width, height }: Level, colour: Colouring): OffscreenCanvas {
  const { shifted } = geometry;
  const image = new ImageData(shifted === 0 ? 2 * width + 1 : width, shifted === 1 ? 2 * height + 1 : height);
  const pixels = new Int32Array(image.data.buffer);
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      if (shifted === undefined) {
        pixels[cell] = colour(cell);
        continue;
      }
      const shift = Number(geometry.isShifted(shifted ? x : y));
      const first = shifted ? (2 * y + shift) * width + x : y * image.width + 2 * x + shift;
      pixels[first] = pixels[first + (shifted ? width : 1)] = colour(cell);
    }
  }
  const bitmap = new OffscreenCanvas(image.width, image.height);
  bitmap.getContext("2d")!.putImageData(image, 0, 0);
  return bitmap;
}

export function drawBitmap(context: Context, camera: Camera, bitmap: OffscreenCanvas): void {
  const { pitch, shifted } = camera.geometry;
  const pixel = (axis: number): number => (camera.scale * pitch[axis]) / (shifted === axis ? 2 : 1);
  context.imageSmoothingEnabled = camera.scale * devicePixelRatio < 3;
  // Shrinking in one go would skip cells, and turn a maze into moiré.
  let shrunk = bitmap;
  const shownWidth = bitmap.width * pixel(0) * devicePixelRatio;
  while (shrunk.width > 1.3 * shownWidth && Math.min(shrunk.width, shrunk.height) > 1) {
    const half = new OffscreenCanvas(Math.ceil(shrunk.width / 2), Math.ceil(shrunk.height / 2));
    half.getContext("2d")!.drawImage(shrunk, 0, 0, shrunk.width / 2, shrunk.height / 2);
    shrunk = half;
  }
  const corner = camera.toScreen([-pitch[0] / 2, -pitch[1] / 2]);
  context.drawImage(shrunk, ...corner, bitmap.width * pixel(0), bitmap.height * pixel(1));
}

/** Arrows, then F, G and H, as there is room for them. */
export function drawDetails(context: Context, camera: Camera, level: Level, lane: Lane, colour: Colouring): void {
  const room = camera.scale * camera.geometry.room;
  if (room < (lane.spread ? 0.6 : 1) * ROOM.arrow) return;
  const hasNumbers = room >= ROOM.sum;
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
  context.lineWidth = Math.max(1, room / 45);
  visible(camera, level, (cell, index) => {
    const [[x, y], cost] = [camera.centre(cell), level.costs[index]];
    const [node, reached] = [lane.trace?.node(index), lane.spread?.costs[index] ?? Infinity];
    const ink = inkOn(colour(index));
    const text = (words: string, dx: number, dy: number, size: number, weight?: number): void => {
      Object.assign(context, { font: font(room * size, weight), fillStyle: css(ink, weight ? 1 : 0.8) });
      context.fillText(words, x + room * dx, y + room * dy, room * (dx ? 0.44 : 0.8));
    };
    context.strokeStyle = css(ink, 0.5);
    if (node) {
      arrow(context, [x, y], camera.centre(cellOf(level, node.parent)), room * (hasNumbers ? 0.1 : 0.16));
      if (!hasNumbers) return;
      const [isRoomy, side] = [room >= 84, camera.geometry.isSquare ? 0.24 : 0.21];
      text(`${isRoomy ? "F " : ""}${short(node.g + node.h)}`, 0, -0.28, isRoomy ? 0.18 : 0.24, 700);
      text(`${isRoomy ? "G " : ""}${short(node.g)}`, -side, side + 0.05, isRoomy ? 0.12 : 0.18);
      text(`${isRoomy ? "H " : ""}${short(node.h)}`, side, side + 0.05, isRoomy ? 0.12 : 0.18);
    } else if (lane.spread && reached < Infinity) {
      const { flow } = lane.spread;
      const next = camera.centre([cell[0] + flow[2 * index], cell[1] + flow[2 * index + 1]]);
      arrow(context, [x, y], next, room * (hasNumbers ? 0.13 : 0.22));
      if (hasNumbers) text(short(reached), 0, 0.3, 0.2);
    } else if (cost !== 1 && cost !== WALL) {
      text(`×${Number(cost.toPrecision(2))}`, 0, 0, hasNumbers ? 0.24 : 0.36);
    }
  });
}

function arrow(context: Context, [x, y]: XY, towards: XY, reach: number): void {
  const length = Math.hypot(towards[0] - x, towards[1] - y);
  if (length === 0) return;
  const [dx, dy] = [((towards[0] - x) / length) * reach, ((towards[1] - y) / length) * reach];
  context.beginPath();
  context.moveTo(x - dx, y - dy);
  context.lineTo(x + dx, y + dy);
  context.moveTo(x + 0.25 * dx - 0.65 * dy, y + 0.25 * dy + 0.65 * dx);
  context.lineTo(x + dx, y + dy);
  context.lineTo(x + 0.25 * dx + 0.65 * dy, y + 0.25 * dy - 0.65 * dx);
  context.stroke();
}

export const showsNumbers = (camera: Camera): boolean => camera.scale * camera.geometry.room >= ROOM.sum;
