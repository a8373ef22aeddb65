import type { Field, Outcome } from "gridleap";
import type { Board } from "./board";
import type { Pin } from "./level";
import { unitSize } from "./settings";

export type Answer = Pick<Outcome, "path" | "cost" | "explanation" | "shortest" | "expanded">;

/** About what a frame has time for. */
const QUICK_EXPANSIONS = 10_000;

/**
 * Gives a path in every frame while a pin is dragged over a large map. Where searching is too slow
 * for that, one field from the pin that stays put answers for every place of the other.
 */
export class Tether {
  #field: Field | undefined;
  #madeFor = "";

  answer({ map, level: { start, goal }, settings, revision }: Board, dragged: Pin): Answer {
    const options = { unitSize: unitSize(settings) };
    const question = `${revision} ${dragged} ${String(dragged === "goal" ? start : goal)}`;
    if (!this.#field || this.#madeFor !== question) {
      const quick = map.find(start, goal, { ...options, maxExpansions: QUICK_EXPANSIONS });
      if (quick.status !== "limit") return quick;
      this.#field?.free();
      this.#field = dragged === "goal" ? map.range(start, Infinity, options) : map.field(goal, options);
      this.#madeFor = question;
    }
    const path = this.#field.path(dragged === "goal" ? goal : start);
    return { path, cost: path?.cost ?? null, explanation: "the goal cannot be reached", shortest: true, expanded: 0 };
  }
}
