import { Ask } from "../wasm/search.js";
import { DISPOSE, Handle } from "./handle.js";
import type { Hooks } from "./exchange.js";
import { sent } from "./message.js";
import { type Outcome, readOutcome } from "./outcome.js";
import type { Events } from "./types.js";
import { callback, number } from "./values.js";

type Observed = [Uint8Array, Int32Array, Int32Array, Float64Array, Float64Array];

/** A search that is carried out a slice at a time. Any number can be under way at once. */
export class Search {
  readonly #handle: Handle;
  readonly #source: Handle;
  readonly #hooks: Hooks | undefined;
  #outcome: Outcome | null = null;
  /** Kept for once the handle is freed. */
  #restarts = 0;

  /** @internal */
  constructor(pointer: number, source: Handle, hooks: Hooks | undefined) {
    this.#handle = new Handle("the search", pointer);
    this.#source = source;
    this.#hooks = hooks;
  }

  /** What `find` would give, once the search has ended. */
  get outcome(): Outcome | null {
    return this.#outcome;
  }

  /** How often edits have made it start again. */
  get restarts(): number {
    return this.#outcome ? this.#restarts : this.#handle.askWith(this.#source, Ask.Restarts, []);
  }

  /**
   * Expands up to `budget` nodes. Returns the outcome, or null if there is more to do.
   * The map may be edited between slices, and the outcome is for the map as it is at the end.
   */
  advance(budget: number, observer?: (events: Events) => void): Outcome | null {
    if (observer) callback("the observer", observer);
    if (this.#outcome) return this.#outcome;
    const values = [number("the budget", budget), observer ? 1 : 0];
    const address = this.#handle.askWith(this.#source, Ask.Advance, values, this.#hooks);
    const lists = observer && sent<Observed>();
    if (address) {
      const outcome = readOutcome(address);
      this.#restarts = this.restarts;
      this.#outcome = outcome;
      this.cancel();
    }
    if (lists) observer({ kinds: lists[0], cells: lists[1], parents: lists[2], g: lists[3], h: lists[4] });
    return this.#outcome;
  }

  /** Gives up the search's memory now, rather than at a garbage collection. One that ends does so itself. */
  cancel(): void {
    this.#handle.free();
  }

  [DISPOSE](): void {
    this.cancel();
  }
}
