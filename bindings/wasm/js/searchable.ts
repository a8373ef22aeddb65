import { Want } from "../wasm/search.js";
import { GridleapError } from "./error.js";
import { Field } from "./field.js";
import { core, DISPOSE, Handle, type Wasm } from "./handle.js";
import { Hooks } from "./hooks.js";
import { showOptions } from "./options.js";
import { Path, readOutcome } from "./path.js";
import { Reply } from "./reply.js";
import { Source } from "./scene.js";
import { Search } from "./search.js";
import type * as T from "./types.js";
import { coordinates, isList, number, refuse } from "./values.js";

/** Refuses options that Rust is not shown, and so would be ignored. */
function only<O extends object>(options: O | undefined, ...names: string[]): O | undefined {
  if (options === undefined) return options;
  if (typeof options !== "object") refuse("the options", "an object", options);
  for (const name in options) {
    if (names.includes(name) || options[name] === undefined) continue;
    throw new GridleapError("invalid", `unknown option "${name}"; use one of ${names.join(", ")}`);
  }
  return options;
}

const CALLBACKS = ["stepRule", "chooseMoves"];

/** The questions that a map and a world both answer. */
export abstract class Searchable {
  /** @internal */
  readonly source: Source;
  readonly #readCell: ((cell: T.Point) => T.Cell) | undefined;

  /** @internal */
  constructor(what: string, make: (wasm: Wasm) => number, readCell?: (cell: T.Point) => T.Cell) {
    this.source = new Source(core.call((wasm) => new Handle(what, make(wasm), wasm.source_free)));
    this.#readCell = readCell;
  }

  /** 2 for squares and hexes, 3 for voxels. */
  get dimensions(): number {
    return this.source.dimensions;
  }

  /** Finds a path: a shortest one, unless the options name an algorithm or heuristic that may not. */
  find(start: T.Position, goals: T.Goals, options?: T.QueryOptions): T.Outcome {
    const reply = this.source.search(this.#query(start, goals, options, this.#hooks(options), Want.Outcome));
    return readOutcome(new Reply(reply), this.dimensions)!;
  }

  /** The cost that {@link find} would give, or null. On a prepared map it builds no path. */
  distance(start: T.Position, goals: T.Goals, options?: T.QueryOptions): number | null {
    const reply = this.source.search(this.#query(start, goals, options, this.#hooks(options), Want.Distance));
    const cost = new Reply(reply).number();
    return cost === Infinity ? null : cost;
  }

  /** Answers many queries, in order. A bad one gives its error in place of an outcome. */
  findMany(
    queries: Iterable<readonly [start: T.Position, goals: T.Goals]>,
    options?: T.QueryOptions,
  ): (T.Outcome | GridleapError)[] {
    if (!(Symbol.iterator in Object(queries))) refuse("the queries", "a list", queries);
    return Array.from(queries, (query) => {
      try {
        if (!isList(query) || query.length !== 2) refuse("a query", "[start, goal]", query);
        return this.find(query[0], query[1], options);
      } catch (error) {
        if (error instanceof GridleapError) return error;
        throw error;
      }
    });
  }

  /** Begins a search to be spread over frames, or watched. */
  search(start: T.Position, goals: T.Goals, options?: T.QueryOptions): Search {
    const hooks = this.#hooks(options);
    return new Search({ source: this.source, hooks }, this.#query(start, goals, options, hooks, Want.Pause));
  }

  /** Every cell that can be reached from `start` within a budget. */
  range(start: T.Position, budget: number, options?: T.RangeOptions): Field {
    return this.#spread(coordinates("the start", start), number("the budget", budget), options);
  }

  /** The cost and direction from every cell to the cheapest of these goals. */
  field(goals: T.Goals, options?: T.FieldOptions): Field {
    return this.#spread(this.source.goals(goals), undefined, options);
  }

  /** Whether any path leads from one cell to another. With built-in moves on a map it needs no search. */
  isConnected(from: T.Position, to: T.Position, options?: T.UnitOptions): boolean {
    const hooks = this.#hooks(only(options, "unitSize", ...CALLBACKS));
    const ends = [coordinates("the cell", from), coordinates("the cell", to)] as const;
    const size = number("unitSize", options?.unitSize ?? 1);
    return this.source.search((wasm, finder, source) => wasm.is_connected(finder, source, hooks, ...ends, size));
  }

  /** Whether a unit fits at both cells and can follow the straight line between them. */
  lineOfSight(from: T.Position, to: T.Position, options?: { unitSize?: number }): boolean {
    const ends = [coordinates("the cell", from), coordinates("the cell", to)] as const;
    const size = number("unitSize", only(options, "unitSize")?.unitSize ?? 1);
    return this.source.read((wasm, source) => wasm.line_of_sight(source, this.#hooks(), ...ends, size));
  }

  /** What a path costs as things are now, or null if a step of it is no longer legal. */
  price(path: Path, callbacks?: T.Callbacks): number | null {
    const hooks = this.#hooks(only(callbacks, ...CALLBACKS));
    return this.source.read((wasm, source) => wasm.price(source, hooks, Path.words(path))) ?? null;
  }

  /** Whether every step of a path is still legal for the unit that it was found for. */
  isPathOpen(path: Path, callbacks?: T.Callbacks): boolean {
    return this.price(path, callbacks) !== null;
  }

  /** What is left of a path after `walked` steps, priced as things are now, or null if that is blocked. */
  restOf(path: Path, walked: number, callbacks?: T.Callbacks): Path | null {
    const hooks = this.#hooks(only(callbacks, ...CALLBACKS));
    const rest = this.source.read((wasm, source) =>
      wasm.rest_of(source, hooks, Path.words(path), number("the steps walked", walked)),
    );
    return Path.read(new Reply(rest), this.dimensions);
  }

  /** Gives up the memory now, rather than at a garbage collection. Paths stay usable. */
  free(): void {
    this.source.handle.free();
  }

  [DISPOSE](): void {
    this.free();
  }

  #hooks(options?: T.QueryOptions): Hooks | undefined {
    return Hooks.of(this.dimensions, options, this.#readCell);
  }

  #query(start: T.Position, goals: T.Goals, options: T.QueryOptions | undefined, hooks: Hooks | undefined, want: Want) {
    const from = coordinates("the start", start);
    const to = this.source.goals(goals);
    return (wasm: Wasm, finder: number, source: number): number => {
      if (options !== undefined) showOptions(wasm, options);
      return wasm.find(finder, source, hooks, from, to, options !== undefined, want);
    };
  }

  #spread(cells: Float64Array, budget: number | undefined, options?: T.FieldOptions): Field {
    const hooks = this.#hooks(options);
    const make = (wasm: Wasm, finder: number, source: number): Handle =>
      new Handle("the field", wasm.field_new(finder, source, hooks, cells, budget, options), wasm.field_free);
    return new Field({ source: this.source, hooks }, this.source.search(make));
  }
}
