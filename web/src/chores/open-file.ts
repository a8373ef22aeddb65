// Reads a dropped file, asking the user whatever it leaves open.

import { ChoiceError, type Contents, type FileOptions, type MapFile, readMap } from "gridleap/files";
import type { Level, XY } from "../level";
import type { Preview, Question } from "../question";
import type { Settings } from "../settings";
import { levelFromText, TITLE } from "./level-text";
import { levelFrom, thumbnail } from "./map-level";

const LARGEST_FILE = 128 * 2 ** 20;
const USUAL_WALLS = ["#", "1", "x", "X", "@"];

export type Ask = (question: Question, preview: Preview) => Promise<string[] | undefined>;

export interface Opened {
  level: Level;
  notes: string[];
}

/** A question, and the options that its answers stand for. */
type Choice = [Question, (chosen: string[]) => FileOptions];

/** Low for what is surely a map. JSON and Lua may be maps or tilesets, and an image may be a map's tiles. */
async function doubtOf(file: File): Promise<number> {
  const is = (extensions: string): boolean => new RegExp(`\\.(${extensions})$`, "i").test(file.name);
  if (is("json|lua")) return /\b(layers|levels)"?\s*[:=]/.test(await file.text()) ? 0 : 4;
  return is("tmx|tmj|ldtk")
    ? 0
    : is("tsx|tsj|tx|tj|tiled-project")
      ? 4
      : is("png|jpe?g|gif|webp|bmp|aseprite")
        ? 3
        : is("ldtkl")
          ? 2
          : 1;
}

/** One of the files is the map; the others may be its tilesets. Gives undefined if the user cancels. */
export async function openFiles(files: File[], ask: Ask): Promise<Opened | undefined> {
  if (files.some(({ size }) => size > LARGEST_FILE)) throw new Error("The playground takes files of up to 128 MB.");
  const doubts = await Promise.all(files.map(doubtOf));
  const file = files[doubts.indexOf(Math.min(...doubts))];
  if ((await file.slice(0, 100).text()).startsWith(TITLE))
    return { level: levelFromText(file.name, await file.text()), notes: [] };
  const companion = (path: string): File | undefined => files.find(({ name }) => name === path.split(/[/\\]/).at(-1));
  const project = files.find(({ name }) => /\.tiled-project$/i.test(name))?.name;
  const read = await settle(file, { companion, project }, ask);
  if (!read) return undefined;
  const { starts, goals, contents } = read;
  using map = read.map;
  const [[left, top], { layout }] = [map.bounds[0], map];
  const local = (cell?: number[]): XY | undefined => cell && [cell[0] - left, cell[1] - top];
  // Numbered from 0, the shifted lines of a map with an odd origin are the other ones.
  const isFlipped = (layout?.endsWith("q") ? left : top) % 2 !== 0;
  const shape = isFlipped ? layout?.replace(/odd|even/, (was) => (was === "odd" ? "even" : "odd")) : layout;
  // A level has only cells, and a path must not cross what the file draws as a wall.
  const thinWalls = map.edges().filter(([from, to]) => map.isOpen(from) && map.isOpen(to));
  for (const [, beyond] of thinWalls) map.setOpen(beyond, false);
  if (thinWalls.length) contents.notes.push("the playground shows each thin wall as the cell to its right or below");
  const level = levelFrom(file.name, map, local(starts[0]), local(goals[0]));
  return { level: { ...level, rules: { shape: shape as Settings["shape"] } }, notes: contents.notes };
}

async function settle(file: File, options: FileOptions, ask: Ask): Promise<MapFile | undefined> {
  let choice: Choice;
  try {
    const read = await readMap(file, options);
    // Every tile on a named layer is a wall, which leaves nothing of a layer of ground.
    const isSolid = read.map.wallCount === read.map.size[0] * read.map.size[1];
    if (!isSolid || options.walls || read.contents.values.length < 2) return read;
    read.map.free();
    choice = chooseWalls(file, read.contents);
  } catch (error) {
    if (options.walls ?? options.costs) throw error;
    if (error instanceof ChoiceError) choice = choosePart(file, error, options);
    else if (!/unknown (symbol|value)/.test(String(error))) throw error;
    else {
      const { map, contents } = await readMap(file, { ...options, walls: USUAL_WALLS });
      map.free();
      const costs = digitCosts(contents);
      if (costs) return settle(file, { ...options, costs }, ask);
      choice = chooseWalls(file, contents);
    }
  }
  const [question, meaning] = choice;
  const chosen = await ask(question, (chosen) =>
    preview(file, { ...options, ...meaning(chosen) }).catch(() => undefined),
  );
  return chosen && settle(file, { ...options, ...meaning(chosen) }, ask);
}

async function preview(file: File, options: FileOptions): Promise<ImageData> {
  using map = (await readMap(file, options)).map;
  return thumbnail(map);
}

function choosePart(file: File, error: ChoiceError, options: FileOptions): Choice {
  const { choices } = error;
  if (choices.format === "vox") throw new Error(`${file.name} is a voxel map, and the playground is flat.`);
  if (choices.values.length) return chooseWalls(file, choices);
  const option = choices.levels.length > 1 && options.level === undefined ? "level" : "layer";
  if (options[option] !== undefined) throw error;
  const answers = choices[`${option}s`].map((name, at) => ({ value: name, label: name, checked: at === 0 }));
  const text = option === "level" ? `Which level of ${file.name}?` : `Which layer of ${file.name} has the walls?`;
  return [{ text, type: "radio", answers }, ([chosen]) => ({ [option]: chosen })];
}

/** In a text level, the digits 2 to 9 are terrain, as the playground saves it. */
function digitCosts({ values, format }: Contents): Record<string, number> | undefined {
  const labels = values.map(({ label }) => label);
  if (format !== "text" || !labels.every((label) => /^[2-9.#SE]$/.test(label))) return undefined;
  return Object.fromEntries(labels.filter(Number).map((digit) => [digit, Number(digit)]));
}

function chooseWalls(file: File, { values, format }: Contents): Choice {
  const answers = values.map(({ label, name, count }) => ({
    value: label,
    label: `${label === " " ? "space" : label}${name ? ` ${name}` : ""} (${count.toLocaleString()} ${count === 1 ? "cell" : "cells"})`,
    checked: ["text", "csv"].includes(format) && USUAL_WALLS.includes(label),
  }));
  return [
    { text: `Which values in ${file.name} are walls?`, type: "checkbox", answers },
    (walls) => ({ walls, walkable: walls.length ? undefined : values.map(({ label }) => label) }),
  ];
}
