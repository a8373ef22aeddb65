// What each tool does to the cells that it touches.

import type { Board } from "./board";
import {
  around,
  type Cell,
  clamp,
  contains,
  indexOf,
  isDoor,
  isOpen,
  type Pin,
  readCell,
  same,
  WALL,
  type XY,
} from "./level";
import { element } from "./page";
import type { Settings } from "./settings";

export type Tool = "wall" | "terrain" | "door" | "portal" | "ladder" | "send" | "erase" | "pan";

/** Is given each cell that a stroke passes over. */
export type Brush = (cell: XY) => void;

const form = element<HTMLFormElement>("#tools");
const choice = (name: "tool" | "cost"): string => new FormData(form).get(name) as string;

export class Tools {
  /** The first end of a portal, until the second is chosen. */
  loose: XY | undefined;
  readonly #board: Board;

  constructor(board: Board, changed: () => void) {
    this.#board = board;
    form.onchange = () => ((this.loose = undefined), changed());
  }

  get tool(): Tool {
    return choice("tool") as Tool;
  }

  /** Offers the tools that these settings have a use for. A crowd comes with Send in hand. */
  offer({ show, shape }: Settings): void {
    const input = (tool: Tool): HTMLInputElement => element(`[value=${tool}]`, form);
    if (show === "crowd" && input("send").disabled) input("send").checked = true;
    [input("send").disabled, input("ladder").disabled] = [show !== "crowd", shape !== "side"];
    if (!choice("tool")) input("wall").checked = true;
    this.loose = undefined;
  }

  /** The brush for a stroke. If it begins on what the tool would draw it rubs that out, and on a door it works the door. */
  begin(first?: XY): Brush {
    const [{ level }, { tool }] = [this.#board, this];
    const old = first && contains(level, first) ? readCell(level, indexOf(level, first)) : undefined;
    const cost = Number(choice("cost"));
    const floor = (cell: Cell): number => (cell.cost === WALL ? 1 : cell.cost);
    if (first && isDoor(old?.fixture) && tool !== "erase" && tool !== "terrain") {
      this.#swing(first);
      return () => {};
    }
    if (tool === "pan") return () => {};
    if (tool === "send") return (cell) => this.place("goal", cell);
    if (tool === "portal") {
      if (first && old) this.#link(first, old);
      return () => {};
    }
    if (tool === "wall")
      return this.#brush(old?.cost === WALL ? (cell) => ({ ...cell, cost: floor(cell) }) : () => ({ cost: WALL }));
    if (tool === "terrain") return this.#brush((cell) => ({ ...cell, cost: old?.cost === cost ? 1 : cost }));
    if (tool === "door") return this.#brush((cell) => ({ cost: floor(cell), fixture: "shut-door" }));
    if (tool === "erase") return this.#brush(() => ({ cost: 1 }));
    if (old?.fixture !== "ladder") return this.#brush((cell) => ({ cost: floor(cell), fixture: "ladder" }));
    return this.#brush((cell) => (cell.fixture === "ladder" ? { cost: cell.cost } : cell));
  }

  /** A drag that began a portal ends it where it is let go. */
  end(last: XY): void {
    const { level } = this.#board;
    if (this.loose && !same(this.loose, last) && contains(level, last))
      this.#link(last, readCell(level, indexOf(level, last)));
  }

  /** A pin dropped on a wall goes to open ground beside it. Seen from the side, it falls until it can stand. */
  place(pin: Pin, wanted: XY): void {
    const { level, settings } = this.#board;
    const open = around(clamp(level, wanted)).find((cell) => isOpen(level, cell));
    if (!open) return;
    const falls = (cell: XY): boolean =>
      level.fixtures.get(indexOf(level, cell)) !== "ladder" && isOpen(level, [cell[0], cell[1] + 1]);
    let landing = open;
    while (settings.shape === "side" && falls(landing)) landing = [landing[0], landing[1] + 1];
    // Below the map is no ground.
    this.#board.move(pin, landing[1] === level.height - 1 ? open : landing);
  }

  /** Leaves the start and the goal alone. */
  #brush(change: (cell: Cell) => Cell): Brush {
    return (cell) => {
      const { level } = this.#board;
      if (!contains(level, cell) || same(cell, level.start) || same(cell, level.goal)) return;
      this.#board.paint(cell, change(readCell(level, indexOf(level, cell))));
    };
  }

  /** Opens or shuts a door, with those that touch it. */
  #swing(first: XY): void {
    const { level } = this.#board;
    const was = level.fixtures.get(indexOf(level, first));
    for (const waiting = [first]; waiting.length;) {
      const cell = waiting.pop()!;
      const { cost, fixture } = readCell(level, indexOf(level, cell));
      if (!contains(level, cell) || fixture !== was) continue;
      this.#board.paint(cell, { cost, fixture: was === "shut-door" ? "open-door" : "shut-door" });
      waiting.push(...around(cell));
    }
  }

  /** Chooses an end of a portal. Choosing the first end again, or an end of a finished portal, takes it away. */
  #link(cell: XY, { cost, fixture }: Cell): void {
    const [board, first] = [this.#board, this.loose];
    if (cost === WALL) return;
    this.loose = undefined;
    if (!first && typeof fixture === "number") board.paint(cell, { cost });
    else if (!first) this.loose = cell;
    else if (!same(first, cell) && isOpen(board.level, first)) {
      const [a, b] = [first, cell].map((end) => indexOf(board.level, end));
      board.paint(first, { cost: board.level.costs[a], fixture: b });
      board.paint(cell, { cost, fixture: a });
    }
  }
}
