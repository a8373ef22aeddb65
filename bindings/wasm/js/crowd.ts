import { Ask } from "../wasm/search.js";
import { DISPOSE, Handle } from "./handle.js";
import { type Numbers, orNull, points, Reply, result, sent } from "./message.js";
import type { PlanOptions, Point, Position } from "./types.js";
import { coordinates, goalList, number, numbers, refuse } from "./values.js";
import type { MapView } from "./view.js";

/** `cut-off` means that no way leads to the unit's goal. It goes as near as it can, and goes on if a way opens. */
export type UnitStatus = "moving" | "arrived" | "cut-off";

/** Timed paths on which no two units collide, or the reason why there are none. */
export interface Plan {
  solved: boolean;
  /** For each unit, its position at each tick from 0. It stays at the last one. Empty without a plan. */
  paths: Point[][];
  /** The sum of the ticks at which each unit arrives for the last time. */
  cost: number | null;
  /** The sum of the fewest ticks that each unit would take alone. */
  lowerBound: number;
  reason: "goal-blocked" | "cut-off" | "impossible" | "max-effort" | null;
  explanation: string | null;
}

function sourceOf(map: MapView): Handle {
  return map?.source instanceof Handle ? map.source : refuse("the map", "a GridMap or a Profile", map);
}

function oneOrSeveral(goals: Position | readonly Position[]): Numbers {
  const list = goalList(goals);
  return list.length || Array.isArray(goals) ? list : refuse("the goals", "a cell or a list of cells", goals);
}

/** @internal */
export function plan(
  map: MapView,
  starts: readonly Position[],
  goals: Position | readonly Position[],
  options?: PlanOptions,
): Plan {
  if (!Array.isArray(starts)) refuse("the starts", "a list of cells", starts);
  const cells = Array.from(starts, (start: Position) => coordinates("the start", start));
  const lowerBound = map.source.askAbout(Ask.PlanCrowd, options, [cells.length, ...cells, ...oneOrSeveral(goals)]);
  const [lengths, flat, reason = null, explanation = null] = sent<[Int32Array, Int32Array, Plan["reason"], string]>();
  let end = 0;
  const paths = Array.from(lengths, (length) => points(flat, map.dimensions, end, (end += length * map.dimensions)));
  const cost = reason ? null : end / map.dimensions - paths.length;
  return { solved: !reason, paths, cost, lowerBound, reason, explanation };
}

/** Units that move on one map without colliding, one tick at a time. The map may be edited between ticks. */
export class Crowd {
  readonly #handle: Handle;
  readonly #map: MapView;
  #positions: (Point | null)[] | undefined;
  /**
   * As a field's, this tells the collector of the memory behind it.
   * @internal
   */
  ballast: ArrayBuffer | undefined;

  /** An empty crowd on a map, or on a profile of one. */
  constructor(map: MapView) {
    this.#handle = new Handle("the crowd", sourceOf(map).ask(Ask.Crowd));
    this.#map = map;
    this.ballast = new ArrayBuffer(Math.min(this.memory, 2 ** 28));
  }

  #ask(method: Ask, values: Numbers = [], map = this.#map): number {
    return this.#handle.askWith(sourceOf(map), method, values);
  }

  #change(method: Ask, values?: Numbers, map?: MapView): number {
    this.#positions = undefined;
    return this.#ask(method, values, map);
  }

  /**
   * Adds a unit, and gives its number: the lowest that is not in use. It keeps to this cell until it is sent.
   * A profile gives it moves, costs or a size of its own.
   */
  add(cell: Position, profile?: MapView): number {
    return this.#change(Ask.CrowdAdd, [coordinates("the start", cell)], profile);
  }

  /** Takes a unit out. A later one may get its number. */
  remove(unit: number): void {
    this.#change(Ask.CrowdRemove, [number("the unit", unit)]);
  }

  /** Sends units to one goal, around which they end in distinct cells, or each to its own of a list of goals. */
  send(units: number | ArrayLike<number>, goals: Position | readonly Position[]): void {
    this.#ask(Ask.CrowdSend, [
      typeof units === "number" ? [units] : numbers("the units", units),
      ...oneOrSeveral(goals),
    ]);
  }

  /** Moves every unit by at most one step, and counts those that have yet to come to rest. */
  step(): number {
    return this.#change(Ask.CrowdStep);
  }

  /** Each unit's position, by number. A number that is not in use has null. */
  get positions(): readonly (Point | null)[] {
    if (this.#positions) return this.#positions;
    const { units, cells } = this.flat();
    const list = new Array<Point | null>((units.at(-1) ?? -1) + 1).fill(null);
    points(cells, this.#map.dimensions).forEach((cell, index) => (list[units[index]] = cell));
    return (this.#positions = list);
  }

  /** The numbers of the units, and their positions as x, y, x, y. For many units it is faster than `positions`. */
  flat(): { units: Int32Array; cells: Int32Array } {
    this.#ask(Ask.CrowdPositions);
    const [units, cells] = sent<[Int32Array, Int32Array]>();
    return { units, cells };
  }

  /** Where a unit is. */
  position(unit: number): Point {
    return new Reply(this.#ask(Ask.CrowdPosition, [number("the unit", unit)])).list();
  }

  /** How a unit stands towards its goal. */
  status(unit: number): UnitStatus {
    return result(this.#ask(Ask.CrowdStatus, [number("the unit", unit)]));
  }

  /** The unit that covers a cell. */
  unitAt(cell: Position): number | null {
    return orNull(this.#ask(Ask.CrowdUnitAt, [coordinates("the cell", cell)]));
  }

  /** How many units there are. */
  get size(): number {
    return this.#ask(Ask.CrowdSize);
  }

  /** The bytes that it holds. */
  get memory(): number {
    return this.#ask(Ask.CrowdMemory);
  }

  /** Gives up the crowd's memory now, rather than at a garbage collection. */
  free(): void {
    this.#handle.free();
    this.ballast = this.#positions = undefined;
  }

  [DISPOSE](): void {
    this.free();
  }
}
