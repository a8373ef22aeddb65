// The layer that changes at every frame: the path, the start and goal, and the cursor.

import type { Camera } from "./camera";
import { font, outline, showsNumbers } from "./draw-cells";
import { cellOf, type Level, type Pin, type XY } from "./level";
import { css, type Palette } from "./palette";
import type { Lane } from "./solver";

export interface Marks {
  level: Level;
  lane: Lane;
  step: number;
  unitSize: number;
  cursor: XY | undefined;
}

/** Pins stay large enough to see and grab on any map. */
export const pinRadius = (camera: Camera): number => Math.max(9, Math.min(18, camera.scale * 0.42));

export function drawMarks(context: CanvasRenderingContext2D, camera: Camera, palette: Palette, marks: Marks): void {
  const { level, lane, step, unitSize, cursor } = marks;
  const width = Math.max(2, Math.min(6, camera.scale * 0.17));
  const margin = ((unitSize - 1) / 2) * camera.scale;
  const middle = (cell: XY): XY => camera.centre(cell).map((along) => along + margin) as unknown as XY;
  Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });

  function stroke(colour: string, lineWidth: number): void {
    Object.assign(context, { strokeStyle: colour, lineWidth });
    context.stroke();
  }

  function line(cells: Int32Array, alpha: number): void {
    context.beginPath();
    let last: XY = [Infinity, Infinity];
    for (let at = 0; at < cells.length; at += 2) {
      const point = middle([cells[at], cells[at + 1]]);
      // A path through a large maze has far more turns than pixels.
      if (Math.abs(point[0] - last[0]) + Math.abs(point[1] - last[1]) < 3 && at + 2 < cells.length) continue;
      context.lineTo(...(last = point));
    }
    stroke(css(palette.path, showsNumbers(camera) ? 0.7 * alpha : alpha), width);
  }

  function ring(cell: XY, colour: string, lineWidth: number): void {
    context.beginPath();
    if (camera.scale > 6) outline(context, camera, cell, 0);
    else context.arc(...camera.centre(cell), 4, 0, 2 * Math.PI);
    stroke(colour, lineWidth);
  }

  function pin(which: Pin): void {
    const [[x, y], radius] = [middle(level[which]), pinRadius(camera)];
    if (unitSize > 1) {
      const side = unitSize * camera.scale;
      context.fillStyle = css(palette[which], 0.3);
      context.fillRect(x - side / 2, y - side / 2, side, side);
    }
    context.save();
    context.translate(x, y);
    context.rotate(Math.PI / 4);
    context.beginPath();
    context.roundRect(-radius, -radius, 2 * radius, 2 * radius, which === "start" ? radius : radius / 3);
    context.restore();
    stroke(css(palette.panel), 3);
    context.fillStyle = css(palette[which]);
    context.fill();
    Object.assign(context, { font: font(radius * 1.15, 700), fillStyle: css(palette.panel) });
    context.fillText(which === "start" ? "S" : "G", x, y + radius * 0.06);
  }

  const path = lane.outcome?.path;
  const walked = step - (lane.trace?.steps ?? -Infinity);
  if (lane.trace && (walked < 0 || (walked === 0 && path))) {
    const branch = lane.trace.branch(step).map((index) => cellOf(level, index));
    line(Int32Array.from(branch.flat()), 0.55);
    if (branch.length) ring(branch[0], css(palette.path), 2.5);
  } else if (path && lane.trace && walked <= path.steps) {
    line(path.waypoints, 0.55);
    if (!path.isAnyAngle) line(path.cells.subarray(0, 2 * walked), 1);
    ring([path.cells[2 * walked - 2], path.cells[2 * walked - 1]], css(palette.path), 3.5);
  } else if (path) {
    line(path.waypoints, 1);
  }
  if (cursor) ring(cursor, css(palette.ink), 2);
  pin("start");
  pin("goal");
}
