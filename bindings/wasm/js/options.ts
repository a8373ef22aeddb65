// A query's options, and the game's functions among them.

import { free, Make, read_options } from "../wasm/search.js";
import { POINTER, properties } from "./bridge.js";
import type { Callback, Hooks } from "./exchange.js";
import { core, make } from "./message.js";
import type { Position } from "./types.js";
import { coordinates } from "./values.js";

/** The kinds of call, in the order of `read_options`. */
export const Call = { find: 0, field: 1, connected: 2, sight: 3, price: 4 } as const;

/** Reading options takes Rust as long as a short search, so it keeps the last for each kind of call. */
const kept: (Kept | undefined)[] = [];

interface Kept {
  entries: unknown[];
  names: string[];
  plain: Hooks;
  /** Whether an option is an object, of which Rust may share a set. */
  hasObjects: boolean;
  /** The options, if they are a batch's. */
  batch: object | undefined;
}

const batches = /* @__PURE__ */ new WeakSet<object>();

/** A copy of the options for the queries of one batch, whose lists Rust then reads only once. */
export function forBatch<T extends object>(options?: T): T | undefined {
  if (options?.constructor !== Object) return options;
  const copy = { ...options };
  batches.add(copy);
  return copy;
}

/** Has Rust drop the options that may share a set, which a change to that set would otherwise copy. */
export function forgetSets(): void {
  for (let call = 0; call < kept.length; call++) {
    if (!kept[call]?.hasObjects) continue;
    kept[call] = undefined;
    core.call(() => read_options(call, undefined, []));
  }
}

/** Only JavaScript needs to know which function was given, and an object may have changed. */
const isSame = (a: unknown, b: unknown): boolean =>
  typeof a === "function" ? typeof b === "function" : a === b && (typeof a !== "object" || a === null);

function areKept(entries: unknown[], options: object): boolean {
  if (options?.constructor !== Object) return false;
  let at = 0;
  for (const name in options)
    if (entries[at++] !== name || !isSame(entries[at++], options[name as never])) return false;
  return at === entries.length;
}

/** A list of cells to avoid reaches Rust many times faster as the numbers of a set than as an option. */
function packedAvoid(options: object): { [POINTER](): number } | undefined {
  const list = options?.constructor === Object && (options as { avoid?: unknown }).avoid;
  if (!Array.isArray(list)) return undefined;
  const cells = Array.from(list, (cell) => coordinates("each cell of avoid", cell as Position));
  const pointer = make(Make.CellSet, cells);
  return { [POINTER]: () => pointer };
}

function read(call: number, options: object): Kept {
  const names: string[] = [];
  const avoid = packedAvoid(options);
  try {
    core.call(() => read_options(call, avoid ? { ...options, avoid } : options, names));
  } finally {
    if (avoid) core.call(free, avoid[POINTER]());
  }
  const given = names.reduce((bits, _, place) => bits | (2 << place), 1);
  const entries = properties(options);
  return (kept[call] = {
    entries,
    names,
    plain: { given, functions: [], readCell: undefined },
    hasObjects: entries.some((value) => typeof value === "object" && value !== null),
    batch: batches.has(options) ? options : undefined,
  });
}

/** Gives Rust the options of the next call. `world` has a world's function, and nothing else. */
export function showOptions(call: number, options?: object, world?: Hooks): Hooks | undefined {
  if (options === undefined) return world;
  const last = kept[call];
  const { names, plain } =
    last && (last.batch === options || areKept(last.entries, options)) ? last : read(call, options);
  if (!names.length && !world) return plain;
  return {
    given: plain.given,
    functions: names.map((name): Callback => options[name as never]),
    readCell: world?.readCell,
  };
}
