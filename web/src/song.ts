import { EventKind } from "gridleap";
import { Composer, type Ending, init, type Song, type Style } from "gridleap/music";
import type { Lane } from "./lane";
import type { Level, XY } from "./level";
import type { Settings } from "./settings";

/** All that a song is made from. */
export interface Score {
  last: XY;
  goal: XY;
  /** The index of the cell that each step expands. */
  expanded: Int32Array;
  ending: Ending;
  style: Style;
}

export type Tune = Song<Ending>;

const SLICE = 200_000;

export function scoreOf({ width, height, goal }: Level, { trace, answer }: Lane, { scale, tempo }: Settings): Score {
  const path = answer?.route ?? null;
  return {
    last: [width - 1, height - 1],
    goal,
    expanded: trace!.recording.expanded,
    ending: { status: path ? "found" : "unreachable", path },
    style: { scale, tempo: Number(tempo) },
  };
}

/** Composes from the recording, so the search is not run again, and lets the page draw meanwhile. */
export async function songOf({ last, goal, expanded, ending, style }: Score): Promise<Tune> {
  await init();
  const [composer, width] = [new Composer([[0, 0], last], goal, style), last[0] + 1];
  for (let first = 0; first < expanded.length; first += SLICE) {
    if (first) await new Promise((resolve) => setTimeout(resolve));
    const slice = expanded.subarray(first, first + SLICE);
    const cells = new Int32Array(2 * slice.length);
    for (let at = 0; at < slice.length; at++) {
      cells[2 * at] = slice[at] % width;
      cells[2 * at + 1] = slice[at] / width;
    }
    composer.hear({ kinds: new Uint8Array(slice.length).fill(EventKind.closed), cells });
  }
  const song = composer.finish(ending);
  composer.free();
  return song;
}
