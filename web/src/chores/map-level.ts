import type { GridMap } from "gridleap";
import { cellOf, emptyLevel, type Level, WALL, type XY } from "../level";

/** Takes the cells of a map from a file. Without marks, the ends are far apart and connected. */
export function levelFrom(name: string, map: GridMap, start?: XY, goal?: XY): Level {
  if (map.dimensions !== 2) throw new Error(`${name} is a voxel map, and the playground is flat.`);
  const level = emptyLevel(name, map.size[0], map.size[1]);
  level.costs.set(map.costs());
  const [left, top] = map.bounds[0];
  const onMap = ([x, y]: XY): XY => [x + left, y + top];
  // The first open cell may be in a sealed pocket, so the largest of several regions is taken.
  const open = spreadOut(level);
  const joined = (from: XY): XY[] => open.filter((to) => map.isConnected(onMap(from), onMap(to)));
  const mark = start ?? goal;
  const regions = (mark ? [mark] : open.filter((_, at) => at % 16 === 0)).map(joined);
  const region = regions.reduce((largest, cells) => (cells.length > largest.length ? cells : largest), []);
  level.start = start ?? region[0] ?? [0, 0];
  level.goal = goal ?? region.at(-1) ?? [level.width - 1, level.height - 1];
  return level;
}

/** Up to about 256 open cells, evenly spaced in reading order. */
function spreadOut(level: Level): XY[] {
  const total = level.costs.reduce((count, cost) => count + Number(cost !== WALL), 0);
  const [cells, stride] = [[] as XY[], Math.ceil(total / 256)];
  let seen = 0;
  level.costs.forEach((cost, index) => cost !== WALL && seen++ % stride === 0 && cells.push(cellOf(level, index)));
  return cells;
}

/** A picture of at most 256 pixels a side, in which walls are opaque. */
export function thumbnail(map: GridMap): ImageData {
  const [[left, top], stride] = [map.bounds[0], Math.ceil(Math.max(...map.size) / 256)];
  const image = new ImageData(Math.ceil(map.size[0] / stride), Math.ceil(map.size[1] / stride));
  for (let y = 0, alpha = 3; y < image.height; y++) {
    const row = map.costs([left, top + y * stride], [map.bounds[1][0], top + y * stride]);
    for (let x = 0; x < image.width; x++, alpha += 4) image.data[alpha] = row[x * stride] === WALL ? 255 : 0;
  }
  return image;
}
