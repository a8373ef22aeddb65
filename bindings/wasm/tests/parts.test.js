// The parts of the search module, served from a folder that begins with only the first. The tests run in order.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { Crowd, GridMap, init, preload } from "gridleap";
import { PARTS } from "../dist/parts.js";

const folder = mkdtempSync(join(tmpdir(), "gridleap-"));
after(() => rmSync(folder, { recursive: true }));
const served = (part) => join(folder, `${part}.wasm`);
const serve = (part) => copyFileSync(PARTS[part](), served(part));

serve("basic");
await init(pathToFileURL(`${folder}/`));

test("what init downloads is at most 250 KB gzipped", () => {
  const { length } = gzipSync(readFileSync(PARTS.basic()), { level: 9 });
  assert.ok(length <= 250_000, `it is ${length} bytes, and split/uses.js says how to make it smaller`);
});

test("paths on squares, with terrain and edits, need no other part", () => {
  for (const [moves, ground] of [4, 8].flatMap((moves) => [1, 3].map((ground) => [moves, ground]))) {
    const rows = Array.from({ length: 200 }, (_, y) => Array.from({ length: 300 }, (_, x) => 1 + ((x ^ y) % ground)));
    const map = GridMap.fromRows(rows, { moves, cost: (value) => value });
    map.fill([150, 0], [150, 198], false);
    assert.ok(map.find([0, 0], [299, 0]).path.toArray().length > 390);
    map.set([150, 199], false);
    assert.equal(map.find([0, 0], [299, 0]).status, "unreachable");
    map.free();
  }
});

test("a part that cannot be loaded is named, and the call works once it can be", () => {
  const map = new GridMap([9, 9]);
  assert.throws(() => map.field([0, 0]), { kind: "invalid", message: /fields\.wasm.*await preload\("fields"\)/ });
  assert.equal(map.find([0, 0], [8, 0]).cost, 8);
  serve("fields");
  assert.equal(map.field([0, 0]).cost([8, 0]), 8);
});

test("a folder must be a URL", () => assert.rejects(init("parts/"), { message: /"parts\/" is not a URL/ }));

test("a part of another build is refused", async () => {
  const text = readFileSync(PARTS.crowds(), "latin1");
  writeFileSync(served("crowds"), text.replaceAll(/shared \w{8}/g, "shared 00000000"), "latin1");
  await assert.rejects(preload("crowds"), { kind: "invalid", message: /"crowds".*LinkError/ });
});

test("a part that was preloaded is not read again", async () => {
  serve("crowds");
  await preload("crowds");
  rmSync(served("crowds"));
  const crowd = new Crowd(new GridMap([9, 9]));
  crowd.send(crowd.add([0, 0]), [8, 0]);
  while (crowd.step());
  assert.deepEqual(crowd.positions, [[8, 0]]);
});

test("preload refuses an unknown name, and with none loads every part", async () => {
  await assert.rejects(preload("crowd"), { message: /unknown part "crowd"; use one of basic, goals/ });
  Object.keys(PARTS).forEach(serve);
  await preload();
  for (const part in PARTS) rmSync(served(part));
  assert.equal(new GridMap([9, 9]).prepare(), "labels");
});
