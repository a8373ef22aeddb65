import type { Board } from "./board";
import type { Camera } from "./camera";
import { pinRadius } from "./draw-marks";
import { clamp, contains, type Pin, same, type XY } from "./level";
import { unitSize } from "./settings";
import type { Brush, Tools } from "./tools";

const ARROWS: Record<string, XY> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PINS: Record<string, Pin> = { s: "start", g: "goal" };
const FINGER_RADIUS = 20;
/** A press that strays less than this many pixels is a tap. */
const WOBBLE = 8;

const distance = (a: XY, b: XY): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const between = (a: XY, b: XY, part: number): XY => [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];

/** Turns the mouse, fingers and keys into edits and camera moves. */
export class Editor {
  /** The cell under the mouse, or where the arrow keys have led. */
  cursor: XY | undefined;
  readonly #board: Board;
  readonly #camera: Camera;
  readonly #changed: () => void;
  readonly #tools: Tools;
  readonly #pointers = new Map<number, XY>();
  #drag: ((from: XY, to: XY) => void) | undefined;
  #release: ((at: XY) => void) | undefined;

  constructor(board: Board, camera: Camera, tools: Tools, changed: () => void) {
    [this.#board, this.#camera, this.#tools, this.#changed] = [board, camera, tools, changed];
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
      const grabs = this.#pinAt(place(event), event) ?? this.#tools.tool === "pan";
      view.style.cursor = grabs ? (this.isDragging ? "grabbing" : "grab") : "";
    });
    on("pointerup", (event) => this.#release?.(place(event)));
    on("lostpointercapture", (event) => {
      this.#pointers.delete(event.pointerId);
      this.#release = undefined;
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
    const [board, camera, tools] = [this.#board, this.#camera, this.#tools];
    const pin = this.#pinAt(at, event);
    this.#pointers.set(event.pointerId, at);
    this.#drag = this.#release = undefined;
    if (this.#pointers.size > 1) {
      // The first finger of a pinch was not meant to draw.
      board.cancelStroke();
      tools.loose = undefined;
    } else if (pin && event.button === 0) {
      this.#grab(pin, at);
    } else if (event.button !== 0 || tools.tool === "pan") {
      this.#drag = (from, to) => camera.move(1, from, to);
    } else {
      const brush = tools.begin(camera.cellAt(at));
      this.#drag = (from, to) => this.#stroke(from, to, brush);
      this.#release = (to) => distance(at, to) > WOBBLE && tools.end(camera.cellAt(to));
      this.#drag(at, at);
    }
  }

  /** A pin can be grabbed from beside it, but a tap there is meant for the cell that was tapped. */
  #grab(pin: Pin, at: XY): void {
    const [camera, tools, home] = [this.#camera, this.#tools, this.#board.level[pin]];
    const [anchor, tapped] = [camera.centre(home), camera.cellAt(at)];
    if (!same(tapped, home) && tools.tool !== "pan") this.#release = () => this.#stroke(at, at, tools.begin(tapped));
    this.#drag = (_, to) => {
      if (this.#release && distance(at, to) < WOBBLE) return;
      this.#release = undefined;
      tools.place(pin, camera.cellAt([to[0] + anchor[0] - at[0], to[1] + anchor[1] - at[1]]));
    };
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

  /** Where cells are tiny, the brush for ground covers several so that its line shows. */
  #stroke(from: XY, to: XY, brush: Brush): void {
    const { scale } = this.#camera;
    const reach = ["wall", "terrain", "erase", "door"].includes(this.#tools.tool) ? Math.floor(2 / scale) : 0;
    const steps = Math.ceil((3 * distance(from, to)) / scale / Math.max(1, 3 * reach)) || 1;
    for (let step = 1; step <= steps; step++) {
      const [x, y] = this.#camera.cellAt(between(from, to, step / steps));
      for (let dy = -reach; dy <= reach; dy++) for (let dx = -reach; dx <= reach; dx++) brush([x + dx, y + dy]);
    }
  }

  #key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [board, arrow, pin] = [this.#board, ARROWS[event.key], PINS[event.key.toLowerCase()]];
    if (!arrow && !pin && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    let cell = clamp(board.level, this.cursor ?? board.level.start);
    if (arrow) {
      const brush = event.shiftKey ? this.#tools.begin() : undefined;
      brush?.(cell);
      cell = clamp(board.level, [cell[0] + arrow[0], cell[1] + arrow[1]]);
      brush?.(cell);
    } else if (pin) {
      this.#tools.place(pin, cell);
    } else {
      this.#tools.begin(cell)(cell);
    }
    board.endStroke();
    this.cursor = cell;
    this.#camera.reveal(cell);
  }
}
