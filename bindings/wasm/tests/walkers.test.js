// What JavaScript adds to the shared scripts for walkers: arrays as chunks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { init, World } from "gridleap";

await init();

test("a chunk is an array of kinds, which is kept until it changes", () => {
  const chunks = [Uint8Array.from("0000" + "0200" + "0211" + "0211" + "1111", Number)];
  let asked = 0;
  const load = ([x, y]) => (asked++, y === 0 ? chunks[x] : null);
  const world = new World(load, { chunkSize: [4, 5], walls: 1, walker: { climb: 0, ladders: [2] } });
  assert.deepEqual(world.find([0, 3], [3, 1]).actions, ["step", "climb", "climb", "step", "step"]);
  asked = 0;
  assert.deepEqual([world.find([0, 3], [0, 3]).actions, world.distance([0, 3], [3, 1]), asked], [[], 5, 0]);
  assert.equal(world.find([3, 1], [4, 3]).actions, null);
  chunks[1] = chunks[0];
  world.markChunkChanged([1, 0]);
  assert.deepEqual(world.find([3, 1], [4, 3]).path.reversed().actions, ["climb"]);
});

test("a chunk is a list of cells, and a bad one is refused by name", () => {
  const distance = (chunk) => new World(() => chunk, { chunkSize: [2, 2], cheapest: 1 }).distance([0, 0], [4, 0]);
  assert.equal(distance([true, 2, false, Infinity]), 6);
  assert.throws(() => distance([true, true, true]), /has 3 cells, but must have 4/);
  assert.throws(() => distance(new Uint8Array(4)), /needs walkable, walls or costs/);
  assert.throws(() => distance(true), /a list or null/);
});
