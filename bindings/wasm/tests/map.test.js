import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { EventKind, GridleapError, GridMap, init, Path, World } from "gridleap";

test("a call before init says what to do, and a failed init can be repeated", async () => {
  assert.throws(() => new GridMap([2, 2]), /await init\(\)/);
  await assert.rejects(init(new Uint8Array([1, 2, 3])), GridleapError);
  await init();
});

const BEND = "...\n##.\n...";

test("every way of making a map gives the same cells", () => {
  const rows = [[0, 1, 0], [0, 0, 0]]; // prettier-ignore
  const maps = [
    GridMap.fromText(".#.\r\n...\r\n"),
    GridMap.fromRows(rows, { walkable: 0 }),
    GridMap.fromRows(rows, { walls: [1, 2] }),
    GridMap.fromRows([[0, "tree", 0], rows[1]], { walkable: 0 }),
    GridMap.fromRows(["a#b", "ccc"], { walls: "#" }),
    GridMap.fromRows(rows.map((row) => row.map((value) => !value))),
    GridMap.fromArray([3, 2], Uint8Array.from(rows.flat()), { cost: (value) => value === 0 }),
    GridMap.fromFunction([3, 2], ([x, y]) => !rows[y][x]),
  ];
  for (const map of [...maps, maps[0].clone()]) {
    assert.deepEqual([...map.costs()], [1, Infinity, 1, 1, 1, 1]);
    assert.deepEqual([map.size, map.wallCount, map.regionCount], [[3, 2], 1, 1]);
  }
});

test("voxels with an origin", () => {
  const map = GridMap.fromFunction([2, 3, 4], ([x, y, z]) => 10 + x + 2 * y + z / 8, { origin: [-1, -2, 5] });
  assert.deepEqual(map.bounds, [[-1, -2, 5], [0, 0, 8]]); // prettier-ignore
  assert.equal(map.get({ x: -1, y: -1, z: 8 }), 8);
  assert.deepEqual([map.isOpen([0, 0, 5]), map.isOpen([0, 0, 4])], [true, false]);
});

test("edits take effect at once, and a clone keeps its own cells", () => {
  const map = new GridMap([5, 1]);
  const copy = map.clone();
  const { path } = map.find([0, 0], [4, 0]);
  map.paint([1, 0], [2, 0], [2, 3]);
  assert.equal(map.price(path), 7);
  map.set([3, 0], false);
  assert.deepEqual([map.isPathOpen(path), map.isConnected([0, 0], [4, 0])], [false, false]);
  assert.deepEqual([map.lineOfSight([0, 0], [4, 0]), copy.lineOfSight([0, 0], [4, 0])], [false, true]);
  assert.deepEqual([map.restOf(path, 2), map.restOf(path, 4).toArray()], [null, [[4, 0]]]);
  map.wrap = "x";
  assert.deepEqual([map.wrap, map.find([0, 0], [4, 0]).cost], ["x", 1]);
  map.setEdge([0, 0], [4, 0], "wall");
  map.addPortal([0, 0], [4, 0], 9);
  assert.deepEqual([map.edges().length, map.portals()], [1, [[[0, 0], [4, 0], 9]]]); // prettier-ignore
  assert.equal(map.find([0, 0], [4, 0]).cost, 9);
  map.removePortal([0, 0], [4, 0]);
  const { reason, explanation } = map.find([0, 0], [4, 0]);
  assert.deepEqual([reason, explanation], ["cut-off", "the goal is cut off from the start"]);
  assert.ok(map.revision > copy.revision);
});

test("a door keeps its cost", () => {
  const map = GridMap.fromArray([3, 1], [1, 5, 1], { cost: Number });
  map.setOpen([1, 0], false);
  assert.equal(map.distance([0, 0], [2, 0]), null);
  map.setOpen([1, 0], true);
  assert.equal(map.distance([0, 0], [2, 0]), 6);
  assert.throws(() => map.setOpen([1, 0], 0), /true or false/);
});

