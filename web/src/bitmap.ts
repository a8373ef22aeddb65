import type { Camera } from "./camera";
import { visibleBox } from "./draw-cells";
import type { Level } from "./level";
import type { Colouring } from "./palette";

/** The side of a tile, in cells. */
const TILE = 64;
/** The colours of a block this wide still add up within 16 bits. */
const WIDEST_BLOCK = 16;

/** A map whose cells are too small to draw one by one. Only tiles that have changed are painted, some in each frame. */
export class Bitmap {
  readonly #level: Level;
  readonly #columns: number;
  readonly #isStale: Uint8Array;
  /** Painting goes round from here, so that every tile gets its turn while others keep changing. */
  #next = 0;
  #canvas: OffscreenCanvas | undefined;
  /** The cells along each side of a pixel. */
  #block = 0;

  constructor(level: Level) {
    [this.#level, this.#columns] = [level, Math.ceil(level.width / TILE)];
    this.#isStale = new Uint8Array(this.#columns * Math.ceil(level.height / TILE)).fill(1);
  }

  touch(cell: number): void {
    const y = Math.floor(cell / this.#level.width);
    this.#isStale[Math.floor(y / TILE) * this.#columns + Math.floor((cell - y * this.#level.width) / TILE)] = 1;
  }

  touchAll(): void {
    this.#isStale.fill(1);
  }

  /** Paints until the deadline, draws, and returns whether all that is in view is up to date. */
  draw(context: CanvasRenderingContext2D, camera: Camera, colour: Colouring, deadline: number): boolean {
    const [canvas, grain] = this.#fit(camera);
    const [[left, top], [right, bottom]] = visibleBox(camera, this.#level);
    const image = new ImageData(TILE * grain[0] + Number(grain[0] > 1), TILE * grain[1] + Number(grain[1] > 1));
    let waiting = this.#isStale.length;
    for (let isFirst = true; waiting > 0; waiting--, this.#next = (this.#next + 1) % this.#isStale.length) {
      const [x, y] = [(this.#next % this.#columns) * TILE, Math.floor(this.#next / this.#columns) * TILE];
      if (!this.#isStale[this.#next] || x > right || x + TILE <= left || y > bottom || y + TILE <= top) continue;
      if (!isFirst && performance.now() > deadline) break;
      const pixels = new Int32Array(image.data.buffer).fill(0);
      if (this.#block > 1) this.#paintBlocks(pixels, x, y, colour);
      else this.#paintCells(pixels, image.width, camera, x, y, colour);
      canvas.getContext("2d")!.putImageData(image, x * grain[0], y * grain[1]);
      [this.#isStale[this.#next], isFirst] = [0, false];
    }
    const { pitch } = camera.geometry;
    const [width, height] = [canvas.width, canvas.height].map(
      (side, axis) => (side * camera.scale * pitch[axis]) / grain[axis],
    );
    context.imageSmoothingEnabled = camera.scale * devicePixelRatio < 3;
    context.drawImage(canvas, ...camera.toScreen([-pitch[0] / 2, -pitch[1] / 2]), width, height);
    return waiting === 0;
  }

  /** The canvas for this zoom, and its pixels to a cell: two along the axis on which lines are shifted by half. */
  #fit({ scale, geometry }: Camera): [OffscreenCanvas, grain: number[]] {
    // Shrinking by much more would skip cells, and turn a maze into moiré.
    const wanted = 2 ** Math.ceil(Math.log2(1 / (1.3 * scale * devicePixelRatio)));
    const block = Math.max(1, Math.min(WIDEST_BLOCK, wanted));
    const grain = [0, 1].map((axis) => (block === 1 && geometry.shifted === axis ? 2 : 1 / block));
    if (!this.#canvas || block !== this.#block) {
      const sides = [this.#level.width, this.#level.height];
      const [width, height] = sides.map((side, axis) => Math.ceil(side * grain[axis]) + Number(grain[axis] > 1));
      const canvas = new OffscreenCanvas(width, height);
      const context = canvas.getContext("2d", { willReadFrequently: true })!;
      // The old picture stands in until each tile is painted.
      context.imageSmoothingEnabled = false;
      if (this.#canvas) context.drawImage(this.#canvas, 0, 0, width, height);
      [this.#canvas, this.#block] = [canvas, block];
      this.touchAll();
    }
    return [this.#canvas, grain];
  }

  #paintCells(
    pixels: Int32Array,
    stride: number,
    { geometry }: Camera,
    left: number,
    top: number,
    colour: Colouring,
  ): void {
    const [{ width, height }, { shifted }] = [this.#level, geometry];
    // A shifted cell lies half in the next tile, so a tile also paints the ring of cells around it.
    const ring = Number(shifted !== undefined);
    const [right, bottom] = [Math.min(left + TILE + ring, width), Math.min(top + TILE + ring, height)];
    const rows = pixels.length / stride;
    const put = (x: number, y: number, pixel: number): void => {
      if (x >= 0 && x < stride && y >= 0 && y < rows) pixels[y * stride + x] = pixel;
    };
    for (let y = Math.max(0, top - ring); y < bottom; y++) {
      for (let x = Math.max(0, left - ring); x < right; x++) {
        const pixel = colour(y * width + x);
        if (shifted === undefined) {
          pixels[(y - top) * stride + x - left] = pixel;
          continue;
        }
        const along = 2 * (shifted ? y - top : x - left) + Number(geometry.isShifted(shifted ? x : y));
        for (let half = along; half < along + 2; half++)
          put(shifted ? x - left : half, shifted ? half : y - top, pixel);
      }
    }
  }

  /** Gives each pixel the mean colour of its cells. */
  #paintBlocks(pixels: Int32Array, left: number, top: number, colour: Colouring): void {
    const [{ width, height }, block] = [this.#level, this.#block];
    const side = TILE / block;
    for (let row = 0; row < side && top + row * block < height; row++) {
      for (let column = 0; column < side && left + column * block < width; column++) {
        const [firstX, firstY] = [left + column * block, top + row * block];
        const [endX, endY] = [Math.min(firstX + block, width), Math.min(firstY + block, height)];
        let [redAndBlue, green] = [0, 0];
        for (let y = firstY; y < endY; y++) {
          for (let x = firstX; x < endX; x++) {
            const pixel = colour(y * width + x);
            redAndBlue = (redAndBlue + (pixel & 0xff00ff)) | 0;
            green += (pixel >> 8) & 255;
          }
        }
        const count = (endX - firstX) * (endY - firstY);
        pixels[row * side + column] =
          ((redAndBlue & 0xffff) / count) |
          ((green / count) << 8) |
          (((redAndBlue >>> 16) / count) << 16) |
          (255 << 24);
      }
    }
  }
}
