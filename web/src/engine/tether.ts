import type { Field } from "gridleap";
import type { Answer } from "../lane";
import type { Pin } from "../level";
import { unitSize } from "../settings";
import type { Mirror } from "./mirror";

/** About what a frame has time for. */
const QUICK_EXPANSIONS = 10_000;

/**
 * Gives a shortest path in every frame while a pin is dragged over a large map. Where searching is too slow
 * for that, one field from the pin that stays put answers for every place of the other.
 */
export class Tether {
  #field: Field | undefined;
  #madeFor = "";

  answer(mirror: Mirror, dragged: Pin | undefined): Answer {
    const { map, level, settings, revision } = mirror;
    const [{ start, goal }, options] = [level, { unitSize: unitSize(settings) }];
    const question = `${revision} ${dragged} ${String(dragged === "goal" ? start : goal)}`;
    if (!this.#field || this.#madeFor !== question) {
      this.#field?.free();
      this.#field = undefined;
      const quick = map.find(start, goal, { ...options, maxExpansions: dragged && QUICK_EXPANSIONS });
      if (quick.status !== "limit") return { route: mirror.route(quick.path), reason: quick.reason };
      this.#field = dragged === "goal" ? map.range(start, Infinity, options) : map.field(goal, options);
      this.#madeFor = question;
    }
    return { route: mirror.route(this.#field.path(dragged === "goal" ? goal : start)) };
  }
}