test("the way of moving can change, and keeps to the layout", () => {
  const map = new GridMap([3, 3], { layout: "staggered-odd-r" });
  assert.equal(map.find([1, 0], [1, 2]).cost, Math.SQRT2);
  map.setMovement({ moves: 4 });
  assert.equal(map.clone().find([1, 0], [1, 2]).cost, 2);
  assert.throws(() => map.setMovement({ moves: "knight" }), { kind: "conflict" });
});

test("a path outlives its map", () => {
  const map = GridMap.fromText(BEND);
  map.set([2, 2], 5);
  const { path } = map.find([0, 0], { x: 2, y: 2 });
  map.free();
  assert.deepEqual([path.cost, path.distance, path.steps, path.start, path.end], [8, 4, 4, [0, 0], [2, 2]]);
  assert.deepEqual(path.cells, Int32Array.of(0, 0, 1, 0, 2, 0, 2, 1, 2, 2));
  assert.deepEqual(path.waypoints, Int32Array.of(0, 0, 2, 0, 2, 2));
  assert.equal(JSON.stringify(path), JSON.stringify([...path]));
  assert.deepEqual([path.reversed().cost, path.concat(path.reversed()).steps], [4, 8]);
  assert.throws(() => path.concat(path), /ends at 2,2/);
  assert.throws(() => map.find([0, 0], [1, 0]), /freed/);
});

test("slices give what find gives, while other searches run", () => {
  const map = GridMap.fromFunction([40, 40], ([x, y]) => x % 7 !== 3 || y % 11 === x % 5);
  const query = [[0, 0], [39, 39], { algorithm: "astar" }];
  const [search, other] = [map.search(...query), map.search([39, 0], [0, 39])];
  let closed = 0;
  const count = ({ kinds }) => (closed += kinds.filter((kind) => kind === EventKind.closed).length);
  while (!search.advance(7, count)) other.advance(1);
  const whole = map.find(...query);
  assert.deepEqual([search.outcome, search.outcome.path.cells], [whole, whole.path.cells]);
  assert.ok(closed >= whole.expanded && closed > 100);
  assert.equal(other.advance(Infinity).status, "found");
});

test("a search or a field does not answer for another way of moving", () => {
  const map = GridMap.fromText(BEND);
  const [search, field] = [map.search([0, 0], [0, 2]), map.field([0, 2])];
  map.setMovement({ moves: 4 });
  assert.throws(() => search.advance(1), { kind: "mapChanged" });
  assert.throws(() => field.cost([0, 0]), { kind: "mapChanged" });
});

test("a field as cells and as arrays", () => {
  const map = GridMap.fromText(BEND);
  const field = map.field([[0, 2]]);
  assert.deepEqual([...field.costs(...map.bounds)], [6, 5, 4, Infinity, Infinity, 3, 0, 1, 2]);
  assert.deepEqual([...field.flow([1, 0], [2, 1])], [1, 0, 0, 1, 0, 0, 0, 1]);
  assert.deepEqual([field.next([0, 0]), field.next([0, 2]), field.cost([0, 1])], [[1, 0], null, Infinity]);
  assert.equal(field.path([0, 1]), null);
  field[Symbol.dispose]();
  assert.throws(() => field.cost([0, 0]), /freed/);
});

test("an index gives the same costs, outlives edits, and can be built in slices", () => {
  const map = GridMap.fromFunction([40, 40], ([x, y]) => x % 7 !== 3 || y % 11 === x % 5);
  const [before, fractions] = [map.find([0, 0], [39, 39]).cost, []];
  assert.equal(map.prepare({ memory: 1 }), "none");
  assert.equal(map.prepare({ progress: (fraction) => fractions.push(fraction) }), "labels");
  const { engine, cost } = map.find([0, 0], [39, 39]);
  assert.deepEqual([engine, map.isPrepared, map.indexMemory > 0, fractions.at(-1)], ["index", true, true, 1]);
  for (const found of [cost, map.distance([0, 0], [39, 39])]) assert.ok(Math.abs(found - before) < 1e-4);
  assert.throws(() => map.prepare({ progress: () => map.get([0, 0]) }), { kind: "conflict" });
  assert.throws(() => map.prepare({ bytes: 1 }), /unknown option "bytes"/);
  map.fill([3, 0], [3, 39], false);
  assert.deepEqual([map.isPrepared, map.isIndexStale, map.distance([0, 0], [39, 39])], [true, false, null]);
  map.fill([3, 0], [3, 39], true);
  assert.equal(map.isIndexStale, true);
  let slices = 1;
  while (!map.prepareSlice(100_000)) slices++;
  assert.deepEqual([slices > 1, map.isIndexStale], [true, false]);
  assert.throws(() => map.prepareSlice(-1), /the work/);
});

