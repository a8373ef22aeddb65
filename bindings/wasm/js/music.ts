// A search as a song: a quiet run of notes for the search, a melody for the walk, and an ending.

import * as glue from "../wasm/music.js";
import { isCellSet } from "./bridge.js";
import { GridMap } from "./map.js";
import { Module, unpack, type WasmSource } from "./module.js";
import type { Outcome } from "./outcome.js";
import type { Goals, Position, QueryOptions } from "./types.js";
import { goalList, number, refuse } from "./values.js";

const module = /* @__PURE__ */ new Module(glue, () => import("../wasm/music_packed.js").then(unpack));

/** Loads the music. {@link compose} does so itself; a {@link Player} made before any song needs it. */
export function init(source?: WasmSource): Promise<void> {
  return module.load(source);
}

/** Frames a second. */
export const SAMPLE_RATE = 44_100;

export type Scale = "pentatonic" | "minor-pentatonic" | "major" | "minor" | "dorian" | "blues";

export interface SongOptions extends QueryOptions {
  scale?: Scale;
  /** Beats a minute, from 30 to 480. */
  tempo?: number;
  /** With a seed, pitches are drawn at random instead of rising towards the goal. */
  seed?: number;
}

const PARTS = ["search", "walk", "harmony"] as const;

export interface Note {
  /** In seconds. */
  start: number;
  length: number;
  /** The MIDI key: 60 is middle C. */
  key: number;
  velocity: number;
  /** From -1 (left) to 1 (right). */
  pan: number;
  part: (typeof PARTS)[number];
}

/** Runs a search, with A* unless another algorithm is named, and sets it to music. */
export async function compose(map: GridMap, start: Position, goals: Goals, options: SongOptions = {}): Promise<Song> {
  if (!(map instanceof GridMap)) refuse("the map", "a GridMap", map);
  await init();
  const { scale, tempo, seed, algorithm = "astar", exhaustive = true, ...query } = options;
  const search = map.search(start, goals, { algorithm, exhaustive, ...query });
  const [[left], [right]] = map.bounds;
  const targets = Int32Array.from(goalList(isCellSet(goals) ? [...goals] : goals).flatMap((goal) => Array.from(goal)));
  const composer = module.call(() => new glue.Composer(targets, map.dimensions, left, right, { scale, tempo, seed }));
  try {
    let outcome: Outcome | null;
    do outcome = search.advance(10_000, ({ kinds, cells }) => module.call(() => composer.hear(kinds, cells)));
    while (!outcome);
    const [walk, found] = [outcome.path?.cells ?? new Int32Array(), outcome.status === "found"];
    return new Song(
      module.call(() => composer.finish(walk, found)),
      outcome,
    );
  } finally {
    composer.free();
  }
}

/** A search set to music. Its steps are the closed nodes and then the cells of the path, numbered from 1. */
export class Song {
  /** The length, with the last chord's fading. */
  readonly seconds: number;
  readonly steps: number;
  /** How the search ended. */
  readonly outcome: Outcome;
  /** @internal */
  readonly inner: glue.Song;

  /** @internal */
  constructor(inner: glue.Song, outcome: Outcome) {
    this.inner = inner;
    this.outcome = outcome;
    this.seconds = inner.seconds();
    this.steps = inner.steps();
  }

  /** How many steps have happened by this time. */
  stepAt(seconds: number): number {
    return module.call(() => this.inner.step_at(number("the time", seconds)));
  }

  /** When a step happens, in seconds. */
  timeOf(step: number): number {
    return module.call(() => this.inner.time_of(number("the step", step)));
  }

  notes(): Note[] {
    const flat = module.call(() => this.inner.notes());
    return Array.from({ length: flat.length / 6 }, (_, index) => {
      const [start, length, key, velocity, pan, part] = flat.subarray(6 * index);
      return { start, length, key, velocity, pan, part: PARTS[part] };
    });
  }

  /** A stereo 16-bit WAV file. */
  toWav(): Uint8Array<ArrayBuffer> {
    return module.call(() => this.inner.to_wav() as Uint8Array<ArrayBuffer>);
  }

  /** A Standard MIDI File. */
  toMidi(): Uint8Array<ArrayBuffer> {
    return module.call(() => this.inner.to_midi() as Uint8Array<ArrayBuffer>);
  }
}

const inner = (song: Song): glue.Song => (song instanceof Song ? song.inner : refuse("the song", "a Song", song));

/** Makes samples on demand, for Web Audio or any other output. It is silent until given notes. */
export class Player {
  readonly #player = module.call(() => new glue.Player());

  /** Plays a song from a time in seconds, at a multiple of its tempo, in place of whatever was to come. */
  play(song: Song, from = 0, speed = 1): void {
    module.call(() => this.#player.play(inner(song), number("the time", from), number("the speed", speed)));
  }

  /** Sounds the note of one step now. */
  pluck(song: Song, step: number): void {
    module.call(() => this.#player.pluck(inner(song), number("the step", step)));
  }

  /** Forgets the notes to come, and quickly fades those that are ringing. */
  stop(): void {
    module.call(() => this.#player.stop());
  }

  /** Writes the next samples of each channel. */
  fill(left: Float32Array, right: Float32Array): void {
    for (const side of [left, right]) if (!(side instanceof Float32Array)) refuse("a channel", "a Float32Array", side);
    module.call(() => this.#player.fill(left, right));
  }
}
