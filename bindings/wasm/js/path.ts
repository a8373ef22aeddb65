import { endings } from "./bridge.js";
import { core } from "./handle.js";
import { points, Reply } from "./reply.js";
import type { Outcome, Point } from "./types.js";
import { refuse } from "./values.js";

/**
 * A way from one cell to another, with both ends. It needs no freeing, and outlives its map.
 *
 * Iterating gives the positions that a unit goes to in turn: every step, or the waypoints of an
 * any-angle path. The typed arrays are flat: x, y, x, y and so on.
 */
export class Path implements Iterable<Point> {
  /** The sum of the steps' costs. */
  readonly cost: number;
  /** The distance travelled, in cells. */
  readonly distance: number;
  /** Whether it holds lines at any angle, from smoothing or Theta*. */
  readonly isAnyAngle: boolean;
  readonly #isFractional: boolean;
  readonly #words: Int32Array;
  readonly #dimensions: number;
  #cells: Int32Array | undefined;
  #waypoints: Int32Array | undefined;

  private constructor(reply: Reply, dimensions: number) {
    this.cost = reply.number();
    this.distance = reply.number();
    this.isAnyAngle = reply.flag();
    this.#isFractional = reply.flag();
    // A plain array is much quicker to allocate, and the generated bindings copy from either.
    this.#words = reply.list() as unknown as Int32Array;
    this.#dimensions = dimensions;
  }

  /** @internal */
  static read(reply: Reply, dimensions: number): Path | null {
    return reply.flag() ? new Path(reply, dimensions) : null;
  }

  /** @internal */
  static words(path: Path): Int32Array {
    return path instanceof Path ? path.#words : refuse("the path", "a Path", path);
  }

  /** The cell of the start and of every step; on an any-angle path, every cell that it crosses. */
  get cells(): Int32Array {
    return (this.#cells ??= core.call((wasm) => wasm.path_cells(this.#words, this.#dimensions)));
  }

  /** The cells of both ends and of every turn. */
  get waypoints(): Int32Array {
    return (this.#waypoints ??= core.call((wasm) => wasm.path_waypoints(this.#words, this.#dimensions)));
  }

  /** One fewer than the cells. */
  get steps(): number {
    return this.cells.length / this.#dimensions - 1;
  }

  get start(): Point {
    return [...this.waypoints.subarray(0, this.#dimensions)];
  }

  get end(): Point {
    return [...this.waypoints.subarray(-this.#dimensions)];
  }

  /** The positions that iterating gives. With a fractional step size they lie inside cells. */
  toArray(): Point[] {
    const [words, dimensions] = [this.#words, this.#dimensions];
    if (this.#isFractional) return core.call((wasm) => points(wasm.path_exact_route(words, dimensions), dimensions));
    return new Reply(core.call((wasm) => wasm.path_route(words, dimensions))).points(dimensions);
  }

  [Symbol.iterator](): Iterator<Point> {
    return this.toArray()[Symbol.iterator]();
  }

  toJSON(): Point[] {
    return this.toArray();
  }

  /** The way back, which pays for the terrain that it enters. Over one-way moves it may not be legal. */
  reversed(): Path {
    return Path.read(new Reply(core.call((wasm) => wasm.path_reversed(this.#words))), this.#dimensions)!;
  }

  /** This path continued by another, which starts where it ends. */
  concat(other: Path): Path {
    const joined = core.call((wasm) => wasm.path_joined(this.#words, Path.words(other)));
    return Path.read(new Reply(joined), this.#dimensions)!;
  }
}

/** @internal */
export function readOutcome(reply: Reply, dimensions: number): Outcome | null {
  if (!reply.flag()) return null;
  const { status, engine, reason } = endings[reply.whole()];
  const shortest = reply.flag();
  const expanded = reply.number();
  const path = Path.read(reply, dimensions);
  const partial = Path.read(reply, dimensions);
  return { status, path, cost: path?.cost ?? null, partial, reason, shortest, expanded, engine };
}
