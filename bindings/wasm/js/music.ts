// A search as a song: a quiet run of notes for the search, a melody for the walk, and an ending.

import * as glue from "../wasm/music.js";
import { isCellSet } from "./bridge.js";
import { GridMap } from "./map.js";
import { Module, unpack, type WasmSource } from "./module.js";
import type { Outcome } from "./outcome.js";
import type { Events, Goals, Position, QueryOptions, Status } from "./types.js";
import { coordinates, goalList, number, refuse } from "./values.js";

const module = /* @__PURE__ */ new Module(glue, () => import("../wasm/music_packed.js").then(unpack));

/** Loads the music. {@link compose} does so itself; a {@link Composer}, or a {@link Player} before any song, needs it. */
export function init(source?: WasmSource): Promise<void> {
  return module.load(source);
}

/** Frames a second. */
export const SAMPLE_RATE = 44_100;

export type Scale = "pentatonic" | "minor-pentatonic" | "major" | "minor" | "dorian" | "blues";

export interface Style {
  scale?: Scale;
  /** Beats a minute, from 30 to 480. */
  tempo?: number;
  /** With a seed, pitches are drawn at random instead of rising towards the goal. */
  seed?: number;
}

export interface SongOptions extends QueryOptions, Style {}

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
  const composer = new Composer(map.bounds, goals, { scale, tempo, seed });
  try {
    let outcome: Outcome | null;
    do outcome = search.advance(10_000, (events) => composer.hear(events));
    while (!outcome);
    return composer.finish(outcome);
  } finally {
    composer.free();
  }
}

/** What a song needs of an outcome. */
export interface Ending {
  status: Status;
  path: { cells: Int32Array } | null;
}

/** Sets to music a search that runs elsewhere: over many frames, or in a worker. It needs {@link init}. */
export class Composer {
  readonly #composer: glue.Composer;

  /** `bounds` are the map's first and last cell. */
  constructor(bounds: readonly [min: Position, max: Position], goals: Goals, style: Style = {}) {
    if (!Array.isArray(bounds) || bounds.length !== 2) refuse("the bounds", "two cells", bounds);
    const [min, max] = bounds.map((cell: Position) => coordinates("each of the bounds", cell));
    const listed = goalList(isCellSet(goals) ? [...goals] : goals);
    const targets = Int32Array.from(listed.flatMap((goal) => Array.from(goal)));
    this.#composer = module.call(() => new glue.Composer(targets, min.length, min[0], max[0], style));
  }

  /** Takes each slice of the search's events, in order. */
  hear({ kinds, cells }: Pick<Events, "kinds" | "cells">): void {
    module.call(() => this.#composer.hear(kinds, cells));
  }

  finish<O extends Ending>(outcome: O): Song<O> {
    const [walk, found] = [outcome.path?.cells ?? new Int32Array(), outcome.status === "found"];
    const song = module.call(() => this.#composer.finish(walk, found));
    return new Song(song, outcome);
  }

  /** Gives up the memory now, rather than at a garbage collection. Its songs stay usable. */
  free(): void {
    this.#composer.free();
  }
}

/** A search set to music. Its steps are the closed nodes and then the cells of the path, numbered from 1. */
export class Song<O extends Ending = Outcome> {
  /** The length, with the last chord's fading. */
  readonly seconds: number;
  readonly steps: number;
  /** How the search ended. */
  readonly outcome: O;
  /** @internal */
  readonly inner: glue.Song;

  /** @internal */
  constructor(inner: glue.Song, outcome: O) {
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

const inner = (song: Song<Ending>): glue.Song =>
  song instanceof Song ? song.inner : refuse("the song", "a Song", song);

/** Makes samples on demand, for Web Audio or any other output. It is silent until given notes. */
export class Player {
  readonly #player = module.call(() => new glue.Player());

  /** Plays a song from a time in seconds, at a multiple of its tempo, in place of whatever was to come. */
  play(song: Song<Ending>, from = 0, speed = 1): void {
    module.call(() => this.#player.play(inner(song), number("the time", from), number("the speed", speed)));
  }

  /** Sounds the note of one step now. */
  pluck(song: Song<Ending>, step: number): void {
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
