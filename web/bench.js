// Drags the goal round 1024 x 1024 maps in the built page, and reports the frames drawn.

import { locate, settled, start } from "./tests/browser.js";

const SIZE = [1024, 1024];
const { browser, url, stop } = await start();
const table = {};
for (const [level, goal] of [
  ["empty 1024 1024", [853, 512]],
  ["maze 1024 1024", [1021, 1021]],
]) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 780 } });
  await page.goto(url);
  await settled(page);
  await page.selectOption("#level", level);
  await page.waitForTimeout(500);
  await settled(page);
  const at = await locate(page, SIZE);
  await page.mouse.move(...at(...goal));
  await page.mouse.down();
  // The page makes the moves itself, so that there is one in every frame.
  table[level] = await page.evaluate(
    async ([x, y]) => {
      const [view, cost] = [document.querySelector(".view"), document.querySelector(".cost")];
      const [began, frames] = [performance.now(), 240];
      let [paths, shown] = [0, ""];
      for (let frame = 0; frame < frames; frame++) {
        const [clientX, clientY] = [x + 200 * Math.cos(frame / 30), y + 200 * Math.sin(frame / 30)];
        view.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
        await new Promise(requestAnimationFrame);
        if (shown !== (shown = cost.textContent)) paths++;
      }
      const perSecond = (count) => Math.round((1000 * count) / (performance.now() - began));
      return { "frames a second": perSecond(frames), "new paths a second": perSecond(paths) };
    },
    at(512, 512),
  );
  await page.close();
}
console.table(table);
await stop();
