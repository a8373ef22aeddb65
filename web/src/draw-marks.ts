// The layer that changes at every frame: fixtures, the path, the crowd, the start and goal, and the cursor.

import type { Camera } from "./camera";
import { font, outline, showsNumbers } from "./draw-cells";
import { drawFixtures, drawLink } from "./draw-fixtures";
import { drawLine } from "./draw-line";
import { hasParents, type Lane, type Muster } from "./lane";
import { cellIn, cellOf, indexOf, type Level, type Pin, type XY } from "./level";
import { css, type Palette } from "./palette";
import { type Settings, unitSize, WALKER_HEIGHT } from "./settings";

export interface Marks {
  level: Level;
  settings: Settings;
  lane: Lane;
  step: number;
  /** How far a crowd is through its tick. */
  stride: number;
  cursor: XY | undefined;
  /** The first end of a portal that is being made. */
  loose: XY | undefined;
}

/** Pins stay large enough to see and grab on any map. */
export const pinRadius = (camera: Camera): number => Math.max(9, Math.min(18, camera.scale * 0.42));

/** The cell that a step expands or walks onto. */
export function currentCell(level: Level, { trace, answer }: Lane, step: number): XY | undefined {
  if (!trace || step < 1) return undefined;
  if (step <= trace.steps) return cellOf(level, trace.recording.expanded[step - 1]);
  const [cells, walked] = [answer?.route?.cells, step - trace.steps];
  return cells && 2 * walked <= cells.length ? cellIn(cells, walked - 1) : undefined;
}

export function drawMarks(context: CanvasRenderingContext2D, camera: Camera, palette: Palette, marks: Marks): void {
  const { level, settings, lane, step, stride, cursor, loose } = marks;
  const [size, isWalker] = [unitSize(settings), settings.shape === "side"];
  const margin = ((size - 1) / 2) * camera.scale;
  const middle = (cell: XY): XY => camera.centre(cell).map((along) => along + margin) as unknown as XY;
  Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });

  function stroke(colour: string, lineWidth: number): void {
    Object.assign(context, { strokeStyle: colour, lineWidth });
    context.stroke();
  }

  function line(cells: Int32Array, alpha: number): void {
    const [colour, width] = [
      css(palette.path, showsNumbers(camera) ? 0.7 * alpha : alpha),
      Math.max(2, Math.min(6, camera.scale * 0.17)),
    ];
    drawLine(context, camera, level, cells, { colour, width, middle, isWalker });
  }

  function ring(cell: XY, colour: string, lineWidth: number): void {
    context.beginPath();
    if (camera.scale > 6) outline(context, camera, cell, 0);
    else context.arc(...camera.centre(cell), 4, 0, 2 * Math.PI);
    stroke(colour, lineWidth);
  }

  /** The cells that a unit covers, if there are more than one. */
  function body(cell: XY, colour: number): void {
    if (size === 1 && !isWalker) return;
    const [[x, y], { scale }, above] = [camera.centre(cell), camera, isWalker ? WALKER_HEIGHT - 1 : 0];
    context.beginPath();
    context.roundRect(
      x - scale / 2,
      y - (above + 0.5) * scale,
      size * scale,
      (size + above) * scale,
      isWalker ? scale / 2 : 0,
    );
    Object.assign(context, { fillStyle: css(colour, 0.3) }).fill();
  }

  function pin(which: Pin): void {
    const [[x, y], radius] = [middle(level[which]), pinRadius(camera)];
    body(level[which], palette[which]);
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

  /** A unit that is cut off is hollow. One that takes a portal does not glide. */
  function crowd({ before, cells, cutOff }: Muster): void {
    const [radius, dots] = [Math.max(1.5, camera.scale * camera.geometry.room * 0.36), [new Path2D(), new Path2D()]];
    cutOff.forEach((isCutOff, unit) => {
      const [from, to] = [camera.centre(cellIn(before, unit)), camera.centre(cellIn(cells, unit))];
      const part = Math.hypot(to[0] - from[0], to[1] - from[1]) > 1.5 * camera.scale ? 1 : stride;
      const [x, y] = [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * part);
      dots[isCutOff].moveTo(x + radius, y);
      dots[isCutOff].arc(x, y, radius, 0, 2 * Math.PI);
    });
    Object.assign(context, {
      fillStyle: css(palette.path),
      strokeStyle: css(palette.path),
      lineWidth: Math.max(1, radius / 3),
    });
    context.fill(dots[0]);
    context.stroke(dots[1]);
  }

  drawFixtures(context, camera, palette, level);
  const [{ trace }, route, current] = [lane, lane.answer?.route, currentCell(level, lane, step)];
  const walked = step - (trace?.steps ?? -Infinity);
  if (trace && (walked < 0 || (walked === 0 && route))) {
    if (current && hasParents(lane)) line(trace.branch(indexOf(level, current), level.width), 0.55);
    if (current) ring(current, css(palette.path), 2.5);
  } else if (route && current) {
    line(route.corners, 0.55);
    if (!route.isAnyAngle) line(route.cells.subarray(0, 2 * walked), 1);
    body(current, palette.path);
    ring(current, css(palette.path), 3.5);
  } else if (route) {
    line(route.corners, 1);
  }
  if (lane.crowd) crowd(lane.crowd);
  if (loose) ring(loose, css(palette.portal), 3);
  if (loose && cursor) drawLink(context, [camera.centre(loose), camera.centre(cursor)], css(palette.portal), 2);
  if (cursor) ring(cursor, css(palette.ink), 2);
  pin("start");
  pin("goal");
}
