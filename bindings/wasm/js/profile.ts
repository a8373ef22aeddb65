import { Ask } from "../wasm/search.js";
import { ProfileHandle } from "./handle.js";
import type { GridMap } from "./map.js";
import type { Position, ProfileOptions } from "./types.js";
import { coordinates } from "./values.js";
import { MapView } from "./view.js";

/**
 * One way of getting about on a map, from {@link GridMap.profile}. It answers what its map does, has its own
 * regions and index, and sees each edit of the map at once.
 */
export class Profile extends MapView {
  /** The map, which lives as long as this does unless it is freed. */
  readonly map: GridMap;

  /** @internal */
  constructor(map: GridMap, options?: ProfileOptions) {
    super(new ProfileHandle(map.source, map.source.askAbout(Ask.Profile, options)));
    this.map = map;
  }

  /** What the unit pays to step onto a cell: `Infinity` if it does not fit there. */
  get(cell: Position): number {
    return this.source.ask(Ask.UnitCost, [coordinates("the cell", cell)]);
  }
}
