import assert from "node:assert/strict";
import { EMPTY } from "../user.js";

export default {
  async "a reload keeps the drawing and the settings, even after a link was copied"(user) {
    await user.choose(EMPTY);
    await user.drag([12, 6], [12, 10]);
    await user.reload();
    assert.equal(await user.cost(), "22");
    await user.link();
    await user.drag([12, 5], [12, 4]);
    await user.drag([12, 11]);
    await user.reload();
    assert.equal(await user.cost(), "24");
  },

  async "a drawing outlasts other levels, links and its tab"(user) {
    const link = await user.link();
    await user.choose(EMPTY);
    await user.drag([12, 6], [12, 10]);
    await user.page.evaluate(() => sessionStorage.clear());
    await user.visit();
    assert.equal(await user.cost(), "22");
    await user.visit(link);
    await user.choose({ level: "forest" });
    await user.reload();
    await user.page.waitForSelector("#drawings option");
    await user.choose({ level: await user.value("#drawings option"), moves: "4" });
    assert.equal(await user.cost(), "22");
  },

  async "a link carries the map and settings, with nothing to undo; a bad one keeps them"(user) {
    await user.choose(EMPTY);
    await user.drag([12, 6], [12, 10]);
    await user.choose({ show: "range" });
    await user.type("[name=budget]", "");
    await user.choose({ show: "search" });
    const link = await user.link();
    await user.choose({ level: "forest", moves: "8" });
    await user.visit(link);
    await user.press("Control+z");
    assert.equal(await user.cost(), "22");
    const follow = (hash) => user.page.evaluate((hash) => void (location.hash = hash), hash);
    await follow(link.slice(0, -9));
    await user.sees("#message", "damaged or cut short");
    await follow(link.replace("moves=4", "moves=5"));
    await user.sees("#message", "its moves cannot be “5”");
    assert.equal(await user.cost(), "22");
  },

  async "a large but simple map fits in a link, and a large maze says that it does not"(user) {
    await user.choose({ level: "empty 1024 1024", algorithm: "jps" });
    await user.drag([500, 100], [400, 500], [600, 900]);
    const [before, link] = [await user.saved("#save"), await user.link()];
    await user.choose({ level: "maze 1024 1024" });
    await user.page.click("#share");
    await user.sees("#message", "too much detail for a link");
    await user.visit(link);
    assert.deepEqual(await user.saved("#save"), before);
  },

  async "links and levels from 0.1.0 open whole"(user) {
    await user.visit("#algorithm=dijkstra&map=eJyLjjbRMYrViTbQMQCSxmDSUMdAx1jHEAZjYwGoZwiH");
    assert.equal(await user.read("h2"), "Dijkstra");
    assert.equal((await user.saved("#save")).text, "S#3E\n....\n");
    const text = "S2345#\n#6789E\n......\n";
    await user.choose({ moves: "4" });
    await user.open({ "old.txt": text });
    assert.equal(await user.cost(), "14");
    assert.equal((await user.saved("#save")).text, text);
  },

  async "a saved level keeps its hexes, and leaves them behind when it goes"(user) {
    await user.choose({ level: "forest", shape: "hex-odd-q" });
    const { text } = await user.saved("#save");
    await user.choose({ level: "trap", shape: "square" });
    await user.open({ "forest.txt": text });
    assert.deepEqual([await user.cost(), await user.value("[name=shape]")], ["26", "hex-odd-q"]);
    await user.choose({ level: "forest" });
    assert.deepEqual([await user.cost(), await user.value("[name=shape]")], ["30.73", "square"]);
  },

  async "a saved level keeps the terrain under its ends, and ends that share a cell"(user) {
    async function saveAndOpen() {
      const { text } = await user.saved("#save");
      await user.choose({ level: "trap" });
      await user.open({ "mud.txt": text });
    }
    await user.choose(EMPTY);
    await user.take("terrain");
    await user.choose({ cost: "9" });
    await user.drag([12, 0], [12, 16]);
    await user.drag([20, 8], [12, 8]);
    await saveAndOpen();
    assert.equal(await user.cost(), "16");
    await user.drag([4, 8], [12, 8]);
    await saveAndOpen();
    assert.equal(await user.cost(), "0");
    assert.match(await user.inspect([12, 8]), /costs 9 · F 0/);
  },
};
