import type { Board } from "./board";
import type { Lane } from "./lane";
import { attempt, element, showPlaying, write } from "./page";
import { pacemaker, stepsOf } from "./race";
import type { Solver } from "./solver";
import { type Score, scoreOf, songOf, type Tune } from "./song";
import { Sound } from "./sound";

const RINGING_SECONDS = 2;

/** The transport: which step is shown, and the song that keeps time. */
export class Playback {
  /** `Infinity` shows the end of whatever search comes. */
  step = Infinity;
  readonly #board: Board;
  readonly #solver: Solver;
  readonly #changed: () => void;
  readonly #scrub = element<HTMLInputElement>("#scrub");
  /** What the step and the song belong to. */
  #lanes: Lane[] = [];
  #style = "";
  #song: Promise<Tune> | undefined;
  #sound: Sound | undefined;
  #isMuted = false;
  #playing: { song: Tune; from: number; began: number } | undefined;
  /** Grows with each command, so that one waiting for its song can tell that it was overtaken. */
  #commands = 0;

  constructor(board: Board, solver: Solver, changed: () => void) {
    [this.#board, this.#solver, this.#changed] = [board, solver, changed];
    element("#play").onclick = () => this.toggle();
    element("#back").onclick = () => this.move(-1);
    element("#on").onclick = () => this.move(1);
    element("#sound").onclick = () => this.#setMuted(!this.#isMuted);
    this.#scrub.oninput = () => this.#seek(this.#scrub.valueAsNumber);
  }

  /** The score of the search that lasts longest. */
  score(): Score {
    const lane = pacemaker(this.#solver.lanes);
    if (!lane) throw new Error("A song is made from a search that has ended, and none is shown.");
    return scoreOf(this.#board.level, lane, this.#board.settings);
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

  /** Moves with the song and updates the controls. Returns whether it is playing. */
  advance(): boolean {
    this.#catchUp();
    const steps = this.#steps();
    if (this.#playing) {
      const { song, from, began } = this.#playing;
      this.step = song.stepAt(from + (performance.now() - began) / 1000);
      if (this.step >= steps) this.#playing = undefined;
    }
    const shown = Math.min(this.step, steps);
    Object.assign(this.#scrub, { max: steps, value: shown });
    for (const id of ["#play", "#back", "#on", "#scrub"]) element<HTMLButtonElement>(id).disabled = !steps;
    write(element("#step"), steps ? `${shown.toLocaleString()} / ${steps.toLocaleString()}` : "");
    showPlaying(element("#play"), this.#playing !== undefined);
    return this.#playing !== undefined;
  }

  /** A new search stops the song. A new scale or tempo goes on from the same step. */
  #catchUp(): void {
    const [{ lanes }, { scale, tempo }] = [this.#solver, this.#board.settings];
    const style = `${scale} ${tempo}`;
    if (lanes === this.#lanes && style === this.#style) return;
    if (lanes !== this.#lanes) {
      this.#pause();
      this.step = Infinity;
    }
    [this.#lanes, this.#style, this.#song] = [lanes, style, undefined];
    if (this.#playing) attempt(() => this.#play());
  }

  #steps(): number {
    const lane = pacemaker(this.#solver.lanes);
    return lane ? stepsOf(lane) : 0;
  }

  /** Gives the song, unless another command comes while it is composed. */
  async #prepare(): Promise<Tune | undefined> {
    const command = ++this.#commands;
    this.#sound ??= new Sound();
    const song = await (this.#song ??= songOf(this.score()).catch((error: unknown) => {
      this.#song = undefined;
      throw error;
    }));
    return command === this.#commands ? song : undefined;
  }

  async #play(): Promise<void> {
    const song = await this.#prepare();
    if (!song) return;
    const from = this.step >= song.steps ? 0 : song.timeOf(this.step);
    if (!this.#isMuted) this.#sound?.direct((player) => player.play(song, from), song.seconds - from + RINGING_SECONDS);
    this.#playing = { song, from, began: performance.now() };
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
