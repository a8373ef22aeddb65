import { Edit, Make } from "../wasm/search.js";
import { Handle } from "./handle.js";
import { make } from "./message.js";
import { Searchable } from "./searchable.js";
import type { Cell, Chunk, Point, Position, WorldOptions } from "./types.js";
import { callback, coordinates, cost, isList, refuse } from "./values.js";

/** A chunk as Rust copies it: a typed array, or false if it is not loaded. */
function chunkNumbers(chunk: unknown): ArrayLike<unknown> | false {
  if (chunk === null || chunk === undefined) return false;
  if (!isList(chunk)) refuse("a chunk", "a list or null", chunk);
  return Array.isArray(chunk) ? Float64Array.from(chunk as Cell[], (cell) => cost(cell, "a chunk's cell")) : chunk;
}

/**
 * Cells that the game keeps itself, such as the chunks of an endless voxel world.
 * A search asks about a cell when it first needs it. A world is flat unless its moves are for voxels.
 *
 * With `chunkSize`, the function is given a chunk's number instead, and hands over all its cells.
 * The world keeps each chunk until it is marked as changed.
 */
export class World extends Searchable {
  constructor(read: (cell: Point) => Cell | Chunk, options?: WorldOptions) {
    callback("a world's cells", read);
    const readCell = options?.chunkSize ? (chunk: Point) => chunkNumbers(read(chunk)) : read;
    super(new Handle("the world", make(Make.World, [], options)), readCell);
  }

  /** Says that cells have changed, so that paused searches start again and fields are worked out anew. */
  markChanged(): void {
    this.source.edit(Edit.MarkChanged);
  }

  /** Says that one chunk has changed, or has been loaded or unloaded. It is asked for again when it is needed. */
  markChunkChanged(chunk: Position): void {
    this.source.edit(Edit.MarkChunkChanged, [coordinates("the chunk", chunk)]);
  }
}
