import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { locate, settled, start } from "./browser.js";

const { browser, url, stop } = await start();
after(stop);

/** A test on a fresh page, which must raise no error and fetch nothing from elsewhere. */
function onPage(name, steps, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 780 }, locale: "en-US", ...options });
    const [faults, fetched] = [[], []];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => fetched.push(request.url()));
    await page.goto(url);
    await settled(page);
    await steps(page, fetched);
    assert.deepEqual(
      [...faults, ...fetched.filter((address) => !address.includes(url) && !/^data:/.test(address))],
      [],
    );
    await page.close();
  });
}

const read = async (page, selector) => (await settled(page), page.locator(`${selector}:visible`).allTextContents());
const cost = async (page) => (await read(page, ".cost")).join(" ");
const told = (page, text) => page.locator("#message", { hasText: text }).waitFor();
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function choose(page, settings) {
  for (const [name, value] of Object.entries(settings)) {
    await page.selectOption(name === "level" ? "#level" : `[name=${name}]`, value);
  }
  await settled(page);
}

async function drag(page, first, ...rest) {
  const at = await locate(page);
  await page.mouse.move(...at(...first));
  await page.mouse.down();
  for (const cell of rest) await page.mouse.move(...at(...cell));
  await page.mouse.up();
}

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFile(await download.path());
}

// The empty level is 25 by 17, with the start at 4,8 and the goal at 20,8.
const EMPTY = { level: "empty 25 17", moves: "4" };

onPage("a wall changes the path, a longer one ends it, and undo brings it back", async (page, fetched) => {
  await choose(page, EMPTY);
  assert.equal(await cost(page), "16");
  await drag(page, [12, 6], [12, 10]);
  assert.equal(await cost(page), "22");
  await drag(page, [12, 0], [12, 16]);
  assert.deepEqual(await read(page, ".verdict"), ["No path: the goal is cut off from the start"]);
  assert.deepEqual(await read(page, ".expanded"), [String(12 * 17)]);
  await page.keyboard.press("Control+z");
  assert.equal(await cost(page), "22");
  await page.click("#undo");
  assert.equal(await cost(page), "16");
  await page.click("#redo");
  assert.equal(await cost(page), "22");
  assert.ok(!fetched.some((address) => /files|music/.test(address)), "readers and music load only when used");
});

onPage("the path follows the goal while it is held", async (page) => {
  await choose(page, EMPTY);
  const at = await locate(page);
  await page.mouse.move(...at(20, 8));
  await page.mouse.down();
  await page.mouse.move(...at(10, 10));
  await page.locator(".cost", { hasText: /^8$/ }).waitFor();
});

onPage("the keyboard draws and places", async (page) => {
  await choose(page, EMPTY);
  await page.locator(".view").first().focus();
  for (const key of ["ArrowRight", "Space", "Shift+ArrowDown", "Shift+ArrowUp", "Shift+ArrowUp", "ArrowRight", "g"]) {
    await page.keyboard.press(key);
  }
  assert.equal(await cost(page), "5");
  assert.match((await read(page, "#readout"))[0], /Cell 6, 7 .* F 5 = G 5 \+ H 0/);
});

onPage(
  "a finger draws, a pinch does not, and nothing overflows a phone",
  async (page) => {
    await choose(page, EMPTY);
    await page.evaluate(() => scrollTo(0, 0));
    const [at, device] = [await locate(page), await page.context().newCDPSession(page)];
    const touch = (type, ...cells) => {
      const touchPoints = cells.map((cell, id) => ({ id, x: at(...cell)[0], y: at(...cell)[1] }));
      return device.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", [12, 7]);
    await touch("touchMove", [12, 11]);
    await touch("touchEnd");
    assert.equal(await cost(page), "20");
    await touch("touchStart", [12, 6]);
    await touch("touchStart", [12, 6], [15, 6]);
    await touch("touchMove", [12, 2], [18, 6]);
    await touch("touchEnd");
    assert.equal(await cost(page), "20");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);

onPage("each setting reaches the search, and a refusal is explained", async (page) => {
  await choose(page, { ...EMPTY, rival: "dijkstra" });
  const [guided, blind] = (await read(page, ".expanded")).map(Number);
  assert.ok((await cost(page)) === "16 16" && guided * 5 < blind);
  await choose(page, { rival: "", moves: "knight" });
  assert.equal(await cost(page), "17.89");
  await choose(page, { moves: "custom", leap: "yes" });
  await page.fill("[name=offsets]", "(5, 0), (-2, 0)");
  assert.equal(await cost(page), "24");
  await page.fill("[name=offsets]", "1.5,0");
  assert.match((await read(page, ".verdict"))[0], /whole numbers/);
  await choose(page, { shape: "hex-odd-q", algorithm: "jps" });
  assert.match((await read(page, ".verdict"))[0], /Jump Point Search.*hex/);
  await choose(page, { algorithm: "astar", shape: "square", moves: "4", show: "flow" });
  await page.mouse.move(...(await locate(page))(17, 6));
  assert.match((await read(page, "#readout"))[0], / 5 away/);
  await choose(page, { show: "range" });
  await page.fill("[name=budget]", "15");
  assert.match((await read(page, "#readout"))[0], / 15 away/);
});

onPage("a saved level opens again, terrain and all", async (page) => {
  await choose(page, EMPTY);
  await page.click("text=Terrain");
  await drag(page, [12, 0], [12, 16]);
  assert.equal(await cost(page), "18");
  const text = await saved(page, "#save");
  await choose(page, { level: "trap" });
  await page.setInputFiles("#file", file("mud.txt", text));
  await told(page, "Opened mud.txt");
  assert.equal(await cost(page), "18");
});

onPage("a dropped file asks what it leaves open, and its names stay text", async (page) => {
  const layer = (name, data) =>
    `<layer name="${name}" width="3" height="2"><data encoding="csv">${data}</data></layer>`;
  const layers = layer("ground", "1,1,1,1,1,1") + layer("&lt;b&gt;rocks&lt;/b&gt;", "0,2,0,0,0,0");
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "<i>cave.tmx"));
    return dropped;
  }, `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">${layers}</map>`);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await page.getByLabel("<b>rocks</b>").check();
  await page.click("dialog .primary");
  await told(page, "Opened <i>cave.tmx");
  assert.equal(await cost(page), "3");
  assert.equal(await page.locator("dialog b, dialog i, #message *, #own-level *").count(), 0);
});

