// The kinds of many cells, on their way to a map.

import type { Kinds, MapOptions } from "./types.js";
import { isList, numbers, refuse } from "./values.js";

/** The options that Rust reads. */
export function withoutKinds(options?: MapOptions): MapOptions | undefined {
  if (typeof options !== "object" || options === null || !("kinds" in options)) return options;
  const rest = { ...options };
  delete rest.kinds;
  return rest;
}

/** One list for a box with these sides, in which x varies fastest. */
export function flatKinds(kinds: Kinds, sides: number[]): ArrayLike<number> {
  if (!isList(kinds) || !isList(kinds[0])) return numbers("kinds", kinds, "a list of numbers, or rows of them");
  const flat: number[] = [];
  const add = (list: unknown, axis: number): void => {
    const what = axis === sides.length - 1 ? "kinds" : `each ${axis ? "layer" : "row"} of kinds`;
    if (!isList(list) || list.length !== sides[axis]) refuse(what, `a list of ${sides[axis]}`, list);
    if (axis === 0) numbers(what, list);
    for (let index = 0; index < list.length; index++) {
      if (axis === 0) flat.push(list[index] as number);
      else add(list[index], axis - 1);
    }
  };
  add(kinds, sides.length - 1);
  return flat;
}
