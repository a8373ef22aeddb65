import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { start } from "./browser.js";

test("the package works in a plain module script, with no bundler", async (context) => {
  const { browser, url, stop } = await start(join(import.meta.dirname, "../../bindings/wasm"));
  context.after(stop);
  const body = `<script type="module">
    import { readMap } from "./dist/files.js";
    const { map } = await readMap("...\\n##.\\n...");
    document.title = map.find([0, 0], [0, 2]).cost;
  </script>`;
  const page = await browser.newPage();
  await page.route(url, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(url);
  await page.waitForFunction(() => document.title);
  assert.equal(await page.title(), "6");
});
