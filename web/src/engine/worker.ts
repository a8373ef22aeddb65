// All that the library does for the panes happens here, so that none of it can block the page.

import { expose } from "comlink";
import { init } from "gridleap";
import type { Answer } from "../lane";
import { same } from "../level";
import { type Subject, subjects } from "../settings";
import { messageOf } from "../words";
import { handOver } from "../workers";
import { March } from "./march";
import { Mirror, type Question } from "./mirror";
import { type News, search, spread, type Work } from "./solve";
import { Tether } from "./tether";

export type Order = "tick" | "regroup";

export interface Reply {
  news: News[];
  /** `resting` has more to do once a drag ends. */
  state: "working" | "resting" | "done";
}

const MILLISECONDS_A_REPLY = 12;

const [mirror, tether, march] = [new Mirror(), new Tether(), new March()];
/** Each lane's work, and how many times it has said that the rest can wait. */
let jobs: { work: Work; stage: number }[] = [];

function* solve(subject: Subject, shortcut: () => Answer): Work {
  try {
    if (subject === "crowd") yield { crowd: march.follow(mirror) };
    else if (subject === "range" || subject === "flow") yield* spread(mirror, subject);
    else yield* search(mirror, subject, shortcut);
  } catch (error) {
    yield { error: messageOf(error), answer: undefined };
  }
}

function ask(question: Question, isDragging: boolean): void {
  for (const { work } of jobs) work.return();
  const { revision } = mirror;
  const moved = same(mirror.level?.start ?? question.start, question.start) ? "goal" : "start";
  mirror.update(question);
  if (question.settings.show !== "crowd") march.disband();
  const dragged = isDragging && mirror.revision === revision ? moved : undefined;
  jobs = subjects(question.settings).map((subject) => ({
    work: solve(subject, () => tether.answer(mirror, dragged)),
    stage: 0,
  }));
}

const engine = {
  load: (): Promise<void> => init(),

  /** Takes up a new question if there is one, and works for a moment. */
  advance(question: Question | undefined, isDragging: boolean): Reply {
    if (question) ask(question, isDragging);
    const news = jobs.map((): News => ({}));
    const reply = (state: Reply["state"]): Reply => handOver({ news, state });
    for (const deadline = performance.now() + MILLISECONDS_A_REPLY; ;) {
      const stage = Math.min(...jobs.map((job) => job.stage));
      if (stage === Infinity) return reply("done");
      if (stage > 0 && isDragging) return reply("resting");
      const lane = jobs.findIndex((job) => job.stage === stage);
      const { done, value } = jobs[lane].work.next();
      if (done) jobs[lane].stage = Infinity;
      else if (value === "later") jobs[lane].stage++;
      else Object.assign(news[lane], value);
      if (performance.now() > deadline) return reply("working");
    }
  },

  /** Moves the crowd on by a tick, or takes it back to the start. */
  command(order: Order): Reply {
    if (order === "regroup") march.disband();
    try {
      return handOver({ news: [{ crowd: order === "tick" ? march.tick() : march.follow(mirror) }], state: "done" });
    } catch (error) {
      return { news: [{ error: messageOf(error) }], state: "done" };
    }
  },
};

export type Engine = typeof engine;
expose(engine);
