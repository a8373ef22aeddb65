// Numbers and the library's messages, as the page puts them.

/** The library's terms, and the page's. */
const TERMS: [RegExp, string][] = [
  [/ \((BFS|DFS|JPS)\)/g, ""],
  [/-first search/g, "-first"],
  [/Dijkstra's algorithm/g, "Dijkstra"],
  [/the automatic algorithm/g, "Automatic"],
  [/terrain costs/g, "terrain"],
  [/a staggered map|staggered moves/g, "diamonds"],
  [/hex(agonal)? moves/g, "hexes"],
  [/a walker/g, "the side view"],
  [/custom offsets/g, "custom moves"],
  [/moves that reach past the touching cells/g, "knight’s or long moves"],
  [/a unit larger than a cell/g, "a unit size above 1 × 1"],
  [/\bit was not supplied$/, "it is missing. Open or drop it together with the map"],
  [/name that file with (--|`)project`?/, "open or drop that file together with the map"],
  [/was found or given with (--|`)project`?/, "came with the map"],
  // Advice about options, which the page does not have.
  [/(;|, or) [^;]*(--|`)(layer|level|walkable|walls|costs?)\b[^;]*/g, ""],
  [/ with this layer as (--|`)layer`?/, ""],
];

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return TERMS.reduce((text, [term, ours]) => text.replace(term, ours), message);
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function amount(number: number): string {
  return number.toLocaleString(undefined, { maximumFractionDigits: 2 });
}

export function duration(milliseconds: number): string {
  const [amount, unit] = milliseconds < 1 ? [1000 * milliseconds, "µs"] : [milliseconds, "ms"];
  return `${Number(amount.toPrecision(2))} ${unit}`;
}

/** F, G and H, rounded so that they add up. H takes up the rounding, since F orders the search and G is a true cost. */
export function sum(g: number, h: number, decimals = 2): [f: number, g: number, h: number] {
  const round = (number: number): number => Number(number.toFixed(decimals));
  return [round(g + h), round(g), round(round(g + h) - round(g))];
}
