import type { XY } from "./level";
import type { Settings } from "./settings";

const HEX_RADIUS = 1 / Math.sqrt(3);
const ring = (count: number, radius: number, turn = 0): XY[] =>
  Array.from({ length: count }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / count;
    return [radius * Math.sin(angle), radius * Math.cos(angle)];
  });

/** Where cells lie in the picture. Cell 0,0 is at the origin, and a row's cells are 1 apart. */
export class Geometry {
  readonly isSquare: boolean;
  /** From one column or row to the next. */
  readonly pitch: XY;
  /** A cell's corners, from its centre. */
  readonly outline: XY[];
  /** The width of the largest circle inside a cell. */
  readonly room: number;
  /** The axis along which every other line of cells is shifted. */
  readonly shifted: 0 | 1 | undefined;
  readonly #parity: number;

  constructor(shape: Settings["shape"]) {
    const isHex = shape.startsWith("hex");
    const turned = ([x, y]: XY): XY => (shape.endsWith("q") ? [y, x] : [x, y]);
    this.isSquare = shape === "square" || shape === "side";
    this.pitch = turned([1, this.isSquare ? 1 : isHex ? 1.5 * HEX_RADIUS : 0.5]);
    this.outline = (this.isSquare ? ring(4, Math.SQRT1_2, 0.5) : isHex ? ring(6, HEX_RADIUS) : ring(4, 0.5)).map(
      turned,
    );
    this.room = this.isSquare || isHex ? 1 : Math.SQRT1_2;
    this.shifted = this.isSquare ? undefined : shape.endsWith("q") ? 1 : 0;
    this.#parity = shape.includes("odd") ? 1 : 0;
  }

  isShifted(line: number): boolean {
    return (line & 1) === this.#parity;
  }

  centre([x, y]: XY): XY {
    const shift = (axis: number, line: number): number => (this.shifted === axis && this.isShifted(line) ? 0.5 : 0);
    return [x * this.pitch[0] + shift(0, y), y * this.pitch[1] + shift(1, x)];
  }

  /** The cell with the nearest centre, which may be off the map. */
  cellAt([x, y]: XY): XY {
    const [column, row] = [Math.round(x / this.pitch[0]), Math.round(y / this.pitch[1])];
    const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy): XY => [column + dx, row + dy]));
    const distance = (cell: XY): number => Math.hypot(this.centre(cell)[0] - x, this.centre(cell)[1] - y);
    return around.reduce((nearest, cell) => (distance(cell) < distance(nearest) ? cell : nearest));
  }

  /** The top left corner and the size of a whole map. */
  extent(width: number, height: number): [corner: XY, size: XY] {
    const reach = (axis: number): number => Math.max(...this.outline.map((corner) => corner[axis]));
    const span = (axis: number, cells: number): number =>
      (cells - 1) * this.pitch[axis] + 2 * reach(axis) + (this.shifted === axis ? 0.5 : 0);
    return [
      [-reach(0), -reach(1)],
      [span(0, width), span(1, height)],
    ];
  }
}
