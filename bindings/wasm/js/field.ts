import { Ask } from "../wasm/search.js";
import { DISPOSE, Handle } from "./handle.js";
import type { Hooks } from "./exchange.js";
import { type Numbers, Reply, result, sent } from "./message.js";
import { Path } from "./path.js";
import type { Point, Position, Reached } from "./types.js";
import { area, coordinates, number } from "./values.js";

/** A movement range or a flow field. After edits, the next question repairs it. */
export class Field {
  readonly #handle: Handle;
  readonly #ask: (method: Ask, values?: Numbers) => number;
  /**
   * The collector cannot see WebAssembly's memory, and would let large fields pile up. It counts
   * this buffer instead, which takes no real memory because it is never touched.
   * @internal
   */
  ballast: ArrayBuffer | undefined;

  /** @internal */
  constructor(pointer: number, source: Handle, hooks: Hooks | undefined) {
    this.#handle = new Handle("the field", pointer);
    this.#ask = (method, values = []) => this.#handle.askWith(source, method, values, hooks);
    this.#weigh();
  }

  #weigh(): void {
    const bytes = this.#ask(Ask.FieldMemory);
    if (bytes > 2 ** 18) this.ballast ??= new ArrayBuffer(Math.min(bytes, 2 ** 28));
  }

  /** Adds a goal with a starting value, or changes the value of one. */
  addGoal(cell: Position, value = 0): void {
    this.#ask(Ask.FieldAddGoal, [coordinates("the goal", cell), number("the value", value)]);
  }

  /** Removes a goal, and tells whether there was one. */
  removeGoal(cell: Position): boolean {
    return this.#ask(Ask.FieldRemoveGoal, [coordinates("the goal", cell)]) === 1;
  }

  /** Works on up to `budget` cells of a deferred field or of a repair, and tells whether the field is now current. */
  advance(budget: number): boolean {
    const isCurrent = this.#ask(Ask.FieldAdvance, [number("the budget", budget)]) === 1;
    this.#weigh();
    return isCurrent;
  }

  /** Whether a question would find no work left to do. */
  get isCurrent(): boolean {
    return this.#ask(Ask.FieldIsCurrent) === 1;
  }

  /** The cost from the start to a cell, or from a cell to the cheapest goal. `Infinity` if out of reach. */
  cost(cell: Position): number {
    return this.#ask(Ask.FieldCost, [coordinates("the cell", cell)]);
  }

  /** The cell one step closer to a goal or, in a range, back towards the start. */
  next(cell: Position): Point | null {
    const address = this.#ask(Ask.FieldNext, [coordinates("the cell", cell)]);
    return address ? new Reply(address).list() : null;
  }

  /** The path from the start to a cell, or from a cell to the cheapest goal. */
  path(cell: Position): Path | null {
    return Path.read(new Reply(this.#ask(Ask.FieldPath, [coordinates("the cell", cell)])));
  }

  /** Every cell within reach, and its cost. */
  reached(): Reached {
    this.#ask(Ask.FieldReached);
    const [cells, costs] = sent<[Int32Array, Float64Array]>();
    return { cells, costs };
  }

  /** {@link cost} for each cell of a box, row by row. `...map.bounds` is the whole map. */
  costs(corner: Position, opposite: Position): Float64Array {
    return result(this.#ask(Ask.FieldCosts, area(corner, opposite)));
  }

  /** For each cell of a box, the offset to its {@link next} cell: dx, dy, dx, dy. Zeros where it has none. */
  flow(corner: Position, opposite: Position): Int32Array {
    return result(this.#ask(Ask.FieldFlow, area(corner, opposite)));
  }

  /** Gives up the field's memory now, rather than at a garbage collection. */
  free(): void {
    this.#handle.free();
    this.ballast = undefined;
  }

  [DISPOSE](): void {
    this.free();
  }
}
