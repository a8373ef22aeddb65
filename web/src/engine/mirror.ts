import { GridMap, type Path } from "gridleap";
import type { Route } from "../lane";
import { type Cell, cellOf, type Fixture, type Level, readCell, WALL, writeCell, type XY } from "../level";
import { LADDER, mapOptions, type Settings } from "../settings";

/** The board as it is now. It has the level if that is new, and otherwise the cells that have changed. */
export interface Question {
  level?: Level;
  edits: [index: number, cell: Cell][];
  start: XY;
  goal: XY;
  settings: Settings;
}

const PORTAL_COST = 1;

/** The worker's copy of the board, and the library's map kept in step with it. */
export class Mirror {
  level!: Level;
  settings!: Settings;
  /** Grows with every change but a move of the start or goal. */
  revision = 0;
  #map: GridMap | undefined;
  #rules = "";

  /** Throws if the library refuses the settings. */
  get map(): GridMap {
    const options = mapOptions(this.settings);
    if (this.#map && this.#rules === JSON.stringify(options)) return this.#map;
    this.#dropMap();
    const { width, height, costs, fixtures } = this.level;
    const map = new GridMap([width, height], options);
    map.paint(...map.bounds, new Float64Array(costs));
    for (const [index, fixture] of fixtures) this.#fit(map, index, fixture, true);
    [this.#map, this.#rules] = [map, JSON.stringify(options)];
    return map;
  }

  get hasTerrain(): boolean {
    return this.level.costs.some((cost) => cost !== 1 && cost !== WALL);
  }

  update({ level, edits, start, goal, settings }: Question): void {
    if (level || edits.length || JSON.stringify(settings) !== JSON.stringify(this.settings)) this.revision++;
    if (level) this.#dropMap();
    [this.level, this.settings] = [Object.assign(level ?? this.level, { start, goal }), settings];
    for (const [index, cell] of edits) {
      if (this.#map) {
        this.#fit(this.#map, index, readCell(this.level, index).fixture, false);
        this.#map.set(cellOf(this.level, index), cell.cost);
        this.#fit(this.#map, index, cell.fixture, true);
      }
      writeCell(this.level, index, cell);
    }
  }

  route(path: Path | null): Route | null {
    if (!path) return null;
    const { cost, cells, isAnyAngle } = path;
    // A jump or a portal may lie in line with the steps around it, and must still be drawn as itself.
    const hasLinks = this.settings.shape === "side" || this.level.fixtures.size > 0;
    return { cost, cells, corners: hasLinks && !isAnyAngle ? cells : path.waypoints, isAnyAngle };
  }

  /** Puts a fixture on the map, or takes it off. */
  #fit(map: GridMap, index: number, fixture: Fixture | undefined, isThere: boolean): void {
    const cell = cellOf(this.level, index);
    if (fixture === "shut-door") map.setOpen(cell, !isThere);
    if (fixture === "ladder") map.setKind(cell, isThere ? LADDER : 0);
    if (typeof fixture === "number") map.addPortal(cell, cellOf(this.level, fixture), isThere ? PORTAL_COST : WALL);
  }

  #dropMap(): void {
    this.#map?.free();
    this.#map = undefined;
  }
}
