import type { Camera } from "./camera";
import { isWithin, outline, visibleBox } from "./draw-cells";
import { cellOf, type Level, type XY } from "./level";
import { css, type Palette } from "./palette";

/** The dashed arc that joins the two ends of a portal. It is the same from either end. */
export function drawLink(context: CanvasRenderingContext2D, ends: XY[], colour: string, lineWidth: number): void {
  const [[ax, ay], [bx, by]] = [...ends].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  context.beginPath();
  context.moveTo(ax, ay);
  context.quadraticCurveTo((ax + bx) / 2 + (by - ay) / 6, (ay + by) / 2 - (bx - ax) / 6, bx, by);
  context.setLineDash([1, 2 * lineWidth + 3]);
  Object.assign(context, { strokeStyle: colour, lineWidth }).stroke();
  context.setLineDash([]);
}

/** Doors, ladders and portals. Each has a shape of its own, so colour is never the only cue. */
export function drawFixtures(context: CanvasRenderingContext2D, camera: Camera, palette: Palette, level: Level): void {
  const [room, box] = [camera.scale * camera.geometry.room, visibleBox(camera, level)];
  const [shut, frames, bars, rungs, rings] = Array.from({ length: 5 }, () => new Path2D());
  for (const [index, fixture] of level.fixtures) {
    const cell = cellOf(level, index);
    if (typeof fixture === "number" && index < fixture) {
      const ends = [cell, cellOf(level, fixture)].map((end) => camera.centre(end));
      drawLink(context, ends, css(palette.portal, 0.6), 2);
    }
    if (!isWithin(box, cell)) continue;
    const [x, y] = camera.centre(cell);
    const line = (path: Path2D, fromX: number, fromY: number, toX: number, toY: number): void => {
      path.moveTo(x + room * fromX, y + room * fromY);
      path.lineTo(x + room * toX, y + room * toY);
    };
    if (typeof fixture === "number") {
      for (const radius of [0.36, 0.14].map((part) => part * Math.max(room, 14))) {
        rings.moveTo(x + radius, y);
        rings.arc(x, y, radius, 0, 2 * Math.PI);
      }
    } else if (fixture === "ladder") {
      for (const side of [-0.28, 0.28]) line(rungs, side, -0.5, side, 0.5);
      for (const rung of [-0.25, 0.25]) line(rungs, -0.28, rung, 0.28, rung);
    } else if (fixture === "open-door") {
      outline(frames, camera, cell, room / 5);
    } else {
      outline(shut, camera, cell, room > 9 ? 2 : 0);
      if (room > 9) for (const bar of [-0.2, 0, 0.2]) line(bars, bar, -0.26, bar, 0.26);
    }
  }
  const stroke = (path: Path2D, colour: number, part: number): void =>
    Object.assign(context, { strokeStyle: css(colour), lineWidth: Math.max(1, Math.min(4, room * part)) }).stroke(path);
  Object.assign(context, { fillStyle: css(palette.door) }).fill(shut);
  stroke(bars, palette.panel, 0.05);
  stroke(frames, palette.door, 0.1);
  stroke(rungs, palette.terrain, 0.1);
  stroke(rings, palette.portal, 0.11);
}
