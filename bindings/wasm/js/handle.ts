/// <reference lib="esnext.disposable" preserve="true" />

// Ownership of the values that live in the search module.

import * as glue from "../wasm/search.js";
import { GridleapError } from "./error.js";
import { Module, type WasmSource } from "./module.js";

export type Wasm = typeof glue;

export const core = /* @__PURE__ */ new Module(glue, () => new URL("../wasm/search_bg.wasm", import.meta.url));

/**
 * Loads the library. Await it once, before anything else.
 * Give a source only if `gridleap/search.wasm` is not served from beside the scripts.
 */
export function init(source?: WasmSource): Promise<void> {
  return core.load(source);
}

const forgotten = /* @__PURE__ */ new FinalizationRegistry((release: () => void) => core.call(release));

/** A pointer that cannot be used once freed, nor freed or changed while a callback interrupts its use. */
export class Handle {
  readonly #what: string;
  readonly #release: () => void;
  #pointer: number;
  #users = 0;
  #isChanging = false;

  constructor(what: string, pointer: number, free: (pointer: number) => void) {
    this.#what = what;
    this.#pointer = pointer;
    this.#release = free.bind(undefined, pointer);
    forgotten.register(this, this.#release, this);
  }

  /** For a handle that no callback can reach, and so needs no guarding. */
  get pointer(): number {
    return this.#pointer;
  }

  get isInUse(): boolean {
    return this.#users > 0;
  }

  read<T>(run: (wasm: Wasm, pointer: number) => T): T {
    if (!this.#pointer) throw new GridleapError("invalid", `${this.#what} has been freed`);
    if (this.#isChanging) this.#refuse("used");
    this.#users++;
    try {
      return core.call(run, this.#pointer);
    } finally {
      this.#users--;
      this.#isChanging = false;
    }
  }

  write<T>(run: (wasm: Wasm, pointer: number) => T): T {
    if (this.isInUse) this.#refuse("changed");
    return this.read((wasm, pointer) => {
      this.#isChanging = true;
      return run(wasm, pointer);
    });
  }

  free(): void {
    if (!this.#pointer) return;
    this.write(() => {
      this.#pointer = 0;
      forgotten.unregister(this);
      this.#release();
    });
  }

  #refuse(verb: string): never {
    throw new GridleapError("conflict", `${this.#what} cannot be ${verb} from inside its own callback`);
  }
}

/** Finders keep their working memory, so a few are kept for the next search. */
const idle: Handle[] = [];
const MOST_IDLE = 4;

export function takeFinder(): Handle {
  return idle.pop() ?? core.call((wasm) => new Handle("the search", wasm.finder_new(), wasm.finder_free));
}

/** `traps` is the module's count from before the finder's last use. */
export function returnFinder(finder: Handle, traps: number): void {
  if (traps === core.traps && idle.length < MOST_IDLE) idle.push(finder);
  else finder.free();
}

/** Lets `using` free an object, where the runtime has it. */
export const DISPOSE: typeof Symbol.dispose = (Symbol.dispose as symbol | undefined)
  ? Symbol.dispose
  : (Symbol.for("Symbol.dispose") as never);
