import type { Path } from "./path.js";

/** A cell's position, as results give it: `[x, y]` or `[x, y, z]`. x runs rightwards and y downwards. */
export type Point = number[];

/** A cell's position, as an array or an object. */
export type Position = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

/** One goal, or several of which the cheapest is wanted. */
export type Goals = Position | readonly Position[];

/** `true` for floor, `false` or `Infinity` for a wall, or the cost of entering, from 0.01 to 10,000. */
export type Cell = boolean | number;

/** Which rows (`r`) or columns (`q`) are shifted. */
type Shifts = "odd-r" | "even-r" | "odd-q" | "even-q";
type Hexes = `hex-${Shifts | "axial"}`;

export type Moves = 4 | 8 | 6 | 18 | 26 | "4" | "8" | "6" | "18" | "26" | "knight" | Hexes;
export type Layout = Hexes | `staggered-${Shifts}`;
export type Corners = "avoid" | "cut" | "tunnel";
export type Algorithm = "auto" | "astar" | "dijkstra" | "bfs" | "dfs" | "jps" | "theta";
export type Heuristic = "auto" | "manhattan" | "euclidean" | "chebyshev" | "octile";
export type Edge = "open" | "wall" | "one-way";
export type Wrap = "" | "x" | "y" | "z" | "xy" | "xz" | "yz" | "xyz";

/** A custom move. Unless it is a leap, every cell that it passes through must be open. */
export type Offset =
  | readonly number[]
  | {
      to: readonly number[];
      /** Its length by default. */
      cost?: number;
      /** Tests only the cell that it lands on. */
      leap?: boolean;
      /** Leaps past the corner of these two cells, to which the corner rule applies. */
      between?: readonly [readonly number[], readonly number[]];
    };

/** A way of moving. The default is 8-way on squares and 26-way on voxels. */
export interface MoveOptions {
  moves?: Moves;
  /** Custom moves, in place of `moves`. */
  offsets?: readonly Offset[];
  /** Several lists of custom moves. `alternate` or a query's `chooseMoves` picks one for each cell. */
  moveLists?: readonly (readonly Offset[])[];
  /** Uses the first of two lists where this coordinate is even, and the second elsewhere. */
  alternate?: "x" | "y" | "z";
  /** Makes every custom move a leap. */
  leap?: boolean;
  /** When a diagonal step may pass walls: never (the default), past one, or always. */
  corners?: Corners;
  /** The cost of a straight and of a diagonal step, such as `[10, 14]`. */
  stepCosts?: readonly [number, number];
  /** Multiplies every move. A fraction travels through positions inside cells. */
  stepSize?: number;
}

export interface MapOptions extends MoveOptions {
  /** The coordinates of the first cell. */
  origin?: readonly number[];
  /** The axes along which a step off one side comes back on the other. */
  wrap?: Wrap;
  /** How the cells sit together, if they are not squares or cubes. On staggered diamonds `moves` is 4 or 8. */
  layout?: Layout;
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

export interface WorldOptions extends MoveOptions {
  /** Two opposite corners. Without them, a search gives up after a million expansions. */
  bounds?: readonly [readonly number[], readonly number[]];
  /** The least that a cell costs. Without it, cells must be floor or wall. */
  cheapest?: number;
}

/** Rules from the game. They must give the same answers for as long as a search or a field lasts. */
export interface Callbacks {
  /** Returns `false` to forbid a step that is otherwise legal, `true` to allow it, or a cost to add. */
  stepRule?: (from: Point, to: Point) => boolean | number;
  /** Returns which of the `moveLists` a cell uses, counted from 0. */
  chooseMoves?: (cell: Point) => number;
}

export interface UnitOptions extends Callbacks {
  /** Moves a square or cube of this side, placed by its top left cell. */
  unitSize?: number;
}

export interface RangeOptions extends UnitOptions {
  /** A search gives up, and a field fails, after expanding this many nodes. */
  maxExpansions?: number;
}

export interface FieldOptions extends RangeOptions {
  /** Accepts no path that costs more. */
  maxCost?: number;
}

export interface QueryOptions extends FieldOptions {
  /** By default, the fastest engine that finds a shortest path. */
  algorithm?: Algorithm;
  /** A named estimate, or a function. One that overestimates is honoured, and `shortest` is then false. */
  heuristic?: Heuristic | ((cell: Point, goal: Point) => number);
  /** If no goal can be reached, goes as close to one as it can. */
  nearest?: boolean;
  /** Stops within this straight-line distance of a goal, which may be a wall. */
  within?: number;
  /** Straightens the path into lines at any angle. */
  smooth?: boolean;
  /** Searches even for a goal that is known to be cut off, so that an observer sees it run out. */
  exhaustive?: boolean;
  /** Finds the cheapest path among those of at most this many steps. */
  maxSteps?: number;
}

export interface IndexOptions {
  /** The most bytes that the index may hold; 256 MB by default. Building takes about three times as much. */
  memory?: number;
  /** The most work for each kind of index tried, in steps of about a nanosecond; by default 2000 a cell, and at least 2e9. */
  work?: number;
  /** Is told the fraction done. It must not use the map. */
  progress?: (fraction: number) => void;
}

/** Labels answer without a search, and landmarks sharpen a search's estimate. */
export type IndexKind = "labels" | "landmarks" | "none";

/** The answer to a query. */
export interface Outcome {
  /** `nearest` is an approach that was asked for. After a `limit` there may be a path beyond it. */
  status: "found" | "nearest" | "unreachable" | "limit";
  /** Null unless the status is `found` or `nearest`. */
  path: Path | null;
  /** The path's cost. */
  cost: number | null;
  /** When a limit ends a query for the nearest approach, the way to the closest cell seen. */
  partial: Path | null;
  /** Why no goal was reached: a phrase that can follow "no path: ". */
  reason: string | null;
  /** Whether the algorithm and heuristic promise that no path of steps is cheaper. */
  shortest: boolean;
  /** How many nodes were expanded. */
  expanded: number;
  /** What answered. */
  engine: string;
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
