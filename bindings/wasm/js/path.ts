import { Make } from "../wasm/search.js";
import { Handle } from "./handle.js";
import { make, points, Reply, result } from "./message.js";
import type { Action, Point } from "./types.js";
import { numbers, refuse } from "./values.js";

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
  /** The whole path as numbers for {@link Path.fromWords}, in any language. `postMessage` copies them. */
  readonly words: readonly number[];
  readonly #dimensions: number;
  #cells: Int32Array | undefined;
  #waypoints: Int32Array | undefined;
  #actions: Action[] | undefined;
  #checks = 0;
  #watched: Handle | undefined;

  private constructor(dimensions: number, reply: Reply) {
    this.#dimensions = dimensions;
    this.cost = reply.number();
    this.distance = reply.number();
    this.isAnyAngle = reply.whole() !== 0;
    this.words = reply.list();
  }

  /** The path whose {@link words} these are, from this release or an earlier one. */
  static fromWords(words: ArrayLike<number>): Path {
    if (Array.from(numbers("the words", words)).some((word) => word !== (word | 0)))
      refuse("the words", "whole", words);
    return Path.read(new Reply(make(Make.Path, [words])))!;
  }

  /** @internal */
  static read(reply: Reply): Path | null {
    const dimensions = reply.whole();
    return dimensions ? new Path(dimensions, reply) : null;
  }

  /**
   * From its second check on, a copy in Rust that remembers them.
   * @internal
   */
  watched(): Handle | undefined {
    if (this.#checks++ > 0) this.#watched ??= new Handle("the path", make(Make.HeldPath, [this.words]));
    return this.#watched;
  }

  /** The cell of the start and of every step; on an any-angle path, every cell that it crosses. */
  get cells(): Int32Array {
    return (this.#cells ??= result<Int32Array>(make(Make.Cells, [this.words])));
  }

  /** The cells of both ends and of every turn. */
  get waypoints(): Int32Array {
    return (this.#waypoints ??= result<Int32Array>(make(Make.Waypoints, [this.words])));
  }

  /** What to do from each position that iterating gives to the next. */
  get actions(): readonly Action[] {
    return (this.#actions ??= (result<string>(make(Make.Actions, [this.words])).match(/\w+/g) ?? []) as Action[]);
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
    const flat = result<number | Float64Array>(make(Make.Points, [this.words]));
    return typeof flat === "number" ? new Reply(flat).points(this.#dimensions) : points(flat, this.#dimensions);
  }

  [Symbol.iterator](): Iterator<Point> {
    return this.toArray()[Symbol.iterator]();
  }

  toJSON(): Point[] {
    return this.toArray();
  }

  /** The way back, which pays for the terrain that it enters. Over one-way moves it may not be legal. */
  reversed(): Path {
    return Path.read(new Reply(make(Make.Reversed, [this.words])))!;
  }

  /** This path continued by another, which starts where it ends. */
  concat(other: Path): Path {
    return Path.read(new Reply(make(Make.Joined, [this.words, wordsOf(other)])))!;
  }
}

/** @internal */
export const wordsOf = (path: Path) => (path instanceof Path ? path.words : refuse("the path", "a Path", path));