test("a batch keeps its order, and a bad query fails it", () => {
  const findMany = (...goals) => GridMap.fromText(BEND).findMany(goals.map((goal) => [[0, 0], goal]));
  assert.deepEqual(
    findMany([1, 0], [2, 2]).map(({ cost }) => cost),
    [1, 4],
  );
  assert.throws(() => findMany([1, 0], [9, 9]), { kind: "outOfBounds", message: /^query 1: the goal 9,9/ });
});

test("a path comes whole through a message", async () => {
  const outcome = new GridMap([3, 3, 2]).find([0, 0, 0], [2, 1, 0], { smooth: true });
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(outcome);
  const [copy] = await once(port2, "message");
  port1.close();
  const path = Path.fromWords(copy.path.words);
  assert.deepEqual([path, path.toArray(), copy.path.cost], [outcome.path, [[0, 0, 0], [2, 1, 0]], outcome.cost]); // prettier-ignore
  assert.throws(() => Path.fromWords(path.words.map((word) => word + 0.5)), /must be whole/);
});

test("callbacks that search without end get an error", () => {
  const map = new GridMap([3, 1]);
  const find = () => map.find([0, 0], [2, 0], { stepRule: find });
  assert.throws(find, /nested/);
  map.set([1, 0], 2);
  assert.equal(map.distance([0, 0], [2, 0]), 3);
});

test("a change to the way of moving keeps what it does not name", () => {
  const map = new GridMap([3, 3], { moves: 4 });
  map.setMovement({ stepCosts: [10, 14] });
  assert.equal(map.distance([0, 0], [2, 2]), 40);
});

test("each query goes by its own options, whatever the last one had", () => {
  const map = new GridMap([9, 9]);
  const cost = (options) => map.find([0, 0], [8, 0], options).cost;
  const changing = { within: 2 };
  assert.deepEqual([cost(changing), cost(changing), cost(), cost(changing)], [6, 6, 8, 6]);
  changing.within = 3;
  assert.deepEqual([cost(changing), cost({ within: 3, maxCost: 4 }), cost({ within: 3 })], [5, null, 5]);
  assert.throws(() => cost({ within: 1, unknown: 1 }), /unknown option/);
  assert.deepEqual([cost({ within: 3 }), cost({ maxCost: 3 }), cost({})], [5, null, 8]);
  for (const odd of [5, [], new Map()]) assert.throws(() => cost(odd), /must be an object/);
  const priced = (extra) => map.find([0, 0], [8, 0], { stepRule: () => extra }).cost;
  assert.deepEqual([priced(1), priced(2), map.range([0, 0], 9, { maxCost: 1 }).cost([2, 0])], [16, 24, Infinity]);
  const nested = { within: 1, stepRule: () => cost({ within: 5 }) === 3 };
  assert.deepEqual([cost(nested), cost(nested)], [7, 7]);
});

test("callbacks forbid, price, choose and estimate", () => {
  const map = new GridMap([4, 1]);
  assert.equal(map.find([0, 0], [3, 0], { stepRule: ([x]) => x }).cost, 6);
  assert.equal(map.isConnected([3, 0], [0, 0], { stepRule: (from, to) => to[0] > from[0] }), false);
  assert.equal(map.field([3, 0], { stepRule: () => 1 }).path([0, 0]).cost, 6);
  assert.equal(map.find([0, 0], [3, 0], { heuristic: (at, goal) => goal[0] - at[0] }).shortest, false);
  map.setMovement({ moveLists: [[[1, 0]], [{ to: [2, 0], leap: true, cost: 0.5 }]] });
  assert.equal(map.find([0, 0], [3, 0], { chooseMoves: ([x]) => x % 2 }).cost, 1.5);
});

