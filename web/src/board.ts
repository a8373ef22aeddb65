import { GridMap } from "gridleap";
import { cellOf, indexOf, type Level, type Pin, same, type XY } from "./level";
import { mapOptions, type Settings } from "./settings";

/** One thing that can be undone. Doing it again gives the thing that redoes it. */
type Change = { level: Level; settings: Settings } | { cells: Map<number, number>; start: XY; goal: XY };

const MOST_CHANGES = 200;
const MOST_REMEMBERED_CELLS = 20_000_000;

/** The level and its settings, their history, and the library's map kept in step with them. */
export class Board {
  level: Level;
  settings: Settings;
  /** Grows with every change but a move of the start or goal. */
  revision = 0;
  readonly #changed: () => void;
  #map: { map: GridMap; rules: string } | undefined;
  #past: Change[] = [];
  #future: Change[] = [];
  #stroke: Extract<Change, { cells: unknown }> | undefined;

  constructor(level: Level, settings: Settings, changed: () => void) {
    this.level = level;
    this.settings = settings;
    this.#changed = changed;
  }

  /** Throws if the library refuses the settings. */
  get map(): GridMap {
    const options = mapOptions(this.settings);
    const rules = JSON.stringify(options);
    if (this.#map?.rules !== rules) {
      this.#dropMap();
      const map = new GridMap([this.level.width, this.level.height], options);
      map.paint(...map.bounds, this.level.costs);
      this.#map = { map, rules };
    }
    return this.#map.map;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.revision++;
    this.#changed();
  }

  replace(level: Level, settings = this.settings): void {
    this.endStroke();
    this.#remember(this.#apply({ level, settings }));
  }

  paint(cell: XY, cost: number): void {
    const index = indexOf(this.level, cell);
    if (this.level.costs[index] === cost || same(cell, this.level.start) || same(cell, this.level.goal)) return;
    const { cells } = this.#openStroke();
    const old = this.#write(index, cost);
    if (!cells.has(index)) cells.set(index, old);
    this.#changed();
  }

  move(pin: Pin, cell: XY): void {
    if (same(this.level[pin], cell)) return;
    this.#openStroke();
    this.level[pin] = cell;
    this.#changed();
  }

  /** Makes all that was painted and moved since the last call one change. */
  endStroke(): void {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    if (stroke) this.#remember(stroke);
  }

  cancelStroke(): void {
    if (this.#stroke) this.#apply(this.#stroke);
    this.#stroke = undefined;
  }

  undo(): void {
    this.endStroke();
    const change = this.#past.pop();
    if (change) this.#future.push(this.#apply(change));
  }

  redo(): void {
    this.endStroke();
    const change = this.#future.pop();
    if (change) this.#past.push(this.#apply(change));
  }

  #openStroke(): Extract<Change, { cells: unknown }> {
    return (this.#stroke ??= { cells: new Map(), start: this.level.start, goal: this.level.goal });
  }

  #remember(change: Change): void {
    let cells = 0;
    const fits = (each: Change, age: number): boolean =>
      (cells += "level" in each ? each.level.costs.length : each.cells.size) < MOST_REMEMBERED_CELLS &&
      age < MOST_CHANGES;
    this.#past = [...this.#past, change].reverse().filter(fits).reverse();
    this.#future = [];
    this.#changed();
  }

  /** Returns the change that reverses this one. */
  #apply(change: Change): Change {
    const { level, settings } = this;
    let reverse: Change;
    if ("level" in change) {
      reverse = { level, settings };
      this.level = change.level;
      this.settings = change.settings;
      this.revision++;
      this.#dropMap();
    } else {
      const cells = new Map([...change.cells].map(([index, cost]) => [index, this.#write(index, cost)]));
      reverse = { cells, start: level.start, goal: level.goal };
      [level.start, level.goal] = [change.start, change.goal];
    }
    this.#changed();
    return reverse;
  }

  /** Returns the old cost. */
  #write(index: number, cost: number): number {
    const { costs } = this.level;
    const old = costs[index];
    costs[index] = cost;
    this.#map?.map.set(cellOf(this.level, index), cost);
    this.revision++;
    return old;
  }

  #dropMap(): void {
    this.#map?.map.free();
    this.#map = undefined;
  }
}
