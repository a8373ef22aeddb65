// Installs a packed package outside the checkout, then type-checks and runs the guide's examples on it.
// A line `value; // => expected` becomes an assertion.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const guide = readFileSync(join(import.meta.dirname, "../../../docs/javascript.md"), "utf8");
const examples = [...guide.matchAll(/^```js\n(.*?)^```/gms)].map((block) => block[1]).join("\n");
const checked = examples.replace(/^(.+); \/\/ => (.+)$/gm, "assert.deepEqual($1, $2);");
if (checked === examples) throw new Error("the guide states no results");

const cwd = mkdtempSync(join(tmpdir(), "gridleap-"));
const run = (program, ...words) => execFileSync(program, words, { cwd, stdio: "inherit" });
try {
  writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
  writeFileSync(join(cwd, "guide.ts"), examples);
  writeFileSync(join(cwd, "guide.js"), `import assert from "node:assert/strict";\n${checked}`);
  run("npm", "install", "--offline", resolve(process.argv[2]));
  const tsc = join(import.meta.dirname, "../node_modules/typescript/bin/tsc");
  run(process.execPath, tsc, "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "guide.ts");
  run(process.execPath, "guide.js");
} finally {
  rmSync(cwd, { recursive: true });
}
