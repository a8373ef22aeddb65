import { endings } from "./exchange.js";
import { Reply } from "./message.js";
import { Path } from "./path.js";
import type { Action, Point, Reason, Status } from "./types.js";

/** The answer to a query. */
export interface Outcome {
  /** `nearest` is an approach that was asked for. After a `limit` there may be a path beyond it. */
  status: Status;
  /** Null unless the status is `found` or `nearest`. */
  path: Path | null;
  /** The path's actions. They are listed when they are first read, so a copy of the outcome lacks them. */
  readonly actions: readonly Action[] | null;
  /** The path's cost. */
  cost: number | null;
  /** The goal that was reached. With `within`, the path may end short of it. */
  goal: Point | null;
  /** With `pointsPerRound`, how many rounds the path or the partial path takes. */
  rounds: number | null;
  /** When a limit ends a query for the nearest approach, the way to the closest cell seen. */
  partial: Path | null;
  /** Why no goal was reached. */
  reason: Reason | null;
  /** The reason as a phrase that can follow "no path: ". */
  explanation: string | null;
  /** Whether the algorithm and heuristic promise that no path of steps is cheaper. */
  shortest: boolean;
  /** How many nodes were expanded. */
  expanded: number;
  /** What answered. */
  engine: string;
}

/** A getter of each outcome's own would take longer to make than a short search does. */
const LAZY = {
  get actions() {
    return (this as Outcome).path?.actions ?? null;
  },
};

/** @internal */
export function readOutcome(address: number): Outcome {
  const reply = new Reply(address);
  const { status, engine, reason, explanation } = endings[reply.whole()];
  const shortest = reply.whole() !== 0;
  const expanded = reply.number();
  const counted = reply.whole();
  const rounds = counted < 0 ? null : counted;
  const reached = reply.list();
  const goal = reached.length ? reached : null;
  const path = Path.read(reply);
  const partial = Path.read(reply);
  const cost = path?.cost ?? null;
  const outcome = {
    __proto__: LAZY,
    status,
    path,
    cost,
    goal,
    rounds,
    partial,
    reason,
    explanation,
    shortest,
    expanded,
    engine,
  };
  return outcome as Omit<Outcome, "actions"> as Outcome;
}
