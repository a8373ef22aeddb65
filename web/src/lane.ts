// What the engine finds out, and the page shows.

import type { Reason } from "gridleap";
import type { Subject } from "./settings";
import type { Trace } from "./trace";

/** A path. Its lists are flat: x, y, x, y and so on. */
export interface Route {
  cost: number;
  cells: Int32Array;
  /** The cells between which to draw straight lines. */
  corners: Int32Array;
  isAnyAngle: boolean;
}

export interface Answer {
  route: Route | null;
  reason?: Reason | null;
  /** How much more it costs than the shortest path of steps. Undefined if it is promised to be that path. */
  excess?: number;
}

/** What a search expands. The automatic choice skips cells in ways of its own, so its nodes are not cells. */
export type Unit = "cells" | "jumps" | "blocks" | "nodes";

/** A movement range or a flow field, for every cell. */
export interface Spread {
  costs: Float64Array;
  flow: Int32Array;
  dearest: number;
  reached: number;
}

/** A crowd after a tick. */
export interface Muster {
  before: Int32Array;
  cells: Int32Array;
  /** For each unit, whether no way leads to the goal. */
  cutOff: Uint8Array;
  arrived: number;
  isAtRest: boolean;
  tick: number;
}

/** What is known so far of one pane's subject. */
export interface Lane {
  subject: Subject;
  answer?: Answer;
  work?: { count: number; unit: Unit };
  milliseconds?: number;
  trace?: Trace;
  spread?: Spread;
  crowd?: Muster;
  /** Why the library refused. */
  error?: string;
}

/** Whether a straight line from a node to its parent is a way that a unit could take. */
export const hasParents = ({ work }: Lane): boolean => work?.unit === "cells" || work?.unit === "jumps";
