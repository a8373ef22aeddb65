import assert from "node:assert/strict";
import { EMPTY } from "../user.js";

export default {
  async "playing moves the picture and sounds"(user, browser) {
    await user.page.evaluate(() => {
      const { connect } = AudioNode.prototype;
      window.loudest = 0;
      AudioNode.prototype.connect = function (target) {
        window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
        return connect.call(this, target);
      };
    });
    const picture = () => user.page.$eval("canvas", (canvas) => canvas.toDataURL());
    const step = async () => (await user.settle(), Number(await user.value("#scrub")));
    await user.choose({ tempo: "30" });
    await user.page.click("#play");
    await user.until(
      () => document.querySelector("#play").ariaLabel === "Pause" && document.querySelector("#scrub").value > 1,
    );
    // Firefox's audio clock stands still where there is no device.
    if (browser === "chromium") await user.until(() => window.loudest > 0.02);
    await user.page.click("#play");
    const [paused, before] = [await step(), await picture()];
    await user.page.click("#on");
    assert.ok((await step()) === paused + 1 && (await picture()) !== before);
    await user.page.click("#back");
    assert.ok((await step()) === paused && (await picture()) === before);
  },

  async "the saved song follows the scale and the tempo"(user) {
    await user.choose({ ...EMPTY, tempo: "240" });
    const slow = await user.saved("#wav");
    await user.choose({ tempo: "480" });
    const fast = await user.saved("#wav");
    await user.choose({ scale: "minor" });
    const minor = await user.saved("#wav");
    assert.ok(slow.text.startsWith("RIFF") && slow.size > 1.5 * fast.size);
    assert.ok(minor.size === fast.size && minor.digest !== fast.digest);
  },

  async "doors open and shut, portals lead both ways, and files and links keep them"(user) {
    await user.choose(EMPTY);
    await user.drag([12, 0], [12, 16]);
    await user.take("door");
    await user.drag([12, 2], [12, 3]);
    assert.match(await user.read(".verdict"), /No path/);
    await user.drag([12, 2]);
    assert.equal(await user.cost(), "26");
    await user.take("portal");
    await user.drag([19, 9]);
    await user.drag([5, 9]);
    assert.equal(await user.cost(), "5");
    await user.drag([4, 7], [20, 7]);
    assert.equal(await user.cost(), "3");
    await user.take("erase");
    await user.drag([20, 7]);
    assert.doesNotMatch(await user.inspect([4, 7]), /portal/);
    await user.page.click("#undo");
    assert.equal(await user.cost(), "3");

    const { text } = await user.saved("#save");
    await user.open({ "doors.txt": text });
    await user.visit(await user.link());
    assert.deepEqual([await user.cost(), (await user.saved("#save")).text], ["3", text]);
    assert.match(await user.inspect([12, 3]), /open door/);
  },

  async "a walker needs its jumps and its ladder, and a pin falls to the ground"(user) {
    await user.choose({ level: "side view" });
    assert.equal(await user.read(".verdict"), "Shortest path");
    await user.take("ladder");
    await user.drag([27, 8], [27, 10]);
    assert.match(await user.read(".verdict"), /No path/);
    await user.drag([2, 4], [24, 8]);
    assert.match(await user.inspect([24, 13]), /H 0 /);
    await user.type("[name=gap]", "1");
    assert.match(await user.read(".verdict"), /No path/);
    await user.choose({ level: "trap" });
    assert.equal(await user.cost(), "28.14");
  },

  async "a crowd goes where it is sent, and can be walled in on its way"(user) {
    await user.choose({ level: "crowd", units: "10" });
    await user.page.click("#march");
    await user.page.click("#regroup");
    await user.drag([20, 3]);
    await user.page.click("#tick");
    assert.equal(await user.read("dd"), "10 | 0 | 1");
    await user.take("wall");
    await user.drag([12, 0], [12, 24]);
    await user.page.click("#march");
    await user.sees(".verdict", "10 cut off");
    await user.page.click("#undo");
    await user.sees(".verdict", "All have arrived");
    assert.match(await user.inspect([20, 3]), /a unit is here/);
    await user.choose({ moves: "knight" });
    await user.page.click("#regroup");
    assert.match(await user.read(".verdict"), /^A crowd cannot be used with knight/);
  },
};
