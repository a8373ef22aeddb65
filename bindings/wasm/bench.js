// Times each feature, beside the plain JavaScript that a game might use instead: node bench.js [SEED [MAP]]
// MAP is a Moving AI map with a .scen file beside it, to use in place of the generated ones.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { CellSet, Crowd, GridMap, init, World } from "gridleap";
import { readMap } from "gridleap/files";
import { maze } from "gridleap/levels";
import { compose } from "gridleap/music";

const [QUERIES, MILLISECONDS] = [500, 100];
const [seed = 1, file] = process.argv.slice(2);
if (!/^\d+$/.test(seed)) throw new Error("the seed must be a whole number");
let state = (seed % 2147483646) + 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;

/** Square blocks of the given side, scattered over about a fifth of the map. */
function generate(width, height, side) {
  const rows = Array.from({ length: height }, () => new Array(width).fill(true));
  for (let blocks = (0.22 * width * height) / side ** 2; blocks > 0; blocks--) {
    const [left, top] = [below(width - side + 1), below(height - side + 1)];
    for (const row of rows.slice(top, top + side)) row.fill(false, left, left + side);
  }
  const cell = (x = below(width), y = below(height)) => (rows[y][x] ? [x, y] : cell());
  return [rows, Array.from({ length: QUERIES }, () => [cell(), cell()])];
}

function read(name) {
  const lines = (name) => readFileSync(name, "utf8").trim().split(/\r?\n/);
  const [symbols, scenarios] = [lines(name).slice(4), lines(`${name}.scen`).slice(1, QUERIES + 1)];
  const ends = scenarios.map((line) => line.split(/\s+/).slice(4, 8).map(Number));
  const rows = symbols.map((line) => [...line].map((symbol) => ".GS".includes(symbol)));
  return [rows, ends.map((numbers) => [numbers.slice(0, 2), numbers.slice(2)])];
}

/** The baseline for searches, with 4-way moves. With no goal it floods the map. */
function breadthFirst(rows, start, goal = []) {
  const width = rows[0].length;
  const [queue, parents] = [[start[1] * width + start[0]], new Int32Array(width * rows.length)];
  for (const node of queue) {
    const x = node % width;
    const y = (node - x) / width;
    if (x === goal[0] && y === goal[1]) break;
    for (let side = 0; side < 4; side++) {
      const toX = x + (side === 0) - (side === 1);
      const toY = y + (side === 2) - (side === 3);
      if (!rows[toY]?.[toX] || parents[toY * width + toX]) continue;
      parents[toY * width + toX] = node + 1;
      queue.push(toY * width + toX);
    }
  }
  return parents;
}

