import { core } from "./handle.js";
import type { Point } from "./types.js";

/** Empty at first, and whenever the memory has grown. */
let memory = new Int32Array(0) as Int32Array;
const float = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Reads what `src/search/reply.rs` has written, before the next call overwrites it. */
export class Reply {
  #at: number;

  constructor(address: number) {
    if (memory.length === 0) memory = new Int32Array(core.memory.buffer);
    this.#at = address >>> 2;
  }

  whole(): number {
    return memory[this.#at++];
  }

  flag(): boolean {
    return this.whole() !== 0;
  }

  number(): number {
    float.setInt32(0, this.whole(), true);
    float.setInt32(4, this.whole(), true);
    return float.getFloat64(0, true);
  }

  list(): number[] {
    const [words, list] = [memory, new Array<number>(this.whole())];
    const first = this.#at;
    for (let index = 0; index < list.length; index++) list[index] = words[first + index];
    this.#at += list.length;
    return list;
  }

  points(dimensions: number): Point[] {
    const first = this.#at + 1;
    this.#at = first + memory[first - 1];
    return points(memory, dimensions, first, this.#at);
  }
}

/** The points in a flat list, or in a part of it. */
export function points(flat: ArrayLike<number>, dimensions: number, first = 0, end = flat.length): Point[] {
  const list = new Array<Point>((end - first) / dimensions);
  for (let index = 0, at = first; at < end; index++, at += dimensions) {
    list[index] = dimensions === 2 ? [flat[at], flat[at + 1]] : [flat[at], flat[at + 1], flat[at + 2]];
  }
  return list;
}
