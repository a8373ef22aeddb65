// Fields, paused searches and paths on a map that is edited.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMap, init, World } from "gridleap";

await init();

test("goals have values, and come and go", () => {
  const map = new GridMap([10, 1]);
  const field = map.field(new Map().set([0, 0], -1).set({ x: 9, y: 0 }, -8));
  assert.deepEqual([field.cost([2, 0]), field.next([2, 0])], [-1, [3, 0]]);
  assert.deepEqual([field.removeGoal([9, 0]), field.removeGoal([9, 0]), field.cost([2, 0])], [true, false, 1]);
  field.addGoal([4, 0], -5);
  assert.deepEqual([field.isCurrent, field.cost([2, 0]), field.isCurrent], [false, -3, true]);
  assert.throws(() => map.field([0, 0], { values: [1, 2] }), /1 goals but 2 values/);
});

test("a field spreads over frames", () => {
  const field = new GridMap([60, 60]).field([0, 0], { deferred: true });
  let frames = 0;
  while (!field.advance(200)) frames++;
  assert.ok(frames > 5 && field.cost([59, 0]) === 59);
});

test("a search and a range recover", () => {
  const map = new GridMap([30, 3], { moves: 4 });
  const search = map.search([0, 0], [29, 0], { algorithm: "dijkstra" });
  assert.deepEqual([search.advance(30), search.restarts], [null, 0]);
  map.set([2, 0], false);
  assert.deepEqual([search.advance(Infinity).path.cost, search.restarts], [31, 1]);

  let isOpen = true;
  const world = new World(() => isOpen, { moves: 4 });
  const range = world.range([0, 0], 1);
  isOpen = false;
  world.markChanged();
  assert.equal(range.isCurrent, false);
  assert.equal(range.cost([1, 0]), Infinity);
});

test("a path is checked from where the unit is", () => {
  const map = new GridMap([40, 2]);
  map.warmUp({ unitSize: 2 });
  const { path } = map.find([0, 0], [39, 0]);
  assert.ok(map.isPathOpen(path) && map.isPathOpen(path) && !map.isPathOpen(path, { stepRule: () => false }));
  map.set([5, 0], false);
  assert.deepEqual(
    [0, 4, 5, 9].map((walked) => map.isPathOpen(path, walked)),
    [false, false, true, true],
  );
});
