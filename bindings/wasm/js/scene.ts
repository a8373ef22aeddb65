import { core, type Handle, returnFinder, takeFinder, type Wasm } from "./handle.js";
import type { Hooks } from "./hooks.js";
import type { Goals, Position } from "./types.js";
import { coordinates } from "./values.js";

/** The handle of a map or a world, which mends it after a trap. */
export class Source {
  readonly handle: Handle;
  readonly dimensions: number;
  #damaged = false;

  constructor(handle: Handle) {
    this.handle = handle;
    this.dimensions = handle.read((wasm, source) => wasm.dimensions(source));
  }

  read<T>(run: (wasm: Wasm, source: number) => T): T {
    const traps = core.traps;
    try {
      return this.handle.read(run);
    } finally {
      this.#mend(traps);
    }
  }

  write<T>(run: (wasm: Wasm, source: number) => T): T {
    const traps = core.traps;
    try {
      return this.handle.write(run);
    } finally {
      this.#mend(traps);
    }
  }

  /** One flat list for any number of goals. */
  goals(goals: Goals): Float64Array {
    const one = (goal: Position): Float64Array => {
      const given = coordinates("the goal", goal);
      if (given.length !== this.dimensions) this.read((wasm, source) => wasm.check_goal(source, given));
      return given;
    };
    if (!Array.isArray(goals) || typeof goals[0] === "number") return one(goals as Position);
    const flat = new Float64Array(goals.length * this.dimensions);
    for (const [index, goal] of goals.entries()) flat.set(one(goal as Position), index * this.dimensions);
    return flat;
  }

  /** Lends a finder to one call. */
  search<T>(run: (wasm: Wasm, finder: number, source: number) => T): T {
    const finder = takeFinder();
    const traps = core.traps;
    try {
      return this.read((wasm, source) => run(wasm, finder.pointer, source));
    } finally {
      returnFinder(finder, traps);
    }
  }

  #mend(trapsBefore: number): void {
    this.#damaged ||= core.traps !== trapsBefore;
    if (!this.#damaged || this.handle.isInUse) return;
    this.#damaged = false;
    this.handle.write((wasm, source) => wasm.invalidate(source));
  }
}

/** What a paused search or a field goes on being asked about. */
export interface Scene {
  source: Source;
  hooks: Hooks | undefined;
}
