// The search module comes in parts, which `split/` makes. Each after the first is loaded when a call needs it.

import { explainNextTrap } from "./bridge.js";
import { GridleapError } from "./error.js";
import { locate, type WasmSource } from "./module.js";

/**
 * Bundlers find a file only if its URL is spelled out like this. The place of a part is the number of its bit.
 * Of several parts that hold a function the earliest is loaded, so those that serve more games come first.
 */
export const PARTS = {
  basic: () => new URL("../wasm/parts/basic.wasm", import.meta.url),
  goals: () => new URL("../wasm/parts/goals.wasm", import.meta.url),
  hexes: () => new URL("../wasm/parts/hexes.wasm", import.meta.url),
  queries: () => new URL("../wasm/parts/queries.wasm", import.meta.url),
  units: () => new URL("../wasm/parts/units.wasm", import.meta.url),
  links: () => new URL("../wasm/parts/links.wasm", import.meta.url),
  fields: () => new URL("../wasm/parts/fields.wasm", import.meta.url),
  algorithms: () => new URL("../wasm/parts/algorithms.wasm", import.meta.url),
  slices: () => new URL("../wasm/parts/slices.wasm", import.meta.url),
  moves: () => new URL("../wasm/parts/moves.wasm", import.meta.url),
  turns: () => new URL("../wasm/parts/turns.wasm", import.meta.url),
  worlds: () => new URL("../wasm/parts/worlds.wasm", import.meta.url),
  walkers: () => new URL("../wasm/parts/walkers.wasm", import.meta.url),
  index: () => new URL("../wasm/parts/index.wasm", import.meta.url),
  crowds: () => new URL("../wasm/parts/crowds.wasm", import.meta.url),
  rest: () => new URL("../wasm/parts/rest.wasm", import.meta.url),
};

/** A part of the search module. */
export type Part = keyof typeof PARTS;

const NAMES = /* @__PURE__ */ Object.keys(PARTS) as Part[];
const bitOf = (part: Part): number => 1 << NAMES.indexOf(part);

/** Where the game serves the parts, if that is not beside the scripts. */
let folder: URL | undefined;
/** What the later parts import. */
let imports: WebAssembly.Imports | undefined;
/** A bit for each part. */
let loaded = 1;

export const urlOf = (part: Part): URL => (folder ? new URL(`${part}.wasm`, folder) : PARTS[part]());

/** Keeps a source that is a folder of parts, and gives back any other. */
export function unlessFolder(source?: WasmSource): WasmSource | undefined {
  if (!(source instanceof URL || typeof source === "string") || !String(source).endsWith("/")) return source;
  try {
    // The page's address may change before a part is needed.
    folder = new URL(source, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch (cause) {
    throw new GridleapError("invalid", `the folder ${JSON.stringify(source)} is not a URL`, { cause });
  }
}

/** Takes the exports of the first part, or of the whole module. */
export async function link(exports: WebAssembly.Exports): Promise<void> {
  imports = { first: exports };
  const isWhole = !Object.keys(exports).some((name) => name.startsWith("shared "));
  if (isWhole) loaded = ~0;
  // A service worker, for one, cannot wait for a file in the middle of a call.
  else if (typeof XMLHttpRequest === "undefined" && urlOf("basic").protocol !== "file:") await loadAhead([]);
}

/** Loads some parts without blocking, or all if none is named. */
export async function loadAhead(parts: Part[]): Promise<void> {
  for (const part of parts) {
    if (NAMES.includes(part)) continue;
    throw new GridleapError("invalid", `unknown part ${JSON.stringify(part)}; use one of ${NAMES.join(", ")}`);
  }
  const missing = (parts.length ? parts : NAMES).filter((part) => !(loaded & bitOf(part)));
  await Promise.all(missing.map(loadWithoutBlocking));
}

async function loadWithoutBlocking(part: Part): Promise<void> {
  try {
    await WebAssembly.instantiate(await read(urlOf(part)), imports);
    loaded |= bitOf(part);
  } catch (cause) {
    throw new GridleapError("invalid", cannotLoad(part, cause), { cause });
  }
}

/**
 * Loads the earliest of some parts in the middle of a call, unless one is loaded, and gives all that then are.
 * If that fails the call traps, and is cleaned up after like any other that does.
 */
export function loadOneOf(parts: number): number {
  if (loaded & parts) return loaded;
  const part = NAMES.find((part) => parts & bitOf(part))!;
  try {
    new WebAssembly.Instance(new WebAssembly.Module(readNow(urlOf(part))), imports);
    loaded |= bitOf(part);
  } catch (cause) {
    explainNextTrap(`${cannotLoad(part, cause)}. Load it beforehand with \`await preload("${part}")\``);
  }
  return loaded;
}

const cannotLoad = (part: Part, cause: unknown): string =>
  `cannot load gridleap's part "${part}" from ${urlOf(part).href}: ${String(cause)}`;

async function read(url: URL): Promise<BufferSource> {
  const file = locate(url);
  if (file !== url) return file as BufferSource;
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the status is ${response.status}`);
  return response.arrayBuffer();
}

function readNow(url: URL): BufferSource {
  const file = locate(url);
  if (file !== url) return file as BufferSource;
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  // A page may wait only for text. In this encoding the low half of each character is a byte.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status >= 400) throw new Error(`the status is ${request.status}`);
  const text = request.responseText;
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}
