// Checks on arguments. WebAssembly would take "3" for 3 and null for 0.

import { describe, isCellSet } from "./bridge.js";
import { GridleapError } from "./error.js";
import type { Cell, Goals, GoalTest, Legend, Position } from "./types.js";

export function refuse(what: string, wanted: string, value: unknown): never {
  throw new GridleapError("invalid", `${what} must be ${wanted}, not ${describe(value)}`);
}

export function number(what: string, value: unknown): number {
  return typeof value === "number" ? value : refuse(what, "a number", value);
}

export function text(what: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(what, "a string", value);
}

export function callback<F>(what: string, value: F): F {
  return typeof value === "function" ? value : refuse(what, "a function", value);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function numbers(what: string, value: unknown, wanted = "a list of numbers"): ArrayLike<number> {
  if (!isList(value)) refuse(what, wanted, value);
  for (let index = 0; index < value.length; index++) if (typeof value[index] !== "number") refuse(what, wanted, value);
  return value as ArrayLike<number>;
}

export function coordinates(what: string, position: Position): ArrayLike<number> {
  if (!isList(position) && typeof position === "object" && position !== null && "x" in position) {
    const { x, y, z } = position;
    position = z === undefined ? [x, y] : [x, y, z];
  }
  return numbers(what, position, "a cell, as [x, y] or { x, y }");
}

export const ends = (from: Position, to: Position, what = "the cell") => [
  coordinates(what, from),
  coordinates(what, to),
];
export const area = (corner: Position, opposite: Position) => ends(corner, opposite, "the corner");

/** Whether the goals are a function or a set, which goes to Rust among the options. */
export const standsForGoals = (goals: unknown): boolean => typeof goals === "function" || isCellSet(goals);

/** Adds one goal or several to a list of cells. */
export function goalList(goals: Goals | GoalTest, list: ArrayLike<number>[] = []): ArrayLike<number>[] {
  if (standsForGoals(goals)) return list;
  if (!Array.isArray(goals) || typeof goals[0] === "number") list.push(coordinates("the goal", goals as Position));
  else for (const goal of goals) list.push(coordinates("the goal", goal as Position));
  return list;
}

/** The cost of entering a cell. */
export function cost(cell: Cell, what = "a cell"): number {
  if (typeof cell === "boolean") return cell ? 1 : Infinity;
  return typeof cell === "number" ? cell : refuse(what, "true, false or a cost", cell);
}

/** What turns a game's values into costs. */
export function translator<T>({ walkable, walls, cost: translate }: Legend<T>): (value: T) => number {
  if ([walkable, walls, translate].filter((given) => given !== undefined).length > 1) {
    throw new GridleapError("conflict", "give one of walkable, walls and cost: each decides every cell");
  }
  if (translate !== undefined) {
    callback("cost", translate);
    return (value) => cost(translate(value), "the answer of cost");
  }
  if (walkable === undefined && walls === undefined) {
    return (value) => {
      if (typeof value === "boolean") return cost(value);
      throw new GridleapError("invalid", `${describe(value)} could be floor or wall: give walkable, walls or cost`);
    };
  }
  const given = walkable === undefined ? walls : walkable;
  const named = (Array.isArray(given) ? given : [given]) as T[];
  const [ifNamed, otherwise] = walkable === undefined ? [Infinity, 1] : [1, Infinity];
  const kind = named.every((value) => typeof value === typeof named[0]) ? typeof named[0] : "mixed";
  const [only, set] = [named[0], new Set(named)];
  return (value) => {
    if (value === only || (set.size > 1 && set.has(value))) return ifNamed;
    // With walls: 1, every cell of rows read from text as "1" would be open.
    if (typeof value === kind || !named.some((name) => name == value)) return otherwise;
    throw new GridleapError("invalid", `a cell holds ${describe(value)}, but the legend names ${describe(given)}`);
  };
}
