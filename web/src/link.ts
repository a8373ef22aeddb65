// A level and its settings, in the part of an address that no server sees.

import { GridMap } from "gridleap";
import { contains, type Level, levelFrom, WALL, type XY } from "./level";
import { messageOf } from "./page";
import { DEFAULTS, parseSettings, type Settings } from "./settings";

/** Longer links are cut short by chat and mail programs. */
const LONGEST = 8000;

/** A wall is written as 0. */
type Drawing = [size: XY, start: XY, goal: XY, costs: number[]];

const piped = (data: BlobPart, through: CompressionStream | DecompressionStream): Response =>
  new Response(new Blob([data]).stream().pipeThrough(through));

export async function writeLink(level: Level, settings: Settings): Promise<string> {
  const tooLarge = new Error("This map is too large for a link. Save the level instead.");
  if (level.costs.length > 256 * 256) throw tooLarge;
  const costs = Array.from(level.costs, (cost) => (cost === WALL ? 0 : cost));
  const drawing: Drawing = [[level.width, level.height], level.start, level.goal, costs];
  const bytes = new Uint8Array(await piped(JSON.stringify(drawing), new CompressionStream("deflate")).arrayBuffer());
  if (bytes.length > 0.7 * LONGEST) throw tooLarge;
  const map = btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  const changed = Object.entries(settings).filter(([name, value]) => value !== DEFAULTS[name as keyof Settings]);
  return `#${new URLSearchParams([...changed, ["map", map]])}`;
}

export async function readLink(hash: string): Promise<{ level: Level; settings: Settings }> {
  try {
    if (hash.length > 2 * LONGEST) throw new Error("it is too long");
    const given = new URLSearchParams(hash.slice(1));
    const settings = parseSettings(given);
    const level = await readDrawing(given.get("map") ?? "").catch(() => undefined);
    if (!level) throw new Error("its map is damaged or cut short");
    return { level, settings };
  } catch (error) {
    throw new Error(`The link cannot be opened: ${messageOf(error)}.`, { cause: error });
  }
}

async function readDrawing(text: string): Promise<Level | undefined> {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  const [size, start, goal, costs] = (await piped(bytes, new DecompressionStream("deflate")).json()) as Drawing;
  const level = levelFrom("linked map", GridMap.fromArray(size, costs, { cost: (cost) => cost || WALL }), start, goal);
  return [level.start, level.goal].every((cell) => cell.length === 2 && contains(level, cell)) ? level : undefined;
}
