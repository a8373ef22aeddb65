import { Bitmap } from "./bitmap";
import type { Camera } from "./camera";
import { drawDetails, drawShapes, showsShapes } from "./draw-cells";
import { drawMarks, type Marks } from "./draw-marks";
import { nameOf } from "./form";
import type { XY } from "./level";
import { element, watcher, write } from "./page";
import { colouring, type Palette } from "./palette";
import { figures, verdict } from "./report";

const MILLISECONDS_OF_PAINTING = 7;

/** One subject's results and picture. */
export class Pane {
  readonly root = element(".pane", element<HTMLTemplateElement>("#pane").content).cloneNode(true) as HTMLElement;
  readonly view = element(".view", this.root);
  readonly #canvases = [...this.view.querySelectorAll("canvas")];
  readonly #groundChanged = watcher();
  readonly #coloursChanged = watcher();
  readonly #cameraMoved = watcher();
  readonly #marksChanged = watcher();
  #bitmap!: Bitmap;
  #isStale = true;

  get size(): XY {
    return [this.view.clientWidth, this.view.clientHeight];
  }

  /** `edits` are the cells that have changed since the last frame. Returns whether the picture is whole. */
  draw(camera: Camera, palette: Palette, edits: Set<number>, marks: Marks): boolean {
    const { level, settings, lane, step, stride, cursor, loose } = marks;
    if (this.#groundChanged(level, settings.shape)) [this.#bitmap, this.#isStale] = [new Bitmap(level), true];
    const touch = (cell: number): void => {
      this.#bitmap.touch(cell);
      this.#isStale = true;
    };
    edits.forEach(touch);
    // A pane that was hidden has missed edits, and the settings are new when it comes back.
    if (this.#coloursChanged(settings, palette, lane.trace, lane.spread)) {
      this.#bitmap.touchAll();
      this.#isStale = true;
    }
    const hasArrived = lane.trace?.seek(step, touch) ?? true;
    const isRedrawn = this.#cameraMoved(camera.revision, devicePixelRatio) || this.#isStale;
    if (isRedrawn) {
      const [context, colour] = [this.#blank(0, camera), colouring(palette, level, lane)];
      this.#isStale = false;
      if (showsShapes(camera, level)) drawShapes(context, camera, level, colour);
      else this.#isStale = !this.#bitmap.draw(context, camera, colour, performance.now() + MILLISECONDS_OF_PAINTING);
      drawDetails(context, camera, level, lane, colour);
    }
    if (
      this.#marksChanged(lane.answer, lane.crowd, step, stride, level.start, level.goal, String(cursor), loose) ||
      isRedrawn
    ) {
      drawMarks(this.#blank(1, camera), camera, palette, marks);
    }
    this.#report(marks);
    return hasArrived && !this.#isStale;
  }

  #blank(layer: number, { size }: Camera): CanvasRenderingContext2D {
    const canvas = this.#canvases[layer];
    const [width, height] = size.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d")!;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, size[0] + 1, size[1] + 1);
    return context;
  }

  #report({ lane, settings }: Marks): void {
    write(element("h2", this.root), nameOf(lane.subject));
    write(element(".verdict", this.root), verdict(lane, settings));
    const texts = figures(lane).flat();
    this.root.querySelectorAll("dt, dd").forEach((place, at) => write(place, texts[at]));
    this.root.classList.toggle("refused", Boolean(lane.error));
    this.root.classList.toggle(
      "failed",
      Boolean(lane.error) || (lane.answer?.route === null && lane.subject !== "range"),
    );
  }
}
