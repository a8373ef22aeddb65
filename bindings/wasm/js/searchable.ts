import { Ask } from "../wasm/search.js";
import { GridleapError } from "./error.js";
import type { Callback, Hooks } from "./exchange.js";
import { Field } from "./field.js";
import { DISPOSE, type Handle } from "./handle.js";
import { type Numbers, orNull, Reply } from "./message.js";
import { Call, forBatch, showOptions } from "./options.js";
import { type Outcome, readOutcome } from "./outcome.js";
import { Path, wordsOf } from "./path.js";
import { Search } from "./search.js";
import type * as T from "./types.js";
import { coordinates, ends, goalList, isList, number, refuse, standsForGoals } from "./values.js";

type Goals = T.Goals | T.GoalTest;

const cells = (start: T.Position, goals: Goals): Numbers => goalList(goals, [coordinates("the start", start)]);

/** A function or a set in place of the goals goes with the options, where the facade judges it. */
const withGoal = (goal: unknown, options?: object) => (standsForGoals(goal) ? { ...options, goal } : options);

/** The questions that a map, a profile and a world all answer. */
export abstract class Searchable {
  /** @internal */
  readonly source: Handle;
  /** 2 for squares and hexes, 3 for voxels. */
  readonly dimensions: number;
  readonly #world: Hooks | undefined;

  /** @internal */
  constructor(source: Handle, readCell?: Callback) {
    this.source = source;
    this.dimensions = this.source.ask(Ask.Dimensions);
    this.#world = readCell && { given: 0, functions: [], readCell };
  }

  /** Finds a path: a shortest one, unless the options name an algorithm or heuristic that may not. */
  find(start: T.Position, goals: Goals, options?: T.QueryOptions): Outcome {
    return readOutcome(this.#ask(Ask.Find, Call.find, cells(start, goals), withGoal(goals, options)));
  }

  /** The cost that {@link find} would give, or null. On a prepared map it builds no path. */
  distance(start: T.Position, goals: Goals, options?: T.QueryOptions): number | null {
    return orNull(this.#ask(Ask.Distance, Call.find, cells(start, goals), withGoal(goals, options)));
  }

  /** Answers many queries, in order. A bad one fails the call, and the error gives its index. */
  findMany(queries: Iterable<readonly [start: T.Position, goals: Goals]>, options?: T.QueryOptions): Outcome[] {
    if (!(Symbol.iterator in Object(queries))) refuse("the queries", "a list", queries);
    const shared = forBatch(options);
    return Array.from(queries, (query, index) => {
      try {
        if (!isList(query) || query.length !== 2) refuse("a query", "[start, goal]", query);
        return this.find(query[0], query[1], shared);
      } catch (error) {
        throw error instanceof GridleapError
          ? new GridleapError(error.kind, `query ${index}: ${error.message}`)
          : error;
      }
    });
  }

  /** Begins a search to be spread over frames, or watched. */
  search(start: T.Position, goals: Goals, options?: T.QueryOptions): Search {
    const values = cells(start, goals);
    const hooks = showOptions(Call.find, withGoal(goals, options), this.#world);
    return new Search(this.source.ask(Ask.Search, values, hooks), this.source, hooks);
  }

  /** Every cell that can be reached from `start` within a budget. */
  range(start: T.Position, budget: number, options?: T.RangeOptions): Field {
    return this.#spread(Ask.Range, [coordinates("the start", start), number("the budget", budget)], options);
  }

  /**
   * The cost and direction from every cell to the cheapest of these goals.
   * A `Map` gives each goal a starting value, which is added to the way there.
   */
  field(goals: T.Goals | ReadonlyMap<T.Position, number>, options?: T.FieldOptions): Field {
    if (!(goals instanceof Map)) return this.#spread(Ask.Field, goalList(goals as T.Goals), withGoal(goals, options));
    if (options?.values) throw new GridleapError("conflict", "values cannot be used with a Map of goals");
    const valued = goals as ReadonlyMap<T.Position, number>;
    return this.field([...valued.keys()], { ...options, values: [...valued.values()] });
  }

  /** Whether any path leads from one cell to another. With built-in moves on a map it needs no search. */
  isConnected(from: T.Position, to: T.Position, options?: T.UnitOptions): boolean {
    return this.#ask(Ask.IsConnected, Call.connected, ends(from, to), options) === 1;
  }

  /** Whether a unit fits at both cells and can follow the straight line between them. */
  lineOfSight(from: T.Position, to: T.Position, options?: T.SightOptions): boolean {
    return this.#ask(Ask.LineOfSight, Call.sight, ends(from, to), options) === 1;
  }

  /** What a path costs as things are now, or null if a step of it is no longer legal. */
  price(path: Path, callbacks?: T.Callbacks): number | null {
    return orNull(this.#ask(Ask.Price, Call.price, [wordsOf(path)], callbacks));
  }

  /**
   * Whether every step of a path, after the first `walked`, is still legal for the unit that it was found for.
   * Asked again and again of one path, it looks only at the edits made since, so each unit can ask in every frame.
   */
  isPathOpen(path: Path, callbacks?: T.Callbacks): boolean;
  isPathOpen(path: Path, walked: number, callbacks?: T.Callbacks): boolean;
  isPathOpen(path: Path, walked?: number | T.Callbacks, callbacks?: T.Callbacks): boolean {
    if (typeof walked === "object") return this.isPathOpen(path, 0, walked);
    const [words, steps] = [wordsOf(path), number("the steps walked", walked ?? 0)];
    const [watched, hooks] = [path.watched(), showOptions(Call.price, callbacks, this.#world)];
    if (watched) return watched.askWith(this.source, Ask.IsHeldPathOpen, [steps], hooks) === 1;
    return this.source.ask(Ask.IsPathOpen, [words, steps], hooks) === 1;
  }

  /** What is left of a path after `walked` steps, priced as things are now, or null if that is blocked. */
  restOf(path: Path, walked: number, callbacks?: T.Callbacks): Path | null {
    const values = [wordsOf(path), number("the steps walked", walked)];
    return Path.read(new Reply(this.#ask(Ask.RestOf, Call.price, values, callbacks)));
  }

  /** Gives up the memory now, rather than at a garbage collection. Paths stay usable. */
  free(): void {
    this.source.free();
  }

  [DISPOSE](): void {
    this.free();
  }

  #ask(method: Ask, call: number, values: Numbers, options?: object): number {
    return this.source.ask(method, values, showOptions(call, options, this.#world));
  }

  #spread(method: Ask, values: Numbers, options?: object): Field {
    const hooks = showOptions(Call.field, options, this.#world);
    return new Field(this.source.ask(method, values, hooks), this.source, hooks);
  }
}
