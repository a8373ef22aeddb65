// Map files: text, CSV, PNG, Tiled, LDtk, MagicaVoxel and Moving AI.

import * as glue from "../wasm/files.js";
import { type Contents, GridleapError } from "./error.js";
import { GridMap } from "./map.js";
import { init as initSearch } from "./message.js";
import { Module, unpack, type WasmSource } from "./module.js";
import type { FormatOptions, Layout, MapOptions, Point } from "./types.js";
import { refuse, text } from "./values.js";

export { ChoiceError, type Contents } from "./error.js";

const module = /* @__PURE__ */ new Module(glue, () => import("../wasm/files_packed.js").then(unpack));

/** Loads this part ahead of its first use. A source, such as `gridleap/files.wasm`, replaces the built-in copy. */
export function init(source?: WasmSource): Promise<void> {
  return module.load(source);
}

/** A file's contents. */
export type Data = Blob | ArrayBuffer | ArrayBufferView | string;

export interface FileOptions extends Omit<MapOptions, "kinds">, FormatOptions {
  /** Its extension tells the format; otherwise the bytes do. A `File` brings its own. */
  name?: string;
  /** Fetches a tileset or level that the map refers to, by the path written in the map. */
  companion?: (path: string) => Data | undefined | Promise<Data | undefined>;
}

export interface MapFile {
  map: GridMap;
  /** The cells marked `S`, or by an editor's object such as `player`. */
  starts: Point[];
  /** The cells marked `E`, or by an editor's object such as `exit`. */
  goals: Point[];
  contents: Contents;
}

type Shape = {
  size: number[];
  hasKinds: boolean;
  origin: Point;
  layout: Layout | null;
  thinWalls: Point[][];
  fileOptions: string[];
};

/** Reads a map. A {@link ChoiceError} lists what there is to choose, if the file alone does not say. */
export async function readMap(data: Data, options: FileOptions = {}): Promise<MapFile> {
  if (typeof options !== "object" || options === null) refuse("the options", "an object", options);
  const [bytes] = await Promise.all([toBytes(data), init(), initSearch()]);
  const file = await open(text("name", options.name ?? (data as Partial<File>).name ?? ""), bytes, options);
  try {
    const { size, origin, layout, ...rest } = module.call(() => JSON.parse(file.describe()) as Shape & MapFile);
    const isForMap = (name: string): boolean => !rest.fileOptions.includes(name.toLowerCase());
    const given = Object.entries(options).filter(([name, value]) => value !== undefined && isForMap(name));
    const settings: MapOptions = { origin, layout: layout ?? undefined, ...Object.fromEntries(given) };
    const shift = origin.map((along, axis) => (settings.origin?.[axis] ?? along) - along);
    const kinds = new Uint8Array(rest.hasKinds ? size.reduce((product, side) => product * side) : 0);
    let at = 0;
    const map = GridMap.byRows(size, settings, (costs, first) => {
      const [x, y, z = 0] = first.map((along, axis) => along - shift[axis]);
      module.call(() => file.row(x, y, z, costs));
      if (rest.hasKinds) module.call(() => file.kinds(x, y, z, kinds.subarray(at, (at += size[0]))));
    });
    if (rest.hasKinds) map.paintKinds(...map.bounds, kinds);
    const moved = (cells: Point[]): Point[] => cells.map((cell) => cell.map((along, axis) => along + shift[axis]));
    for (const [from, to] of rest.thinWalls.map(moved)) map.setEdge(from, to, "wall");
    return { map, starts: moved(rest.starts), goals: moved(rest.goals), contents: rest.contents };
  } finally {
    file.free();
  }
}

/** Rust cannot wait for a companion, so it reads again whenever one that it asked for has come. */
async function open(name: string, bytes: Uint8Array, options: FileOptions): Promise<glue.MapFile> {
  const fetched = new Map<string, Uint8Array | undefined>();
  for (;;) {
    const wanted: string[] = [];
    const get = (path: string): Uint8Array | undefined => {
      if (options.companion && !fetched.has(path)) wanted.push(path);
      return fetched.get(path);
    };
    try {
      const file = module.call(() => new glue.MapFile(name, bytes, options, { get }));
      if (!wanted.length) return file;
      file.free();
    } catch (error) {
      if (!wanted.length) throw error;
    }
    for (const path of wanted) {
      const data = await options.companion?.(path);
      fetched.set(path, data === undefined ? undefined : await toBytes(data));
    }
  }
}

async function toBytes(data: Data): Promise<Uint8Array> {
  if (typeof data === "string") return new TextEncoder().encode(data);
  if (!(data instanceof Blob || data instanceof ArrayBuffer || ArrayBuffer.isView(data))) {
    refuse("the file", "bytes, a Blob or a string", data);
  }
  if ((data instanceof Blob ? data.size : data.byteLength) > 2 ** 30) {
    throw new GridleapError("tooLarge", "the file is larger than the limit of 1 GiB");
  }
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return new Uint8Array(data instanceof Blob ? await data.arrayBuffer() : data);
}
