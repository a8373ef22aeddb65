// Who wins a race, and how far each racer has come at a step.

import { nameOf } from "./form";
import type { Lane } from "./lane";
import { amount, duration } from "./words";

/** Times that are closer than this ratio differ by noise. */
const CLOSE = 1.15;

/** The search's steps and then the walk's, as a song counts them. */
export const stepsOf = ({ trace, answer }: Lane): number =>
  trace ? trace.steps + (answer?.route?.cells.length ?? 0) / 2 : 0;

/** Counts compare only where both are of cells. One jump or block stands for many, so other races go by the clock. */
const goesByCount = (lanes: Lane[]): boolean =>
  lanes.length < 2 || lanes.every(({ work }) => !work || work.unit === "cells");

/** The lane that lasts longest, whose steps the transport counts. Undefined until all are ready to play. */
export function pacemaker(lanes: Lane[]): Lane | undefined {
  const running = lanes.filter(({ error }) => !error);
  const length = (lane: Lane): number | undefined => (goesByCount(running) ? stepsOf(lane) : lane.milliseconds);
  if (!running.every((lane) => lane.trace && length(lane) !== undefined)) return undefined;
  return running.sort((a, b) => length(b)! - length(a)!)[0];
}

/** A lane's own step, when the pacemaker is at this one. */
export function stepOf(lane: Lane, lanes: Lane[], step: number): number {
  const slowest = pacemaker(lanes);
  if (!slowest?.trace || !lane.trace || step >= stepsOf(slowest)) return step === stepsOf(lane) ? step : Infinity;
  if (goesByCount(lanes) || lane === slowest) return step;
  const finish = Math.ceil((slowest.trace.steps * lane.milliseconds!) / slowest.milliseconds!);
  return step < finish ? Math.floor((lane.trace.steps * step) / finish) : lane.trace.steps + step - finish;
}

/** The cheaper path wins, and between equal ones the less work. */
export function judge(lanes: Lane[]): { winner?: Lane; words: string } {
  const best = (measure: (lane: Lane) => number): Lane[] => [...lanes].sort((a, b) => measure(a) - measure(b));
  const wins = (winner: Lane, why: string) => ({ winner, words: `${nameOf(winner.subject)} wins: ${why}.` });
  if (lanes.some(({ error }) => error)) return { words: "A race needs two algorithms that can search this map." };
  if (!pacemaker(lanes)) return { words: "Racing…" };

  const cost = (lane: Lane): number => lane.answer?.route?.cost ?? Infinity;
  const [cheap, dear] = best(cost);
  if (cost(dear) - cost(cheap) > 0.005)
    return wins(cheap, `its path costs ${amount(cost(cheap))} against ${amount(cost(dear))}`);

  if (goesByCount(lanes)) {
    const count = (lane: Lane): number => lane.work!.count;
    const [few, many] = best(count);
    if (count(few) === count(many)) return { words: "A tie: both expand as many cells." };
    return wins(few, `it expands ${amount(count(few))} cells against ${amount(count(many))}`);
  }
  const time = (lane: Lane): number => lane.milliseconds!;
  const [quick, slow] = best(time);
  const why = "Their steps differ, so the clock decides";
  if (time(slow) < CLOSE * time(quick)) return { words: `A tie. ${why}.` };
  return wins(quick, `it takes ${duration(time(quick))} against ${duration(time(slow))}. ${why}`);
}
