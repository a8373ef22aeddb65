import { Ask, Edit, from_text, Make } from "../wasm/search.js";
import { GridleapError } from "./error.js";
import { Handle } from "./handle.js";
import { flatKinds, withoutKinds } from "./kinds.js";
import { core, make, result, sent } from "./message.js";
import { Profile } from "./profile.js";
import type * as T from "./types.js";
import {
  area,
  callback,
  coordinates,
  cost,
  ends,
  isList,
  number,
  numbers,
  refuse,
  text,
  translator,
} from "./values.js";
import { MapView } from "./view.js";

/** Stands in for a size, where Rust has made the cells. */
class Made {
  constructor(readonly pointer: number) {}
}

/** Parts a legend from the options that Rust reads. */
function split<V>(options: T.MapOptions & T.Legend<V> = {}): [(value: V) => number, T.MapOptions] {
  if (typeof options !== "object" || options === null) refuse("the options", "an object", options);
  const { walkable, walls, cost, ...rest } = options;
  return [translator({ walkable, walls, cost }), rest];
}

/**
 * A grid of squares, hexes or voxels, with the rules for moving on it. Edits take effect at once.
 *
 * ```js
 * const map = GridMap.fromRows([[0, 1, 0], [0, 0, 0]], { walkable: 0 });
 * map.find([0, 0], [2, 0]).path.toArray(); // [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]
 * ```
 */
export class GridMap extends MapView {
  /** The `layout` that it was made with, or its file has. */
  readonly layout: T.Layout | undefined;

