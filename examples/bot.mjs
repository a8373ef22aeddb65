// A bot crosses an endless block world, of which it knows only the chunks around it. It walks, climbs, drops and jumps
// where it can, digs and builds where it cannot, and plans again when a chunk loads or its way is blocked.
//
// Pack the npm package as docs/javascript.md says. Then, in the project's root, run
//   npm install --no-save --prefix examples bindings/wasm/gridleap-*.tgz && node examples/bot.mjs
// A number after that is the seed, which shapes the hills.
import assert from "node:assert/strict";
import { World, init } from "gridleap";

/** @typedef {readonly number[]} Block A position as x, y and z, with z up. */

const SEED = Number(process.argv[2] ?? 1);
const [AIR, STONE] = [0, 1];
const [SIDE, HEIGHT] = [8, 16];

/** @type {(x: number, y: number) => number} Hills, crossed by an endless ditch, an endless cliff and a ravine. */
function landHeight(x, y) {
  if (x === 12 || (x >= 56 && x < 61)) return 1;
  if (x >= 36 && x < 40) return 13;
  return 7 + Math.round(Math.sin(x / 4 + SEED) + Math.sin(y / 3 + x / 9 + 2 * SEED));
}

/** @type {(x: number, y: number) => Block} */
const onLand = (x, y) => [x, y, landHeight(x, y)];

/** @type {Map<string, Uint8Array>} The loaded chunks. In each one x varies fastest, and then y. */
const chunks = new Map();
/** @type {(block: Block) => Block} */
const chunkOf = ([x, y, z]) => [Math.floor(x / SIDE), Math.floor(y / SIDE), Math.floor(z / HEIGHT)];
/** @type {(block: Block) => number} */
const indexOf = ([x, y, z]) => (x & (SIDE - 1)) + SIDE * (y & (SIDE - 1)) + SIDE * SIDE * z;
/** @type {(block: Block) => number | undefined} */
const blockAt = (block) => chunks.get(String(chunkOf(block)))?.[indexOf(block)];

await init();
const world = new World((chunk) => chunks.get(String(chunk)) ?? null, {
  chunkSize: [SIDE, SIDE, HEIGHT],
  walls: STONE,
  moves: 4,
  walker: { height: 2, climb: 1, drop: 3, gap: 1 },
});

/** @type {(block: Block, kind: number) => void} */
function setBlock(block, kind) {
  chunks.get(String(chunkOf(block)))[indexOf(block)] = kind;
  world.markChunkChanged(chunkOf(block));
}

/** @type {(feet: Block) => boolean} Loads the chunks around the bot, and tells whether any was new. */
function loadAround(feet) {
  const [centreX, centreY] = chunkOf(feet);
  const near = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [centreX + x, centreY + y, 0]));
  const missing = near.filter((chunk) => !chunks.has(String(chunk)));
  for (const chunk of missing) {
    const blocks = new Uint8Array(SIDE * SIDE * HEIGHT).map((_, index) => {
      const [x, y, z] = [index % SIDE, Math.floor(index / SIDE) % SIDE, Math.floor(index / SIDE / SIDE)];
      return z < landHeight(chunk[0] * SIDE + x, chunk[1] * SIDE + y) ? STONE : AIR;
    });
    chunks.set(String(chunk), blocks);
    world.markChunkChanged(chunk);
  }
  return missing.length > 0;
}

/** @type {(feet: Block) => { block: Block, kind: number }[]} What must change before the bot can stand there. */
function workAt([x, y, z]) {
  const wanted = [STONE, AIR, AIR].map((kind, level) => ({ block: [x, y, z - 1 + level], kind }));
  return wanted.filter(({ block, kind }) => blockAt(block) !== kind);
}

const goal = onLand(74, 0);
const pigs = [onLand(4, 0), onLand(26, 0), onLand(67, 0)];
const done = { step: 0, climb: 0, drop: 0, jump: 0, dig: 0, place: 0, plan: 0, blocked: 0 };
const trail = [{ feet: onLand(0, 0), action: "step" }];
const here = () => trail.at(-1).feet;

/** @type {(feet: Block, action: string) => void} */
function moveTo(feet, action) {
  assert.deepEqual(workAt(feet), [], `there is no place to stand at ${feet}`);
  assert(!pigs.map(String).includes(String(feet)), `there is a pig at ${feet}`);
  trail.push({ feet, action });
  done[action]++;
}

/** @type {(from: Block, to: Block) => number} Without an added cost, the shortest way up any slope is to jump. */
const jumpCost = (from, to) => (Math.hypot(to[0] - from[0], to[1] - from[1]) > 1 ? 2 : 0);

/** Until the goal's chunk is loaded, the bot heads for the nearest place to it that it knows. */
function plan() {
  done.plan++;
  return world.find(here(), goal, { nearest: true, avoid: pigs, stepRule: jumpCost }).path;
}

/** Digs or builds one step of a level road to the goal. The road is a flat search in which work makes a cell dear. */
function extendRoad() {
  const [x, y, z] = here();
  const level = new World((cell) => blockAt([...cell, z]) !== undefined && 1 + 2 * workAt([...cell, z]).length, {
    moves: 4,
    cheapest: 1,
  });
  const avoid = pigs.map((pig) => pig.slice(0, 2));
  const road = level.find([x, y], goal.slice(0, 2), { nearest: true, avoid }).path;
  for (const cell of road.toArray().slice(1)) {
    const work = workAt([...cell, z]);
    for (const { block, kind } of work) {
      setBlock(block, kind);
      done[kind === AIR ? "dig" : "place"]++;
    }
    moveTo([...cell, z], "step");
    if (work.length > 0) return;
  }
}

/** @type {(path: import("gridleap").Path) => void} Follows a path until it ends, or there is cause to plan again. */
function follow(path) {
  const route = path.toArray();
  for (const [walked, feet] of route.slice(1).entries()) {
    if (!world.isPathOpen(path, walked)) {
      done.blocked++;
      return;
    }
    moveTo(feet, path.actions[walked]);
    if (loadAround(feet)) return;
    // Another player drops a block on the path once, a little way ahead.
    if (done.blocked === 0 && trail.length > 20 && walked + 3 < path.steps) setBlock(route[walked + 3], STONE);
  }
}

/** Draws a section through the land along the bot's trail. */
function draw() {
  const marks = { step: "*", climb: "^", drop: "v", jump: "J" };
  for (let z = HEIGHT - 4; z >= 0; z--) {
    let line = "";
    for (let x = 0; x <= goal[0]; x++) {
      const { feet, action } = trail.findLast((visit) => visit.feet[0] <= x);
      const block = [x, feet[1], z];
      const isLand = z < landHeight(x, feet[1]);
      if (String(block) === String(feet)) line += marks[action];
      else line += blockAt(block) === STONE ? (isLand ? "#" : "=") : isLand ? ":" : " ";
    }
    console.log(line.trimEnd());
  }
  console.log("\nSeen from the side: * step, ^ climb, v drop, J jump, : dug out, = placed");
}

loadAround(here());
while (String(here()) !== String(goal)) {
  assert(done.plan < 200, "the bot is going round in circles");
  const path = plan();
  if (path.steps > 0) follow(path);
  else extendRoad();
}

draw();
for (const [what, count] of Object.entries(done)) {
  console.log(`${what.padEnd(8)}${count}`);
  assert(count > 0, `the journey has no ${what}`);
}
