import { Geometry } from "./geometry";
import type { Level, XY } from "./level";
import type { Settings } from "./settings";

const MARGIN = 10;
const LARGEST_CELL = 160;
const LARGEST_FITTED_CELL = 96;

/** Which part of the map the panes show. Screen positions are CSS pixels from a pane's corner. */
export class Camera {
  geometry = new Geometry("square");
  size: XY = [1, 1];
  /** Pixels from one cell of a row to the next. */
  scale = 1;
  /** Grows whenever the picture moves. */
  revision = 0;
  #origin: XY = [0, 0];
  #level: Level | undefined;
  #shape = "square";
  #isFitted = true;

  /** Shows the whole of a new level or shape, and keeps a fitted map fitted. */
  follow(level: Level, shape: Settings["shape"], size: XY): void {
    const isNew = level !== this.#level || shape !== this.#shape;
    if (!isNew && size[0] === this.size[0] && size[1] === this.size[1]) return;
    const middle = this.toPicture(this.#middle());
    [this.#level, this.#shape, this.size, this.geometry] = [level, shape, size, new Geometry(shape)];
    if (isNew || this.#isFitted) this.fit();
    else this.#place(middle, this.#middle(), this.scale);
  }

  fit(): void {
    const [[left, top], [width, height]] = this.#extent();
    this.#place([left + width / 2, top + height / 2], this.#middle(), this.#fittingScale());
    this.#isFitted = true;
  }

  /** Carries what is under `from` to `to`, and zooms about it. */
  move(factor: number, from = this.#middle(), to = from): void {
    const scale = Math.max(this.#fittingScale() / 2, Math.min(LARGEST_CELL, this.scale * factor));
    this.#place(this.toPicture(from), to, scale);
    this.#isFitted = false;
  }

  /** Zooms in on a cell if it is in view, and otherwise on the middle. */
  zoomIn(cell: XY): void {
    const at = this.centre(cell);
    const from = at.every((along, axis) => along > 0 && along < this.size[axis]) ? at : this.#middle();
    const towardsMiddle = (axis: number): number => (2 * from[axis] + this.#middle()[axis]) / 3;
    this.move(1.5, from, [towardsMiddle(0), towardsMiddle(1)]);
  }

  /** Pans just enough to bring a cell into view. */
  reveal(cell: XY): void {
    const [at, edge] = [this.centre(cell), this.scale / 2];
    const inside = (axis: number): number => Math.max(edge, Math.min(this.size[axis] - edge, at[axis]));
    if (inside(0) !== at[0] || inside(1) !== at[1]) this.move(1, at, [inside(0), inside(1)]);
  }

  centre(cell: XY): XY {
    return this.toScreen(this.geometry.centre(cell));
  }

  cellAt(screen: XY): XY {
    return this.geometry.cellAt(this.toPicture(screen));
  }

  toScreen([x, y]: XY): XY {
    return [this.#origin[0] + x * this.scale, this.#origin[1] + y * this.scale];
  }

  toPicture([x, y]: XY): XY {
    return [(x - this.#origin[0]) / this.scale, (y - this.#origin[1]) / this.scale];
  }

  #middle(): XY {
    return [this.size[0] / 2, this.size[1] / 2];
  }

  #extent(): [XY, XY] {
    return this.geometry.extent(this.#level?.width ?? 1, this.#level?.height ?? 1);
  }

  #fittingScale(): number {
    const fits = (axis: number): number => Math.max(1, this.size[axis] - 2 * MARGIN) / this.#extent()[1][axis];
    return Math.min(fits(0), fits(1), LARGEST_FITTED_CELL);
  }

  /** Some of the map always stays at the middle of the pane, so that it cannot be lost. */
  #place(picture: XY, screen: XY, scale: number): void {
    const [corner, span] = this.#extent();
    const origin = (axis: number): number => {
      const most = this.size[axis] / 2 - corner[axis] * scale;
      return Math.max(most - span[axis] * scale, Math.min(most, screen[axis] - picture[axis] * scale));
    };
    [this.#origin, this.scale] = [[origin(0), origin(1)], scale];
    this.revision++;
  }
}
