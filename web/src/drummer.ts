import type { Board } from "./board";
import type { Muster } from "./lane";
import { element, showPlaying } from "./page";
import type { Solver } from "./solver";

/** Beats time for the crowd, and has its controls. */
export class Drummer {
  /** How far the units are from their last cells to their present ones, from 0 to 1. */
  stride = 1;
  readonly #board: Board;
  readonly #solver: Solver;
  #isPaused = false;
  #heard: { muster: Muster; at: number } | undefined;
  #beaten: Muster | undefined;

  constructor(board: Board, solver: Solver) {
    [this.#board, this.#solver] = [board, solver];
    element("#march").onclick = () => this.toggle();
    element("#tick").onclick = () => this.step();
    element("#regroup").onclick = () => solver.command("regroup");
  }

  toggle(): void {
    this.#setPaused(!this.#isPaused);
  }

  step(): void {
    this.#setPaused(true);
    this.#solver.command("tick");
  }

  /** Orders the next tick when the last has been shown. Returns whether there is more to show. */
  advance(): boolean {
    const [muster, now] = [this.#solver.lanes[0].crowd, performance.now()];
    if (!muster) return false;
    // An edit gives a new muster within one tick, which must not hold up the next.
    if (muster.tick !== this.#heard?.muster.tick) this.#heard = { muster, at: now };
    // A crowd takes about as long to cross a large map as a small one.
    const ticksASecond = Math.max(8, Math.max(this.#board.level.width, this.#board.level.height) / 8);
    this.stride = Math.min(1, ((now - this.#heard.at) * ticksASecond) / 1000);
    const isMarching = !this.#isPaused && !muster.isAtRest;
    if (isMarching && this.stride === 1 && this.#beaten !== muster) this.#solver.command("tick");
    if (isMarching && this.stride === 1) this.#beaten = muster;
    return isMarching || this.stride < 1;
  }

  #setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    showPlaying(element("#march"), !isPaused);
    this.#solver.onchange();
  }
}
