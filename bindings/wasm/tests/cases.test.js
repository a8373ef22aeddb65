// The table that every binding runs. Its hashes are those of native code.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { CellSet, GridleapError, GridMap, init, Path, World } from "gridleap";

await init();
const table = JSON.parse(readFileSync(new URL("../../cases.json", import.meta.url), "utf8"));
const { cases, scripts, profile_scripts: profileScripts } = table;

function build({ cells, size, map: options, walls = [], edges = [], portals = [], prepare, floor = true }) {
  if (cells === undefined && size === undefined) {
    const inside = (at, [a, b]) => at.every((n, axis) => (n - a[axis]) * (n - b[axis]) <= 0);
    return new World((at) => !walls.some((wall) => inside(at, wall)) && floor, options);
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
  const field = ask === "range" ? map.range(start, Infinity, query) : map.field(goals, query);
  return {
    status: "found",
    path: field.path(ask === "range" ? goals[0] : start),
    reached: field.reached().costs.length,
  };
}

const hash = (route) => route.flat().reduce((h, c) => (h * 131 + Math.floor(c * 100 + 0.5) + 100000) % 1000000007, 0);

const camelCase = (text) => text.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

function refuses(call, message) {
  const matches = (error) => [message, camelCase(message)].some((text) => error.message.includes(text));
  assert.throws(call, (error) => error instanceof GridleapError && matches(error));
}

for (const expected of cases) {
  test(expected.name, () => {
    if (expected.error) return refuses(() => ask(build(expected), expected), expected.error);
    const { status, path, reached } = ask(build(expected), expected);
    const route = path?.toArray();
    const found = { status, reached, end: path?.end, points: route?.length, hash: route && hash(route) };
    for (const key in found) if (key in expected) assert.deepEqual(found[key], expected[key], key);
    if ("cost" in expected) assert.ok(Math.abs(path.cost - expected.cost) < 1e-5, `the cost is ${path.cost}`);
  });
}

/** The calls that JavaScript names or shapes otherwise. Any other is the method or property of its own name. */
const ADAPTERS = {
  copy: (map) => map.clone(),
  set_cost: (map, ...rest) => map.set(...rest),
  cost: (object, cell) => [(object.get ?? object.cost).call(object, cell)].find(Number.isFinite) ?? null,
  joined: (path, other) => path.concat(other),
  to_words: (path) => path.words,
  from_words: (_, words) => Path.fromWords(words),
  cell_set: (_, cells) => new CellSet(cells),
  find_many: (map, starts, goals, options) =>
    map.findMany(
      starts.map((start, at) => [start, goals[at]]),
      options,
    ),
};

function call(object, name, values) {
  if (name in ADAPTERS) return ADAPTERS[name](object, ...values);
  assert.ok(camelCase(name) in object, `there is no ${name}`);
  const member = object[camelCase(name)];
  return typeof member === "function" ? member.apply(object, values) : member;
}

function compare(found, expected) {
  if (typeof expected === "number")
    return assert.ok(Math.abs((found ?? NaN) - expected) < 1e-5, `${found} is not ${expected}`);
  if (typeof expected !== "object" || expected === null) return assert.equal(found, expected);
  assert.equal(found.length, expected.length);
  for (const key in expected)
    compare(key === "points" ? (found.path ?? found).toArray() : found[camelCase(key)], expected[key]);
}

for (const script of [...scripts, ...profileScripts]) {
  test(script.name, () => {
    const kept = { $map: build(script) };
    const resolved = (value) => (typeof value === "string" && kept[value]) || value;
    for (const step of script.steps) {
      const values = (step.args ?? []).map(resolved);
      for (const name in step.options) step.options[name] = resolved(step.options[name]);
      const run = () => call(kept[`$${step.on ?? "map"}`], step.call, [...values, step.options]);
      const result = step.error ? refuses(run, step.error) : run();
      if ("gives" in step) compare(result, step.gives);
      if (step.as) kept[`$${step.as}`] = result?.status ? result.path : result;
    }
  });
}
