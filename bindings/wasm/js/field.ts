import { DISPOSE, type Handle, type Wasm } from "./handle.js";
import type { Hooks } from "./hooks.js";
import { Path } from "./path.js";
import { Reply } from "./reply.js";
import type { Scene } from "./scene.js";
import type { Point, Position, Reached } from "./types.js";
import { coordinates } from "./values.js";

/** A movement range or a flow field. Once its map has changed, using it is an error. */
export class Field {
  readonly #scene: Scene;
  readonly #handle: Handle;
  /**
   * The collector cannot see WebAssembly's memory, and would let large fields pile up. It counts
   * this buffer instead, which takes no real memory because it is never touched.
   * @internal
   */
  ballast: ArrayBuffer | undefined;

  /** @internal */
  constructor(scene: Scene, handle: Handle) {
    this.#scene = scene;
    this.#handle = handle;
    const bytes = handle.read((wasm, field) => wasm.field_memory(field));
    if (bytes > 2 ** 18) this.ballast = new ArrayBuffer(Math.min(bytes, 2 ** 28));
  }

  /** The cost from the start to a cell, or from a cell to the cheapest goal. `Infinity` if out of reach. */
  cost(cell: Position): number {
    return this.#ask((wasm, field, source, hooks) =>
      wasm.field_cost(field, source, hooks, coordinates("the cell", cell)),
    );
  }

  /** The cell one step closer to a goal or, in a range, back towards the start. */
  next(cell: Position): Point | null {
    const next = this.#ask((wasm, field, source, hooks) =>
      wasm.field_next(field, source, hooks, coordinates("the cell", cell)),
    );
    return new Reply(next).points(this.#scene.source.dimensions)[0] ?? null;
  }

  /** The path from the start to a cell, or from a cell to the cheapest goal. */
  path(cell: Position): Path | null {
    const path = this.#ask((wasm, ...field) => wasm.field_path(...field, coordinates("the cell", cell)));
    return Path.read(new Reply(path), this.#scene.source.dimensions);
  }

  /** Every cell within reach, and its cost. */
  reached(): Reached {
    return this.#ask((wasm, ...field) => wasm.field_reached(...field) as Reached);
  }

  /** {@link cost} for each cell of a box, row by row. `...map.bounds` is the whole map. */
  costs(corner: Position, opposite: Position): Float64Array {
    const area = [coordinates("the corner", corner), coordinates("the corner", opposite)] as const;
    return this.#ask((wasm, ...field) => wasm.field_costs(...field, ...area));
  }

  /** For each cell of a box, the offset to its {@link next} cell: dx, dy, dx, dy. Zeros where it has none. */
  flow(corner: Position, opposite: Position): Int32Array {
    const area = [coordinates("the corner", corner), coordinates("the corner", opposite)] as const;
    return this.#ask((wasm, ...field) => wasm.field_flow(...field, ...area));
  }

  /** Gives up the field's memory now, rather than at a garbage collection. */
  free(): void {
    this.#handle.free();
    this.ballast = undefined;
  }

  [DISPOSE](): void {
    this.free();
  }

  #ask<T>(question: (wasm: Wasm, field: number, source: number, hooks: Hooks | undefined) => T): T {
    const { source, hooks } = this.#scene;
    return this.#handle.read((_, field) => source.read((wasm, pointer) => question(wasm, field, pointer, hooks)));
  }
}
