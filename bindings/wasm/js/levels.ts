// Small levels and seeded mazes, as text for `GridMap.fromText`. `S` marks the start and `E` the goal.

import * as glue from "../wasm/levels.js";
import { Module, unpack, type WasmSource } from "./module.js";
import { number } from "./values.js";

const module = /* @__PURE__ */ new Module(glue, () => import("../wasm/levels_packed.js").then(unpack));

/** Loads this part ahead of its first use. A source, such as `gridleap/levels.wasm`, replaces the built-in copy. */
export function init(source?: WasmSource): Promise<void> {
  return module.load(source);
}

export interface Level {
  name: string;
  /** What the level shows about searching. */
  about: string;
  text: string;
}

export async function levels(): Promise<Level[]> {
  await init();
  const flat = module.call(() => glue.levels());
  return flat.flatMap((name, at) => (at % 3 ? [] : { name, about: flat[at + 1], text: flat[at + 2] }));
}

/** A maze with a few loops. Each side is from 5 to 8192. */
export async function maze(width: number, height: number, seed: number): Promise<string> {
  await init();
  return module.call(() =>
    glue.maze(number("the width", width), number("the height", height), number("the seed", seed)),
  );
}
