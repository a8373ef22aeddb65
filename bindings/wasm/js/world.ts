import { Searchable } from "./searchable.js";
import type { Cell, Point, WorldOptions } from "./types.js";
import { refuse } from "./values.js";

/**
 * Cells that the game keeps itself, such as the chunks of an endless voxel world.
 * A search asks about a cell when it first needs it. A world is flat unless its moves are for voxels.
 */
export class World extends Searchable {
  constructor(readCell: (cell: Point) => Cell, options?: WorldOptions) {
    if (typeof readCell !== "function") refuse("a world's cells", "a function", readCell);
    super("the world", (wasm) => wasm.world_new(options), readCell);
  }

  /** Says that cells have changed, so that paused searches and fields stop answering. */
  markChanged(): void {
    this.source.write((wasm, world) => wasm.invalidate(world));
  }
}
