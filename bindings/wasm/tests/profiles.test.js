// What JavaScript adds to the shared scripts for kinds, profiles, sets and goals.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CellSet, GridMap, init, World } from "gridleap";
import { readMap } from "gridleap/files";
import { compose } from "gridleap/music";

await init();

const kinds = (map, ...box) => map.kinds(...box).join("");
/** Cells from pairs or triples of digits, such as "10 21". */
const cells = (text) => text.split(" ").map((cell) => [...cell].map(Number));

test("kinds come as one list or as rows", () => {
  const rows = cells("012 340");
  const maps = [
    new GridMap([3, 2], { kinds: rows, origin: [5, 5] }),
    GridMap.fromText("...\n..#", { kinds: Uint8Array.from(rows.flat()) }),
    GridMap.fromRows(rows, { walls: 4, kinds: rows }),
    GridMap.fromFunction([3, 2], () => true, { kinds: rows.flat() }),
  ];
  for (const map of maps) assert.equal(kinds(map), "012340");
  const floors = new GridMap([2, 1, 2], { kinds: [cells("12"), cells("34")] });
  floors.paintKinds([0, 0, 1], [1, 0, 1], [6, 7]);
  assert.deepEqual([kinds(floors), kinds(floors, [1, 0, 0], [1, 0, 1])], ["1267", "27"]);
});

test("bad kinds are named, and change nothing", () => {
  const map = new GridMap([2, 2]);
  const paint = (given) => () => map.paintKinds(...map.bounds, given);
  assert.throws(paint(cells("111 1")), /each row of kinds must be a list of 2/);
  assert.throws(paint([1, 1, 1]), /the area has 4 cells, but 3 were given/);
  assert.throws(paint([1, 1, 1, 256]), /from 0 to 255, not 256/);
  assert.throws(paint([1, 1, 1, "1"]), /kinds must be a list of numbers/);
  assert.throws(() => map.setKind([0, 0], "1"), /a kind must be a number/);
  assert.throws(() => new GridMap([2, 2], { kinds: { water: 1 } }), /kinds must be a list/);
  assert.equal(kinds(map), "0000");
});

test("a file's values become kinds", async () => {
  const { map } = await readMap(".~x\ny..", { kinds: { "~": 3, x: 4, y: 5 }, origin: [2, 1] });
  assert.deepEqual([kinds(map), map.kind([3, 1]), map.isOpen([3, 1])], ["034500", 3, true]);
});

test("a profile's costs are an object or a Map", () => {
  const map = new GridMap([4, 1], { kinds: [0, 1, 2, 3] });
  const costs = { 0: 2, 2: null, 3: Infinity };
  for (const given of [costs, new Map([0, 2, 3].map((kind) => [kind, costs[kind]]))]) {
    const unit = map.profile({ costs: given });
    const found = cells("00 10 20 30").map((cell) => unit.get(cell));
    assert.deepEqual(found, [2, 1, Infinity, Infinity]);
    assert.deepEqual([unit.isOpen([1, 0]), unit.isOpen([2, 0]), unit.isOpen([9, 0])], [true, false, false]);
    assert.equal(unit.size.join(), "4,1");
  }
});

test("a profile has its own regions and index", () => {
  const map = new GridMap([3, 2], { kinds: cells("010 010") });
  const cat = map.profile({ costs: { 1: null } });
  cat.warmUp();
  assert.deepEqual([cat.regionCount, map.regionCount], [2, 1]);
  assert.notEqual(cat.prepare(), "none");
  assert.deepEqual([cat.isPrepared, cat.indexMemory > 0, map.isPrepared], [true, true, false]);
});

test("a profile keeps its map, and a search or a field keeps its profile", async () => {
  const make = () => new GridMap([3, 1], { kinds: [0, 1, 0] }).profile({ costs: { 1: 5 } });
  const [unit, search, field] = [make(), make().search([0, 0], [2, 0]), make().field([2, 0])];
  for (let turn = 0; turn < 3; turn++) {
    await new Promise((resolve) => setTimeout(resolve));
    globalThis.gc();
  }
  assert.deepEqual([unit.distance([0, 0], [2, 0]), search.advance(100).cost, field.cost([0, 0])], [6, 6, 6]);
});

