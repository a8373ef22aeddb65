/**
 * The class of an error, for code that reacts to it.
 *
 * - `invalid`: a value makes no sense.
 * - `outOfBounds`: a position is off the map.
 * - `tooLarge`: a size is past a limit, or past WebAssembly's memory.
 * - `conflict`: two settings cannot be honoured together.
 * - `mapChanged`: a paused search or a field was used after its map's way of moving was replaced.
 * - `bug`: a fault in gridleap.
 */
export type ErrorKind = "invalid" | "outOfBounds" | "tooLarge" | "conflict" | "mapChanged" | "bug";

/** Bad input, with a message that names the cause. The object that threw it is still usable. */
export class GridleapError extends Error {
  override name = "GridleapError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}

/** What a map file holds. Its names are the file's own text: never treat them as HTML. */
export interface Contents {
  format: string;
  levels: string[];
  layers: string[];
  /** The distinct cell values, once a level and a layer are settled. */
  values: { label: string; name: string | null; count: number }[];
  /** What was skipped or assumed, to tell the user. */
  notes: string[];
}

/** A file that is sound, but needs a `level`, `layer`, `walls` or `walkable` to be chosen. */
export class ChoiceError extends GridleapError {
  override name = "ChoiceError";

  constructor(
    message: string,
    readonly choices: Contents,
  ) {
    super("invalid", message);
  }
}
