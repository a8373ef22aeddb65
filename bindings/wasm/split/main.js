// Splits the search module into wasm/parts/. Each part is the code that one of the uses is seen to run.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { init } from "gridleap";
import { PARTS } from "../dist/parts.js";
import { initSync, need_one_of } from "../wasm/search.js";
import { decode, mayCall } from "./binary.js";
import { split, traced } from "./rewrite.js";
import { USES } from "./uses.js";

const TINY_BYTES = 320;

const bytes = readFileSync(new URL("../wasm/search_bg.wasm", import.meta.url));
const whole = decode(bytes);
const functions = [...whole.functions.keys()];

await init(traced(whole));
// The code that loads the other parts must be in the first.
need_one_of(1);
const flags = functions.map((index) => initSync()[`ran ${index}`]);

/** The functions that a use runs. For the first use, that includes those that start the module. */
function runBy(use) {
  use();
  const ran = functions.filter((index) => flags[index].value);
  for (const flag of flags) flag.value = 0;
  return withTinyCallees(ran);
}

/** Adds the tiny functions that these may call, such as those that grow a list, which are not worth a download. */
function withTinyCallees(indexes) {
  const set = new Set(indexes);
  const isTiny = (index) => whole.functions[index]?.body?.length < TINY_BYTES;
  for (const index of set) mayCall(whole.functions[index].body).filter(isTiny).forEach(set.add, set);
  return [...set];
}

const imported = functions.filter((index) => !whole.functions[index].body);
const basic = new Set([...imported, ...runBy(USES.basic)]);
const later = Object.keys(PARTS)
  .slice(1, -1)
  .map((part) => new Set(runBy(USES[part]).filter((index) => !basic.has(index))));
const rest = new Set(functions.filter((index) => ![basic, ...later].some((set) => set.has(index))));

const sets = [basic, ...later, rest];
const members = JSON.stringify(sets.map((set) => [...set]));
const modules = split(whole, sets, createHash("sha256").update(bytes).update(members).digest("hex").slice(0, 8));
const folder = new URL(".", PARTS.basic());
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
Object.values(PARTS).forEach((url, part) => writeFileSync(url(), modules[part]));
