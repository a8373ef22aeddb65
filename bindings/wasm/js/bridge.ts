// What the Rust code calls. The arrays that it passes are views of its memory, so they are copied.

import { ChoiceError, type Contents, type ErrorKind, GridleapError } from "./error.js";
import type { Events, Outcome, Point, Reached } from "./types.js";

/** Rust spells options as `max_cost`. What is in quotes is the user's own text. */
const camelCase = (message: string): string =>
  message.replace(/"(?:\\.|[^"\\])*"|\b(?:max|unit|step|move|grey)_[a-z]+\b/g, (word) =>
    word.startsWith('"') ? word : word.replace(/_(.)/, (_, letter: string) => letter.toUpperCase()),
  );

export function error(kind: ErrorKind, message: string): GridleapError {
  return new GridleapError(kind, camelCase(message));
}

export function fileError(message: string, choices?: string): GridleapError {
  const spelled = camelCase(message.replaceAll(" cost=", " costs=")).replace(
    /\b(layer|level|walkable|walls|costs|greyCost|format)=/g,
    "`$1`",
  );
  return choices ? new ChoiceError(spelled, JSON.parse(choices) as Contents) : new GridleapError("invalid", spelled);
}

let lastPanic: string | undefined;

export function panicked(message: string): void {
  lastPanic = message;
}

/** Explains a trap. A failed allocation traps without a panic. */
export function trapped(cause: unknown): GridleapError {
  const panic = lastPanic;
  lastPanic = undefined;
  return panic === undefined || panic === "capacity overflow"
    ? new GridleapError("tooLarge", "out of memory: WebAssembly has 4 GB in all, and 2 GB for one table", { cause })
    : new GridleapError("bug", `this is a bug in gridleap: ${panic}`, { cause });
}

/** A short form of any value, for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function" || typeof value === "bigint") return `a ${typeof value}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (!Array.isArray(value)) return value instanceof Promise ? "a promise" : "an object";
  const short = (item: unknown): string => (Array.isArray(item) ? "a list" : describe(item));
  return value.length > 4 ? `a list of ${value.length} items` : `[${value.map(short).join(", ")}]`;
}

export function items(value: unknown): unknown[] | undefined {
  return typeof value === "object" && Symbol.iterator in value! ? [...(value as Iterable<unknown>)] : undefined;
}

export function properties(value: unknown): unknown[] | undefined {
  if (typeof value !== "object") return undefined;
  const flat: unknown[] = [];
  for (const name in value) flat.push(name, (value as Record<string, unknown>)[name]);
  return flat;
}

export function points(flat: ArrayLike<number>, dimensions: number): Point[] {
  const list: Point[] = [];
  for (let at = 0; at < flat.length; at += dimensions) {
    list.push(dimensions === 2 ? [flat[at], flat[at + 1]] : [flat[at], flat[at + 1], flat[at + 2]]);
  }
  return list;
}

export interface Packed {
  words: Int32Array;
  cost: number;
  length: number;
  isAnyAngle: boolean;
}

export function packed(words: Int32Array, cost: number, length: number, isAnyAngle: boolean): Packed {
  // A plain array is much quicker to allocate, and the generated bindings copy from either.
  const copy = new Array<number>(words.length);
  for (let at = 0; at < copy.length; at++) copy[at] = words[at];
  return { words: copy as unknown as Int32Array, cost, length, isAnyAngle };
}

export type PackedOutcome = Omit<Outcome, "path" | "partial" | "cost"> & Record<"path" | "partial", Packed | null>;

export function outcome(
  status: Outcome["status"],
  engine: string,
  reason: string | undefined,
  shortest: boolean,
  expanded: number,
  path: Packed | null,
  partial: Packed | null,
): PackedOutcome {
  return { status, engine, reason: reason ?? null, shortest, expanded, path, partial };
}

export interface Slice {
  outcome: PackedOutcome | null;
  events: Events;
}

export function slice(
  outcome: PackedOutcome | null,
  kinds: Uint8Array,
  cells: Int32Array,
  parents: Int32Array,
  g: Float64Array,
  h: Float64Array,
): Slice {
  const events = { kinds: kinds.slice(), cells: cells.slice(), parents: parents.slice(), g: g.slice(), h: h.slice() };
  return { outcome, events };
}

export function reached(cells: Int32Array, costs: Float64Array): Reached {
  return { cells: cells.slice(), costs: costs.slice() };
}

export function link(from: Int32Array, to: Int32Array, detail: unknown): unknown[] {
  return [[...from], [...to], detail];
}
