// Makes the parts of a module from the whole of it.
//
// Every part numbers the functions as the whole does, so their bodies are copied unchanged. In place of a function
// that a part lacks stands a stub. It has `need_one_of` load a part that holds the function, and then calls it
// through a table, in which each part puts its own functions. The first part also has the memory and the imports.

import {
  constant,
  encode,
  extended,
  join,
  Kind,
  list,
  mayCall,
  name,
  Op,
  prefixed,
  sized,
  Type,
  unsigned,
} from "./binary.js";

const [NO_LOCALS, MUTABLE, NO_MAXIMUM, NAMES_ITS_TABLE] = [0, 1, 0, 2];

const exported = ({ field, kind, index }) => [name(field), kind, unsigned(index)];

/** The whole module, in which each function that runs sets the exported global `ran N`. */
export function traced({ sections, functions, globals }) {
  const flag = (index) => globals.length + index;
  const mark = (body, index) => sized(prefixed(body, [constant(1), Op.globalSet, unsigned(flag(index))]));
  const flags = functions.map(() => [Type.i32, MUTABLE, constant(0), Op.end]);
  const names = functions.map((_, index) => exported({ field: `ran ${index}`, kind: Kind.global, index: flag(index) }));
  return encode({
    ...sections,
    globals: extended(sections.globals, flags),
    exports: extended(sections.exports, names),
    bodies: list(functions.flatMap(({ body }, index) => (body ? [mark(body, index)] : []))),
  });
}

/**
 * A module for each set of functions. The first set must hold the imported functions and `need_one_of`.
 * `stamp` is in the names by which the parts link, so that those of different builds refuse to.
 */
export function split(whole, sets, stamp) {
  const { sections, functions, tables, memories, globals, exports, elements } = whole;
  const needOneOf = exports.find(({ field }) => field === "need_one_of").index;
  const table = { index: tables.length, type: [Type.function, NO_MAXIMUM, unsigned(functions.length)] };
  const shared = [
    [...tables, table.type].map((type, index) => ({ kind: Kind.table, index, type })),
    memories.map((type, index) => ({ kind: Kind.memory, index, type })),
    globals.map(({ type }, index) => ({ kind: Kind.global, index, type })),
  ].flatMap((items) => items.map((item) => ({ ...item, field: `shared ${stamp} ${item.kind} ${item.index}` })));

  function stub(index) {
    const { signature, parameters } = functions[index];
    const holders = sets.reduce((bits, set, part) => bits | (set.has(index) << part), 0);
    return join(
      NO_LOCALS,
      sets[0].has(index) ? [] : [constant(holders), Op.call, unsigned(needOneOf)],
      Array.from({ length: parameters }, (_, local) => [Op.localGet, unsigned(local)]),
      [constant(index), Op.callIndirect, unsigned(signature), table.index, Op.end],
    );
  }

  /** The bodies of all functions in one part. `entries` may be called from outside it. */
  function bodies(set, entries) {
    const wanted = new Set([needOneOf, ...entries, ...[...set].flatMap((index) => mayCall(functions[index].body))]);
    const standIn = (index) => (wanted.has(index) ? stub(index) : join(NO_LOCALS, Op.unreachable, Op.end));
    return functions.map(({ body }, index) => sized(set.has(index) && body ? body : standIn(index)));
  }

  const segments = (set) =>
    runs(set).map((run) => [NAMES_ITS_TABLE, table.index, constant(run[0]), Op.end, Kind.function, indexes(run)]);

  const entries = [...elements, ...exports.filter(({ kind }) => kind === Kind.function).map(({ index }) => index)];
  const first = {
    ...sections,
    tables: extended(sections.tables, [table.type]),
    exports: extended(sections.exports, shared.map(exported)),
    elements: extended(sections.elements, segments(sets[0])),
    bodies: list(bodies(sets[0], entries).filter((_, index) => functions[index].body)),
  };
  const later = (set) => ({
    types: sections.types,
    imports: list(shared.map(({ field, kind, type }) => [name("first"), name(field), kind, type])),
    signatures: indexes(functions.map(({ signature }) => signature)),
    elements: list(segments(set)),
    bodies: list(bodies(set, [])),
  });
  return [first, ...sets.slice(1).map(later)].map(encode);
}

const indexes = (numbers) => list(numbers.map(unsigned));

/** A set of numbers as lists of consecutive ones. */
function runs(set) {
  const all = [];
  for (const number of [...set].sort((a, b) => a - b)) {
    if (set.has(number - 1)) all.at(-1).push(number);
    else all.push([number]);
  }
  return all;
}
