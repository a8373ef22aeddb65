// What the settings mean to the library. The form says which values they may take.

import type { Algorithm, Corners, Heuristic, Layout, MapOptions, QueryOptions } from "gridleap";
import type { Scale } from "gridleap/music";

export interface Settings {
  show: "search" | "range" | "flow" | "crowd";
  algorithm: Algorithm;
  rival: Algorithm | "";
  heuristic: Heuristic;
  budget: string;
  units: string;
  /** `side` is squares, seen from the side by a walker. */
  shape: Layout | "square" | "side";
  moves: "4" | "8" | "knight" | "custom";
  offsets: string;
  leap: "yes" | "no";
  corners: Corners;
  size: string;
  climb: string;
  drop: string;
  gap: string;
  scale: Scale;
  tempo: string;
}

/** What one pane shows. */
export type Subject = Algorithm | Exclude<Settings["show"], "search">;

/** The kind that the library knows a ladder by. */
export const LADDER = 1;
export const WALKER_HEIGHT = 2;

export function subjects({ algorithm, rival, show }: Settings): Subject[] {
  return show !== "search" ? [show] : rival ? [algorithm, rival] : [algorithm];
}

const estimates = (subject: Subject): boolean => ["astar", "jps", "theta", "auto"].includes(subject);

export function relevance(settings: Settings): Partial<Record<keyof Settings, boolean>> {
  const { shape, moves, show } = settings;
  const [isSearch, isSide] = [show === "search", shape === "side"];
  const hasMoves = !isSide && !shape.startsWith("hex");
  const isCustom = hasMoves && moves === "custom";
  return {
    algorithm: isSearch,
    rival: isSearch,
    heuristic: subjects(settings).some(estimates),
    budget: show === "range",
    units: show === "crowd",
    moves: hasMoves,
    offsets: isCustom,
    leap: isCustom,
    corners: isCustom || (hasMoves && moves === "8"),
    size: shape === "square" && show !== "crowd",
    climb: isSide,
    drop: isSide,
    gap: isSide,
    scale: isSearch,
    tempo: isSearch,
  };
}

/** The settings without which a drawing would be another map. */
export function groundRules({ shape, climb, drop, gap }: Settings): Partial<Settings> {
  return shape === "side" ? { shape, climb, drop, gap } : { shape };
}

export function mapOptions(settings: Settings): MapOptions {
  const { shape, moves, offsets, leap, corners, climb, drop, gap } = settings;
  if (shape === "side") {
    return { moves: 4, walker: { height: WALKER_HEIGHT, climb: +climb, drop: +drop, gap: +gap, ladders: [LADDER] } };
  }
  const applies = relevance(settings);
  const rules = { layout: shape === "square" ? undefined : shape, corners: applies.corners ? corners : undefined };
  if (!applies.moves) return rules;
  return moves === "custom" ? { ...rules, offsets: parseOffsets(offsets), leap: leap === "yes" } : { ...rules, moves };
}

function parseOffsets(text: string): number[][] {
  const pair = /([-+]?\d+)\s*,\s*([-+]?\d+)/g;
  const plain = text.replaceAll("−", "-");
  if (/[^\s;,()[\]]/.test(plain.replace(pair, ""))) throw new Error("write offsets as whole numbers: 1,0; 0,1");
  return [...plain.matchAll(pair)].map(([, x, y]) => [Number(x), Number(y)]);
}

export function unitSize(settings: Settings): number {
  return relevance(settings).size ? Number(settings.size) : 1;
}

export function queryOptions(settings: Settings, algorithm: Algorithm): QueryOptions {
  const heuristic = estimates(algorithm) ? settings.heuristic : undefined;
  // The library knows at once that a goal is cut off, but a student should see the search find out.
  return { algorithm, heuristic, unitSize: unitSize(settings), exhaustive: algorithm !== "auto" };
}
