import type { Camera } from "./camera";
import { visibleBox } from "./draw-cells";
import { drawLink } from "./draw-fixtures";
import { cellIn, indexOf, type Level, type XY } from "./level";

/** About what a frame has time to stroke. */
const MOST_POINTS = 5000;

export interface Pen {
  colour: string;
  width: number;
  /** Where a unit that stands at a cell is drawn. */
  middle: (cell: XY) => XY;
  isWalker: boolean;
}

/** Joins cells, given as x, y, x, y. A walker's moves curve round corners, and a portal is a dashed arc. */
export function drawLine(
  context: CanvasRenderingContext2D,
  camera: Camera,
  level: Level,
  cells: Int32Array,
  pen: Pen,
): void {
  const [[[left, top], [right, bottom]], shown] = [visibleBox(camera, level), [] as number[]];
  for (let at = 2; at < cells.length; at += 2) {
    const isAside = Math.max(cells[at - 2], cells[at]) < left || Math.min(cells[at - 2], cells[at]) > right;
    if (isAside || Math.max(cells[at - 1], cells[at + 1]) < top || Math.min(cells[at - 1], cells[at + 1]) > bottom)
      continue;
    shown.push(at / 2);
  }
  const [path, stride] = [new Path2D(), Math.ceil(shown.length / MOST_POINTS)];
  let last: XY | undefined;
  for (let place = 0; place < shown.length; place++) {
    const at = shown[place];
    const isEnd = shown[place + 1] !== at + 1;
    const isPortal =
      level.fixtures.size > 0 &&
      level.fixtures.get(indexOf(level, cellIn(cells, at - 1))) === indexOf(level, cellIn(cells, at));
    // A path through a large maze has far more turns than pixels.
    if (last && !isEnd && !isPortal && place % stride) continue;
    const [from, to] = [cellIn(cells, at - 1), cellIn(cells, at)];
    const point = pen.middle(to);
    if (last && !isEnd && !isPortal && Math.abs(point[0] - last[0]) + Math.abs(point[1] - last[1]) < 3) continue;
    if (!last) path.moveTo(...pen.middle(from));
    if (isPortal) {
      path.lineTo(...pen.middle(from));
      drawLink(context, [pen.middle(from), point], pen.colour, pen.width);
    } else {
      const peak = Math.min(from[1], to[1]) - Number(Math.abs(to[0] - from[0]) > 1);
      if (pen.isWalker) path.bezierCurveTo(...pen.middle([from[0], peak]), ...pen.middle([to[0], peak]), ...point);
      else path.lineTo(...point);
    }
    last = isEnd || isPortal ? undefined : point;
  }
  Object.assign(context, { strokeStyle: pen.colour, lineWidth: pen.width }).stroke(path);
}
