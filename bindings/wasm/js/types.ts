import type * as Table from "../wasm/options.js";
import type { CellSet } from "./cell-set.js";

export type * from "../wasm/options.js";

/** A cell's position, as results give it: `[x, y]` or `[x, y, z]`. x runs rightwards and y downwards. */
export type Point = number[];

/** A cell's position, as an array or an object. */
export type Position = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

/** One goal, or several of which the cheapest is wanted. */
export type Goals = Position | readonly Position[] | CellSet;

/** Says whether a cell is a goal. A search asks about each cell that it reaches. */
export type GoalTest = (cell: Point) => boolean;

/** Kinds from 0 to 255: one list in which x varies fastest, or `rows[y][x]`, or `layers[z][y][x]`. */
export type Kinds = ArrayLike<number> | readonly ArrayLike<number>[] | readonly (readonly ArrayLike<number>[])[];

export interface MapOptions extends Table.MapOptions {
  /** The kind of each cell. They are 0 by default. */
  kinds?: Kinds;
}

/** `true` for floor, `false` or `Infinity` for a wall, or the cost of entering, from 0.01 to 10,000. */
export type Cell = boolean | number;

/**
 * The cells of a chunk, of which x varies fastest and then y, or null if it is not loaded.
 * They are kinds if the world was given `walkable`, `walls` or `costs`.
 */
export type Chunk = ArrayLike<Cell> | null;

/** What a character does in one step. */
export type Action = "step" | "climb" | "drop" | "jump" | "leap" | "portal" | "wrap";

export type Wrap = "" | "x" | "y" | "z" | "xy" | "xz" | "yz" | "xyz";

/** A custom move. Unless it is a leap, every cell that it passes through must be open. */
export type Offset = NonNullable<Table.MoveOptions["offsets"]>[number];

export type RangeOptions = Table.FieldOptions;

export interface IndexOptions extends Table.IndexBudget {
  /** Is told the fraction done. It must not use the map, and stops the work if it throws. */
  progress?: (fraction: number) => void;
}

/** What a game's own cell values mean. Give one of these, unless the values are booleans. */
export interface Legend<T> {
  /** The value or values that are open. The rest are walls. */
  walkable?: T | readonly T[];
  /** The value or values that are walls. The rest are open. */
  walls?: T | readonly T[];
  /** The cell for each value. */
  cost?: (value: T) => Cell;
}

/** The values in {@link Events.kinds}. */
export const EventKind = { opened: 0, improved: 1, closed: 2 } as const;

/** What one slice of a search did, in order. Lists of cells are flat: x, y, x, y and so on. */
export interface Events {
  kinds: Uint8Array;
  cells: Int32Array;
  /** The cell that each was reached from. The start's is itself. */
  parents: Int32Array;
  /** The costs from the start. */
  g: Float64Array;
  /** The estimates of the cost that remains. */
  h: Float64Array;
}

/** The cells of a range or field, as a flat list, and what each costs. */
export interface Reached {
  cells: Int32Array;
  costs: Float64Array;
}
