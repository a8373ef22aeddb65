// Crowds, live and planned.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Crowd, GridMap, init } from "gridleap";

await init();

const bay = () => GridMap.fromText(".....\n##.##", { moves: 4 });
const [WEST, EAST] = [0, 4].map((x) => [x, 0]);
const rest = (crowd) => assert(Array.from({ length: 100 }).some(() => crowd.step() === 0));

test("two units pass by a bay", () => {
  const crowd = new Crowd(bay());
  const [west, east] = [crowd.add(WEST), crowd.add({ x: 4, y: 0 })];
  crowd.send([west, east], [EAST, WEST]);
  assert.deepEqual([crowd.positions, crowd.status(west), crowd.size], [[WEST, EAST], "moving", 2]);
  rest(crowd);
  assert.deepEqual([crowd.position(west), crowd.status(west), crowd.unitAt(WEST)], [EAST, "arrived", east]);
  crowd.remove(west);
  assert.deepEqual([crowd.positions, crowd.unitAt(EAST)], [[null, WEST], null]);
  assert.throws(() => crowd.add(WEST), /taken by unit 1/);
  assert.throws(() => crowd.send(west, EAST), /no unit 0/);
  assert.throws(() => crowd.add(EAST, bay()), { kind: "mapChanged" });
  assert.throws(() => new Crowd({}), /a GridMap or a Profile/);
  crowd.free();
  assert.throws(() => crowd.step(), /has been freed/);
});

test("a group of two sizes follows edits", () => {
  const town = new GridMap([12, 6]);
  town.fill([6, 0], [6, 4], false);
  const crowd = new Crowd(town);
  const units = [crowd.add([0, 0]), crowd.add([0, 2], town.profile({ unitSize: 2 }))];
  crowd.send(units, [10, 1]);
  rest(crowd);
  assert.equal(units.map((unit) => crowd.status(unit)).join(), "arrived,cut-off");
  town.set([6, 4], true);
  rest(crowd);
  assert.equal(crowd.status(units[1]), "arrived");
});

test("a plan has timed paths or a reason", () => {
  const plan = bay().profile().planCrowd([WEST, EAST], [EAST, WEST], { effort: 1 });
  assert.deepEqual([plan.solved, plan.cost, plan.lowerBound, plan.paths[1].at(-1)], [true, 11, 8, WEST]);
  const failed = bay().planCrowd([WEST, EAST], [0, 1]);
  assert.deepEqual([failed.solved, failed.cost, failed.paths, failed.reason], [false, null, [], "goal-blocked"]);
});

// The facade's tests hold native code to the same numbers.
test("the moves are those of every other platform", () => {
  const map = new GridMap([16, 16]);
  const starts = Array.from({ length: 60 }, (_, unit) => [(unit * 7) % 16, unit >> 2]);
  const goals = starts.map(([x, y]) => [15 - y, x]);
  const mix = (hash, [x, y]) => (hash * 31 + x + 16 * y) % 1000003;
  map.fill([6, 15], [9, 15], 2.5);
  const crowd = new Crowd(map);
  const units = starts.map((start) => crowd.add(start));
  crowd.send(units, goals);
  let live = 0;
  while (crowd.step() > 0) live = crowd.positions.reduce(mix, live);
  assert.deepEqual([live, map.planCrowd(starts, goals, { effort: 1 }).paths.flat().reduce(mix, 0)], [497596, 493311]);
});
