import type { Cell, Point, QueryOptions } from "./types.js";
import { cost, number, refuse } from "./values.js";

type Functions = Pick<QueryOptions, "stepRule" | "chooseMoves" | "heuristic">;

/** A game's callbacks, in the form that Rust calls: numbers in, and a checked number out. */
export class Hooks {
  /** A bit each for the step rule, the choice of moves and the estimate. */
  readonly given: number;
  readonly #flat: boolean;
  readonly #readCell;
  readonly #stepRule;
  readonly #chooseMoves;
  readonly #estimate;

  private constructor(dimensions: number, functions: Functions, readCell?: (cell: Point) => Cell) {
    const { stepRule, chooseMoves, heuristic } = functions;
    if (stepRule && typeof stepRule !== "function") refuse("stepRule", "a function", stepRule);
    if (chooseMoves && typeof chooseMoves !== "function") refuse("chooseMoves", "a function", chooseMoves);
    this.#flat = dimensions === 2;
    this.#readCell = readCell;
    this.#stepRule = stepRule;
    this.#chooseMoves = chooseMoves;
    this.#estimate = typeof heuristic === "function" ? heuristic : undefined;
    this.given = (stepRule ? 1 : 0) | (chooseMoves ? 2 : 0) | (this.#estimate ? 4 : 0);
  }

  /** Undefined if there is nothing to call. */
  static of(dimensions: number, functions?: Functions, readCell?: (cell: Point) => Cell): Hooks | undefined {
    const any = readCell ?? functions?.stepRule ?? functions?.chooseMoves ?? typeof functions?.heuristic === "function";
    return any ? new Hooks(dimensions, functions ?? {}, readCell) : undefined;
  }

  cell(x: number, y: number, z: number): number {
    return cost(this.#readCell!(this.#point(x, y, z)), "the answer about a cell");
  }

  step(x: number, y: number, z: number, toX: number, toY: number, toZ: number): number {
    const reply = this.#stepRule!(this.#point(x, y, z), this.#point(toX, toY, toZ));
    return reply === true ? 0 : cost(reply, "the answer of stepRule");
  }

  choose(x: number, y: number, z: number): number {
    const reply = this.#chooseMoves!(this.#point(x, y, z));
    return Number.isInteger(reply) && reply >= 0 ? reply : refuse("the answer of chooseMoves", "an index", reply);
  }

  estimate(x: number, y: number, z: number, toX: number, toY: number, toZ: number): number {
    return number("the answer of heuristic", this.#estimate!(this.#point(x, y, z), this.#point(toX, toY, toZ)));
  }

  #point(x: number, y: number, z: number): Point {
    return this.#flat ? [x, y] : [x, y, z];
  }
}
