import type { PackedOutcome, Slice } from "./bridge.js";
import { GridleapError } from "./error.js";
import { core, DISPOSE, type Handle, returnFinder, takeFinder, type Wasm } from "./handle.js";
import { unpackOutcome } from "./path.js";
import type { Scene } from "./scene.js";
import type { Events, Outcome } from "./types.js";
import { refuse } from "./values.js";

const MOST_EXPANSIONS = 2 ** 32 - 1;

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
    const reply: unknown = this.#run((wasm, finder, source): unknown =>
      wasm.advance(finder, source, this.#scene.hooks, Math.min(budget, MOST_EXPANSIONS), Boolean(observer)),
    );
    const packed = observer ? (reply as Slice).outcome : (reply as PackedOutcome | null);
    if (packed) {
      this.#outcome = unpackOutcome(packed, this.#scene.source.dimensions);
      this.cancel();
    }
    observer?.((reply as Slice).events);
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
