import type { Camera } from "./camera";
import { drawBitmap, drawDetails, drawShapes, paintBitmap, showsShapes } from "./draw-cells";
import { drawMarks, type Marks } from "./draw-marks";
import type { XY } from "./level";
import { element, sentence, write } from "./page";
import { colouring, type Palette } from "./palette";
import { algorithmName } from "./settings";
import type { Lane } from "./solver";

/** Remembers some values, and tells when any of them has changed. */
function watcher(): (...values: unknown[]) => boolean {
  let last: unknown[] = [];
  return (...values) => {
    const isNew = values.some((value, at) => value !== last[at]);
    last = values;
    return isNew;
  };
}

function verdict({ error, outcome }: Lane): string {
  if (error) return sentence(error);
  if (!outcome) return "Searching…";
  if (!outcome.path) return `No path: ${outcome.explanation}`;
  return outcome.shortest ? "Shortest path" : "May not be the shortest";
}

function duration(milliseconds: number): string {
  const [amount, unit] = milliseconds < 1 ? [1000 * milliseconds, "µs"] : [milliseconds, "ms"];
  return `${Number(amount.toPrecision(2))} ${unit}`;
}

/** One algorithm's results and picture. */
export class Pane {
  readonly root = element(".pane", element<HTMLTemplateElement>("#pane").content).cloneNode(true) as HTMLElement;
  readonly view = element(".view", this.root);
  readonly #canvases = [...this.view.querySelectorAll("canvas")];
  readonly #coloursChanged = watcher();
  readonly #cameraMoved = watcher();
  readonly #marksChanged = watcher();
  #bitmap: OffscreenCanvas | undefined;

  get size(): XY {
    return [this.view.clientWidth, this.view.clientHeight];
  }

  /** `revision` is the board's. */
  draw(camera: Camera, palette: Palette, revision: number, marks: Marks): void {
    const { level, lane, step, cursor } = marks;
    const searched = lane.trace && Math.min(step, lane.trace.steps);
    const isRecoloured = this.#coloursChanged(revision, palette, lane.trace, lane.spread, searched);
    const isMoved = this.#cameraMoved(camera.revision, devicePixelRatio);
    if (isRecoloured) this.#bitmap = undefined;
    if (isRecoloured || isMoved) {
      lane.trace?.seek(step);
      const [context, colour] = [this.#blank(0, camera), colouring(palette, level, lane)];
      if (showsShapes(camera)) drawShapes(context, camera, level, colour);
      else drawBitmap(context, camera, (this.#bitmap ??= paintBitmap(camera, level, colour)));
      drawDetails(context, camera, level, lane, colour);
    }
    if (this.#marksChanged(lane.outcome, step, level.start, level.goal, String(cursor)) || isRecoloured || isMoved) {
      drawMarks(this.#blank(1, camera), camera, palette, marks);
    }
    this.#report(lane);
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

  #report(lane: Lane): void {
    const { algorithm, outcome, isPreview, milliseconds, error } = lane;
    const texts = {
      h2: algorithmName(algorithm),
      ".verdict": verdict(lane),
      ".cost": outcome?.cost?.toLocaleString(undefined, { maximumFractionDigits: 2 }) ?? "–",
      ".expanded": outcome && !isPreview ? outcome.expanded.toLocaleString() : "…",
      ".time": milliseconds === undefined ? "…" : duration(milliseconds),
    };
    for (const [selector, text] of Object.entries(texts)) write(element(selector, this.root), text);
    this.root.classList.toggle("refused", Boolean(error));
    this.root.classList.toggle("failed", Boolean(error) || outcome?.path === null);
  }
}
