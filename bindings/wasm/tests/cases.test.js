// The table that every binding runs. Its hashes are those of native code.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { GridleapError, GridMap, init, World } from "gridleap";

await init();
const { cases } = JSON.parse(readFileSync(new URL("../../cases.json", import.meta.url), "utf8"));

function build({ cells, size, map: options, walls = [], edges = [], portals = [], prepare }) {
  if (cells === undefined && size === undefined) {
    const inside = (at, [a, b]) => at.every((n, axis) => (n - a[axis]) * (n - b[axis]) <= 0);
    return new World((at) => !walls.some((wall) => inside(at, wall)), options);
  }
  const map = size ? new GridMap(size, options) : drawn(cells, options);
  for (const wall of walls) map.fill(...wall, false);
  for (const edge of edges) map.setEdge(...edge);
  for (const portal of portals) map.addPortal(...portal);
  if (prepare) map.prepare();
  return map;
}

function drawn(cells, options) {
  const layers = cells.split("|").map((layer) => layer.split("/"));
  const size = [layers[0][0].length, layers[0].length, layers.length].slice(0, layers.length > 1 ? 3 : 2);
  const cost = (symbol) => ({ "#": false, ".": true })[symbol] ?? Number(symbol);
  return GridMap.fromArray(size, [...layers.flat().join("")], { ...options, cost });
}

function ask(map, { ask, start, goals, query }) {
  if (!ask) return map.find(start, goals, query);
  const { max_cost = Infinity, ...rest } = query ?? {};
  const field = ask === "range" ? map.range(start, max_cost, rest) : map.field(goals, query);
  return {
    status: "found",
    path: field.path(ask === "range" ? goals[0] : start),
    reached: field.reached().costs.length,
  };
}

const hash = (route) => route.flat().reduce((h, c) => (h * 131 + Math.floor(c * 100 + 0.5) + 100000) % 1000000007, 0);

for (const expected of cases) {
  test(expected.name, () => {
    if (expected.error) {
      const message = expected.error.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
      const matches = (error) => [message, expected.error].some((text) => error.message.includes(text));
      return assert.throws(
        () => ask(build(expected), expected),
        (error) => error instanceof GridleapError && matches(error),
      );
    }
    const { status, path, reached } = ask(build(expected), expected);
    const route = path?.toArray();
    const found = { status, reached, end: path?.end, points: route?.length, hash: route && hash(route) };
    for (const key in found) if (key in expected) assert.deepEqual(found[key], expected[key], key);
    if ("cost" in expected) assert.ok(Math.abs(path.cost - expected.cost) < 1e-5, `the cost is ${path.cost}`);
  });
}
