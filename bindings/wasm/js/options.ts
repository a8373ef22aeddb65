// Reading a query's options takes Rust as long as a short search, so it keeps the last that it was shown.

import { properties } from "./bridge.js";
import type { Wasm } from "./handle.js";
import type { QueryOptions } from "./types.js";

/** Their names and values, in turn. None of the values is an object that could change. */
let shown: unknown[] | undefined;

function wereShown(options: QueryOptions): boolean {
  if (!shown || options?.constructor !== Object) return false;
  let at = 0;
  for (const name in options) {
    if (shown[at++] !== name || shown[at++] !== options[name as keyof QueryOptions]) return false;
  }
  return at === shown.length;
}

export function showOptions(wasm: Wasm, options: QueryOptions): void {
  if (wereShown(options)) return;
  wasm.set_query_options(typeof options?.heuristic === "function" ? { ...options, heuristic: undefined } : options);
  shown = properties(options);
}