onPage("a dropped map brings its project and its ends, and no path crosses its thin walls", async (page) => {
  const map = `return { orientation = "orthogonal", width = 3, height = 2, tilewidth = 8, tileheight = 8, layers = {
    { type = "objectgroup", objects = { { name = "start" }, { name = "exit", x = 20 },
      { type = "Fence", x = 8, polyline = { { x = 0, y = 0 }, { x = 0, y = 8 } } } } } } }`;
  const fence = { type: "class", name: "Fence", useAs: ["object"], members: [{ name: "solid", value: true }] };
  const files = { "game.tiled-project": JSON.stringify({ propertyTypes: [fence] }), "yard.lua": map };
  const dataTransfer = await page.evaluateHandle((files) => {
    const dropped = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dropped.items.add(new File([text], name));
    return dropped;
  }, files);
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await told(page, "thin wall");
  assert.equal(await cost(page), "4");
});

onPage("a link carries the map and settings; a bad link or file keeps them", async (page) => {
  await choose(page, EMPTY);
  await drag(page, [12, 6], [12, 10]);
  await page.click("#share");
  await page.waitForURL(/map=/);
  const link = page.url();
  await page.goto("about:blank");
  await page.goto(link);
  await page.locator(".cost", { hasText: /^22$/ }).waitFor();
  await page.goto(link.slice(0, -9));
  await told(page, "damaged or cut short");
  await page.goto(link.replace("moves=4", "moves=5"));
  await told(page, "its moves cannot be “5”");
  await page.setInputFiles("#file", file("photo.png", "not a picture"));
  await told(page, "photo.png");
  await page.setInputFiles("#file", file("ragged.txt", "....\n..\n....\n...."));
  await told(page, "ragged.txt");
  assert.equal(await cost(page), "22");
});

onPage("a link from 0.1.0 opens whole", async (page) => {
  await page.goto("about:blank");
  await page.goto(`${url}#algorithm=dijkstra&map=eJyLjjbRMYrViTbQMQCSxmDSUMdAx1jHEAZjYwGoZwiH`);
  await page.locator("#own-level", { hasText: "linked map" }).waitFor({ state: "attached" });
  await settled(page);
  assert.equal(await page.inputValue("[name=algorithm]"), "dijkstra");
  assert.equal(String(await saved(page, "#save")), "S#3E\n....\n");
});

onPage("a level saved by 0.1.0 opens whole", async (page) => {
  const text = "S2345#\n#6789E\n......\n";
  await choose(page, { moves: "4" });
  await page.setInputFiles("#file", file("old.txt", text));
  await told(page, "Opened old.txt");
  assert.equal(await cost(page), "14");
  assert.equal(String(await saved(page, "#save")), text);
});

onPage("playing moves the picture and sounds; the song saves", async (page) => {
  await page.evaluate(() => {
    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target) {
      connect.call(this, (window.ear ??= new AnalyserNode(this.context)));
      return connect.call(this, target);
    };
    window.loudness = () => {
      const samples = new Float32Array(2048);
      window.ear?.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    };
  });
  const picture = () =>
    page
      .locator("canvas")
      .first()
      .evaluate((canvas) => canvas.toDataURL());
  const step = async () => (await settled(page), Number(await page.inputValue("#scrub")));
  await page.click("#play");
  await page.waitForFunction(() => window.loudness() > 0.02 && document.querySelector("#scrub").value > 3);
  await page.click("#play");
  const [paused, before] = [await step(), await picture()];
  await page.waitForFunction(() => window.loudness() < 0.001);
  await page.click("#on");
  assert.ok((await step()) === paused + 1 && (await picture()) !== before);
  await page.click("#back");
  assert.ok((await step()) === paused && (await picture()) === before);
  const wav = await saved(page, "#wav");
  assert.ok(wav.toString("latin1", 0, 4) === "RIFF" && wav.length > 1e6);
});

onPage("on a large maze, the path shown during a drag costs what the search then finds", async (page) => {
  await choose(page, { algorithm: "jps", level: "maze 1024 1024" });
  await page.locator(".cost", { hasText: "," }).waitFor();
  const [before, at] = [await cost(page), await locate(page, [1024, 1024])];
  await page.mouse.move(...at(1021, 1021));
  await page.mouse.down();
  for (const x of [900, 800, 700]) await page.mouse.move(...at(x, 900));
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const during = await page.locator(".cost").first().textContent();
  await page.mouse.up();
  assert.ok(during !== before && during === (await cost(page)) && /\d/.test(during), during);
});
