import { Ask, Edit } from "../wasm/search.js";
import { plan, type Plan } from "./crowd.js";
import type { Handle } from "./handle.js";
import { orNull, Reply, result } from "./message.js";
import { Call, showOptions } from "./options.js";
import { Searchable } from "./searchable.js";
import type * as T from "./types.js";
import { callback, coordinates, number } from "./values.js";

/** What a map and a profile both answer, and a world does not. */
export abstract class MapView extends Searchable {
  /** The first and last cell. */
  readonly bounds: readonly [min: Readonly<T.Point>, max: Readonly<T.Point>];
  /** Width and height, and the depth of voxels. */
  readonly size: readonly number[];

  /** @internal */
  constructor(source: Handle) {
    super(source);
    const [min, max] = new Reply(this.source.ask(Ask.Bounds)).points(3).map((cell) => cell.slice(0, this.dimensions));
    this.bounds = Object.freeze([Object.freeze(min), Object.freeze(max)] as const);
    this.size = Object.freeze(max.map((last, axis) => last - min[axis] + 1));
  }

  /** The cost of entering a cell: `Infinity` for a wall. */
  abstract get(cell: T.Position): number;

  /** Whether a cell is on the map and not a wall. */
  isOpen(cell: T.Position): boolean {
    const [at, [min, max]] = [coordinates("the cell", cell) as number[], this.bounds];
    return !at.some((along, axis) => along < min[axis] || along > max[axis]) && this.get(at) !== Infinity;
  }

  /** How many separate regions the open cells form. Null with custom moves, a step size or anything one-way. */
  get regionCount(): number | null {
    return orNull(this.source.ask(Ask.RegionCount));
  }

  /**
   * Timed paths on which a unit from each start reaches its goal, and no two collide. Units that share a goal end
   * in distinct cells close around it.
   */
  planCrowd(starts: readonly T.Position[], goals: T.Position | readonly T.Position[], options?: T.PlanOptions): Plan {
    return plan(this, starts, goals, options);
  }

  /** Builds now the tables that the first query would build, for a large unit too. No answer depends on it. */
  warmUp(options?: T.SightOptions): void {
    this.source.ask(Ask.WarmUp, [], showOptions(Call.sight, options));
  }

  /**
   * Builds the best index that fits a budget, so that queries become many times faster. They stay
   * exact, but may choose otherwise among equal paths. Edits slow the index, but it stays exact.
   */
  prepare(options?: T.IndexOptions): T.IndexKind {
    if (options?.progress !== undefined) callback("progress", options.progress);
    return result(this.source.edit(Edit.Prepare, [], options));
  }

  /**
   * Does about `work` nanoseconds' worth of {@link prepare}, and tells whether that finished the index.
   * The map can be searched and edited between the calls.
   */
  prepareSlice(work: number, options?: T.IndexOptions): boolean {
    if (options?.progress !== undefined) callback("progress", options.progress);
    return this.source.edit(Edit.PrepareSlice, [number("the work", work)], options) === 1;
  }

  /** Whether edits have slowed the index so much that preparing again would pay. */
  get isIndexStale(): boolean {
    return this.source.ask(Ask.IsIndexStale) === 1;
  }

  /** Whether the map has an index. */
  get isPrepared(): boolean {
    return this.source.ask(Ask.IsPrepared) === 1;
  }

  /** The part of the map's `memory` that the index holds. */
  get indexMemory(): number {
    return this.source.ask(Ask.IndexMemory);
  }
}
