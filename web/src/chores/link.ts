// A level, as text for the part of an address that no server sees.

import { emptyLevel, type Fixture, isSound, type Level, plainCost, WALL, type XY } from "../level";

/** Longer links are cut short by chat and mail programs. */
const LONGEST = 7500;
/** Compression deals better with runs that are shorter than this. */
const SHORTEST_RUN = 32;
/** No list of costs that is longer than this compresses into a link. */
const MOST_NUMBERS = 2_000_000;

/** Among the costs a wall is 0, and -n stands for n cells like those above them. Above the map is floor. */
type Drawing = [size: XY, start: XY, goal: XY, costs: number[], fixtures?: [number, Fixture][]];

const piped = (data: BlobPart, through: CompressionStream | DecompressionStream): Response =>
  new Response(new Blob([data]).stream().pipeThrough(through));

const above = ({ costs, width }: Level, index: number): number => (index < width ? 1 : costs[index - width]);

export async function writeDrawing(level: Level): Promise<string> {
  const tooLarge = new Error("This map has too much detail for a link. Save the level instead.");
  const [{ width, height, start, goal, costs, fixtures }, numbers] = [level, [] as number[]];
  for (let index = 0; index < costs.length;) {
    let end = index;
    while (end < costs.length && costs[end] === above(level, end)) end++;
    if (end - index >= SHORTEST_RUN) numbers.push(index - (index = end));
    else while (index <= end && index < costs.length) numbers.push(costs[index++]);
    if (numbers.length > MOST_NUMBERS) throw tooLarge;
  }
  const written = numbers.map((number) =>
    number === WALL ? 0 : Number.isInteger(number) ? number : plainCost(number),
  );
  const drawing: Drawing = [[width, height], start, goal, written, [...fixtures]];
  const bytes = new Uint8Array(await piped(JSON.stringify(drawing), new CompressionStream("deflate")).arrayBuffer());
  if (bytes.length > 0.75 * LONGEST) throw tooLarge;
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

export async function readDrawing(text: string): Promise<Level> {
  const level = text.length <= 2 * LONGEST && (await decode(text).catch(() => undefined));
  if (!level) throw new Error("its map is damaged or cut short");
  return level;
}

async function decode(text: string): Promise<Level | undefined> {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  const [size, start, goal, numbers, fixtures] = (await piped(
    bytes,
    new DecompressionStream("deflate"),
  ).json()) as Drawing;
  const level = { ...emptyLevel("linked map", ...size), start, goal, fixtures: new Map(fixtures) };
  let index = 0;
  for (const number of numbers) {
    if (index + Math.max(1, -number) > level.costs.length) return undefined;
    if (number < 0) for (const end = index - number; index < end; index++) level.costs[index] = above(level, index);
    else level.costs[index++] = number === 0 ? WALL : number;
  }
  return index === level.costs.length && isSound(level) ? level : undefined;
}
