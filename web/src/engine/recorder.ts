import { EventKind, type Events } from "gridleap";
import type { Level } from "../level";
import type { Recording } from "../trace";

/** Gathers the slices of a search's events into a recording. */
export class Recorder {
  readonly #level: Level;
  #count = 1;
  #steps = 0;
  readonly #lists = {
    kinds: new Uint8Array(256),
    cells: new Int32Array(256),
    parents: new Int32Array(256),
    g: new Float32Array(256),
    h: new Float32Array(256),
  };

  constructor(level: Level) {
    this.#level = level;
  }

  record({ kinds, cells, parents, g, h }: Events): void {
    const [first, lists, { width }] = [this.#count, this.#lists, this.#level];
    this.#count += kinds.length;
    if (this.#count > lists.kinds.length) this.#grow(2 * this.#count);
    lists.kinds.set(kinds, first);
    lists.g.set(g, first);
    lists.h.set(h, first);
    for (let event = 0; event < kinds.length; event++) {
      lists.cells[first + event] = cells[2 * event + 1] * width + cells[2 * event];
      lists.parents[first + event] = parents[2 * event + 1] * width + parents[2 * event];
      if (kinds[event] === EventKind.closed) this.#steps++;
    }
  }

  finish(): Recording {
    const [{ cells, parents, g, h }, kinds] = [this.#lists, this.#lists.kinds.subarray(0, this.#count)];
    const [earlier, latest] = [new Int32Array(this.#count), new Int32Array(this.#level.costs.length)];
    const closings = new Int32Array(this.#steps);
    let dearest = 0;
    for (let event = 1, step = 0; event < this.#count; event++) {
      earlier[event] = latest[cells[event]];
      latest[cells[event]] = event;
      dearest = Math.max(dearest, g[event]);
      if (kinds[event] === EventKind.closed) closings[step++] = event;
    }
    return {
      kinds,
      cells,
      parents,
      g,
      h,
      earlier,
      latest,
      closings,
      expanded: closings.map((event) => cells[event]),
      dearest,
    };
  }

  #grow(length: number): void {
    for (const [name, old] of Object.entries(this.#lists)) {
      const larger = new (old.constructor as new (length: number) => typeof old)(length);
      larger.set(old);
      Object.assign(this.#lists, { [name]: larger });
    }
  }
}
