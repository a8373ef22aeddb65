// What the Rust code calls. The arrays that it passes are views of its memory, so they are copied.

import type { CellSet } from "./cell-set.js";
import { ChoiceError, type Contents, type ErrorKind, GridleapError } from "./error.js";

/** Rust spells options as `max_cost`. What is in quotes is the user's own text. */
const camelCase = (message: string): string =>
  message.replace(/"(?:\\.|[^"\\])*"|\b[a-z]+(?:_[a-z]+)+\b/g, (word) =>
    word.startsWith('"') ? word : word.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
  );

export function error(kind: ErrorKind, message: string): GridleapError {
  return new GridleapError(kind, camelCase(message));
}

export function fileError(message: string, choices?: string): GridleapError {
  // The file's name stands unquoted, so only the options are respelled.
  const spelled = message
    .replaceAll(" cost=", " costs=")
    .replaceAll("grey_cost=", "greyCost=")
    .replace(/\b(layer|level|project|walkable|walls|costs|greyCost|format)=/g, "`$1`");
  return choices ? new ChoiceError(spelled, JSON.parse(choices) as Contents) : new GridleapError("invalid", spelled);
}

const OUT_OF_MEMORY = "out of memory: WebAssembly has 4 GB in all, and 2 GB for one table";

/** The error for the trap that is about to come. */
let explanation: [ErrorKind, string] | undefined;

export function explainNextTrap(message: string, kind: ErrorKind = "invalid"): void {
  explanation = [kind, message];
}

export function panicked(message: string): void {
  if (message !== "capacity overflow") explainNextTrap(`this is a bug in gridleap: ${message}`, "bug");
}

/** Explains a trap. A failed allocation traps without a panic. */
export function trapped(cause: unknown): GridleapError {
  const [kind, message] = explanation ?? ["tooLarge", OUT_OF_MEMORY];
  explanation = undefined;
  return new GridleapError(kind, message, { cause });
}

/** A short form of any value, for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function" || typeof value === "bigint") return `a ${typeof value}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (isCellSet(value)) return "a CellSet";
  if (!Array.isArray(value)) return value instanceof Promise ? "a promise" : "an object";
  const short = (item: unknown): string => (Array.isArray(item) ? "a list" : describe(item));
  return value.length > 4 ? `a list of ${value.length} items` : `[${value.map(short).join(", ")}]`;
}

/** The method by which a `CellSet` gives its address. */
export const POINTER = /* @__PURE__ */ Symbol();

export const isCellSet = (value: unknown): value is CellSet =>
  typeof value === "object" && value !== null && POINTER in value;

export const setPointer = (value: unknown): number => (isCellSet(value) ? value[POINTER]() : 0);

/** The items of a list, or the coordinates of `{ x, y }`. A table of costs may have those keys too. */
export function items(value: object, mayBeCell: boolean): unknown[] | undefined {
  if (Symbol.iterator in value) return [...(value as Iterable<unknown>)];
  const { x, y, z } = value as Record<string, unknown>;
  if (mayBeCell && x !== undefined && y !== undefined) return z === undefined ? [x, y] : [x, y, z];
}

export function properties(value: object): unknown[] {
  const flat: unknown[] = [];
  for (const name in value) flat.push(name, (value as Record<string, unknown>)[name]);
  return flat;
}

export const copyBytes = (from: Uint8Array, to: Uint8Array): number => (to.length && to.set(from), from.length);
