import assert from "node:assert/strict";
import { EMPTY } from "../user.js";

async function onPhone(user) {
  await user.page.setViewport({ width: 320, height: 700 });
  await user.choose(EMPTY);
  await user.settle();
  return async (cell, [dx, dy] = [0, 0]) => {
    const [x, y] = await user.locate(cell);
    return [x + dx, y + dy];
  };
}

export default {
  async "a wall changes the path, a longer one ends it, and undo brings it back"(user) {
    await user.choose(EMPTY);
    assert.equal(await user.cost(), "16");
    await user.drag([12, 6], [12, 10]);
    assert.equal(await user.cost(), "22");
    await user.drag([12, 0], [12, 16]);
    assert.equal(await user.read(".verdict"), "No path: the goal is cut off from the start");
    assert.equal(await user.read(".expanded"), String(12 * 17));
    await user.press("Control+z");
    assert.equal(await user.cost(), "22");
    await user.page.click("#undo");
    assert.equal(await user.cost(), "16");
    await user.page.click("#redo");
    assert.equal(await user.cost(), "22");
    await user.hold([20, 8], [10, 10]);
    await user.until(() => document.querySelector(".cost").textContent === "8");
  },

  async "the keyboard draws and places"(user) {
    await user.choose(EMPTY);
    await user.page.focus(".view");
    await user.press("ArrowRight", " ", "Shift+ArrowDown", "Shift+ArrowUp", "Shift+ArrowUp", "ArrowRight", "g");
    assert.equal(await user.cost(), "5");
    assert.match(await user.read("#readout"), /Cell 6, 7 .* F 5 = G 5 \+ H 0/);
  },

  async "a finger draws, a pinch does not, and a tap beside a pin is for that cell"(user) {
    const [at, { touchscreen }] = [await onPhone(user), user.page];
    async function swipe(from, to) {
      const finger = await touchscreen.touchStart(...from);
      await finger.move(...to);
      await finger.end();
    }
    await swipe(await at([12, 7]), await at([12, 11]));
    assert.equal(await user.cost(), "20");
    await swipe(await at([20, 9]), await at([13, 9]));
    assert.equal(await user.cost(), "13");
    await swipe(await at([5, 8]), await at([5, 8], [0, 6]));
    await touchscreen.tap(...(await at([13, 7])));
    const rows = (await user.saved("#save")).text.split("\n");
    assert.deepEqual([rows[7].slice(4, 14), rows[8].slice(4, 14)], ["........##", "S#......#E"]);

    const cost = await user.cost();
    await user.page.evaluate(() => scrollTo(0, 0));
    const fingers = [
      await touchscreen.touchStart(...(await at([12, 6]))),
      await touchscreen.touchStart(...(await at([15, 6]))),
    ];
    await fingers[0].move(...(await at([12, 2])));
    for (const finger of fingers) await finger.end();
    assert.equal(await user.cost(), cost);
  },

  async "a narrow phone keeps its buttons in place, and nothing overflows it"(user) {
    await onPhone(user);
    const buttons = () =>
      user.page.$$eval(".icons button", (all) =>
        all.map((button) => [button.offsetLeft, button.offsetTop, button.offsetWidth]),
      );
    const before = await buttons();
    await user.take("terrain");
    assert.deepEqual(await buttons(), before);
    assert.ok(before.every(([, , width]) => width > 30));
    for (const settings of [{ rival: "jps" }, { shape: "side", show: "crowd" }]) {
      await user.choose(settings);
      assert.ok(
        await user.page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth),
      );
    }
  },

  async "undo takes back a level and leaves the settings, in a race too"(user) {
    const trap = await user.cost();
    await user.choose({ level: "forest", algorithm: "dijkstra", rival: "astar" });
    await user.hover([3, 3], 1);
    await user.page.$eval(".view", (view) => view.focus());
    await user.press("Control+z");
    assert.equal(await user.cost(), `${trap} | ${trap}`);
    assert.equal(await user.read("h2"), "Dijkstra | A*");
    await user.choose({ rival: "" });
    assert.equal(await user.cost(), trap);
  },

  async "the map can be resized and cleared, and both undone"(user) {
    await user.choose(EMPTY);
    await user.drag([12, 0], [12, 16]);
    await user.type("#height", "20");
    await user.page.click("#resize");
    assert.equal(await user.cost(), "34");
    await user.page.click("#clear");
    assert.equal(await user.cost(), "16");
    await user.type("#width", "10");
    await user.page.click("#resize");
    assert.equal(await user.cost(), "5");
    for (let times = 0; times < 2; times++) await user.page.click("#undo");
    assert.equal(await user.cost(), "34");
    for (const side of ["#width", "#height"]) await user.type(side, "5000");
    await user.page.click("#resize");
    await user.sees("#message", "5000 × 5000 is too large");
  },

  async "the current cell stays in view when zooming and stepping"(user) {
    await user.choose({ ...EMPTY, algorithm: "dijkstra" });
    await user.page.click("#sound");
    await user.scrub(200);
    for (let times = 0; times < 5; times++) await user.page.click("#zoom-in");
    for (let steps = 0; steps < 4; steps++) {
      await user.settle();
      // Zoomed in so far, the ring round the current cell is the only opaque thing in the path's colour.
      assert.ok((await user.countMarks(0xff0f48d9)) > 500, `after ${steps} steps`);
      await user.page.click("#on");
    }
  },
};
