import { compose, type Song } from "gridleap/music";
import type { Board } from "./board";
import { attempt, element, write } from "./page";
import { queryOptions } from "./settings";
import type { Lane, Solver } from "./solver";
import { Sound } from "./sound";

const RINGING_SECONDS = 2;

/** The search's steps and then the walk's, as a song counts them. */
const stepsOf = ({ trace, outcome }: Lane): number => (trace ? trace.steps + (outcome?.path?.steps ?? -1) + 1 : 0);

/** The transport: which step is shown, and the song that keeps time. Racers take their steps together. */
export class Playback {
  /** `Infinity` shows the end of whatever search comes. */
  step = Infinity;
  readonly #board: Board;
  readonly #solver: Solver;
  readonly #changed: () => void;
  readonly #songs = new WeakMap<Lane, Promise<Song>>();
  readonly #scrub = element<HTMLInputElement>("#scrub");
  readonly #speed = element<HTMLSelectElement>("#speed");
  #sound: Sound | undefined;
  #isMuted = false;
  #playing: { song: Song; from: number; began: number; speed: number } | undefined;
  /** Grows with each command, so that one waiting for its song can tell that it was overtaken. */
  #commands = 0;

  constructor(board: Board, solver: Solver, changed: () => void) {
    [this.#board, this.#solver, this.#changed] = [board, solver, changed];
    element("#play").onclick = () => this.toggle();
    element("#back").onclick = () => this.move(-1);
    element("#on").onclick = () => this.move(1);
    element("#sound").onclick = () => this.#setMuted(!this.#isMuted);
    this.#scrub.oninput = () => this.#seek(this.#scrub.valueAsNumber);
    this.#speed.onchange = () => this.#playing && attempt(() => this.#play());
  }

  /** The song of the search that lasts longest. */
  song(): Promise<Song> {
    const [{ map, level, settings }, lane] = [this.#board, this.#slowest()];
    const song = this.#songs.get(lane) ?? compose(map, level.start, level.goal, queryOptions(settings, lane.algorithm));
    this.#songs.set(lane, song);
    song.catch(() => this.#songs.delete(lane));
    return song;
  }

  toggle(): void {
    if (this.#playing) this.#pause();
    else if (this.#steps()) attempt(() => this.#play());
  }

  /** Stepping on from the end begins again. */
  move(by: 1 | -1): void {
    const steps = this.#steps();
    if (steps) this.#seek(by > 0 && this.step >= steps ? 1 : Math.max(0, Math.min(this.step, steps) + by));
  }

  reset(): void {
    this.#pause();
    this.step = Infinity;
  }

  /** Moves with the song and updates the controls. Returns whether it is playing. */
  advance(): boolean {
    const steps = this.#steps();
    if (this.#playing) {
      const { song, from, began, speed } = this.#playing;
      this.step = song.stepAt(from + (speed * (performance.now() - began)) / 1000);
      if (this.step >= steps) this.#playing = undefined;
    }
    const shown = Math.min(this.step, steps);
    Object.assign(this.#scrub, { max: steps, value: shown });
    for (const id of ["#play", "#back", "#on", "#scrub"]) element<HTMLButtonElement>(id).disabled = !steps;
    write(element("#step"), steps ? `${shown.toLocaleString()} / ${steps.toLocaleString()}` : "");
    const label = this.#playing ? "Pause" : "Play";
    if (element("#play").ariaLabel !== label) {
      element("#play").ariaLabel = label;
      element("#play use").setAttribute("href", `#i-${label.toLowerCase()}`);
    }
    return this.#playing !== undefined;
  }

  #slowest(): Lane {
    return this.#solver.lanes.reduce((slowest, lane) => (stepsOf(lane) > stepsOf(slowest) ? lane : slowest));
  }

  #steps(): number {
    return this.#solver.lanes.every((lane) => lane.trace ?? lane.error) ? stepsOf(this.#slowest()) : 0;
  }

  /** Gives the song, unless another command comes while it loads. */
  async #prepare(): Promise<Song | undefined> {
    const command = ++this.#commands;
    this.#sound ??= new Sound();
    const song = await this.song();
    return command === this.#commands ? song : undefined;
  }

  async #play(): Promise<void> {
    const song = await this.#prepare();
    if (!song) return;
    const [from, speed] = [this.step >= song.steps ? 0 : song.timeOf(this.step), Number(this.#speed.value)];
    const seconds = (song.seconds - from) / speed + RINGING_SECONDS;
    if (!this.#isMuted) this.#sound?.direct((player) => player.play(song, from, speed), seconds);
    this.#playing = { song, from, speed, began: performance.now() };
    this.#changed();
  }

  #pause(): void {
    this.#commands++;
    if (this.#playing) this.#sound?.hush();
    this.#playing = undefined;
    this.#changed();
  }

  #seek(step: number): void {
    this.#pause();
    this.step = step;
    if (this.#isMuted || step === 0) return;
    attempt(async () => {
      const song = await this.#prepare();
      if (song) this.#sound?.direct((player) => player.pluck(song, step), RINGING_SECONDS);
    });
  }

  #setMuted(isMuted: boolean): void {
    this.#isMuted = isMuted;
    element("#sound").ariaPressed = String(!isMuted);
    element("#sound use").setAttribute("href", isMuted ? "#i-mute" : "#i-sound");
    if (isMuted) this.#sound?.hush();
    else if (this.#playing) attempt(() => this.#play());
  }
}
