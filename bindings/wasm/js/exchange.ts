// What the search module calls, to get the rest of a call's arguments and to give what is not a number.

import type { IndexOptions, Point, Reason, Status } from "./types.js";

export type Callback = (...cells: Point[]) => unknown;

/** The game's functions for a call. */
export interface Hooks {
  /** The lowest bit says whether the call has options, and each later one whether it has a function. */
  given: number;
  functions: Callback[];
  readCell?: Callback;
}

/** A call of `make`, `of_set`, `edit` or `ask`, with the pointers and arguments that it needs. */
export interface Request {
  entry: (method: number, source: number, profile: number, held: number, given: number) => number;
  method: number;
  source: number;
  profile: number;
  held: number;
  values: readonly (number | ArrayLike<number>)[];
  detail: unknown;
  hooks: Hooks | undefined;
}

/** The innermost call, and what the last one has sent or failed with. */
export const current: { request?: Request; sent?: unknown[]; failure?: [unknown] } = {};

export const detail = (): unknown => current.request!.detail;
export const tellProgress = (fraction: number): void => (detail() as IndexOptions)?.progress?.(fraction);
export const nameFunction = (names: string[], place: number, name: string): unknown => (names[place] = name);
export const fail = (error: unknown): unknown => (current.failure = [error]);

/** An array is a view of the module's memory, so it is copied. */
export const send = (value: { slice(): unknown }): unknown => (current.sent ??= []).push(value.slice());

export function sendLink(from: Int32Array, to: Int32Array, detail: unknown): void {
  (current.sent ??= []).push([[...from], [...to], detail]);
}

/** The ways that a search has ended, which a reply gives by number. */
export const endings: { status: Status; engine: string; reason: Reason | null; explanation: string | null }[] = [];

export function addEnding(status: Status, engine: string, reason?: Reason, explanation?: string): void {
  endings.push({ status, engine, reason: reason ?? null, explanation: explanation ?? null });
}

let lastAnswer: unknown;

/** What the last function returned or threw. */
export const answer = (): unknown => lastAnswer;

/** Gives the length of the list that the last function returned, and copies it unless `to` is empty. */
export function copyAnswer(to: Float64Array): number {
  const list = lastAnswer as ArrayLike<number>;
  if (to.length) to.set(list);
  return list.length;
}

/** Gives 0 for false, 1 for true, 2 for a number, 3 for another answer and 4 for a throw. */
export function callFunction(place: number, cells: number, axes: number, ...[x, y, z, a, b, c]: number[]): number {
  const hooks = current.request!.hooks!;
  const callback = hooks.functions[place] ?? hooks.readCell;
  const from = axes === 2 ? [x, y] : [x, y, z];
  try {
    lastAnswer = cells === 1 ? callback(from) : callback(from, axes === 2 ? [a, b] : [a, b, c]);
    return lastAnswer === false ? 0 : lastAnswer === true ? 1 : typeof lastAnswer === "number" ? 2 : 3;
  } catch (error) {
    lastAnswer = error;
    return 4;
  }
}
