// Reads a dropped file, asking the user whatever it leaves open.

import { ChoiceError, type Contents, type FileOptions, type MapFile, readMap } from "gridleap/files";
import { type Level, levelFrom, type XY } from "./level";
import { type Answer, ask, messageOf } from "./page";
import type { Settings } from "./settings";

const LARGEST_FILE = 128 * 2 ** 20;
const USUAL_WALLS = ["#", "1", "x", "X", "@"];
const COMPANION = /\.(tsx|tsj|tx|tj|tiled-project|ldtkl)$/i;
const EDITOR_FILE = /\.(tmx|tmj|ldtk)$/i;

export interface Opened {
  level: Level;
  shape: Settings["shape"];
  notes: string[];
}

/** One of the files is the map; the others may be its tilesets. Gives undefined if the user cancels. */
export async function openFiles(files: File[]): Promise<Opened | undefined> {
  const file =
    files.find(({ name }) => EDITOR_FILE.test(name)) ?? files.find(({ name }) => !COMPANION.test(name)) ?? files[0];
  if (files.some(({ size }) => size > LARGEST_FILE)) throw new Error("The playground takes files of up to 128 MB.");
  const companion = (path: string): File | undefined => files.find(({ name }) => name === path.split(/[/\\]/).at(-1));
  const project = files.find(({ name }) => /\.tiled-project$/i.test(name))?.name;
  const read = await settle(file, { companion, project });
  if (!read) return undefined;
  const { map, starts, goals, contents } = read;
  const [[left, top], { layout }] = [map.bounds[0], map];
  const local = (cell?: number[]): XY | undefined => cell && [cell[0] - left, cell[1] - top];
  // Numbered from 0, the shifted lines of a map with an odd origin are the other ones.
  const isFlipped = (layout?.endsWith("q") ? left : top) % 2 !== 0;
  const shape =
    (isFlipped ? layout?.replace(/odd|even/, (was) => (was === "odd" ? "even" : "odd")) : layout) ?? "square";
  // A level has only cells, and a path must not cross what the file draws as a wall.
  const thinWalls = map.edges().filter(([from, to]) => map.isOpen(from) && map.isOpen(to));
  for (const [, beyond] of thinWalls) map.setOpen(beyond, false);
  if (thinWalls.length) contents.notes.push("the playground shows each thin wall as the cell to its right or below");
  const level = levelFrom(file.name, map, local(starts[0]), local(goals[0]));
  return { level, shape: shape as Settings["shape"], notes: contents.notes };
}

async function settle(file: File, options: FileOptions): Promise<MapFile | undefined> {
  let more: FileOptions | undefined;
  try {
    const read = await readMap(file, options);
    // Every tile on a named layer is a wall, which leaves nothing of a layer of ground.
    const isSolid = read.map.wallCount === read.map.size[0] * read.map.size[1];
    if (!isSolid || options.walls || read.contents.values.length < 2) return read;
    read.map.free();
    more = await askWalls(file, read.contents);
  } catch (error) {
    if (String(error).endsWith("not supplied")) {
      throw new Error(`${messageOf(error)}. Open or drop it together with the map.`, { cause: error });
    }
    if (options.walls ?? options.costs) throw error;
    if (error instanceof ChoiceError) more = await askChoice(file, error, options);
    else if (/unknown (symbol|value)/.test(String(error))) more = await explainSymbols(file, options);
    else throw error;
  }
  return more && settle(file, { ...options, ...more });
}

async function askChoice(file: File, error: ChoiceError, options: FileOptions): Promise<FileOptions | undefined> {
  const { choices } = error;
  if (choices.format === "vox") throw new Error(`${file.name} is a voxel map, and the playground is flat.`);
  if (choices.values.length) return askWalls(file, choices);
  const option = choices.levels.length > 1 && options.level === undefined ? "level" : "layer";
  if (options[option] !== undefined) throw error;
  const answers = choices[`${option}s`].map((name, at) => ({ value: name, label: name, checked: at === 0 }));
  const question = option === "level" ? `Which level of ${file.name}?` : `Which layer of ${file.name} has the walls?`;
  const chosen = await ask(question, "radio", answers);
  return chosen && { [option]: chosen[0] };
}

/** In a text level, the digits 2 to 9 are terrain, as the playground saves it. */
async function explainSymbols(file: File, options: FileOptions): Promise<FileOptions | undefined> {
  const { map, contents } = await readMap(file, { ...options, walls: USUAL_WALLS });
  map.free();
  const labels = contents.values.map(({ label }) => label);
  if (contents.format !== "text" || !labels.every((label) => /^[2-9.#SE]$/.test(label)))
    return askWalls(file, contents);
  return { costs: Object.fromEntries(labels.filter(Number).map((digit) => [digit, Number(digit)])) };
}

async function askWalls(file: File, { values, format }: Contents): Promise<FileOptions | undefined> {
  const answer = ({ label, name, count }: Contents["values"][number]): Answer => ({
    value: label,
    label: `${label === " " ? "space" : label}${name ? ` ${name}` : ""} (${count.toLocaleString()} cells)`,
    checked: ["text", "csv"].includes(format) && USUAL_WALLS.includes(label),
  });
  const walls = await ask(`Which values in ${file.name} are walls?`, "checkbox", values.map(answer));
  const walkable = walls?.length === 0 ? values.map(({ label }) => label) : undefined;
  return walls && { walls, walkable };
}
