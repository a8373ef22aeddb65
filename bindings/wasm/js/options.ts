// A query's options, and the game's functions among them.

import { read_options } from "../wasm/search.js";
import { properties } from "./bridge.js";
import type { Callback, Hooks } from "./exchange.js";
import { core } from "./message.js";

/** The kinds of call, in the order of `read_options`. */
export const Call = { find: 0, field: 1, connected: 2, sight: 3, price: 4 } as const;

/** Reading options takes Rust as long as a short search, so it keeps the last for each kind of call. */
const kept: { entries: unknown[]; names: string[]; plain: Hooks }[] = [];

/** Only JavaScript needs to know which function was given, and an object may have changed. */
const isSame = (a: unknown, b: unknown): boolean =>
  typeof a === "function" ? typeof b === "function" : a === b && (typeof a !== "object" || a === null);

function areKept(entries: unknown[] | undefined, options: object): boolean {
  if (!entries || options?.constructor !== Object) return false;
  let at = 0;
  for (const name in options)
    if (entries[at++] !== name || !isSame(entries[at++], options[name as never])) return false;
  return at === entries.length;
}

/** Gives Rust the options of the next call. `world` has a world's function, and nothing else. */
export function showOptions(call: number, options?: object, world?: Hooks): Hooks | undefined {
  if (options === undefined) return world;
  if (!areKept(kept[call]?.entries, options)) {
    const names: string[] = [];
    core.call(() => read_options(call, options, names));
    const given = names.reduce((bits, _, place) => bits | (2 << place), 1);
    kept[call] = { entries: properties(options), names, plain: { given, functions: [], readCell: undefined } };
  }
  const { names, plain } = kept[call];
  if (!names.length && !world) return plain;
  return {
    given: plain.given,
    functions: names.map((name): Callback => options[name as never]),
    readCell: world?.readCell,
  };
}
