import { GridleapError } from "./error.js";
import { core, DISPOSE, type Handle, returnFinder, takeFinder, type Wasm } from "./handle.js";
import { readOutcome } from "./path.js";
import { Reply } from "./reply.js";
import type { Scene } from "./scene.js";
import type { Events, Outcome } from "./types.js";
import { refuse } from "./values.js";

const MOST_EXPANSIONS = 2 ** 32 - 1;

/** Rust calls this with views of its memory. */
class EventSink {
  events: Events | undefined;

  copy(kinds: Uint8Array, cells: Int32Array, parents: Int32Array, g: Float64Array, h: Float64Array): void {
    this.events = { kinds: kinds.slice(), cells: cells.slice(), parents: parents.slice(), g: g.slice(), h: h.slice() };
  }
}

/** A search that is carried out a slice at a time. Any number can be under way at once. */
export class Search {
  readonly #scene: Scene;
  #finder: Handle | undefined = takeFinder();
  #outcome: Outcome | null = null;

  /** @internal */
  constructor(scene: Scene, begin: (wasm: Wasm, finder: number, source: number) => void) {
    this.#scene = scene;
    this.#run(begin);
  }

  /** What `find` would give, once the search has ended. */
  get outcome(): Outcome | null {
    return this.#outcome;
  }

  /**
   * Expands up to `budget` nodes. Returns the outcome, or null if there is more to do.
   * If the map has changed since the search began, that is an error and ends the search.
   */
  advance(budget: number, observer?: (events: Events) => void): Outcome | null {
    if (!(budget === Infinity || (Number.isInteger(budget) && budget >= 0))) {
      refuse("the budget", "a whole number, 0 or more", budget);
    }
    if (observer && typeof observer !== "function") refuse("the observer", "a function", observer);
    if (this.#outcome) return this.#outcome;
    const sink = observer ? new EventSink() : undefined;
    const reply = this.#run((wasm, finder, source) =>
      wasm.advance(finder, source, this.#scene.hooks, Math.min(budget, MOST_EXPANSIONS), sink),
    );
    this.#outcome = readOutcome(new Reply(reply), this.#scene.source.dimensions);
    if (this.#outcome) this.cancel();
    if (sink?.events) observer?.(sink.events);
    return this.#outcome;
  }

  /** Gives up the search's memory now, rather than at a garbage collection. One that ends does so itself. */
  cancel(): void {
    this.#end(core.traps);
  }

  [DISPOSE](): void {
    this.cancel();
  }

  #run<T>(call: (wasm: Wasm, finder: number, source: number) => T): T {
    if (!this.#finder) throw new GridleapError("invalid", "the search was cancelled, or ended with an error");
    const traps = core.traps;
    try {
      return this.#finder.write((_, finder) => this.#scene.source.read((wasm, source) => call(wasm, finder, source)));
    } catch (error) {
      if (!this.#finder.isInUse) this.#end(traps);
      throw error;
    }
  }

  #end(traps: number): void {
    const finder = this.#finder;
    // This throws if one of the search's own callbacks is running.
    finder?.write(() => (this.#finder = undefined));
    if (finder) returnFinder(finder, traps);
  }
}
