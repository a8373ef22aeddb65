import { trapped } from "./bridge.js";
import { GridleapError } from "./error.js";

/** Where a `.wasm` file is, or its contents. */
export type WasmSource = URL | string | Response | BufferSource | WebAssembly.Module;

/** Many more would overflow the stack of the module. */
const MOST_NESTED = 50;

interface Glue {
  default(options: { module_or_path: WasmSource }): Promise<object>;
}

interface Exports extends WebAssembly.Exports {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
}

interface NodeProcess {
  getBuiltinModule?(name: "node:fs"): { readFileSync(path: URL): BufferSource };
}

/** Node cannot fetch a file. Asking for its `fs` this way keeps bundlers from looking for it. */
export function locate(source: WasmSource): WasmSource {
  if (!(source instanceof URL) || source.protocol !== "file:") return source;
  return (
    (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.("node:fs").readFileSync(source) ?? source
  );
}

/** The bytes of a module that `build.js` has packed into a script. */
export function unpack(script: { default: string }): Promise<ArrayBuffer> {
  const bytes = Uint8Array.from(atob(script.default), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** One WebAssembly module. Every call goes through it, so that a trap becomes an ordinary error. */
export class Module {
  /** Set once the module has loaded. */
  exports!: Exports;
  readonly #glue: Glue;
  readonly #home: () => WasmSource | Promise<WasmSource>;
  #loading: Promise<void> | undefined;
  #resetStack: (() => void) | undefined;
  #depth = 0;

  constructor(glue: Glue, home: () => WasmSource | Promise<WasmSource>) {
    this.#glue = glue;
    this.#home = home;
  }

  /** Loads the module once. A failed attempt can be repeated. */
  load(source?: WasmSource): Promise<void> {
    return (this.#loading ??= this.#instantiate(source).catch((cause: unknown) => {
      this.#loading = undefined;
      throw new GridleapError("invalid", `cannot load gridleap's WebAssembly: ${String(cause)}`, { cause });
    }));
  }

  call<T, A = void>(run: (argument: A) => T, argument?: A): T {
    if (!this.#resetStack) throw new GridleapError("invalid", "gridleap is not loaded: `await init()` first");
    if (this.#depth === MOST_NESTED) throw new GridleapError("invalid", `callbacks have nested ${MOST_NESTED} calls`);
    this.#depth++;
    try {
      return run(argument as A);
    } catch (error) {
      // Code that was cut short did not pop its frames.
      if (this.#depth === 1) this.#resetStack();
      throw error instanceof WebAssembly.RuntimeError ? trapped(error) : error;
    } finally {
      this.#depth--;
    }
  }

  async #instantiate(source?: WasmSource): Promise<void> {
    const exports = await this.#glue.default({ module_or_path: locate(source ?? (await this.#home())) });
    this.exports = exports as Exports;
    const stack = this.exports.__stack_pointer;
    const top = stack.value as number;
    this.#resetStack = () => (stack.value = top);
  }
}
