// A host that gives WebAssembly only 128 MB.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { GridMap, init } from "gridleap";

setFlagsFromString("--wasm-max-mem-pages=2048");
await init();

/** A trap would be the error's cause. */
const isOutOfMemory = (error) => error.kind === "tooLarge" && error.cause === undefined;

test("running out of memory is an error, and the map works afterwards", () => {
  const [map, last] = [new GridMap([8192, 8192]), [8191, 8191]];
  map.set([5, 5], false);
  const clones = [];
  const attempts = [
    () => map.find([0, 0], last, { algorithm: "dijkstra" }),
    () => map.search([0, 0], last, { algorithm: "dijkstra" }).advance(Infinity, () => {}),
    () => map.field([0, 0]),
    () => map.costs(),
    () => map.fill([0, 0], last, 2.5),
    () => map.paint([0, 0], [8191, 2047], new Float64Array(8192 * 2048).fill(2.5)),
    () => GridMap.fromText(".".repeat(2 ** 27)),
    () => Array.from({ length: 99 }, () => clones.push(map.clone())),
  ];
  for (const attempt of attempts) {
    assert.throws(attempt, isOutOfMemory, String(attempt));
    for (const clone of clones.splice(0)) clone.free();
    map.set([6, 6], false);
    assert.deepEqual([map.wallCount, map.get([7, 7]), map.lineOfSight([0, 0], [9, 9])], [2, 1, false]);
    map.set([6, 6], true);
  }
  map.free();
  assert.equal(new GridMap([9, 9]).find([0, 0], [8, 0]).cost, 8);
});
