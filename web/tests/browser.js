import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { preview } from "vite";

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

/** Serves a folder, and starts the Chromium that `CHROMIUM` names or that is on the path. */
export async function start(folder = join(import.meta.dirname, "../dist")) {
  const server = await preview({ build: { outDir: folder }, preview: { host: "127.0.0.1", port: 0 } });
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const stop = () => Promise.all([browser.close(), server.close()]);
  return { browser, url: server.resolvedUrls.local[0], stop };
}

/** Waits until the page has drawn all that follows from the last action. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.waitForSelector("main[aria-busy=false]");
}

/** Where a square is on the screen, while a map of this size is fitted to the first pane. */
export async function locate(page, [width, height] = [25, 17]) {
  const box = await page.locator(".view").first().boundingBox();
  const scale = Math.min((box.width - 20) / width, (box.height - 20) / height, 96);
  const along = (cell, cells) => (cell - (cells - 1) / 2) * scale;
  return (x, y) => [box.x + box.width / 2 + along(x, width), box.y + box.height / 2 + along(y, height)];
}
