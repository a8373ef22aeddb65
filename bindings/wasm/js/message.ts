// The numbers that go to `src/search/request.rs`, and the words that come from `src/search/reply.rs`.

import * as glue from "../wasm/search.js";
import { GridleapError } from "./error.js";
import { current, type Request } from "./exchange.js";
import { Module, type WasmSource } from "./module.js";
import { link, loadAhead, type Part, unlessFolder, urlOf } from "./parts.js";
import type { Point } from "./types.js";

export const core = /* @__PURE__ */ new Module(glue, () => urlOf("basic"));

/**
 * Loads the library. Await it once, before anything else.
 *
 * Give a source only if the package's files are not served from beside the scripts. It is the URL of a copy of the
 * folder `wasm/parts/`, ending in `/`, or else `gridleap/search.wasm`, which is all the parts in one file.
 */
export async function init(source?: WasmSource): Promise<void> {
  await core.load(unlessFolder(source));
  await link(core.exports);
}

/** Loads these parts of the library, or all of them, so that no call has to wait for one. Call it after {@link init}. */
export async function preload(...parts: Part[]): Promise<void> {
  await init();
  await loadAhead(parts);
}

export type Numbers = Request["values"];

/** Views of the module's memory, which become empty whenever it grows. */
let [floats, words] = [new Float64Array(0) as Float64Array, new Int32Array(0) as Int32Array];
const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Writes the numbers of the next call. */
function write(values: Numbers): void {
  let length = values.length;
  for (const value of values) if (typeof value !== "number") length += value.length;
  let at = glue.request(Math.min(length, 2 ** 31)) >>> 3;
  if (!at) throw new GridleapError("tooLarge", "there is not enough memory for a list of so many numbers");
  if (floats.length === 0) floats = new Float64Array(core.exports.memory.buffer);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    floats[at++] = typeof value === "number" ? value : value.length;
    if (typeof value === "number") continue;
    // A long list is quicker to copy at once.
    if (value.length > 32) floats.set(value, at);
    else for (let item = 0; item < value.length; item++) floats[at + item] = value[item];
    at += value.length;
  }
}

function run(request: Request): number {
  const outer = current.request;
  current.request = request;
  current.sent = undefined;
  try {
    write(request.values);
    const number = request.entry(
      request.method,
      request.source,
      request.profile,
      request.held,
      request.hooks?.given ?? 0,
    );
    if (current.failure) throw current.failure[0];
    return number;
  } finally {
    current.request = outer;
    current.failure = undefined;
  }
}

/** Calls a method of the module, and gives its number. The arrays or text that it sends are left for {@link sent}. */
export const call = (request: Request): number => core.call(run, request);

/** Calls a method that needs no map. */
export const make = (method: glue.Make, values: Numbers, detail?: unknown): number =>
  call({ entry: glue.make, method, source: 0, profile: 0, held: 0, values, detail, hooks: undefined });

/** Takes what the last call sent. */
export function sent<T extends unknown[]>(): T {
  const values = current.sent ?? [];
  current.sent = undefined;
  return values as T;
}

/** What a call gave: the one array or text that it sent, or else its number. */
export const result = <T>(number: number): T => (sent()[0] ?? number) as T;

export const orNull = (number: number): number | null => (Number.isNaN(number) ? null : number);

/** Reads a result, before the next call overwrites it. */
export class Reply {
  #at: number;

  constructor(address: number) {
    if (words.length === 0) words = new Int32Array(core.exports.memory.buffer);
    this.#at = address >>> 2;
  }

  whole(): number {
    return words[this.#at++];
  }

  number(): number {
    float.setInt32(0, this.whole(), true);
    float.setInt32(4, this.whole(), true);
    return float.getFloat64(0, true);
  }

  list(): number[] {
    const list = new Array<number>(this.whole());
    for (let index = 0, at = this.#at; index < list.length; index++) list[index] = words[at++];
    this.#at += list.length;
    return list;
  }

  points(dimensions: number): Point[] {
    const length = this.whole();
    return points(words, dimensions, this.#at, this.#at + length);
  }
}

/** The points in a flat list, or in a part of it. */
export function points(flat: ArrayLike<number>, dimensions: number, first = 0, end = flat.length): Point[] {
  const list = new Array<Point>((end - first) / dimensions);
  for (let index = 0, at = first; at < end; index++, at += dimensions) {
    list[index] = dimensions === 2 ? [flat[at], flat[at + 1]] : [flat[at], flat[at + 1], flat[at + 2]];
  }
  return list;
}
