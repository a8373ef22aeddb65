import { GridMap } from "gridleap";

export type XY = readonly [x: number, y: number];
export type Pin = "start" | "goal";

export const WALL = Infinity;
const MOST_CELLS = 2048 * 2048;
const LONGEST_SIDE = 8000;

/** The drawing. */
export interface Level {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** Row by row. */
  readonly costs: Float64Array;
  start: XY;
  goal: XY;
}

export const same = (a: XY, b: XY): boolean => a[0] === b[0] && a[1] === b[1];
export const indexOf = (level: Level, [x, y]: XY): number => y * level.width + x;
export const cellOf = (level: Level, index: number): XY => [index % level.width, Math.floor(index / level.width)];

export function contains({ width, height }: Level, [x, y]: XY): boolean {
  return Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < width && y < height;
}

export function clamp({ width, height }: Level, [x, y]: XY): XY {
  return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
}

/** Takes a map's cells, and frees it. Without marks, the ends are far apart and connected. */
export function levelFrom(name: string, map: GridMap, start?: XY, goal?: XY): Level {
  try {
    const [width, height] = map.size;
    if (map.dimensions !== 2) throw new Error(`${name} is a voxel map, and the playground is flat.`);
    if (width * height > MOST_CELLS || Math.max(width, height) > LONGEST_SIDE) {
      const limit = `2048 × 2048 cells in all, and ${LONGEST_SIDE} along a side`;
      throw new Error(`${name} is ${width} × ${height}. The playground takes up to ${limit}.`);
    }
    const level: Level = { name, width, height, costs: map.costs(), start: [0, 0], goal: [0, 0] };
    const [left, top] = map.bounds[0];
    const onMap = ([x, y]: XY): XY => [x + left, y + top];
    // The first open cell may be in a sealed pocket, so the largest of several regions is taken.
    const open = spreadOut(level);
    const joined = (from: XY): XY[] => open.filter((to) => map.isConnected(onMap(from), onMap(to)));
    const mark = start ?? goal;
    const regions = (mark ? [mark] : open.filter((_, at) => at % 16 === 0)).map(joined);
    const region = regions.reduce((largest, cells) => (cells.length > largest.length ? cells : largest), []);
    level.start = start ?? region[0] ?? [0, 0];
    level.goal = goal ?? region.at(-1) ?? [width - 1, height - 1];
    return level;
  } finally {
    map.free();
  }
}

/** Up to about 256 open cells, evenly spaced in reading order. */
function spreadOut(level: Level): XY[] {
  const total = level.costs.reduce((count, cost) => count + Number(cost !== WALL), 0);
  const [cells, stride] = [[] as XY[], Math.ceil(total / 256)];
  let seen = 0;
  level.costs.forEach((cost, index) => cost !== WALL && seen++ % stride === 0 && cells.push(cellOf(level, index)));
  return cells;
}

export function emptyLevel(width: number, height: number): Level {
  const [margin, y] = [Math.floor(width / 6), Math.floor(height / 2)];
  return levelFrom("empty", new GridMap([width, height]), [margin, y], [width - 1 - margin, y]);
}

/** A built-in level or a maze, which marks its ends with `S` and `E`. */
export function levelFromText(name: string, text: string): Level {
  const line = text.indexOf("\n") + 1;
  const mark = (symbol: string): XY => [text.indexOf(symbol) % line, Math.floor(text.indexOf(symbol) / line)];
  return levelFrom(name, GridMap.fromText(text), mark("S"), mark("E"));
}

/** Terrain becomes the digits 2 to 9. `exact` is false if the text cannot hold some cell. */
export function levelToText(level: Level): { text: string; exact: boolean } {
  const digit = (cost: number): number => Math.max(1, Math.min(9, Math.round(cost)));
  const symbols = Array.from(level.costs, (cost) => (cost === WALL ? "#" : digit(cost) > 1 ? `${digit(cost)}` : "."));
  const ends = [level.start, level.goal].map((cell) => indexOf(level, cell));
  [symbols[ends[0]], symbols[ends[1]]] = ["S", "E"];
  const rows = Array.from({ length: level.height }, (_, y) => symbols.slice(y * level.width, (y + 1) * level.width));
  const exact =
    ends[0] !== ends[1] &&
    ends.every((index) => level.costs[index] === 1) &&
    level.costs.every((cost) => cost === WALL || cost === digit(cost));
  return { text: rows.map((row) => row.join("") + "\n").join(""), exact };
}
