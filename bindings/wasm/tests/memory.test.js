import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { GridMap, init } from "gridleap";
import { initSync } from "../wasm/search.js";

await init();
const { memory } = initSync();
const MB = 2 ** 20;

function used() {
  globalThis.gc();
  return { wasm: memory.buffer.byteLength / MB, heap: process.memoryUsage().heapUsed / MB };
}

test("a million mixed edits and queries leave memory flat", () => {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const cell = () => [below(32), below(32)];
  const [plain, muddy] = [new GridMap([32, 32]), new GridMap([32, 32], { moves: 4 })];
  const fail = () => assert.fail("from a callback");
  const actions = [
    () => plain.set(cell(), below(4) > 0),
    () => muddy.set(cell(), [false, 1, 1, 2.5][below(4)]),
    () => plain.find(cell(), cell()).path?.cells,
    () => plain.isConnected(cell(), cell()),
    () => muddy.find(cell(), [cell(), cell()], { nearest: true, maxCost: 9 }).path?.reversed().toArray(),
    () => plain.range(cell(), 3).free(),
    () => {
      const search = plain.search(cell(), cell(), { algorithm: "astar" });
      search.advance(5, () => {});
      search.cancel();
    },
    () => {
      const rare = [
        () => assert.throws(() => plain.find(cell(), [-1, 0])),
        () => assert.throws(() => muddy.find([0, 0], cell(), { stepRule: fail, within: -1 })),
        () => assert.throws(() => new GridMap([3, 3], { wrap: "w" })),
        () => plain.find(cell(), cell(), { stepRule: () => 1, maxExpansions: 20 }),
        () => muddy.clone().free(),
        () => below(20) || plain.prepare(),
      ];
      rare[below(40)]?.();
    },
  ];
  const run = (count) => {
    while (count--) actions[below(actions.length)]();
  };
  run(100_000);
  const before = used();
  run(1_000_000);
  const after = used();
  assert.ok(after.wasm - before.wasm < 0.5 && after.heap - before.heap < 2, JSON.stringify({ before, after }));
});

test("maps, fields and searches that are dropped are collected", async () => {
  const before = used();
  for (let round = 0; round < 60; round++) {
    const map = new GridMap([300, 300]);
    map.field([0, 0]);
    map.search([0, 0], [299, 299], { algorithm: "dijkstra" }).advance(50_000);
    globalThis.gc();
    await setImmediate();
  }
  assert.ok(used().wasm - before.wasm < 20);
});

test("a size past the limits is refused", () => {
  const sizes = [[16_385, 16_384], [40_000, 40_000], [2 ** 24 + 1, 1], [1024, 1024, 257], [2 ** 32 + 2, 2]]; // prettier-ignore
  for (const size of sizes) assert.throws(() => GridMap.fromFunction(size, assert.fail), { kind: "tooLarge" });
});

test("work past WebAssembly's memory is refused, and leaves every map usable", () => {
  const small = new GridMap([9, 9]);
  const huge = new GridMap([16_384, 16_384]);
  huge.set([5, 5], false);
  const attempts = [
    () => huge.costs(),
    // A few distinct costs take a byte a cell, which would fit.
    () => Array.from({ length: 999 }, (_, x) => huge.set([x, 9], 2 + x)),
    () => huge.range([0, 0], 2).costs(...huge.bounds),
  ];
  // Often enough to exhaust the stack, if a trap left frames on it.
  for (let round = 0; round < 5000; round++) assert.throws(attempts[0], { kind: "tooLarge" });
  for (const attempt of attempts) {
    assert.throws(attempt, { name: "GridleapError", kind: "tooLarge" });
    assert.deepEqual([huge.get([5, 5]), small.find([0, 0], [8, 0]).cost], [Infinity, 8]);
  }
  assert.equal(huge.find([0, 0], [16_383, 0]).cost, 16_383);
  huge.free();
});
