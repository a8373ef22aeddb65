import type { Algorithm, Events, GridMap, Outcome, QueryOptions } from "gridleap";
import type { Board } from "./board";
import { same, type XY } from "./level";
import { messageOf } from "./page";
import { queryOptions, racers, unitSize } from "./settings";
import { type Answer, Tether } from "./tether";
import { Trace } from "./trace";

/** A movement range or a flow field, for every cell. */
export interface Spread {
  costs: Float64Array;
  flow: Int32Array;
  dearest: number;
}

/** What is known so far of one algorithm's search. */
export interface Lane {
  algorithm: Algorithm;
  outcome?: Answer;
  /** The outcome is the fastest engine's, standing in until the algorithm's own is ready. */
  isPreview?: boolean;
  milliseconds?: number;
  trace?: Trace;
  spread?: Spread;
  /** Why the library refused. */
  error?: string;
}

/** Work that pauses often, and says whether what follows can wait for a drag to end. */
type Work<T = void> = Generator<"urgent" | "later", T>;

/** Above this many cells, searches take too long to repeat at every frame of a drag. */
const LARGE = 30_000;
const SLICE = 1000;
const MILLISECONDS_A_FRAME = 7;

/** Keeps the searches up to date with the board, taking only a part of each frame. */
export class Solver {
  lanes: Lane[] = [];
  readonly #board: Board;
  readonly #tether = new Tether();
  #asked: { revision: number; start: XY; goal: XY } | undefined;
  #work: Work | undefined;
  #isUrgent = false;

  constructor(board: Board) {
    this.#board = board;
  }

  /** Does a frame's work, and returns whether there is more. */
  advance(isDragging: boolean): boolean {
    const deadline = performance.now() + MILLISECONDS_A_FRAME;
    if (!this.#isCurrent()) this.#restart(isDragging);
    while (this.#work && (this.#isUrgent || !isDragging) && performance.now() < deadline) {
      const { done, value } = this.#work.next();
      this.#isUrgent = value === "urgent";
      if (done) this.#work = undefined;
    }
    return this.#work !== undefined;
  }

  #isCurrent(): boolean {
    const [{ revision, level }, asked] = [this.#board, this.#asked];
    return asked?.revision === revision && same(asked.start, level.start) && same(asked.goal, level.goal);
  }

  #restart(isDragging: boolean): void {
    const { revision, level, settings } = this.#board;
    const moved = same(this.#asked?.start ?? level.start, level.start) ? "goal" : "start";
    const dragged = isDragging && this.#asked?.revision === revision ? moved : undefined;
    this.#work?.return();
    this.#asked = { revision, start: level.start, goal: level.goal };
    // The old path stays while a wall is being drawn, rather than flicker.
    const outcome = isDragging ? this.lanes[0]?.outcome : undefined;
    this.lanes = racers(settings).map((algorithm) => ({ algorithm, outcome, isPreview: true }));
    this.#work = solve(this.#board, this.lanes, dragged && (() => this.#tether.answer(this.#board, dragged)));
    this.#isUrgent = true;
  }
}

function* solve(board: Board, lanes: Lane[], followDrag?: () => Answer): Work {
  const { settings, level } = board;
  const { width, height, start, goal } = level;
  const isLarge = width * height > LARGE;

  function* search(options: QueryOptions, pause: "urgent" | "later", observer?: (events: Events) => void): Work<Timed> {
    let began = performance.now();
    const running = board.map.search(start, goal, options);
    try {
      for (let milliseconds = 0; ; began = performance.now()) {
        const outcome = running.advance(SLICE, observer);
        milliseconds += performance.now() - began;
        if (outcome) return { outcome, milliseconds };
        yield pause;
      }
    } finally {
      running.cancel();
    }
  }

  function* each(task: (lane: Lane, options: QueryOptions) => Work): Work {
    for (const lane of lanes.filter(({ error }) => !error)) {
      try {
        yield* task(lane, queryOptions(settings, lane.algorithm));
      } catch (error) {
        Object.assign(lane, { error: messageOf(error), outcome: undefined });
      }
    }
  }

  if (isLarge) {
    let preview: Answer | undefined;
    yield* each(function* (lane, options) {
      // Beginning a search is enough to learn whether its options are refused.
      board.map.search(start, goal, options).cancel();
      lane.outcome = preview ??= followDrag?.() ?? (yield* search({ unitSize: unitSize(settings) }, "urgent")).outcome;
    });
    yield "later";
  }
  const pause = isLarge ? "later" : "urgent";
  yield* each(function* (lane, options) {
    const trace = settings.show === "search" ? new Trace(width, height) : undefined;
    const { outcome } = yield* search(options, pause, trace && ((events) => trace.record(events)));
    const spread = trace ? undefined : spreadOver(board.map, board, options.unitSize);
    Object.assign(lane, { outcome, trace, spread, isPreview: false });
  });
  yield "later";
  yield* each(function* (lane, options) {
    const isLong = (lane.outcome?.expanded ?? 0) > LARGE;
    const find = (): unknown => board.map.find(start, goal, options);
    lane.milliseconds = isLong ? (yield* search(options, "later")).milliseconds : yield* time(find);
  });
}

interface Timed {
  outcome: Outcome;
  milliseconds: number;
}

/** A browser's clock is coarse and its code starts cold, so a short search is timed in bulk, several times. */
function* time(call: () => unknown): Work<number> {
  let best = Infinity;
  for (let round = 0; round < 8; round++) {
    yield "later";
    const began = performance.now();
    let calls = 0;
    for (; performance.now() - began < 3; calls++) call();
    best = Math.min(best, (performance.now() - began) / calls);
  }
  return best;
}

function spreadOver(map: GridMap, { settings, level }: Board, unitSize: QueryOptions["unitSize"]): Spread {
  const field =
    settings.show === "range"
      ? map.range(level.start, Number(settings.budget), { unitSize })
      : map.field(level.goal, { unitSize });
  const [costs, flow] = [field.costs(...map.bounds), field.flow(...map.bounds)];
  field.free();
  return { costs, flow, dearest: costs.reduce((most, cost) => (cost < Infinity && cost > most ? cost : most), 0) };
}
