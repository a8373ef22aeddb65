import type { Settings } from "./settings";

export type XY = readonly [x: number, y: number];
export type Pin = "start" | "goal";

export const WALL = Infinity;
const MOST_CELLS = 2048 * 2048;
const LONGEST_SIDE = 8000;

/** What stands on a cell. A number is one end of a portal, and gives the index of the other. */
export type Fixture = "open-door" | "shut-door" | "ladder" | number;

export interface Cell {
  cost: number;
  fixture?: Fixture;
}

/** The drawing. It is plain data, so that it can go to a worker or into storage. */
export interface Level {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** Row by row. */
  readonly costs: Float32Array;
  readonly fixtures: Map<number, Fixture>;
  start: XY;
  goal: XY;
  /** Settings that come and go with this level, in place of the user's own. */
  rules: Partial<Settings>;
  /** The entry of the menu that it came from. */
  origin?: string;
  /** Whether it holds the user's work. */
  isEdited?: boolean;
}

type Size = Pick<Level, "width" | "height">;

export const same = (a: XY, b: XY): boolean => a[0] === b[0] && a[1] === b[1];
export const indexOf = ({ width }: Size, [x, y]: XY): number => y * width + x;
export const cellOf = ({ width }: Size, index: number): XY => [index % width, Math.floor(index / width)];
export const cellIn = (flat: Int32Array, at: number): XY => [flat[2 * at], flat[2 * at + 1]];
export const isDoor = (fixture?: Fixture): boolean => fixture === "open-door" || fixture === "shut-door";

/** A cost as it was written, without the noise of a 32-bit float. */
export const plainCost = (cost: number): number => Number(cost.toPrecision(7));

export function contains({ width, height }: Size, [x, y]: XY): boolean {
  return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < width && y < height;
}

export function clamp({ width, height }: Size, [x, y]: XY): XY {
  return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
}

export function readCell({ costs, fixtures }: Level, index: number): Cell {
  return { cost: costs[index], fixture: fixtures.get(index) };
}

export function writeCell({ costs, fixtures }: Level, index: number, { cost, fixture }: Cell): void {
  costs[index] = cost;
  if (fixture === undefined) fixtures.delete(index);
  else fixtures.set(index, fixture);
}

export function isOpen(level: Level, cell: XY): boolean {
  const index = indexOf(level, cell);
  return contains(level, cell) && level.costs[index] !== WALL && level.fixtures.get(index) !== "shut-door";
}

/** A cell, and then the eight around it. */
export const around = ([x, y]: XY): XY[] => [0, 1, -1].flatMap((dy) => [0, 1, -1].map((dx): XY => [x + dx, y + dy]));

export function emptyLevel(name: string, width: number, height: number): Level {
  if (!contains({ width, height }, [width - 1, height - 1])) throw new Error(`${name} has no cells.`);
  if (width * height > MOST_CELLS || Math.max(width, height) > LONGEST_SIDE) {
    const limit = `2048 × 2048 cells in all, and ${LONGEST_SIDE} along a side`;
    throw new Error(`${width} × ${height} is too large. The playground takes up to ${limit}.`);
  }
  const [margin, y] = [Math.floor(width / 6), Math.floor(height / 2)];
  const costs = new Float32Array(width * height).fill(1);
  return {
    name,
    width,
    height,
    costs,
    fixtures: new Map(),
    start: [margin, y],
    goal: [width - 1 - margin, y],
    rules: {},
  };
}

/** Keeps the top left of the drawing. An end that is cut off moves to the new edge, onto open ground. */
export function resized(old: Level, width: number, height: number): Level {
  const level = { ...emptyLevel(old.name, width, height), rules: { ...old.rules }, isEdited: true };
  for (let y = 0; y < Math.min(height, old.height); y++) {
    level.costs.set(old.costs.subarray(y * old.width, y * old.width + Math.min(width, old.width)), y * width);
  }
  const isKept = (index: Fixture): boolean => typeof index !== "number" || contains(level, cellOf(old, index));
  const moved = (index: number): number => indexOf(level, cellOf(old, index));
  for (const [index, fixture] of old.fixtures) {
    if (!isKept(index) || !isKept(fixture)) continue;
    level.fixtures.set(moved(index), typeof fixture === "number" ? moved(fixture) : fixture);
  }
  for (const pin of ["start", "goal"] as const) {
    level[pin] = clamp(level, old[pin]);
    if (!isOpen(level, level[pin]) && !contains(level, old[pin]))
      writeCell(level, indexOf(level, level[pin]), { cost: 1 });
  }
  return level;
}

export function cleared({ name, width, height, start, goal, rules }: Level): Level {
  return { ...emptyLevel(name, width, height), start, goal, rules: { ...rules } };
}

/** Whether a level from a link or a file is one that the page could have drawn. */
export function isSound(level: Level): boolean {
  const { start, goal, costs, fixtures } = level;
  const fits = ([index, fixture]: [number, Fixture]): boolean =>
    costs[index] < WALL &&
    (typeof fixture === "number"
      ? fixture !== index && fixtures.get(fixture) === index
      : isDoor(fixture) || fixture === "ladder");
  return (
    [start, goal].every((cell) => cell.length === 2 && contains(level, cell)) &&
    costs.every((cost) => cost === WALL || (cost >= Math.fround(0.01) && cost <= 10_000)) &&
    [...fixtures].every(fits)
  );
}
