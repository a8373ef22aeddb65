import assert from "node:assert/strict";
import { serve } from "../browser.js";

/** Runs steps against a server of their own. */
async function served(options, steps) {
  const { url, close } = await serve(options);
  await steps(url).finally(close);
}

export default {
  async "the page answers while a long search runs, and drops it for the next"(user) {
    await user.choose({ level: "empty 1024 1024", algorithm: "jps" });
    await user.drag([600, 0], [600, 1023]);
    await user.choose({ algorithm: "theta" });
    await user.hover([100, 100]);
    await user.frames();
    assert.match(await user.glance("#readout"), /^Cell/);
    await user.choose({ level: "trap", algorithm: "astar" });
    assert.equal(await user.cost(), "28.14");
  },

  async "only workers load the searches, and readers and music load only when used"(user) {
    const asked = [];
    await served({ isLost: (path) => void asked.push(path) }, async (url) => {
      await user.page.goto(url);
      await user.settle();
    });
    const byPage = await user.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.match(String(asked), /basic.*\.wasm/);
    assert.doesNotMatch(String(asked), /files|music/);
    assert.doesNotMatch(String(byPage), /basic.*\.wasm/);
  },

  async "if the WebAssembly cannot be loaded, the page says so in place of the map"(user) {
    await served({ isLost: (path) => path.endsWith(".wasm") }, async (url) => {
      await user.page.goto(url);
      await user.sees("#notice", "cannot run");
    });
    assert.match(await user.glance("#notice, main"), /^The playground cannot run[^|]*WebAssembly[^|]*$/);
  },

  async "the package works in a plain module script, with no bundler"(user) {
    await served({ folder: "../../bindings/wasm" }, async (url) => {
      await user.page.goto(`${url}blank`);
      const cost = await user.page.evaluate(async (url) => {
        const { readMap } = await import(`${url}dist/files.js`);
        return (await readMap("...\n##.\n...")).map.find([0, 0], [0, 2]).cost;
      }, url);
      assert.equal(cost, 6);
    });
  },

  async "a page loads a part of the package in the call that needs it, or is told which is missing"(user) {
    const asked = [];
    const isLost = (path) => asked.push(path) && path.includes("crowds");
    await served({ folder: "../../bindings/wasm", isLost }, async (url) => {
      await user.page.goto(`${url}blank`);
      const [cost, refusal] = await user.page.evaluate(async (url) => {
        const { Crowd, GridMap, init, preload } = await import(`${url}dist/index.js`);
        await init();
        await preload("hexes");
        const map = new GridMap([9, 9]);
        const refusal = await (async () => new Crowd(map))().catch(String);
        return [map.field([0, 0]).cost([8, 0]), refusal];
      }, url);
      assert.equal(cost, 8);
      assert.match(refusal, /part "crowds".*404.*preload\("crowds"\)/);
    });
    assert.deepEqual(String(asked).match(/\w+(?=\.wasm)/g), ["basic", "hexes", "crowds", "fields"]);
  },
};
