import { EventKind, type Events } from "gridleap";

export interface Node {
  isClosed: boolean;
  g: number;
  h: number;
  parent: number;
}

/** A recorded search that can be wound to any step. A step expands one node, as in a song. */
export class Trace {
  /** For each cell, one more than the number of the last event that concerned it. */
  readonly latest: Int32Array;
  kinds = new Uint8Array(256);
  g = new Float32Array(256);
  dearest = 0;
  #h = new Float32Array(256);
  #cells = new Int32Array(256);
  #parents = new Int32Array(256);
  /** The event that begins each step. */
  readonly #closings: number[] = [];
  readonly #width: number;
  #recorded = 0;
  #applied = 0;

  constructor(width: number, height: number) {
    this.#width = width;
    this.latest = new Int32Array(width * height);
  }

  get steps(): number {
    return this.#closings.length;
  }

  record({ kinds, cells, parents, g, h }: Events): void {
    const first = this.#recorded;
    this.#recorded += kinds.length;
    if (this.#recorded > this.kinds.length) this.#grow(2 * this.#recorded);
    this.kinds.set(kinds, first);
    this.g.set(g, first);
    this.#h.set(h, first);
    for (let event = 0; event < kinds.length; event++) {
      this.#cells[first + event] = cells[2 * event + 1] * this.#width + cells[2 * event];
      this.#parents[first + event] = parents[2 * event + 1] * this.#width + parents[2 * event];
      this.dearest = Math.max(this.dearest, g[event]);
      if (kinds[event] === EventKind.closed) this.#closings.push(first + event);
    }
  }

  seek(step: number): void {
    const end = this.#closings[step] ?? this.#recorded;
    if (end < this.#applied) {
      this.latest.fill(0);
      this.#applied = 0;
    }
    for (let event = this.#applied; event < end; event++) this.latest[this.#cells[event]] = event + 1;
    this.#applied = end;
  }

  node(cell: number): Node | undefined {
    const event = this.latest[cell] - 1;
    if (event < 0) return undefined;
    const isClosed = this.kinds[event] === EventKind.closed;
    return { isClosed, g: this.g[event], h: this.#h[event], parent: this.#parents[event] };
  }

  /** The cells from the node that a step expands back to the start. */
  branch(step: number): number[] {
    const cells = new Set<number>();
    let cell: number | undefined = this.#cells[this.#closings[step - 1]];
    for (; cell !== undefined && !cells.has(cell); cell = this.node(cell)?.parent) cells.add(cell);
    return [...cells];
  }

  #grow(length: number): void {
    const into = <A extends Uint8Array | Int32Array | Float32Array>(larger: A, old: A): A => (larger.set(old), larger);
    this.kinds = into(new Uint8Array(length), this.kinds);
    this.g = into(new Float32Array(length), this.g);
    this.#h = into(new Float32Array(length), this.#h);
    this.#cells = into(new Int32Array(length), this.#cells);
    this.#parents = into(new Int32Array(length), this.#parents);
  }
}
