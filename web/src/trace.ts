import { EventKind } from "gridleap";

export interface Node {
  isClosed: boolean;
  g: number;
  h: number;
  parent: number;
}

/** The events of a whole search. Cells are indexes, and events are numbered from 1, so that 0 is none. */
export interface Recording {
  kinds: Uint8Array;
  cells: Int32Array;
  parents: Int32Array;
  g: Float32Array;
  h: Float32Array;
  /** For each event, the one before it that concerned the same cell. */
  earlier: Int32Array;
  /** For each cell, the last event that concerned it. */
  latest: Int32Array;
  /** The event that begins each step. */
  closings: Int32Array;
  /** The cell that each step expands. */
  expanded: Int32Array;
  dearest: number;
}

/** About what a frame has time for. */
const MOST_EVENTS = 250_000;
const LONGEST_BRANCH = 100_000;

/** A recorded search that can be wound to any step. A step expands one node, as in a song. */
export class Trace {
  readonly recording: Recording;
  /** The last event that has happened. */
  #now: number;

  constructor(recording: Recording) {
    this.recording = recording;
    this.#now = recording.kinds.length - 1;
  }

  get steps(): number {
    return this.recording.closings.length;
  }

  /** Winds towards a step, tells of the cells that change, and returns whether it has arrived. */
  seek(step: number, touch: (cell: number) => void): boolean {
    const { kinds, cells, earlier, latest, closings } = this.recording;
    const wanted = (closings[step] ?? kinds.length) - 1;
    const end = Math.max(this.#now - MOST_EVENTS, Math.min(this.#now + MOST_EVENTS, wanted));
    for (let event = this.#now + 1; event <= end; event++) {
      latest[cells[event]] = event;
      touch(cells[event]);
    }
    for (let event = this.#now; event > end; event--) {
      latest[cells[event]] = earlier[event];
      touch(cells[event]);
    }
    this.#now = end;
    return end === wanted;
  }

  node(cell: number): Node | undefined {
    const { latest, kinds, g, h, parents } = this.recording;
    const event = latest[cell];
    if (!event) return undefined;
    return { isClosed: kinds[event] === EventKind.closed, g: g[event], h: h[event], parent: parents[event] };
  }

  /** The way from a cell back towards the start, as x, y, x, y. */
  branch(from: number, width: number): Int32Array {
    const [{ latest, parents }, flat] = [this.recording, [] as number[]];
    for (let cell = from; latest[cell] && flat.length < 2 * LONGEST_BRANCH; cell = parents[latest[cell]]) {
      flat.push(cell % width, Math.floor(cell / width));
      if (parents[latest[cell]] === cell) break;
    }
    return new Int32Array(flat);
  }
}
