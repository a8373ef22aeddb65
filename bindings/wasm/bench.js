// Times the package on Moving AI scenarios: node bench.js [--four] [--index] [--queries N] FILE.map.scen...
// With no file it uses generated maps.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { GridMap, init } from "gridleap";
import { readMap } from "gridleap/files";
import { maze } from "gridleap/levels";

const { values: flags, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { four: { type: "boolean" }, index: { type: "boolean" }, queries: { type: "string", default: "500" } },
});
const options = { moves: flags.four ? 4 : 8 };
const count = Number(flags.queries);

async function scenario(file) {
  const { map } = await readMap(readFileSync(file.replace(/\.scen$/, "")), options);
  const rows = readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .slice(1, count + 1);
  const numbers = rows.map((row) => row.split(/\s+/).slice(4, 8).map(Number));
  return { name: basename(file), map, queries: numbers.map((ends) => [ends.slice(0, 2), ends.slice(2)]) };
}

function generated(name, map) {
  let seed = 1;
  const cell = () => {
    const at = map.size.map((side) => (seed = (seed * 48271) % 2147483647) % side);
    return map.isOpen(at) ? at : cell();
  };
  return { name, map, queries: Array.from({ length: count }, () => [cell(), cell()]) };
}

/** The best of several passes, in microseconds a call. */
function time(queries, call) {
  let best = Infinity;
  for (const end = performance.now() + 400; performance.now() < end;) {
    const began = performance.now();
    for (const [start, goal] of queries) call(start, goal);
    best = Math.min(best, performance.now() - began);
  }
  return Number(((1000 * best) / queries.length).toPrecision(3));
}

await init();
const pillars = ([x, y]) => (x * 7 + y * 13) % 37 > 3;
const suites = files.length
  ? await Promise.all(files.map(scenario))
  : [
      generated("30x30", GridMap.fromFunction([30, 30], pillars, options)),
      generated("maze 255x255", GridMap.fromText(await maze(255, 255, 1), options)),
    ];
const table = {};
for (const { name, map, queries } of suites) {
  if (flags.index) map.prepare();
  table[name] = {
    find: time(queries, (start, goal) => map.find(start, goal)),
    "+ cells": time(queries, (start, goal) => map.find(start, goal).path?.cells),
    "+ toArray": time(queries, (start, goal) => map.find(start, goal).path?.toArray()),
    "with options": time(queries, (start, goal) => map.find(start, goal, { maxCost: 1e9, nearest: false })),
    "range 8": time(queries, (start) => map.range(start, 8).free()),
    "wall on, off": time(queries, (start) => [false, true].forEach((open) => map.set(start, open))),
  };
}
console.log("Microseconds a call:");
console.table(table);
