// What a pane's heading and the line under the map say.

import type { Answer, Lane, Muster } from "./lane";
import { cellIn, cellOf, indexOf, type Level, plainCost, readCell, same, WALL, type XY } from "./level";
import type { Settings } from "./settings";
import type { Tool } from "./tools";
import { amount, duration, sentence, sum } from "./words";

const HINTS: Partial<Record<Tool, string>> & Record<Settings["show"], string> = {
  search: "Draw walls, drag S and G, and press play to see and hear the search.",
  range: "The shaded cells can be reached from S within the budget.",
  flow: "From any cell, the arrows lead to G by a cheapest way.",
  crowd: "Draw while the crowd moves, and it finds another way.",
  door: "Draw doors, and click one to open or shut it.",
  portal: "Click two cells to join them. A step through costs 1, either way.",
  ladder: "The walker can stand on a ladder, and go up and down it.",
  send: "Click where the crowd should go.",
};

export const hint = ({ show }: Settings, tool: Tool): string => HINTS[tool] ?? HINTS[show];

function noPath({ reason }: Answer, { shape }: Settings): string {
  if (reason !== "goal-blocked") return "No path: the goal is cut off from the start";
  return `No path: ${shape === "side" ? "the walker cannot stand" : "the unit does not fit"} at the goal`;
}

function marching({ cutOff, isAtRest }: Muster): string {
  const stuck = cutOff.reduce((count, isCutOff) => count + isCutOff, 0);
  return stuck ? `${amount(stuck)} cut off from the goal` : isAtRest ? "All have arrived" : "On the way";
}

export function verdict({ subject, error, answer, crowd }: Lane, settings: Settings): string {
  if (error) return sentence(error);
  if (crowd) return marching(crowd);
  if (!answer) return "Searching…";
  const { route, excess } = answer;
  if (subject === "range") return `The goal is ${route ? "within" : "out of"} reach`;
  if (!route) return noPath(answer, settings);
  if (subject === "flow") return "The path follows the arrows";
  if (excess === undefined) return "Shortest path";
  if (excess >= 0.005) return `${amount(excess)} longer than the shortest`;
  if (excess <= -0.005) return `${amount(-excess)} shorter than any path of steps`;
  return subject === "bfs" ? "Shortest path" : "As short as any path of steps";
}

/** Three names, each with its figure. */
export function figures({ subject, answer, work, spread, crowd, milliseconds }: Lane): [string, string][] {
  const shown = (number?: number): string => (number === undefined ? "…" : amount(number));
  if (subject === "crowd") {
    return [
      ["Units", shown(crowd?.cutOff.length)],
      ["Arrived", shown(crowd?.arrived)],
      ["Tick", shown(crowd?.tick)],
    ];
  }
  const isSpread = subject === "range" || subject === "flow";
  return [
    ["Cost", answer?.route ? amount(answer.route.cost) : "–"],
    isSpread
      ? ["Cells", shown(spread?.reached)]
      : [!work || work.unit === "cells" ? "Expanded" : sentence(work.unit), shown(work?.count)],
    ["Time", milliseconds === undefined ? "…" : duration(milliseconds)],
  ];
}

export function describeCell(level: Level, { trace, spread, crowd }: Lane, cell: XY): string {
  const index = indexOf(level, cell);
  const [{ cost, fixture }, node, reached] = [
    readCell(level, index),
    trace?.node(index),
    spread?.costs[index] ?? Infinity,
  ];
  const parts = [`Cell ${cell.join(", ")}`, cost === WALL ? "wall" : `costs ${plainCost(cost)}`];
  if (typeof fixture === "number") parts.push(`portal to ${cellOf(level, fixture).join(", ")}`);
  else if (fixture) parts.push(fixture.replace("-", " "));
  if (node) {
    const [f, g, h] = sum(node.g, node.h);
    parts.push(`F ${f} = G ${g} + H ${h}`, node.isClosed ? "expanded" : "on the frontier");
  }
  if (reached < Infinity) parts.push(`${amount(reached)} away`);
  if (crowd && unitAt(crowd, cell)) parts.push("a unit is here");
  return parts.join(" · ");
}

const unitAt = ({ cells, cutOff }: Muster, cell: XY): boolean =>
  cutOff.some((_, unit) => same(cellIn(cells, unit), cell));
