import assert from "node:assert/strict";

const SIZE = { width: 3, height: 2, tilewidth: 8, tileheight: 8 };
const layer = (name, data) => ({ type: "tilelayer", name, width: 3, height: 2, data });
const tiled = (map) => JSON.stringify({ type: "map", orientation: "orthogonal", ...SIZE, ...map });

export default {
  async "a dropped file asks what it leaves open, and its names stay text"(user) {
    const layers = [layer("ground", [1, 1, 1, 1, 1, 1]), layer("<b>rocks</b>", [0, 2, 0, 0, 0, 0])];
    await user.give({ "<i>cave.tmj": tiled({ layers }) });
    await user.page.locator("dialog[open] #answers label:last-child").click();
    assert.equal(await user.glance("#answers label"), "ground | <b>rocks</b>");
    await user.page.click("dialog .primary");
    await user.sees("#message", "Opened <i>cave.tmj");
    assert.equal(await user.cost(), "3");
    assert.equal((await user.page.$$("dialog b, dialog i, #message *, #own-level *")).length, 0);
  },

  async "the question of walls has a preview, and takes all or none"(user) {
    const previews = (walls) =>
      user.until((walls) => {
        const canvas = document.querySelector("#preview");
        const { data } = canvas.getContext("2d").getImageData(0, 0, 3, 2);
        return (
          canvas.width === 3 && [0, 1, 2, 3, 4, 5].map((cell) => (data[4 * cell] < 128 ? "#" : ".")).join("") === walls
        );
      }, walls);
    await user.give({ "ids.csv": "5,7,5\n5,5,9\n" });
    await previews("......");
    await user.page.click("#all");
    await previews("######");
    await user.page.click("#answers [value='5']");
    await previews(".#...#");
    await user.replaces(() => user.page.click("dialog .primary"));
    assert.equal((await user.saved("#save")).text, "S#.\n.E#\n");
  },

  async "a map is found among its tileset and image, in any order"(user) {
    const solid = { id: 0, properties: [{ name: "collides", type: "bool", value: true }] };
    const image = await user.page.evaluate(async () => {
      const { canvas } = new OffscreenCanvas(16, 8).getContext("2d");
      return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
    });
    const files = {
      "tiles.png": image,
      "tiles.json": JSON.stringify({ type: "tileset", ...SIZE, image: "tiles.png", tilecount: 2, tiles: [solid] }),
      "cave.json": tiled({
        tilesets: [{ firstgid: 1, source: "tiles.json" }],
        layers: [layer("a", [2, 1, 2, 2, 2, 2])],
      }),
    };
    await user.open(files);
    assert.equal((await user.saved("#save")).text, "S#.\n..E\n");
    await user.give({ "cave.json": files["cave.json"] });
    await user.sees("#message", "Open or drop it together with the map");
  },

  async "a dropped map brings its project and its ends, and no path crosses its thin walls"(user) {
    const map = `return { orientation = "orthogonal", width = 3, height = 2, tilewidth = 8, tileheight = 8, layers = {
      { type = "objectgroup", objects = { { name = "start" }, { name = "exit", x = 20 },
        { type = "Fence", x = 8, polyline = { { x = 0, y = 0 }, { x = 0, y = 8 } } } } } } }`;
    const fence = { type: "class", name: "Fence", useAs: ["object"], members: [{ name: "solid", value: true }] };
    await user.give({ "game.tiled-project": JSON.stringify({ propertyTypes: [fence] }), "yard.lua": map });
    await user.sees("#message", "thin wall");
    assert.equal(await user.cost(), "4");
  },

  async "a staggered map's diamonds go when it does, and a bad file changes nothing"(user) {
    const staggered = { orientation: "staggered", staggeraxis: "y", staggerindex: "odd" };
    await user.open({ "iso.tmj": tiled({ ...staggered, layers: [layer("walls", [0, 1, 0, 0, 0, 0])] }) });
    assert.equal(await user.value("[name=shape]"), "staggered-odd-r");
    await user.choose({ level: "forest" });
    const bad = {
      "photo.png": "not a picture",
      "ragged.txt": "....\n..\n....\n....",
      "portal.txt": "gridleap playground: cell=1+0+1+99\nS.E\n",
      "shape.txt": "gridleap playground: shape=round\nS.E\n",
    };
    for (const [name, text] of Object.entries(bad)) {
      await user.give({ [name]: text });
      await user.sees("#message", name);
      assert.doesNotMatch(await user.glance("#message"), /`|--/);
    }
    assert.equal(await user.cost(), "30.73");
  },
};