test("a profile and its map cannot be freed or changed while in use, nor used once freed", () => {
  const map = new GridMap([3, 1]);
  const [unit, other] = [map.profile(), map.profile()];
  for (const stepRule of [() => unit.free(), () => map.free(), () => map.setKind([0, 0], 1), () => other.prepare()]) {
    assert.throws(() => unit.find([0, 0], [2, 0], { stepRule }), /inside its own callback/);
  }
  const field = unit.field([2, 0]);
  unit.free();
  assert.throws(() => field.cost([0, 0]), /the profile has been freed/);
  assert.equal(other.distance([0, 0], [2, 0]), 2);
  map.free();
  assert.throws(() => other.find([0, 0], [2, 0]), /the map has been freed/);
});

test("a set takes cells in every form", () => {
  const set = new CellSet([[2, 1], { x: 0, y: 0 }, Int32Array.of(2, 1)]);
  assert.deepEqual([set.add([1, 0]), set.add({ x: 1, y: 0 }), set.has([1, 0])], [true, false, true]);
  const copy = new CellSet(set);
  assert.deepEqual([set.remove([0, 0]), set.has([0, 0]), set.size], [true, false, 2]);
  assert.deepEqual([...copy], cells("00 10 21"));
  assert.throws(() => set.add([1, 2, 3]), /the other cells have 2 coordinates/);
  assert.throws(() => new CellSet([1, 2]), /each cell must be a cell/);
  set.clear();
  set.add([1, 2, 3]);
  assert.deepEqual([...set], cells("123"));
  set.free();
  assert.throws(() => new GridMap([2, 2]).find([0, 0], set), /the set has been freed/);
});

test("each call sees a set or a list as it is, and a paused search keeps its own", () => {
  const [map, goals] = [new GridMap([9, 1]), new CellSet([[8, 0]])];
  const search = map.search([0, 0], goals);
  goals.add([2, 0]);
  assert.deepEqual([search.advance(100).goal, map.find([0, 0], goals).goal], cells("80 20"));
  const options = { avoid: [] };
  const costs = () => map.findMany([cells("00 20"), [[4, 0], goals]], options).map(({ cost }) => cost);
  assert.deepEqual(costs(), [2, 2]);
  options.avoid.push([3, 0]);
  assert.deepEqual(costs(), [2, 4]);
});

test("a batch keeps its options when a callback changes a set or searches", () => {
  const [map, seen] = [new GridMap([3, 2], { moves: 4 }), new CellSet()];
  const stepRule = (_, to) => (seen.add(to), map.find([0, 0], [1, 0], { maxCost: 1 }).cost === 1);
  const outcomes = map.findMany([cells("00 20"), cells("20 00")], { avoid: [[1, 0]], stepRule });
  assert.deepEqual([outcomes[0].cost, outcomes[1].cost, seen.has([1, 1])], [4, 4, true]);
});

test("a function says which cells are goals", () => {
  const map = new GridMap([9, 9], { moves: 4 });
  const isGoal = ([x, y]) => x === 2 && y >= 3;
  assert.deepEqual(map.find([0, 0], isGoal).goal, [2, 3]);
  assert.equal(
    map
      .profile()
      .search([0, 0], isGoal, { avoid: cells("23") })
      .advance(1000).cost,
    6,
  );
  assert.equal(new World(() => true, { moves: 4 }).distance([0, 0], isGoal), 5);
  assert.equal(map.find([0, 0], () => false).goal, null);
  assert.throws(() => map.find([0, 0], () => "yes"), /true or false/);
  assert.throws(() => map.field(isGoal), /function/);
});

test("avoid takes a game's units, and extraCosts a Map", () => {
  const map = new GridMap([3, 2], { moves: 4 });
  const distance = (options) => map.distance([0, 0], [2, 0], options);
  assert.equal(distance({ avoid: new Set([{ x: 1, y: 0, map }]) }), 4);
  assert.equal(distance({ avoid: [{ x: 1, y: 0, map }] }), 4);
  assert.throws(() => distance({ avoid: [1, 0] }), /each cell of avoid must be a cell/);
  assert.equal(distance({ extraCosts: new Map([[{ x: 1, y: 0 }, 0.5]]) }), 2.5);
  assert.equal(distance({ extraCosts: [[[1, 0], Infinity]] }), 4);
});

test("music is composed for a set of goals", async () => {
  const song = await compose(new GridMap([5, 1]), [0, 0], new CellSet(cells("30 40")));
  assert.deepEqual(song.outcome.goal, [3, 0]);
});