/** Groups of calls on a start and a goal. The first of each group is its baseline. */
function features(rows, queries) {
  const [width, height] = [rows[0].length, rows.length];
  const [size, isOpen] = [[width, height], ([x, y]) => rows[y][x]];
  const make = (options) => GridMap.fromRows(rows, options);
  const [map, linked, cells] = [make(), make(), rows.flat()];
  const terrain = GridMap.fromFunction(size, (at) => isOpen(at) && 1 + below(9));
  const voxels = GridMap.fromArray([...size, 3], [...cells, ...generate(...size, 2)[0].flat(), ...cells]);
  linked.addPortal(...queries[0], 1);
  for (let x = 1; x < width; x++) linked.setEdge([x - 1, (x * state) % height], [x, (x * state) % height], "wall");
  const prepared = (source) => {
    const copy = source.clone();
    copy.prepare();
    return copy;
  };
  const [indexed, field] = [prepared(map), map.field(queries[0][0])];
  const [edited, kinds] = [make(), cells.map(() => below(9))];
  const repaired = edited.field(queries[0][0]);
  const crowd = new Crowd(map);
  const units = queries.slice(0, 100).flatMap(([start]) => (crowd.unitAt(start) === null ? [crowd.add(start)] : []));
  const starts = [...crowd.positions];
  const { path } = map.findMany(queries).find((outcome) => outcome.path);
  const text = rows.map((row) => row.map((open) => (open ? "." : "#")).join("")).join("\n");
  const csv = rows.map((row) => row.map(Number).join()).join("\n");

  const find = (on, options) => (start, goal) => on.find(start, goal, options);
  const each = (settings, call) =>
    Object.fromEntries(
      Object.entries(settings).flatMap(([name, values]) =>
        values.map((value) => [`find, ${name}${values.length > 1 ? ` ${value}` : ""}`, call({ [name]: value })]),
      ),
    );
  const inSlices = (observer) => (start, goal) => {
    const search = map.search(start, goal);
    while (!search.advance(100, observer));
  };
  const use = (made, call) => (call(made), made.free());
  const ground = ([x, y]) => Math.floor(6 + 2 * Math.sin(x / 7) + 2 * Math.cos(y / 9)) + (rows[y][x] ? 0 : 4);
  const isAir = ([x, y, z]) => rows[y]?.[x] !== undefined && z >= ground([x, y]);
  const chunk = ([x, y, z]) =>
    Array.from({ length: 4096 }, (_, i) => isAir([16 * x + (i & 15), 16 * y + ((i >> 4) & 15), 16 * z + (i >> 8)]));
  const walk = (on) => {
    const call = (start, goal) => on.find([...start, ground(start)], [...goal, ground(goal)]);
    // The first searches read the chunks and work out the moves.
    for (const [start, goal] of queries) call(start, goal);
    return call;
  };
  const rules = {
    moves: [4, "hex-odd-r", "knight"],
    corners: ["cut", "tunnel"],
    offsets: [[[1, 0], [-1, 0], [0, 1], [0, -1], [3, 0]]], // prettier-ignore
    stepCosts: [[10, 14]],
    stepSize: [0.5],
    wrap: ["xy"],
    layout: ["staggered-odd-r"],
  };
  const options = {
    algorithm: ["astar", "dijkstra", "bfs", "dfs", "jps", "theta"],
    heuristic: ["manhattan"],
    ...{ nearest: [true], within: [3], unitSize: [2], smooth: [true], exhaustive: [true], stepRule: [() => true] },
    ...{ maxCost: [40], maxSteps: [40], maxExpansions: [100] },
    ...{ turnCost: [1], fewestTurns: [true], pointsPerRound: [6] },
    avoid: [new CellSet(Array.from({ length: 20 }, () => [below(width), below(height)]))],
  };
  return [
    {
      "breadth-first search": (start, goal) => breadthFirst(rows, start, goal),
      find: find(map),
      "find, then cells": (start, goal) => map.find(start, goal).path?.cells,
      "find, then toArray": (start, goal) => map.find(start, goal).path?.toArray(),
      ...each(rules, (rule) => find(make(rule))),
      "find, thin walls, a portal": find(linked),
      "find, terrain": find(terrain),
      "find, a profile with costs": find(make({ kinds }).profile({ costs: { 1: 2, 2: 5 } })),
      "find, voxels": (start, goal) => voxels.find([...start, 0], [...goal, 2]),
      "find, in a World": find(new World(isOpen, { bounds: map.bounds })),
      ...each(options, (option) => find(map, option)),
      "find, three goals": (start, goal) => map.find(start, [goal, [start[0], goal[1]], [goal[0], start[1]]]),
      "search, in slices": inSlices(),
      "search, with events": inSlices(() => {}),
      [`findMany, ${queries.length} queries`]: () => map.findMany(queries),
      "find, prepared": find(indexed),
      "find, prepared 4-way": find(prepared(make({ moves: 4 }))),
      "find, prepared terrain": find(prepared(terrain)),
      "distance, prepared": (start, goal) => indexed.distance(start, goal),
      "compose, then toWav": async (start, goal) => (await compose(map, start, goal)).toWav(),
    },
    {
      "breadth-first flood": (start) => breadthFirst(rows, start),
      field: (start) => map.field(start).free(),
      "field, then flow": (start) => use(map.field(start), (field) => field.flow(...map.bounds)),
      "two edits and repairs": (start, goal) =>
        [false, true].map((open) => (edited.set(start, open), repaired.next(goal))),
      "range of 8, then reached": (start) => use(map.range(start, 8), (range) => range.reached()),
      prepare: () => prepared(map).free(),
      [`planCrowd, ${units.length} units`]: () => map.planCrowd(starts, starts.toReversed()),
      "their order and a tick": (goal) => [crowd.send(units, goal), crowd.step(), crowd.positions],
    },
    {
      "a walker on hills": walk(GridMap.fromFunction([...size, 16], isAir, { walker: true })),
      "the same in chunks": walk(new World(chunk, { chunkSize: [16, 16, 16], walker: true })),
    },
    {
      "copying the rows": () => rows.map((row) => row.map((open) => (open ? 1 : Infinity))),
      fromRows: () => make().free(),
      fromText: () => GridMap.fromText(text).free(),
      fromFunction: () => GridMap.fromFunction(size, isOpen).free(),
      "readMap, CSV": async () => (await readMap(csv, { name: "map.csv", walkable: 1 })).map.free(),
      costs: () => map.costs(),
      maze: () => maze(width | 1, height | 1, 1),
    },
    {
      "an empty native call": () => map.revision,
      "find, start is goal": (start) => map.find(start, start),
      "the same with two options": (start) => map.find(start, start, { nearest: true, maxCost: 9 }),
      get: (start) => map.get(start),
      "set, twice": (start) => [false, true].forEach((open) => linked.set(start, open)),
      "fill, twice": (start) => [false, true].forEach((open) => linked.fill(start, [start[0], 0], open)),
      isConnected: (start, goal) => map.isConnected(start, goal),
      lineOfSight: (start, goal) => map.lineOfSight(start, goal),
      "field.next": (start) => field.next(start),
      [`restOf, ${path.steps} steps`]: () => map.restOf(path, 1),
    },
  ];
}

/** Microseconds a call. The first half of the time lets the code be compiled. */
async function time(call, queries) {
  const isAsync = call(...queries[0]) instanceof Promise;
  let mean;
  for (let half = 0; half < 2; half++) {
    let [calls, elapsed] = [0, 0];
    for (const began = performance.now(); elapsed < MILLISECONDS; elapsed = performance.now() - began) {
      for (const end = 1.125 * calls; calls <= end; calls++) {
        const query = queries[calls % queries.length];
        if (isAsync) await call(query[0], query[1]);
        else call(query[0], query[1]);
      }
    }
    mean = (1000 * elapsed) / calls;
  }
  return mean;
}

await init();
const suites = file
  ? { [basename(file)]: read(file) }
  : { "30x30": generate(30, 30, 1), "512x512": generate(512, 512, 16) };
const line = (name, ...columns) => console.log(name.padEnd(34) + columns.map((text) => text.padStart(13)).join(""));
for (const [title, [rows, queries]] of Object.entries(suites)) {
  console.log();
  line(title, "microseconds", "x baseline");
  for (const group of features(rows, queries)) {
    let baseline;
    for (const [name, call] of Object.entries(group)) {
      const mean = await time(call, queries);
      line(baseline ? `  ${name}` : `  BASELINE ${name}`, mean.toFixed(2), (mean / (baseline ??= mean)).toPrecision(3));
    }
  }
}
