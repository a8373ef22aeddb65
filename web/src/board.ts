import { type Cell, indexOf, type Level, type Pin, readCell, same, writeCell, type XY } from "./level";
import type { Settings } from "./settings";

interface Stroke {
  cells: Map<number, Cell>;
  start: XY;
  goal: XY;
}

/** One thing that can be undone. Doing it again gives the thing that redoes it. */
type Change = { level: Level } | Stroke;

const MOST_CHANGES = 200;
const MOST_REMEMBERED_CELLS = 20_000_000;

/** The level, its history and the settings. Undo concerns the level alone, and the rules that come with it. */
export class Board {
  level: Level;
  /** What the user has chosen. */
  preferences: Settings;
  /** The preferences, under the level's rules. */
  settings: Settings;
  /** Told of every change. */
  onchange = (): void => {};
  /** Told when a change is whole: for a stroke, at its end. */
  oncommit = (): void => {};
  #edited = new Set<number>();
  #past: Change[] = [];
  #future: Change[] = [];
  #stroke: Stroke | undefined;

  constructor(level: Level, preferences: Settings) {
    [this.level, this.preferences, this.settings] = [level, preferences, { ...preferences, ...level.rules }];
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** The cells of this level that have changed since the last call. */
  takeEdits(): Set<number> {
    const edited = this.#edited;
    this.#edited = new Set();
    return edited;
  }

  configure(change: Partial<Settings>): void {
    const { rules } = this.level;
    this.preferences = { ...this.preferences, ...change };
    Object.assign(rules, Object.fromEntries(Object.entries(change).filter(([name]) => name in rules)));
    this.#combineSettings();
    this.oncommit();
  }

  /** Begins afresh, with nothing to undo. */
  open(level: Level, preferences: Settings): void {
    this.endStroke();
    [this.preferences, this.#past, this.#future] = [preferences, [], []];
    this.#apply({ level });
  }

  replace(level: Level): void {
    this.endStroke();
    this.#remember(this.#apply({ level }));
  }

  /** A portal that loses one end loses both. */
  paint(at: XY, cell: Cell): void {
    const index = indexOf(this.level, at);
    const { cost, fixture } = readCell(this.level, index);
    if (cost === cell.cost && fixture === cell.fixture) return;
    const { cells } = this.#openStroke();
    const write = (index: number, cell: Cell): void => {
      const old = this.#write(index, cell);
      if (!cells.has(index)) cells.set(index, old);
    };
    if (typeof fixture === "number" && fixture !== cell.fixture) write(fixture, { cost: this.level.costs[fixture] });
    write(index, cell);
    this.onchange();
  }

  move(pin: Pin, cell: XY): void {
    if (same(this.level[pin], cell)) return;
    this.#openStroke();
    this.level[pin] = cell;
    this.onchange();
  }

  /** Makes all that was painted and moved since the last call one change. */
  endStroke(): void {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    if (!stroke) return;
    this.level.isEdited = true;
    this.#remember(stroke);
  }

  cancelStroke(): void {
    if (this.#stroke) this.#apply(this.#stroke);
    this.#stroke = undefined;
  }

  undo(): void {
    this.endStroke();
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.endStroke();
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Change[], to: Change[]): void {
    const change = from.pop();
    if (!change) return;
    to.push(this.#apply(change));
    this.oncommit();
  }

  #combineSettings(): void {
    this.settings = { ...this.preferences, ...this.level.rules };
    this.onchange();
  }

  #openStroke(): Stroke {
    return (this.#stroke ??= { cells: new Map(), start: this.level.start, goal: this.level.goal });
  }

  #remember(change: Change): void {
    let cells = 0;
    const fits = (each: Change, age: number): boolean =>
      (cells += "level" in each ? each.level.costs.length : each.cells.size) < MOST_REMEMBERED_CELLS &&
      age < MOST_CHANGES;
    this.#past = [...this.#past, change].reverse().filter(fits).reverse();
    this.#future = [];
    this.onchange();
    this.oncommit();
  }

  /** Returns the change that reverses this one. */
  #apply(change: Change): Change {
    const { level } = this;
    if ("level" in change) {
      [this.level, this.#edited] = [change.level, new Set()];
      this.#combineSettings();
      return { level };
    }
    const cells = new Map([...change.cells].map(([index, cell]) => [index, this.#write(index, cell)]));
    const reverse = { cells, start: level.start, goal: level.goal };
    [level.start, level.goal] = [change.start, change.goal];
    this.onchange();
    return reverse;
  }

  /** Returns the old cell. */
  #write(index: number, cell: Cell): Cell {
    const old = readCell(this.level, index);
    writeCell(this.level, index, cell);
    this.#edited.add(index);
    return old;
  }
}
