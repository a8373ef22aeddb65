// The parts that load when first used: files, levels and music.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GridMap } from "gridleap";
import { ChoiceError, readMap } from "gridleap/files";
import { levels, maze } from "gridleap/levels";
import { compose, Composer, Player, SAMPLE_RATE } from "gridleap/music";

const layer = (name, data) => `<layer name="${name}" width="3" height="2"><data encoding="csv">${data}</data></layer>`;
const tiled = (body, shape = 'orientation="orthogonal"') =>
  `<map ${shape} width="3" height="2" tilewidth="8" tileheight="8">${body}</map>`;

test("a text file brings its marks, legend and rules", async () => {
  const file = new File(["S~.\r\n.#E\r\n"], "swamp.txt");
  const { map, starts, goals, contents } = await readMap(file, { costs: { "~": 3 }, moves: 4, origin: [10, 20] });
  assert.deepEqual([starts, goals, contents.format], [[[10, 20]], [[12, 21]], "text"]);
  assert.equal(map.find(starts[0], goals).cost, 5);
});

test("a file that needs a choice lists what there is", async () => {
  const text = tiled(layer("trees", "1,0,0,0,0,0") + layer("rocks", "0,2,0,0,0,0"));
  const error = await readMap(text).catch((error) => error);
  assert.ok(error instanceof ChoiceError);
  assert.deepEqual(error.choices.layers, ["trees", "rocks"]);
  assert.match(error.message, /`layer`/);
  assert.deepEqual([...(await readMap(text, { layer: "rocks" })).map.costs([0, 0], [1, 0])], [1, Infinity]);
});

test("hexes keep their layout", async () => {
  const shape = 'orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="4"';
  const { map } = await readMap(tiled(layer("a", "0,0,0,0,0,1"), shape), { layer: "a" });
  assert.deepEqual([map.layout, map.find([0, 1], [1, 0]).cost], ["hex-odd-r", 1]);
});

test("a companion is fetched once, by its path", async () => {
  const text = tiled('<tileset firstgid="1" source="art/tiles.tsx"/>' + layer("a", "1,2,1,1,1,1"));
  const collides = '<properties><property name="collides" type="bool" value="true"/></properties>';
  const asked = [];
  const companion = async (path) => asked.push(path) && `<tileset name="t"><tile id="1">${collides}</tile></tileset>`;
  const { map } = await readMap(text, { companion });
  assert.deepEqual([asked, map.wallCount, map.isOpen([1, 0])], [["art/tiles.tsx"], 1, false]);
});

test("a Lua export brings its thin walls, its ends and its project's classes", async () => {
  const text = `return { orientation = "orthogonal", width = 3, height = 1, tilewidth = 8, tileheight = 8, layers = {
    { type = "objectgroup", name = "Things", objects = {
      { type = "Fence", x = 8, polyline = { { x = 0, y = 0 }, { x = 0, y = 8 } } },
      { name = "Player", shape = "point", x = 20, y = 4 } } } } }`;
  const fence = { type: "class", name: "Fence", useAs: ["object"], members: [{ name: "solid", value: true }] };
  const companion = (path) => (path === "game" ? JSON.stringify({ propertyTypes: [fence] }) : undefined);
  const { map, starts } = await readMap(text, { project: "game", companion, origin: [1, 1] });
  assert.deepEqual([map.edges(), starts], [[[[1, 1], [2, 1], "wall"]], [[3, 1]]]);
});

test("a bad file or option is named", async () => {
  await assert.rejects(readMap("..\n.?", { name: "a.txt" }), { name: /Error/, message: /a\.txt.*line 2/ });
  await assert.rejects(readMap(new Uint8Array(9), { name: "a.png" }), { kind: "invalid" });
  await assert.rejects(readMap("..", { layers: "a" }), /unknown option "layers"/);
  await assert.rejects(readMap(7), /bytes, a Blob or a string/);
});

test("levels and mazes are maps", async () => {
  const all = await levels();
  assert.ok(all.length >= 5 && all.every(({ name, text }) => /^\w+$/.test(name) && GridMap.fromText(text).wallCount));
  assert.equal(GridMap.fromText(await maze(31, 21, 7)).regionCount, 1);
  assert.notEqual(await maze(31, 21, 7), await maze(31, 21, 8));
  await assert.rejects(maze(2, 2, 0), /from 5 to/);
});

test("a song follows its search, and streams the samples of its file", async () => {
  const map = GridMap.fromText("...\n##.\n...");
  const song = await compose(map, [0, 0], [0, 2], { tempo: 240, scale: "blues" });
  assert.deepEqual([song.steps, song.stepAt(song.timeOf(9)), song.outcome.cost], [14, 9, 6]);
  assert.equal(song.notes().filter((note) => note.part === "walk").length, 7);
  assert.equal(Buffer.from(song.toMidi()).toString("latin1", 0, 4), "MThd");
  const [left, right] = [new Float32Array(SAMPLE_RATE), new Float32Array(SAMPLE_RATE)];
  const player = new Player();
  player.play(song);
  player.fill(left, right);
  const wav = new Int16Array(song.toWav().buffer, 44);
  assert.ok(left.some((sample) => sample > 0.05));
  assert.ok(right.every((sample, frame) => Math.abs(sample * 32767 - wav[2 * frame + 1]) < 2));
  await assert.rejects(compose(map, [0, 0], [0, 2], { tempo: 1 }), /from 30 to 480/);
});

test("a composer makes the same song from a search that runs in slices", async () => {
  const map = GridMap.fromText("....\n###.\n....");
  const whole = await compose(map, [0, 0], [0, 2], { scale: "minor" });
  const composer = new Composer(map.bounds, [0, 2], { scale: "minor" });
  const search = map.search([0, 0], [0, 2], { algorithm: "astar", exhaustive: true });
  while (!search.advance(2, (events) => composer.hear(events)));
  assert.deepEqual(composer.finish(search.outcome).notes(), whole.notes());
  assert.throws(() => new Composer([0, 0, 3], [0, 2]), /the bounds/);
});

test("an error gives a file's name as it is", async () => {
  await assert.rejects(readMap("...\n.\n...", { name: "my_level.txt" }), /: my_level\.txt/);
});
