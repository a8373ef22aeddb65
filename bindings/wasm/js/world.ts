import { Edit, Make } from "../wasm/search.js";
import { Handle } from "./handle.js";
import { make } from "./message.js";
import { Searchable } from "./searchable.js";
import type { Cell, Point, WorldOptions } from "./types.js";
import { callback } from "./values.js";

/**
 * Cells that the game keeps itself, such as the chunks of an endless voxel world.
 * A search asks about a cell when it first needs it. A world is flat unless its moves are for voxels.
 */
export class World extends Searchable {
  constructor(readCell: (cell: Point) => Cell, options?: WorldOptions) {
    callback("a world's cells", readCell);
    super(new Handle("the world", make(Make.World, [], options)), readCell);
  }

  /** Says that cells have changed, so that paused searches and fields stop answering. */
  markChanged(): void {
    this.source.edit(Edit.MarkChanged);
  }
}
