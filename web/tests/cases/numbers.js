import assert from "node:assert/strict";
import { EMPTY } from "../user.js";

export default {
  async "each setting reaches the search, and a refusal is explained in the page's words"(user) {
    await user.choose({ ...EMPTY, moves: "knight" });
    assert.equal(await user.cost(), "17.89");
    await user.choose({ moves: "custom", leap: "yes" });
    await user.type("[name=offsets]", "(5, 0), (-2, 0)");
    assert.equal(await user.cost(), "24");
    await user.type("[name=offsets]", "1.5,0");
    assert.match(await user.read(".verdict"), /whole numbers/);
    await user.choose({ shape: "hex-odd-q", algorithm: "jps" });
    assert.equal(await user.read(".verdict"), "Jump Point Search cannot be used with hexes");
  },

  async "F is G and H added up, in every cell"(user) {
    const cells = Array.from({ length: 60 }, (_, at) => [5 + (at % 10), 3 + Math.floor(at / 10)]);
    const points = await Promise.all(cells.map((cell) => user.locate(cell)));
    const lines = await user.page.evaluate(async (points) => {
      const lines = [];
      for (const [clientX, clientY] of points) {
        document.querySelector(".view").dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
        await new Promise(requestAnimationFrame);
        lines.push(document.querySelector("#readout").textContent);
      }
      return lines;
    }, points);
    const sums = lines.flatMap((line) => [...line.matchAll(/F (\S+) = G (\S+) \+ H (\S+)/g)]);
    assert.ok(sums.length > 50);
    for (const [sum, f, g, h] of sums) assert.ok(Math.abs(f - g - h) < 1e-9, sum);
  },

  async "terrain shows on the frontier, and keeps its label where it is reached"(user) {
    await user.choose(EMPTY);
    await user.take("terrain");
    await user.drag([10, 7]);
    assert.match(await user.inspect([10, 7]), /costs 3 .* frontier/);
    assert.match(await user.inspect([11, 7]), /costs 1 .* frontier/);
    assert.notEqual(await user.pixels([9.62, 7]), await user.pixels([10.62, 7]));
    const inked = async (cell) => new Set((await user.pixels(cell, 0, 7)).split(",")).size > 4;
    assert.deepEqual([await inked([10.12, 7.3]), await inked([11.25, 7.3])], [true, false]);
  },

  async "a path is called the shortest when it is, and otherwise its excess is given"(user) {
    await user.choose({ algorithm: "bfs", moves: "4" });
    assert.equal(await user.read(".verdict"), "Shortest path");
    const least = Number(await user.cost());
    await user.choose({ algorithm: "dfs" });
    assert.equal(await user.read(".verdict"), `${(await user.cost()) - least} longer than the shortest`);
    await user.choose({ algorithm: "theta", moves: "8" });
    assert.match(await user.read(".verdict"), /shorter than any path of steps/);
  },

  async "a race names its winner, and counts only like against like"(user) {
    await user.choose({ rival: "dijkstra" });
    assert.match(await user.read("#winner"), /^A\* wins: it expands \d+ cells against \d+/);
    await user.choose({ algorithm: "dfs" });
    assert.match(await user.read("#winner"), /^Dijkstra wins: its path costs 28.14 against/);
    await user.take("terrain");
    await user.drag([0, 0]);
    await user.choose({ algorithm: "astar", rival: "auto" });
    assert.match(await user.read("#winner"), /the clock decides/);
    const row = (y) => Array.from({ length: 40 }, (_, x) => 2 + ((x * x + 3 * y) % 7)).join("");
    await user.open({ "hills.txt": Array.from({ length: 20 }, (_, y) => row(y)).join("\n") });
    assert.equal(await user.read("dl div:nth-child(2) dt"), "Expanded | Blocks");
    // A block's parent may lie across walls, so a step draws a ring round its cell and no branch.
    await user.choose({ algorithm: "auto", rival: "" });
    await user.page.click("#sound");
    const inkAt = async (step) => (await user.scrub(step), user.countMarks());
    assert.ok((await inkAt(4)) - (await inkAt(0)) < 600);
  },

  async "ranges and fields stand on their own, whatever the algorithm"(user) {
    await user.choose({ ...EMPTY, algorithm: "bfs", show: "flow" });
    await user.take("terrain");
    await user.drag([18, 0], [18, 16]);
    assert.match(await user.inspect([17, 6]), / 7 away/);
    assert.deepEqual([await user.read("h2"), await user.cost()], ["Flow field", "18"]);
    await user.choose({ show: "range" });
    assert.equal(await user.read(".verdict"), "The goal is out of reach");
    assert.equal(await user.pixels([10, 8], 1), "0,0,0,0");
    await user.type("[name=budget]", "18");
    assert.match(await user.inspect([17, 6]), / 15 away/);
    assert.equal(await user.cost(), "18");
  },

  async "a drag on a large map shows each subject's own result"(user) {
    /** Drags the goal, and gives what was shown in every frame until the result came. */
    async function drag(from, to) {
      const before = await user.cost();
      await user.page.evaluate(() => {
        const seen = (window.seen = new Set());
        const look = () =>
          seen.add(
            [".verdict", ".cost", ".expanded"].map((part) => document.querySelector(part).textContent).join("|"),
          );
        new MutationObserver(look).observe(document.querySelector(".result"), { childList: true, subtree: true });
      });
      await user.hold(from, to);
      await user.until((before) => ![before, "–"].includes(document.querySelector(".cost").textContent), before);
      const [during, seen] = [await user.glance(".cost"), await user.page.evaluate(() => [...window.seen])];
      await user.page.mouse.up();
      assert.equal(await user.cost(), during);
      return seen.join("\n");
    }
    await user.choose({ level: "empty 1024 1024", algorithm: "dfs" });
    assert.doesNotMatch(await drag([853, 512], [800, 300]), /Shortest/);
    await user.choose({ show: "flow" });
    assert.doesNotMatch(await drag([800, 300], [700, 600]), /Searching|…$/m);
    await user.choose({ show: "search", algorithm: "jps" });
    await user.choose({ level: "maze 1024 1024" });
    assert.match(await drag([1021, 1021], [700, 900]), /Shortest path\|[\d,]+/);
  },
};
