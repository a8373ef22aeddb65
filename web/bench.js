// Does heavy things in the built page, and reports the frames drawn and the longest that the page was blocked.

import { launch, serve } from "./tests/browser.js";
import { User } from "./tests/user.js";

const [browser, { url, close }] = await Promise.all([launch("chromium"), serve()]);
const page = await browser.newPage();
const user = new User(page, url);
const table = {};

/** The processor time of the page's longest task, which other programs on the machine do not stretch. */
function longestTask({ traceEvents }) {
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  return traceEvents.reduce(
    (most, { tid, tdur = 0 }) => (threads.includes(tid) ? Math.max(most, tdur / 1000) : most),
    0,
  );
}

async function measure(name, steps) {
  await page.tracing.start({ categories: ["-*", "toplevel"] });
  await page.evaluate(() => {
    const meter = (window.meter = { began: performance.now(), frames: 0, paths: 0 });
    (function count() {
      meter.frames++;
      if (meter.cost !== (meter.cost = document.querySelector(".cost").textContent)) meter.paths++;
      if (window.meter === meter) requestAnimationFrame(count);
    })();
  });
  await steps();
  const { began, ended, frames, paths } = await page.evaluate(() => ({ ...window.meter, ended: performance.now() }));
  const perSecond = (count) => Math.round((1000 * count) / (ended - began));
  table[name] = {
    "longest task, ms": Math.round(longestTask(JSON.parse(Buffer.from(await page.tracing.stop())))),
    "frames a second": perSecond(frames),
    "new paths a second": perSecond(paths),
  };
}

/** The page makes the moves itself, so that there is one in every frame. */
async function circle(from, middle) {
  await page.$eval(".view", (view) =>
    view.addEventListener("pointerdown", ({ pointerId }) => (window.pointer = pointerId)),
  );
  await user.hold(from);
  await page.evaluate(
    async ([x, y]) => {
      for (let frame = 0; frame < 240; frame++) {
        // As with a real mouse, the next move comes before the page draws.
        const next = new Promise(requestAnimationFrame);
        const [clientX, clientY] = [x + 200 * Math.cos(frame / 30), y + 200 * Math.sin(frame / 30)];
        document
          .querySelector(".view")
          .dispatchEvent(new PointerEvent("pointermove", { pointerId: window.pointer, clientX, clientY }));
        await next;
      }
    },
    await user.locate(middle),
  );
}

const letGo = () => page.mouse.up().then(() => user.settle());
const wait = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
const search = (settings) => user.choose(settings).then(() => user.settle());
async function play() {
  await page.click("#play");
  await wait(4);
  await page.click("#play");
}

await page.setViewport({ width: 1280, height: 780 });
await user.visit();
await search({ level: "empty 1024 1024" });
await measure("Empty 1024: drag the goal", () => circle([853, 512], [512, 512]));
await letGo();
await measure("Maze 1024: make and search", () => search({ level: "maze 1024 1024" }));
await measure("Maze 1024: drag the goal", () => circle([1021, 1021], [512, 512]));
await letGo();
await measure("Maze 1024: play A*", play);

await search({ level: "empty 25 17" });
for (const side of ["#width", "#height"]) await user.type(side, "2048");
await measure("2048: resize", () => page.click("#resize").then(() => user.settle()));
await user.drag([20, 8], [1700, 1000]);
await measure("2048: draw a wall, search with A*", () =>
  user.drag([1200, 100], [1200, 2040]).then(() => user.settle()),
);
await measure("2048: play A*", play);
await measure("2048: search with Theta*", () => search({ algorithm: "theta" }));
await measure("2048: play Theta*", play);
await measure("2048: search depth-first", () => search({ algorithm: "dfs" }));
await measure("2048: save the song, the level and a link", async () => {
  for (const button of ["#wav", "#save"]) await user.saved(button);
  await user.link();
});
await measure("2048: flow field", () => search({ show: "flow" }));
await measure("2048: zoom in to the cells", async () => {
  for (let times = 0; times < 14; times++) await page.click("#zoom-in").then(() => user.settle());
});
await page.click("#zoom-fit");
await measure("2048: 1,000 units", () => user.choose({ show: "crowd", units: "1000" }).then(() => wait(4)));

console.table(table);
await Promise.all([browser.close(), close()]);
