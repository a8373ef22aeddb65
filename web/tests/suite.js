import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, serve } from "./browser.js";
import drawing from "./cases/drawing.js";
import features from "./cases/features.js";
import files from "./cases/files.js";
import keeping from "./cases/keeping.js";
import loading from "./cases/loading.js";
import numbers from "./cases/numbers.js";
import { User } from "./user.js";

/** Runs each case on a fresh page with nothing stored, which must raise no error and fetch nothing from elsewhere. */
export async function runIn(browserName) {
  const [browser, { url, close }] = await Promise.all([launch(browserName), serve()]);
  after(() => Promise.all([browser.close(), close()]));
  const page = await browser.newPage();
  let faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on(
    "request",
    (request) => /^(blob:)?http:\/\/127\.0\.0\.1:|^(data|about):/.test(request.url()) || faults.push(request.url()),
  );

  for (const [name, steps] of Object.entries({
    ...drawing,
    ...keeping,
    ...files,
    ...numbers,
    ...features,
    ...loading,
  })) {
    test(`${browserName}: ${name}`, async () => {
      const user = new User(page, url);
      await page.mouse.reset();
      await page.setViewport({ width: 1280, height: 780 });
      await page.goto(`${url}blank`);
      await page.evaluate(() => {
        [localStorage, sessionStorage].forEach((storage) => storage.clear());
        indexedDB.deleteDatabase("gridleap-playground");
      });
      faults = [];
      await user.visit();
      await steps(user, browserName);
      assert.deepEqual(faults, []);
    });
  }
}