  /** A map with no walls, of size `[width, height]` or `[width, height, depth]`. */
  constructor(size: readonly number[], options?: T.MapOptions);
  /** @internal */
  constructor(size: Made, options?: T.MapOptions);
  constructor(size: readonly number[] | Made, options?: T.MapOptions) {
    const open = () => make(Make.Open, [numbers("the size", size)], withoutKinds(options));
    super(new Handle("the map", size instanceof Made ? size.pointer : open()));
    this.layout = options?.layout;
    try {
      if (options?.kinds != null) this.paintKinds(...this.bounds, options.kinds);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** A map from lines of symbols: `.`, `0`, space, `S` and `E` are open, and `#`, `1`, `x` and `@` are walls. */
  static fromText(lines: string, options?: T.MapOptions): GridMap {
    const bytes = new TextEncoder().encode(text("the map", lines));
    return new GridMap(new Made(core.call(() => from_text(bytes, withoutKinds(options)))), options);
  }

  /** A flat map from rows of any values, so that cell x,y is `rows[y][x]`. */
  static fromRows<V>(rows: readonly ArrayLike<V>[], options?: T.MapOptions & T.Legend<V>): GridMap {
    if (!(rows instanceof Array)) refuse("the rows", "a list", rows);
    for (const [y, row] of rows.entries()) {
      if (!isList(row) && typeof row !== "string") refuse(`row ${y}`, "a list", row);
      if (row.length === rows[0].length) continue;
      const lengths = `row ${y} has ${row.length} cells, but row 0 has ${rows[0].length}`;
      throw new GridleapError("invalid", `the map is ragged: ${lengths}`);
    }
    const [translate, rest] = split(options);
    let y = 0;
    return GridMap.byRows([rows[0]?.length ?? 0, rows.length], rest, (costs) => {
      const row = rows[y++];
      for (let x = 0; x < costs.length; x++) costs[x] = translate(row[x]);
    });
  }

  /** A map from one array of any values, in which x varies fastest, then y. */
  static fromArray<V>(size: readonly number[], values: ArrayLike<V>, options?: T.MapOptions & T.Legend<V>): GridMap {
    const volume = Array.from(numbers("the size", size)).reduce((product, side) => product * side, 1);
    if (!isList(values)) refuse("the cells", "a list", values);
    if (values.length !== volume) refuse(`the number of cells for a ${size.join("x")} map`, `${volume}`, values.length);
    const [translate, rest] = split(options);
    let at = 0;
    return GridMap.byRows(size, rest, (costs) => {
      for (let x = 0; x < costs.length; x++) costs[x] = translate(values[at++]);
    });
  }

  /** A map whose cells come from a function, which is asked about each once. */
  static fromFunction(size: readonly number[], cell: (at: T.Point) => T.Cell, options?: T.MapOptions): GridMap {
    callback("the cells", cell);
    return GridMap.byRows(size, options, (costs, [left, y, z]) => {
      for (let x = 0; x < costs.length; x++) {
        costs[x] = cost(cell(z === undefined ? [left + x, y] : [left + x, y, z]), "the answer about a cell");
      }
    });
  }

  /**
   * Fills a new map a row at a time, so that no copy of all its cells is made.
   * @internal
   */
  static byRows(
    size: readonly number[],
    options: T.MapOptions | undefined,
    write: (costs: Float64Array, first: T.Point) => void,
  ): GridMap {
    const map = new GridMap(size, options);
    const [[left, top, front = 0], [right, bottom, back = 0]] = map.bounds;
    const costs = new Float64Array(map.size[0]);
    try {
      for (let z = front; z <= back; z++) {
        for (let y = top; y <= bottom; y++) {
          const rest = map.dimensions === 2 ? [y] : [y, z];
          write(costs, [left, ...rest]);
          map.paint([left, ...rest], [right, ...rest], costs);
        }
      }
      return map;
    } catch (error) {
      map.free();
      throw error;
    }
  }

  /** One way of getting about on this map. What the options leave out stays as the map has it. */
  profile(options?: T.ProfileOptions): Profile {
    return new Profile(this, options);
  }

  /** A map of its own with the same cells and rules. */
  clone(): GridMap {
    return new GridMap(new Made(this.source.ask(Ask.Clone)), { layout: this.layout });
  }

  /** The cost of entering a cell: `Infinity` for a wall. */
  get(cell: T.Position): number {
    return this.source.ask(Ask.Get, [coordinates("the cell", cell)]);
  }

  /** {@link get} for each cell of a box, or of the whole map, row by row. */
  costs(corner: T.Position = this.bounds[0], opposite: T.Position = this.bounds[1]): Float64Array {
    return result(this.source.ask(Ask.Costs, area(corner, opposite)));
  }

  /** Changes one cell. */
  set(at: T.Position, cell: T.Cell): void {
    this.source.edit(Edit.Set, [coordinates("the cell", at), cost(cell)]);
  }

  /** Closes or opens a cell, like a door: it keeps its cost while it is closed. */
  setOpen(cell: T.Position, isOpen: boolean): void {
    if (typeof isOpen !== "boolean") refuse("whether it is open", "true or false", isOpen);
    this.source.edit(Edit.SetOpen, [coordinates("the cell", cell), Number(isOpen)]);
  }

  /** Changes every cell of the box between two corners, both included. */
  fill(corner: T.Position, opposite: T.Position, cell: T.Cell): void {
    this.source.edit(Edit.Fill, [...area(corner, opposite), cost(cell)]);
  }

  /** Gives each cell of a box its own value, row by row. If any is bad, none changes. */
  paint(corner: T.Position, opposite: T.Position, cells: ArrayLike<T.Cell>): void {
    if (!isList(cells)) refuse("the cells", "a list", cells);
    const costs = cells instanceof Float64Array ? cells : Float64Array.from(cells, (cell) => cost(cell));
    this.source.edit(Edit.Paint, [...area(corner, opposite), costs]);
  }

  /** A cell's kind, from 0 to 255. It is 0 unless it was set. */
  kind(cell: T.Position): number {
    return this.source.ask(Ask.Kind, [coordinates("the cell", cell)]);
  }

  /** {@link kind} for each cell of a box, or of the whole map, row by row. */
  kinds(corner: T.Position = this.bounds[0], opposite: T.Position = this.bounds[1]): Uint8Array {
    return result(this.source.ask(Ask.Kinds, area(corner, opposite)));
  }

  /** Changes a cell's kind, which matters only to profiles. */
  setKind(cell: T.Position, kind: number): void {
    this.source.edit(Edit.SetKind, [coordinates("the cell", cell), number("a kind", kind)]);
  }

  /** Changes the kind of every cell of the box between two corners, both included. */
  fillKind(corner: T.Position, opposite: T.Position, kind: number): void {
    this.source.edit(Edit.FillKind, [...area(corner, opposite), number("a kind", kind)]);
  }

  /** Gives each cell of a box its own kind. If any is bad, none changes. */
  paintKinds(corner: T.Position, opposite: T.Position, kinds: T.Kinds): void {
    const [from, to] = area(corner, opposite);
    const sides = Array.from(from, (along, axis) => Math.abs(to[axis] - along) + 1);
    this.source.edit(Edit.PaintKinds, [from, to, flatKinds(kinds, sides)]);
  }

  /** Puts a thin wall or a one-way edge between two cells that share a side, or removes it. */
  setEdge(from: T.Position, to: T.Position, edge: T.Edge): void {
    this.source.edit(Edit.SetEdge, ends(from, to), text("the edge", edge));
  }

  /** Adds a one-way portal, or changes its cost. `Infinity` removes it. */
  addPortal(from: T.Position, to: T.Position, cost: number): void {
    this.source.edit(Edit.SetPortal, [...ends(from, to), number("the portal's cost", cost)]);
  }

  removePortal(from: T.Position, to: T.Position): void {
    this.addPortal(from, to, Infinity);
  }

  /** Every edge that is not open. */
  edges(): [from: T.Point, to: T.Point, edge: T.Edge][] {
    this.source.ask(Ask.Edges);
    return sent();
  }

  portals(): [from: T.Point, to: T.Point, cost: number][] {
    this.source.ask(Ask.Portals);
    return sent();
  }

  /** Changes the way of moving. The next query builds the map's tables anew. */
  setMovement(options: T.MoveOptions): void {
    this.source.edit(Edit.SetMovement, [], options);
  }

  /** The axes along which a step off one side comes back on the other. */
  get wrap(): T.Wrap {
    return result(this.source.ask(Ask.Wrap));
  }

  set wrap(axes: T.Wrap) {
    this.source.edit(Edit.SetWrap, [], text("wrap", axes));
  }

  get wallCount(): number {
    return this.source.ask(Ask.WallCount);
  }

  /** A number that grows with every edit that changes something. */
  get revision(): number {
    return this.source.ask(Ask.Revision);
  }

  /** The bytes that the map and its tables hold. */
  get memory(): number {
    return this.source.ask(Ask.Memory);
  }
}
