// What each part of the search module is for. A part holds the code that its use runs, unless `basic` does.
// Code that no use runs goes into `rest`, so a use that leaves something out costs a download, and never an answer.
//
// Parts are made of whole functions, and the compiler merges a function into its only caller. So to make `basic`
// smaller, mark the rare functions that common ones call with `#[inline(never)]`, or move a call to a later use.

import assert from "node:assert/strict";
import { CellSet, Crowd, GridleapError, GridMap, Path, World } from "gridleap";
import { Edit } from "../wasm/search.js";
import { below, find, FLAT, muddy, plain, play, read, SOLID, use } from "./game.js";

const several = (count, make) => Array.from({ length: count }, make);
const refused = (call) => assert.throws(call, GridleapError);
const SMALL = FLAT.slice(0, 2);

export const USES = {
  basic() {
    for (const options of [{}, { moves: 4 }, { corners: "cut" }, { stepCosts: [10, 11] }]) play(find(), options);
    play(find(), { sizes: [[400, 300]] });
    play((map, cell) => {
      map.fill(cell(), cell(), true);
      map.setOpen(cell(), plain());
      map.isOpen(cell());
      refused(() => map.find(cell(), [-1, 0]));
    });
    // A map needs this after a part has failed to load.
    use(GridMap.fromText("..\n.#"), (map) => [find()(map, () => [0, 0]), map.source.edit(Edit.Recover)]);
  },

  goals() {
    for (const options of [{ nearest: true }, { within: 3 }, { maxCost: 20 }, { maxExpansions: 30 }]) {
      play(find(options));
    }
    play((map, cell) => {
      map.find(cell(), [cell(), cell()]);
      map.distance(cell(), cell());
      map.isConnected(cell(), cell());
    });
  },

  hexes() {
    for (const moves of ["hex-odd-r", "hex-even-q", "hex-axial"]) {
      play(find(), { moves });
    }
  },

  queries() {
    const stepRule = ([x], [, y]) => (x + y) % 7 > 0;
    for (const options of [{ within: 4, inSight: true }, { smooth: true }, { stepRule }]) {
      play(find(options));
    }
    play((map, cell, edit) => {
      use(new CellSet(several(30, cell)), (set) => {
        map.find(cell(), set);
        map.find(cell(), cell(), { avoid: set });
        return [set.add(cell()), set.remove(cell()), set.has(cell()), set.size, [...set], set.clear()];
      });
      map.find(cell(), ([x, y]) => x === y);
      map.find(cell(), cell(), { extraCosts: several(3, () => [cell(), 2]) });
      map.isConnected(cell(), cell(), { avoid: [cell()] });
      map.lineOfSight(cell(), cell());
      use(map.clone(), (copy) => [copy.costs(), copy.wallCount, copy.regionCount, copy.memory, copy.revision]);
      const { path } = map.find(cell(), cell());
      if (!path) return;
      several(4, () => [edit(), map.isPathOpen(path), map.restOf(path, 0), map.price(path)]);
      return [Path.fromWords(path.words), path.concat(path.reversed()), path.actions];
    });
  },

  units() {
    const footprint = [[0, 0], [1, 1]]; // prettier-ignore
    for (const options of [{ unitSize: 2 }, { unitSize: [2, 1] }, { footprint }]) play(find(options));
    for (const options of [{ costs: { 1: null } }, { costs: { 1: 0.5, 2: 3 }, unitSize: 2, moves: 4 }]) {
      play((map, cell) => {
        map.paintKinds([0, 0], [1, 1], [0, 1, 2, 1]);
        use(map.profile(options), (profile) => {
          find()(profile, cell);
          map.fillKind(cell(), cell(), below(3));
          map.setKind(cell(), below(3));
          return [find()(profile, cell), profile.get(cell()), profile.warmUp(), map.kind(cell()), map.kinds()];
        });
      });
    }
  },

  links() {
    function link(map, cell) {
      const [at, exit] = [cell(), cell()];
      if (at[0] !== exit[0]) map.addPortal(at, exit, 1 + below(9));
      if (at[0] > 0) map.setEdge(at, at.with(0, at[0] - 1), ["wall", "one-way", "open"][below(3)]);
      return [find()(map, cell), map.isConnected(cell(), cell()), map.edges(), map.portals(), map.wrap];
    }
    for (const options of [{}, { wrap: "xy" }, { moves: 8, sizes: SOLID }]) play(link, options);
  },

  fields() {
    function follow(field, map, cell, edit) {
      several(3, () => [field.cost(cell()), field.next(cell()), read(field.path(cell())), edit()]);
      return [field.reached(), field.costs(...map.bounds), field.flow(...map.bounds), field.isCurrent];
    }
    play((map, cell, edit) => {
      use(map.range(cell(), below(30), { within: below(3) }), (range) => follow(range, map, cell, edit));
      use(map.field([cell(), cell()], { deferred: plain() }), (field) => {
        field.advance(100);
        follow(field, map, cell, edit);
        const goal = cell();
        return [field.addGoal(goal, -1), field.cost(goal), field.removeGoal(goal), field.cost(goal)];
      });
    });
  },

  algorithms() {
    for (const algorithm of ["astar", "dijkstra", "theta"]) play(find({ algorithm }), { sizes: SMALL });
    for (const algorithm of ["bfs", "dfs", "jps", "theta"]) play(find({ algorithm }), { grounds: [plain] });
    for (const heuristic of ["manhattan", "euclidean", () => 0]) {
      play(find({ heuristic, exhaustive: true }), { sizes: SMALL });
    }
  },

  slices() {
    for (const algorithm of ["auto", "astar"]) {
      play((map, cell, edit) => {
        const [search, observer] = [map.search(cell(), cell(), { algorithm }), below(2) ? () => {} : undefined];
        for (let slice = 0; !search.advance(50, observer); slice++) if (slice < 3) edit();
        map.search(cell(), cell()).cancel();
      });
    }
  },

  moves() {
    const offsets = [[1, 0], [-1, 0], [0, 1], { to: [0, -3], cost: 2, leap: true }]; // prettier-ignore
    const ways = [{ moves: "knight" }, { offsets }, { stepSize: 0.5 }];
    for (const options of [...ways, { layout: "staggered-odd-r" }]) play(find(), { ...options, sizes: SMALL });
    for (const moves of [6, 26]) play(find(), { moves, sizes: SOLID });
    play((map, cell) => [map.setMovement({ moves: 4 }), find()(map, cell)], { sizes: SMALL });
  },

  turns() {
    for (const options of [
      { turnCost: 1, facing: [1, 0] },
      { fewestTurns: true },
      { pointsPerRound: 20 },
      { maxSteps: 12 },
    ]) {
      for (const moves of [4, 8]) play(find(options), { moves, sizes: SMALL });
    }
  },

  worlds() {
    function ask(map, cell) {
      const { bounds, size } = map;
      const [cells, moves] = [map.costs(), size.length === 2 ? 4 + 4 * below(2) : 26];
      const costOf = ([x, y, z = 0]) => cells[x + size[0] * (y + size[1] * z)];
      const readChunk = (chunk) => (chunk.some(Boolean) ? null : cells);
      for (const world of [
        new World(costOf, { bounds, moves, cheapest: 0.5 }),
        new World((at) => costOf(at) < Infinity, { bounds, moves }),
        new World(readChunk, { chunkSize: size, moves, cheapest: 0.5 }),
      ]) {
        use(world, () => [find()(world, cell), world.markChanged(), find({ nearest: true })(world, cell)]);
      }
    }
    play(ask, { sizes: [[8, 8], [32, 32], [16, 16, 4]] }); // prettier-ignore
    use(new World(([x, y]) => (7 * x + 3 * y) % 5 > 0), (endless) => endless.find([1, 0], [201, 100])); // prettier-ignore
  },

  walkers() {
    const walker = { climb: 1, drop: 3, gap: 1, ladders: [2] };
    const walk = (on, cell) => on.find(cell(), cell(), { nearest: plain() }).path?.actions;
    play(walk, { walker, sizes: [...FLAT, ...SOLID] });
    const blocks = Uint8Array.from({ length: 8 ** 3 }, (_, at) => at < 64 || !plain());
    const readChunk = ([x, y, z]) => (x * x + y * y < 9 && z === 0 ? blocks : null);
    use(new World(readChunk, { chunkSize: [8, 8, 8], walls: 1, walker }), (world) =>
      several(40, () => [walk(world, () => [below(16), below(16), 1]), world.markChunkChanged([0, 0, 0])]),
    );
  },

  index() {
    function ask(map, cell) {
      if (!map.isPrepared) map.prepare({ progress() {} });
      several(3, () => [find()(map, cell), map.distance(cell(), cell())]);
      return map.isIndexStale && [map.prepareSlice(1e5), map.indexMemory];
    }
    for (const moves of [4, 8]) play(ask, { moves, sizes: [[24, 20], [80, 70]] }); // prettier-ignore
  },

  crowds() {
    function ask(map, cell, edit) {
      const open = () => [cell()].find((at) => map.isOpen(at)) ?? open();
      const distinct = () => [...new Map(several(40, open).map((at) => [String(at), at])).values()].slice(0, 25);
      const [starts, goals] = [distinct(), distinct()];
      map.planCrowd(starts, below(2) ? goals : open(), { effort: below(2) });
      use(new Crowd(map), (crowd) => {
        const units = starts.map((start) => crowd.add(start));
        crowd.send(units, below(2) ? goals : open());
        several(30, () => [crowd.step(), crowd.positions, below(9) || edit()]);
        return [crowd.status(0), crowd.position(0), crowd.unitAt(cell()), crowd.size, crowd.remove(0)];
      });
    }
    for (const moves of [4, 8]) play(ask, { moves, sizes: [[16, 14]], grounds: [plain, muddy] });
  },
};
