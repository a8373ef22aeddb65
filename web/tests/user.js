// The empty level is 25 by 17, with the start at 4,8 and the goal at 20,8.
export const EMPTY = { level: "empty 25 17", moves: "4" };

/** Does on a page what a user would, and reads what a user would see. Cells are those of a fitted map of squares. */
export class User {
  constructor(page, url) {
    Object.assign(this, { page, url });
    page.setDefaultTimeout(90_000);
  }

  /** Loads the page anew, with a link's part of the address or without. */
  async visit(hash = "") {
    if (!this.page.url().endsWith("blank")) await this.page.goto(`${this.url}blank`);
    await this.page.goto(this.url + hash);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  until(condition, ...values) {
    return this.page.waitForFunction(condition, { polling: 20 }, ...values);
  }

  frames() {
    return this.page.evaluate(
      () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))),
    );
  }

  /** Waits until the page has drawn all that follows from the last action. */
  async settle() {
    await this.frames();
    await this.until(() => document.querySelector("main").ariaBusy === "false");
  }

  /** The texts that are showing now. */
  glance(selector) {
    return this.page.$$eval(selector, (all) =>
      all
        .filter((each) => each.checkVisibility())
        .map((each) => each.textContent)
        .join(" | "),
    );
  }

  async read(selector) {
    await this.settle();
    return this.glance(selector);
  }

  cost() {
    return this.read(".cost");
  }

  value(selector) {
    return this.page.$eval(selector, (control) => control.value);
  }

  sees(selector, text) {
    return this.until((selector, text) => document.querySelector(selector)?.textContent.includes(text), selector, text);
  }

  /** Sets controls of the form by name, and a `level` first. It does not wait for the searches. */
  async choose({ level, ...settings }) {
    if (level) await this.replaces(() => this.page.select("#level", level));
    for (const [name, value] of Object.entries(settings)) await this.page.select(`[name=${name}]`, value);
    await this.frames();
  }

  /** Does something that brings another level, and waits for that, which the page shows by rewriting its size. */
  async replaces(action) {
    await this.page.$eval("#width", (input) => (input.value = ""));
    await action();
    await this.until(() => document.querySelector("#width").value);
  }

  async type(selector, text) {
    await this.page.$eval(selector, (input) => (input.focus(), input.select()));
    await (text ? this.page.keyboard.type(text) : this.page.keyboard.press("Backspace"));
  }

  async press(...keys) {
    for (const held of keys.map((key) => key.split("+"))) {
      for (const key of held) await this.page.keyboard.down(key);
      for (const key of held.reverse()) await this.page.keyboard.up(key);
    }
  }

  take(tool) {
    return this.page.click(`label:has([value=${tool}])`);
  }

  /** Where a cell is on the screen. */
  locate(cell, pane = 0) {
    return this.page.evaluate(
      (cell, pane) => {
        const box = document.querySelectorAll(".view")[pane].getBoundingClientRect();
        const size = ["#width", "#height"].map((id) => document.querySelector(id).valueAsNumber);
        const scale = Math.min((box.width - 20) / size[0], (box.height - 20) / size[1], 96);
        const along = (axis) => (cell[axis] - (size[axis] - 1) / 2) * scale;
        return [box.x + box.width / 2 + along(0), box.y + box.height / 2 + along(1)].map(Math.round);
      },
      cell,
      pane,
    );
  }

  async hover(cell, pane) {
    await this.page.mouse.move(...(await this.locate(cell, pane)));
  }

  /** What the line under the map says of a cell. */
  async inspect(cell) {
    await this.hover(cell);
    return this.read("#readout");
  }

  async hold(first, ...rest) {
    await this.hover(first);
    await this.page.mouse.down();
    for (const cell of rest) await this.hover(cell);
  }

  async drag(...cells) {
    await this.hold(...cells);
    await this.page.mouse.up();
  }

  /** The pixels of a square around a cell's centre, on the layer of cells (0) or of marks (1). */
  async pixels(cell, layer = 0, side = 1) {
    return this.page.evaluate(
      ([x, y], layer, side) => {
        const canvas = document.querySelectorAll(".view canvas")[layer];
        const { left, top } = canvas.getBoundingClientRect();
        return String(
          canvas.getContext("2d").getImageData(x - left - (side >> 1), y - top - (side >> 1), side, side).data,
        );
      },
      await this.locate(cell),
      layer,
      side,
    );
  }

  /** How many pixels of the layer of marks have a colour, given as 0xAABBGGRR, or any at all. */
  countMarks(colour) {
    return this.page.evaluate((colour) => {
      const canvas = document.querySelectorAll(".view canvas")[1];
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).filter((pixel) => (colour ? pixel === colour : pixel)).length;
    }, colour);
  }

  async scrub(step) {
    await this.settle();
    await this.page.$eval("#scrub", (scrub, value) => Object.assign(scrub, { value }).oninput(), step);
    await this.settle();
  }

  /** Drops files, given as names and their texts or bytes, or picks them in the Open dialog. */
  give(files, way = "drop") {
    return this.page.evaluate(
      (files, way) => {
        const dataTransfer = new DataTransfer();
        for (const [name, data] of files)
          dataTransfer.items.add(new File([data.map ? new Uint8Array(data) : data], name));
        if (way === "pick") Object.assign(document.querySelector("#file"), { files: dataTransfer.files }).onchange();
        else dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
      },
      Object.entries(files),
      way,
    );
  }

  open(files) {
    return this.replaces(() => this.give(files, "pick"));
  }

  /** The file that a button saves. */
  async saved(button) {
    await this.settle();
    await this.page.evaluate(() => {
      window.saved = undefined;
      HTMLAnchorElement.prototype.click = function () {
        window.saved = fetch(this.href).then((response) => response.blob());
      };
    });
    await this.page.click(button);
    await this.until(() => Boolean(window.saved));
    return this.page.evaluate(async () => {
      const file = await window.saved;
      const digest = new Uint8Array(await crypto.subtle.digest("SHA-1", await file.arrayBuffer()));
      return { size: file.size, digest: String(digest), text: await file.slice(0, 5000).text() };
    });
  }

  async link() {
    await this.page.click("#share");
    await this.until(() => location.hash);
    return this.page.evaluate(() => location.hash);
  }
}
