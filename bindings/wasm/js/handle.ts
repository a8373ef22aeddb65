/// <reference lib="esnext.disposable" preserve="true" />

import * as glue from "../wasm/search.js";
import { GridleapError } from "./error.js";
import type { Hooks, Request } from "./exchange.js";
import { call, core, type Numbers } from "./message.js";

const forgotten = /* @__PURE__ */ new FinalizationRegistry((pointer: number) => core.call(glue.free, pointer));

/** Registering is slow, and nothing is collected during a turn of the event loop, so it waits for the end. */
let unregistered: Set<Handle> | undefined;

/** A Rust object, which cannot be used once freed, nor freed or changed while a callback interrupts its use. */
export class Handle {
  readonly #what: string;
  #pointer: number;
  /** How many calls are reading it, or -1 during a change. */
  #users = 0;
  /** Whether a trap may have left a map's tables half built. */
  #isDamaged = false;

  constructor(what: string, pointer: number) {
    this.#what = what;
    this.#pointer = pointer;
    if (!unregistered) queueMicrotask(Handle.#register);
    (unregistered ??= new Set()).add(this);
  }

  static #register(this: void): void {
    for (const handle of unregistered!) forgotten.register(handle, handle.#pointer, handle);
    unregistered = undefined;
  }

  /** Asks a map or a world. */
  ask(method: glue.Ask, values: Numbers = [], hooks?: Hooks, held = 0, profile = 0): number {
    const source = this.#pointer;
    return this.#call(false, { entry: glue.ask, method, source, profile, held, values, detail: undefined, hooks });
  }

  /** Asks a map a question that has one argument which is not numbers. */
  askAbout(method: glue.Ask, detail: unknown, values: Numbers = [], profile = 0): number {
    return this.#call(false, this.#request(glue.ask, method, values, detail, profile));
  }

  edit(method: glue.Edit, values: Numbers = [], detail?: unknown, profile = 0): number {
    return this.#call(true, this.#request(glue.edit, method, values, detail, profile));
  }

  /** Reads or changes a set. No query holds this handle, because each takes a snapshot. */
  ofSet(method: glue.OfSet, values: Numbers = []): number {
    return this.lend(true, () => call(this.#request(glue.of_set, method, values, undefined, 0)));
  }

  /** Asks this field or search, with the map, profile or world that it began on. */
  askWith(source: Handle, method: glue.Ask, values: Numbers, hooks?: Hooks): number {
    const users = this.#lock(method === glue.Ask.Advance);
    try {
      return source.ask(method, values, hooks, this.#pointer);
    } finally {
      this.#users = users;
    }
  }

  /** Keeps the object from being freed while its address is in use. */
  lend(isChange: boolean, use: (pointer: number) => number): number {
    const users = this.#lock(isChange);
    try {
      return use(this.#pointer);
    } finally {
      this.#users = users;
    }
  }

  free(): void {
    if (!this.#pointer) return;
    this.#users = this.#lock(true);
    if (!unregistered?.delete(this)) forgotten.unregister(this);
    core.call(glue.free, this.#pointer);
    this.#pointer = 0;
  }

  /** Gives the number of users to go back to. */
  #lock(isChange: boolean): number {
    const users = this.#users;
    if (!this.#pointer) throw new GridleapError("invalid", `${this.#what} has been freed`);
    if (isChange ? users !== 0 : users < 0) {
      const verb = isChange ? "changed" : "used";
      throw new GridleapError("conflict", `${this.#what} cannot be ${verb} from inside its own callback`);
    }
    this.#users = isChange ? -1 : users + 1;
    return users;
  }

  #request(entry: Request["entry"], method: number, values: Numbers, detail: unknown, profile: number): Request {
    return { entry, method, source: this.#pointer, profile, held: 0, values, detail, hooks: undefined };
  }

  #call(isChange: boolean, request: Request): number {
    if (this.#isDamaged && this.#users === 0) {
      this.#isDamaged = false;
      this.edit(glue.Edit.Recover);
    }
    const users = this.#lock(isChange);
    try {
      return call(request);
    } catch (error) {
      this.#isDamaged ||= error instanceof GridleapError && error.cause instanceof WebAssembly.RuntimeError;
      throw error;
    } finally {
      this.#users = users;
    }
  }
}

/** A profile, whose calls go to its map. */
export class ProfileHandle extends Handle {
  readonly #map: Handle;

  constructor(map: Handle, pointer: number) {
    super("the profile", pointer);
    this.#map = map;
  }

  override ask(method: glue.Ask, values?: Numbers, hooks?: Hooks, held?: number): number {
    return this.lend(false, (profile) => this.#map.ask(method, values, hooks, held, profile));
  }

  override askAbout(method: glue.Ask, detail: unknown, values?: Numbers): number {
    return this.lend(false, (profile) => this.#map.askAbout(method, detail, values, profile));
  }

  override edit(method: glue.Edit, values?: Numbers, detail?: unknown): number {
    return this.lend(false, (profile) => this.#map.edit(method, values, detail, profile));
  }
}

/** Lets `using` free an object, where the runtime has it. */
export const DISPOSE: typeof Symbol.dispose = (Symbol.dispose as symbol | undefined)
  ? Symbol.dispose
  : (Symbol.for("Symbol.dispose") as never);
