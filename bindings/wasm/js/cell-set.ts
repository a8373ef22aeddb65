import { Make, OfSet } from "../wasm/search.js";
import { POINTER } from "./bridge.js";
import { DISPOSE, Handle } from "./handle.js";
import { make, type Numbers, points, sent } from "./message.js";
import { forgetSets } from "./options.js";
import type { Point, Position } from "./types.js";
import { coordinates, refuse } from "./values.js";

const one = (cell: Position): Numbers => [coordinates("the cell", cell)];

/**
 * Cells to use as goals or to avoid. A query takes it without copying it, however many cells it has.
 * A paused search or a field keeps the cells that it began with.
 */
export class CellSet {
  readonly #handle: Handle;

  /** The cells must all have two coordinates, or all three. */
  constructor(cells: Iterable<Position> = []) {
    if (!(Symbol.iterator in Object(cells))) refuse("the cells", "a list", cells);
    const lists = Array.from(cells, (cell) => coordinates("each cell", cell));
    this.#handle = new Handle("the set", make(Make.CellSet, lists));
  }

  get size(): number {
    return this.#handle.ofSet(OfSet.Size);
  }

  /** Adds a cell, and tells whether it is new. */
  add(cell: Position): boolean {
    return this.#change(OfSet.Add, one(cell));
  }

  /** Removes a cell, and tells whether it was there. */
  remove(cell: Position): boolean {
    return this.#change(OfSet.Remove, one(cell));
  }

  has(cell: Position): boolean {
    return this.#handle.ofSet(OfSet.Has, one(cell)) === 1;
  }

  clear(): void {
    this.#change(OfSet.Clear);
  }

  /** The cells as they are now, row by row. */
  [Symbol.iterator](): Iterator<Point> {
    const dimensions = this.#handle.ofSet(OfSet.Cells);
    return points(sent<[Int32Array]>()[0], dimensions).values();
  }

  /** Gives up the memory now, rather than at a garbage collection. */
  free(): void {
    forgetSets();
    this.#handle.free();
  }

  [DISPOSE](): void {
    this.free();
  }

  /** @internal */
  [POINTER](): number {
    return this.#handle.lend(false, (pointer) => pointer);
  }

  #change(method: OfSet, values?: Numbers): boolean {
    forgetSets();
    return this.#handle.ofSet(method, values) === 1;
  }
}
