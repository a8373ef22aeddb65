import { Crowd, type GridMap } from "gridleap";
import type { Muster } from "../lane";
import { cellIn, type XY } from "../level";
import type { Mirror } from "./mirror";

/** The open cells that are the least far from a start, as many as are wanted and can be reached. */
function nearest(map: GridMap, start: XY, wanted: number): XY[] {
  for (let budget = 4; ; budget *= 2) {
    const range = map.range(start, budget);
    const { cells, costs } = range.reached();
    range.free();
    // No step costs more than 15,000, so with that much of the budget unused there are no more cells.
    if (costs.length < wanted && costs.some((cost) => cost > budget - 15_000)) continue;
    const order = Array.from(costs.keys()).sort((a, b) => costs[a] - costs[b]);
    return order
      .slice(0, wanted)
      .map((at) => cellIn(cells, at))
      .filter((cell) => map.isOpen(cell));
  }
}

/** A crowd that gathers at the start and makes for the goal, while the map is edited under it. */
export class March {
  #crowd: Crowd | undefined;
  #map: GridMap | undefined;
  #gathering = "";
  #ticks = 0;
  #before: Int32Array = new Int32Array();

  /** Gathers anew if the map, the start or the number of units is another. Otherwise the units go on from where they are. */
  follow({ map, level: { start, goal }, settings: { units } }: Mirror): Muster {
    const gathering = `${units} ${String(start)}`;
    if (!this.#crowd || map !== this.#map || gathering !== this.#gathering) {
      this.disband();
      this.#crowd = new Crowd(map);
      for (const cell of nearest(map, start, Number(units))) this.#crowd.add(cell);
      [this.#map, this.#gathering, this.#ticks, this.#before] = [map, gathering, 0, this.#crowd.flat().cells];
    }
    this.#crowd.send(this.#crowd.flat().units, goal);
    return this.#muster(this.#crowd, false);
  }

  tick(): Muster | undefined {
    if (!this.#crowd) return undefined;
    this.#before = this.#crowd.flat().cells;
    this.#ticks++;
    return this.#muster(this.#crowd, this.#crowd.step() === 0);
  }

  disband(): void {
    this.#crowd?.free();
    this.#crowd = undefined;
  }

  #muster(crowd: Crowd, isAtRest: boolean): Muster {
    const { units, cells } = crowd.flat();
    const statuses = Array.from(units, (unit) => crowd.status(unit));
    const cutOff = Uint8Array.from(statuses, (status) => Number(status === "cut-off"));
    const arrived = statuses.filter((status) => status === "arrived").length;
    return { before: this.#before.slice(), cells, cutOff, arrived, isAtRest, tick: this.#ticks };
  }
}
