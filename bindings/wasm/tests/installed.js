// Installs a packed package outside the checkout, then type-checks and runs the guide's examples on it.
// They run as they are, and as one esbuild bundle with nothing beside it but the search module.
// A line `value; // => expected` becomes an assertion.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";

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
  const check = (...words) => run(process.execPath, tsc, "--strict", "--noEmit", ...words, "guide.ts");
  check("--target", "es2022", "--module", "nodenext");
  check("--target", "es2020", "--module", "es2022", "--moduleResolution", "bundler");
  check("--target", "es2020", "--module", "es2022", "--moduleResolution", "node10", "--ignoreDeprecations", "6.0");
  run(process.execPath, "guide.js");

  const contents = `import assert from "node:assert/strict";\n${checked}`.replace(
    "await init()",
    'await init(new URL("search.wasm", import.meta.url))',
  );
  const outfile = join(cwd, "bundle.js");
  buildSync({ stdin: { contents, resolveDir: cwd }, bundle: true, format: "esm", external: ["node:*"], outfile });
  copyFileSync(join(cwd, "node_modules/gridleap/wasm/search_bg.wasm"), join(cwd, "search.wasm"));
  rmSync(join(cwd, "node_modules"), { recursive: true });
  run(process.execPath, outfile);
} finally {
  rmSync(cwd, { recursive: true });
}
