// Searches, ranges and fields, as work that can be dropped between any two slices.

import type { Algorithm, Events, Field, Outcome } from "gridleap";
import type { Answer, Lane, Unit } from "../lane";
import { cellOf, same, type XY } from "../level";
import { queryOptions, type Settings, unitSize } from "../settings";
import type { Recording } from "../trace";
import type { Mirror } from "./mirror";
import { Recorder } from "./recorder";

export type News = Omit<Lane, "subject" | "trace"> & { recording?: Recording };

/** Work yields news of its lane, or nothing between slices, or `later` before what can wait for a drag to end. */
export type Work<T = void> = Generator<News | "later" | undefined, T>;

/** Above this many cells, searches take too long to repeat at every frame of a drag. */
const LARGE = 30_000;
const SLICE = 500;
const BLOCK = 16;

const promisesShortest = (algorithm: Algorithm, { heuristic }: Settings): boolean =>
  algorithm === "dijkstra" || (["astar", "jps", "auto"].includes(algorithm) && heuristic === "auto");

/** `shortcut` finds a shortest path by the quickest means. */
export function* search(mirror: Mirror, algorithm: Algorithm, shortcut: () => Answer): Work {
  const { map, level, settings } = mirror;
  const [{ start, goal }, options] = [level, queryOptions(settings, algorithm)];

  function* run(observer?: (events: Events) => void): Work<{ outcome: Outcome; milliseconds: number }> {
    let began = performance.now();
    const running = map.search(start, goal, options);
    try {
      for (let milliseconds = 0; ; began = performance.now()) {
        const outcome = running.advance(SLICE, observer);
        milliseconds += performance.now() - began;
        if (outcome) return { outcome, milliseconds };
        yield;
      }
    } finally {
      running.cancel();
    }
  }

  if (level.costs.length > LARGE && promisesShortest(algorithm, settings)) {
    // Beginning a search is enough to learn whether its options are refused.
    map.search(start, goal, options).cancel();
    yield { answer: shortcut() };
    yield "later";
  }
  const recorder = new Recorder(level);
  const { outcome } = yield* run((events) => recorder.record(events));
  const { path, reason, shortest, expanded } = outcome;
  const least = path && !shortest ? map.distance(start, goal, { unitSize: options.unitSize }) : null;
  const answer = { route: mirror.route(path), reason, excess: least === null ? undefined : path!.cost - least };
  const recording = recorder.finish();
  yield { answer, recording, work: { count: expanded, unit: unitOf(mirror, algorithm, outcome, recording) } };
  yield "later";
  yield {
    milliseconds: expanded > LARGE ? (yield* run()).milliseconds : yield* time(() => map.find(start, goal, options)),
  };
}

function unitOf(mirror: Mirror, algorithm: Algorithm, { engine }: Outcome, { kinds, cells }: Recording): Unit {
  if (engine === "jump") return "jumps";
  if (algorithm !== "auto") return "cells";
  // The engine for terrain has no name of its own, but between the ends it meets only the rims of its blocks.
  const { level } = mirror;
  const isRim = (cell: XY): boolean =>
    same(cell, level.start) || same(cell, level.goal) || cell.some((along) => (along + 1) % BLOCK < 2);
  const met = cells.subarray(1, Math.min(kinds.length, 100));
  return engine === "grid" && met.every((cell) => isRim(cellOf(level, cell))) && mirror.hasTerrain ? "blocks" : "nodes";
}

/** A range from the start, with its way to the goal, or a field towards the goal, with its way from the start. */
export function* spread(mirror: Mirror, subject: "range" | "flow"): Work {
  const { map, level, settings } = mirror;
  const [{ start, goal }, options] = [level, { unitSize: unitSize(settings) }];
  const make = (): Field =>
    subject === "range" ? map.range(start, +settings.budget, options) : map.field(goal, options);
  const field = make();
  const [costs, flow] = [field.costs(...map.bounds), field.flow(...map.bounds)];
  const route = mirror.route(field.path(subject === "range" ? goal : start));
  field.free();
  let [dearest, reached] = [0, 0];
  for (let cell = 0; cell < costs.length; cell++) {
    if (costs[cell] === Infinity) continue;
    dearest = Math.max(dearest, costs[cell]);
    reached++;
  }
  yield { answer: { route }, spread: { costs, flow, dearest, reached } };
  yield "later";
  yield { milliseconds: yield* time(() => make().free()) };
}

/** A browser's clock is coarse and its code starts cold, so a short call is timed in bulk, several times. */
function* time(call: () => unknown): Work<number> {
  let best = Infinity;
  for (let round = 0; round < 8 && (round === 0 || best < 20); round++) {
    yield;
    const began = performance.now();
    let calls = 0;
    do {
      call();
      calls++;
    } while (performance.now() - began < 3);
    best = Math.min(best, (performance.now() - began) / calls);
  }
  return best;
}
