// A level as text, which every gridleap program reads. What the rows cannot hold goes in a title, which the others skip.

import {
  cellOf,
  emptyLevel,
  type Fixture,
  indexOf,
  isSound,
  type Level,
  plainCost,
  same,
  WALL,
  writeCell,
} from "../level";
import type { Settings } from "../settings";

export const TITLE = "gridleap playground: ";

const COSTS: Partial<Record<string, number>> = { "#": WALL, "1": WALL, ".": 1, "0": 1, S: 1, E: 1 };
const costOf = (symbol: string): number => COSTS[symbol] ?? Number(symbol);

function symbolOf(cost: number): string {
  return cost === WALL ? "#" : cost < 1.5 ? "." : String(Math.min(9, Math.round(cost)));
}

/** Also reads the built-in levels and mazes, whose walls are `1`. The title's settings are yet to be checked. */
export function levelFromText(name: string, text: string): Level {
  const rows = text.trimEnd().split(/\r?\n/);
  const title = new URLSearchParams(text.startsWith(TITLE) ? rows.shift()!.slice(TITLE.length) : "");
  const level = emptyLevel(name, rows[0]?.length ?? 0, rows.length);
  rows.forEach((row, y) => {
    if (row.length !== level.width) throw new Error(`${name}: row ${y + 1} is not as long as the first.`);
    for (let x = 0; x < row.length; x++) level.costs[y * level.width + x] = costOf(row[x]);
    if (row.includes("S")) level.start = [row.indexOf("S"), y];
    if (row.includes("E")) level.goal = [row.indexOf("E"), y];
  });
  for (const [key, value] of title) {
    const [x, y, cost, what] = value.split(" ");
    const fixture = (/^\d+$/.test(what) ? Number(what) : what) as Fixture | undefined;
    if (key === "goal") level.goal = [+x, +y];
    else if (key === "cell") writeCell(level, indexOf(level, [+x, +y]), { cost: +cost, fixture });
    else Object.assign(level.rules, { [key]: value });
  }
  if (!isSound(level))
    throw new Error(`${name} is damaged: it has a cell or a first line that the playground does not write.`);
  return level;
}

export function levelToText(level: Level, rules: Partial<Settings>): string {
  const { width, height, costs, fixtures, start, goal } = level;
  const title = new URLSearchParams(rules.shape === "square" ? {} : rules);
  const symbols = Array.from(costs, symbolOf);
  for (const [index, fixture] of fixtures) if (fixture === "shut-door") symbols[index] = "#";
  [symbols[indexOf(level, goal)], symbols[indexOf(level, start)]] = ["E", "S"];
  if (same(start, goal)) title.append("goal", goal.join(" "));
  costs.forEach((cost, index) => {
    if (cost === costOf(symbols[index]) && !fixtures.has(index)) return;
    title.append("cell", [...cellOf(level, index), plainCost(cost), fixtures.get(index) ?? ""].join(" ").trimEnd());
  });
  const rows = Array.from({ length: height }, (_, y) => symbols.slice(y * width, (y + 1) * width).join(""));
  const line = `${TITLE}${title}`;
  // A title that is as long as a row would pass for one.
  if (title.size) rows.unshift(line.length === width ? `${line}&` : line);
  return `${rows.join("\n")}\n`;
}
