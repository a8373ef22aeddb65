import type { Board } from "./board";
import type { Camera } from "./camera";
import { pinRadius } from "./draw-marks";
import { clamp, contains, indexOf, type Pin, WALL, type XY } from "./level";
import { element } from "./page";
import { unitSize } from "./settings";

const ARROWS: Record<string, XY> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PINS: Record<string, Pin> = { s: "start", g: "goal" };
const FINGER_RADIUS = 20;

const distance = (a: XY, b: XY): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const between = (a: XY, b: XY, part: number): XY => [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];

/** Turns the mouse, fingers and keys into edits and camera moves. */
export class Editor {
  /** The cell under the mouse, or where the arrow keys have led. */
  cursor: XY | undefined;
  readonly #board: Board;
  readonly #camera: Camera;
  readonly #changed: () => void;
  readonly #tools = element<HTMLFormElement>("#tools");
  readonly #pointers = new Map<number, XY>();
  #drag: ((from: XY, to: XY) => void) | undefined;

  constructor(board: Board, camera: Camera, changed: () => void) {
    [this.#board, this.#camera, this.#changed] = [board, camera, changed];
  }

  get isDragging(): boolean {
    return this.#pointers.size > 0;
  }

  attach(view: HTMLElement): void {
    const place = ({ clientX, clientY }: MouseEvent): XY => {
      const { left, top } = view.getBoundingClientRect();
      return [clientX - left, clientY - top];
    };
    const on = <K extends keyof HTMLElementEventMap>(name: K, react: (event: HTMLElementEventMap[K]) => void): void =>
      view.addEventListener(name, (event) => (react(event), this.#changed()));
    on("pointerdown", (event) => {
      view.setPointerCapture(event.pointerId);
      this.#press(event, place(event));
    });
    on("pointermove", (event) => {
      this.#slide(event.pointerId, place(event));
      const grabs = this.#pinAt(place(event), event) ?? this.#choice("tool") === "pan";
      view.style.cursor = grabs ? (this.isDragging ? "grabbing" : "grab") : "";
    });
    on("lostpointercapture", (event) => {
      this.#pointers.delete(event.pointerId);
      this.#board.endStroke();
    });
    on("pointerleave", () => (this.cursor = undefined));
    on("wheel", (event) => {
      event.preventDefault();
      this.#camera.move(
        Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)),
        place(event),
      );
    });
    on("keydown", (event) => this.#key(event));
    on("contextmenu", (event) => event.preventDefault());
  }

  #choice(name: "tool" | "cost"): string {
    return new FormData(this.#tools).get(name) as string;
  }

  /** Drawing on what the tool would draw rubs it out instead. */
  #brush(first?: XY): number {
    const tool = this.#choice("tool");
    const cost = tool === "terrain" ? Number(this.#choice("cost")) : tool === "erase" ? 1 : WALL;
    const { level } = this.#board;
    return first && contains(level, first) && level.costs[indexOf(level, first)] === cost ? 1 : cost;
  }

  /** A large unit's pin is drawn at its middle, but stands on its top left cell. */
  #pinCentre(pin: Pin): XY {
    const [x, y] = this.#camera.centre(this.#board.level[pin]);
    const margin = ((unitSize(this.#board.settings) - 1) / 2) * this.#camera.scale;
    return [x + margin, y + margin];
  }

  #pinAt(at: XY, { pointerType }: PointerEvent): Pin | undefined {
    const reach = Math.max(
      pinRadius(this.#camera) + 2,
      this.#camera.scale / 2,
      pointerType === "touch" ? FINGER_RADIUS : 0,
    );
    const away = (pin: Pin): number => distance(at, this.#pinCentre(pin));
    const nearest = away("start") < away("goal") ? "start" : "goal";
    return away(nearest) <= reach ? nearest : undefined;
  }

  #press(event: PointerEvent, at: XY): void {
    const [board, camera] = [this.#board, this.#camera];
    const pin = this.#pinAt(at, event);
    this.#pointers.set(event.pointerId, at);
    if (this.#pointers.size > 1) {
      // The first finger of a pinch was not meant to draw.
      board.cancelStroke();
      this.#drag = undefined;
    } else if (pin && event.button === 0) {
      const anchor = camera.centre(board.level[pin]);
      this.#drag = (_, [x, y]) => this.#place(pin, camera.cellAt([x + anchor[0] - at[0], y + anchor[1] - at[1]]));
    } else if (event.button !== 0 || this.#choice("tool") === "pan") {
      this.#drag = (from, to) => camera.move(1, from, to);
    } else {
      const cost = this.#brush(camera.cellAt(at));
      this.#drag = (from, to) => this.#stroke(from, to, cost);
      this.#drag(at, at);
    }
  }

  #slide(pointer: number, to: XY): void {
    const from = this.#pointers.get(pointer);
    const cell = this.#camera.cellAt(to);
    this.cursor = contains(this.#board.level, cell) ? cell : undefined;
    if (!from) return;
    const other = [...this.#pointers].find(([id]) => id !== pointer)?.[1];
    this.#pointers.set(pointer, to);
    if (!other) return this.#drag?.(from, to);
    const factor = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
    this.#camera.move(factor, between(from, other, 0.5), between(to, other, 0.5));
  }

  /** Where cells are tiny, the brush covers several so that its line shows. */
  #stroke(from: XY, to: XY, cost: number): void {
    const { scale } = this.#camera;
    const [steps, reach] = [Math.ceil((3 * distance(from, to)) / scale) || 1, Math.floor(2 / scale)];
    for (let step = 1; step <= steps; step++) {
      const [x, y] = this.#camera.cellAt(between(from, to, step / steps));
      for (let dy = -reach; dy <= reach; dy++) {
        for (let dx = -reach; dx <= reach; dx++) {
          if (contains(this.#board.level, [x + dx, y + dy])) this.#board.paint([x + dx, y + dy], cost);
        }
      }
    }
  }

  /** A pin dropped on a wall goes to open ground beside it. */
  #place(pin: Pin, wanted: XY): void {
    const { level } = this.#board;
    const [x, y] = clamp(level, wanted);
    const around = [0, 1, -1].flatMap((dy) => [0, 1, -1].map((dx): XY => [x + dx, y + dy]));
    const open = around.find((cell) => contains(level, cell) && level.costs[indexOf(level, cell)] !== WALL);
    if (open) this.#board.move(pin, open);
  }

  #key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [board, arrow, pin] = [this.#board, ARROWS[event.key], PINS[event.key.toLowerCase()]];
    if (!arrow && !pin && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    let cell = clamp(board.level, this.cursor ?? board.level.start);
    if (arrow) {
      if (event.shiftKey) board.paint(cell, this.#brush());
      cell = clamp(board.level, [cell[0] + arrow[0], cell[1] + arrow[1]]);
      if (event.shiftKey) board.paint(cell, this.#brush());
    } else if (pin) {
      this.#place(pin, cell);
    } else {
      board.paint(cell, this.#brush(cell));
    }
    board.endStroke();
    this.cursor = cell;
    this.#camera.reveal(cell);
  }
}