test("a callback may ask but not edit, and what it throws reaches the caller", () => {
  const map = GridMap.fromText(BEND);
  const find = (stepRule) => map.find([0, 0], [0, 2], { stepRule });
  assert.equal(find((from, to) => map.find(from, to).status === "found").cost, 6);
  assert.throws(() => find(() => map.set([0, 0], false)), { kind: "conflict" });
  assert.throws(() => find(() => map.free()), { kind: "conflict" });
  const search = map.search([0, 0], [0, 2], { stepRule: () => search.cancel() });
  assert.throws(() => search.advance(9), { kind: "conflict" });
  const mine = new Error("mine");
  const fail = () => assert.fail(mine);
  for (const call of [() => find(fail), () => new World(fail).find([0, 0], [1, 0])]) {
    assert.throws(call, (error) => error === mine);
  }
  assert.equal(map.find([0, 0], [0, 2]).cost, 6);
});

test("bad input is named, and changes nothing", () => {
  const map = GridMap.fromText(BEND);
  const find = (options) => map.find([0, 0], [0, 2], options);
  const cycle = [];
  cycle.push(cycle);
  const refusals = [
    [() => map.find(["0", "0"], [1, 0]), /the start must be a cell.*\["0", "0"\]/],
    [() => map.find([0, 0]), /the goal must be a cell.*undefined/],
    [() => map.find(0, 0, 2, 2), /the start must be a cell/],
    [() => map.find([0, null], [1, 0]), /null/],
    [() => map.find([0, NaN], [1, 0]), /NaN/],
    [() => map.find([0, 0], [1, 0, 2, 0]), /needs 2 coordinates/],
    [() => map.find([2 ** 32, 0], [1, 0]), /4294967296,0 is off the map/],
    [() => find({ algoritm: "jps" }), /unknown option "algoritm".*maxCost/],
    [() => find({ maxCost: "9" }), /maxCost must be a number/],
    [() => find({ stepRule: true }), /stepRule must be a function/],
    [() => find({ stepRule: () => {} }), /stepRule must return true, false or a cost, not undefined/],
    [() => find({ stepRule: async () => true }), /a promise/],
    [() => find("jps"), /options must be an object/],
    [() => map.isConnected([0, 0], [1, 0], { size: 2 }), /unknown option "size"/],
    [() => map.search([0, 0], [1, 0]).advance(0.5), /budget/],
    [() => map.range([0, 0]), /budget/],
    [() => map.price([[0, 0]]), /a Path/],
    [() => map.set([0, 0], 0), /cost of cell 0,0 is 0/],
    [() => map.set([0, 0], "wall"), /true, false or a cost/],
    [() => map.paint([0, 0], [1, 0], [false, NaN]), /NaN/],
    [() => map.paint([0, 0], [1, 0], [false]), /2 cells, but 1/],
    [() => map.setMovement({ offsets: cycle }), /an offset/],
    [() => GridMap.fromRows([[0, 1]]), /floor or wall/],
    [() => GridMap.fromRows(["01"], { walls: 1 }), /holds "1", but the legend names 1/],
    [() => GridMap.fromRows([[true], []]), /ragged/],
    [() => GridMap.fromRows([]), /empty/],
    [() => GridMap.fromArray([2, 2], [true]), /cells for a 2x2 map must be 4, not 1/],
    [() => new GridMap(10, 10), /the options|the size/],
  ];
  for (const [call, message] of refusals) assert.throws(call, { name: "GridleapError", message }, String(call));
  assert.deepEqual([map.costs(), find().cost], [GridMap.fromText(BEND).costs(), 6]);
});
