// Random maps, and a game that asks about them while they change.

import { GridMap } from "gridleap";

let state = 1;

export const seed = (number) => (state = number);
export const below = (limit) => (state = (state * 48271) % 2147483647) % limit;

/** Ways to choose a cell. Each of them leads searches to another engine. */
export const plain = () => below(5) > 0;
export const muddy = () => plain() && 1 + below(9);
export const patchy = () => plain() && (below(40) ? 1 : [0.5, 3][below(2)]);

export const FLAT = [[6, 5], [24, 20], [150, 130]]; // prettier-ignore
export const SOLID = [[6, 5, 3], [40, 30, 8]]; // prettier-ignore

const ROUNDS = 40;

/** Calls `ask(map, cell, edit)` again and again on each kind of map. `cell()` picks a position. */
export function play(ask, { grounds = [plain, muddy, patchy], sizes = FLAT, ...options } = {}) {
  for (const ground of grounds) {
    for (const size of sizes) {
      const map = GridMap.fromFunction(size, ground, options);
      const cell = () => size.map(below);
      const edit = () => map.set(cell(), ground());
      for (let round = 0; round < ROUNDS; round++) {
        ask(map, cell, edit);
        edit();
      }
      map.free();
    }
  }
}

/** Reads a path in every way. */
export const read = (path) => path && [path.toArray(), path.cells, path.waypoints];

/** An `ask` that finds a path with these options. */
export const find = (options) => (map, cell) => read(map.find(cell(), cell(), options).path);

/** Lends an object that has to be freed. */
export function use(object, work) {
  work(object);
  object.free();
}
