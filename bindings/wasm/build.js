// Compiles each feature of the crate to a module in wasm/.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

process.chdir(import.meta.dirname);

const TARGET = "wasm32-unknown-unknown";
// Searches on terrain use SIMD. Other loops would only grow by it.
const FLAGS = ["-Ctarget-feature=+simd128", "-Cno-vectorize-loops"];
// The generator reads only the library's names, and optimising the library for it would take minutes.
const UNOPTIMISED = "--config=profile.dev.package.gridleap.opt-level=0";
const cargo = (...words) => execFileSync("cargo", words, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
const { target_directory } = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));

rmSync("dist", { recursive: true, force: true });
mkdirSync("wasm", { recursive: true });
for (const name of ["search", "files", "music", "levels"]) {
  cargo(
    ...["rustc", "--profile=wasm", `--target=${TARGET}`, "--crate-type=cdylib"],
    `--config=target.${TARGET}.rustflags=${JSON.stringify(FLAGS)}`,
    ...["--no-default-features", `--features=${name}`],
    // js/module.ts puts the stack pointer back after a trap.
    ...["--", "-Clink-arg=--export=__stack_pointer"],
  );
  const compiled = join(target_directory, TARGET, "wasm", "gridleap_wasm.wasm");
  cargo("run", "--quiet", "--package=gridleap-wasm-bindgen", UNOPTIMISED, "--", compiled, "wasm", name);
}
// Every bundler follows an import, but not all copy a .wasm file. Gzip first makes up for what Base64 adds.
for (const name of ["files", "music", "levels"]) {
  const packed = gzipSync(readFileSync(`wasm/${name}_bg.wasm`), { level: 9 }).toString("base64");
  writeFileSync(`wasm/${name}_packed.js`, `export default "${packed}";\n`);
  writeFileSync(`wasm/${name}_packed.d.ts`, "declare const packed: string;\nexport default packed;\n");
}
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(join("../..", licence), licence);
