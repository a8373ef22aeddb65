import type { Board } from "./board";
import type { Question } from "./engine/mirror";
import type { Engine, Order, Reply } from "./engine/worker";
import type { Lane } from "./lane";
import { type Level, readCell } from "./level";
import { subjects } from "./settings";
import { Trace } from "./trace";
import { employ } from "./workers";

const [engine, failure] = employ<Engine>(
  new Worker(new URL("./engine/worker.ts", import.meta.url), { type: "module" }),
);

export const loadEngine = (): Promise<void> => Promise.race([engine.load(), failure]);

/** Keeps the lanes up to date with the board. One call to the worker is under way at a time, so none pile up. */
export class Solver {
  /** A new list for each question. The old answers stay until then, so that nothing flickers during a drag. */
  lanes: Lane[] = [];
  /** Told when the lanes have changed, or the work has ended. */
  onchange = (): void => {};
  onerror = (error: unknown): void => void error;
  readonly #board: Board;
  readonly #edits = new Set<number>();
  /** What the lanes are laid out for, and what the worker was last told. */
  #shown: { level: Level; layout: string } | undefined;
  #told: { level: Level; rest: string } | undefined;
  #state: Reply["state"] = "done";
  readonly #orders = new Set<Order>();
  #isDragging = false;
  #isCalling = false;

  constructor(board: Board) {
    this.#board = board;
  }

  get isBusy(): boolean {
    return this.#isCalling || this.#state !== "done";
  }

  /** Takes in what has happened to the board since the last frame. */
  follow(edits: Set<number>, isDragging: boolean): void {
    const { level, settings } = this.#board;
    const layout = String([settings.shape, ...subjects(settings)]);
    if (level !== this.#shown?.level) this.#edits.clear();
    if (level !== this.#shown?.level || layout !== this.#shown.layout) {
      this.#orders.clear();
      this.lanes = subjects(settings).map((subject) => ({ subject }));
      [this.#shown, this.#told] = [{ level, layout }, this.#told?.level === level ? { level, rest: "" } : undefined];
    }
    for (const index of edits) this.#edits.add(index);
    this.#isDragging = isDragging;
    this.#call();
  }

  /** Gives the crowd an order, unless the same one is still waiting. */
  command(order: Order): void {
    this.#orders.add(order);
    this.#call();
  }

  #call(): void {
    // The next frame lays out the lanes for a new level.
    if (this.#isCalling || this.#board.level !== this.#shown?.level) return;
    const [question, shown, [order]] = [this.#question(), this.#shown, this.#orders];
    const isUnfinished = this.#state === "working" || (this.#state === "resting" && !this.#isDragging);
    if (!question && !isUnfinished && !order) return;
    const isOrder = order && !question && !isUnfinished;
    if (isOrder) this.#orders.delete(order);
    this.#isCalling = true;
    (isOrder ? engine.command(order) : engine.advance(question, this.#isDragging))
      .then((reply) => {
        [this.#state, this.#isCalling] = [reply.state, false];
        if (shown === this.#shown) this.#hear(reply, question !== undefined);
        this.#call();
        if (question || reply.state !== "working" || reply.news.some((news) => Object.keys(news).length))
          this.onchange();
      })
      .catch(this.onerror);
  }

  /** What the worker has yet to be told, if anything. */
  #question(): Question | undefined {
    const { level, settings } = this.#board;
    const [{ start, goal }, isNew] = [level, level !== this.#told?.level];
    // The song is no concern of the worker's.
    const rest = JSON.stringify([start, goal, { ...settings, scale: "", tempo: "" }]);
    if (!isNew && rest === this.#told?.rest && !this.#edits.size) return undefined;
    const edits = isNew ? [] : [...this.#edits].map((index): Question["edits"][0] => [index, readCell(level, index)]);
    this.#edits.clear();
    this.#told = { level, rest };
    return { level: isNew ? level : undefined, edits, start, goal, settings };
  }

  #hear({ news }: Reply, isFirst: boolean): void {
    if (isFirst) this.lanes = this.lanes.map(({ subject }) => ({ subject }));
    this.lanes.forEach((lane, at) => {
      const { recording, ...rest } = news[at] ?? {};
      Object.assign(lane, rest, recording && { trace: new Trace(recording) });
    });
  }
}
