// As much of WebAssembly's binary format as splitting a module takes. No instruction is decoded.

/** The sections' numbers, in the order in which a module has them. */
const SECTIONS = {
  ...{ types: 1, imports: 2, signatures: 3, tables: 4, memories: 5, globals: 6, exports: 7 },
  ...{ start: 8, elements: 9, dataCount: 12, bodies: 10, data: 11 },
};
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

export const Kind = { function: 0, table: 1, memory: 2, global: 3 };
export const Type = { i32: 0x7f, function: 0x70 };
export const Op = { unreachable: 0, end: 0x0b, call: 0x10, callIndirect: 0x11, localGet: 0x20, globalSet: 0x24 };
const [I32_CONST, TAIL_CALL] = [0x41, 0x12];

/** Joins bytes, and lists of them nested to any depth. */
export const join = (...pieces) =>
  Buffer.concat(pieces.flat(Infinity).map((piece) => (typeof piece === "number" ? Buffer.of(piece) : piece)));

export const unsigned = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...unsigned(number >>> 7)]);
const positive = (number) => (number < 64 ? [number] : [(number & 127) | 128, ...positive(number >>> 7)]);
export const constant = (number) => [I32_CONST, positive(number)];
export const list = (items) => join(unsigned(items.length), items);
export const sized = (bytes) => join(unsigned(bytes.length), bytes);
export const name = (text) => sized(Buffer.from(text));

export class Reader {
  constructor(bytes, at = 0) {
    Object.assign(this, { bytes, at });
  }

  number() {
    const byte = this.bytes[this.at++];
    return byte & 128 ? (byte & 127) + 128 * this.number() : byte;
  }

  sized() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  list(readItem) {
    return Array.from({ length: this.number() }, () => readItem(this));
  }

  /** The bytes that `read` passes over. */
  span(read) {
    const first = this.at;
    read(this);
    return this.bytes.subarray(first, this.at);
  }
}

const readNumber = (reader) => reader.number();

function skipLimits(reader) {
  const hasMaximum = reader.number();
  reader.number();
  if (hasMaximum) reader.number();
}

/** Gives its bytes, and the type that an import of it needs. */
function readGlobal(reader) {
  const bytes = reader.span(() => {
    const [, , instruction] = Array.from({ length: 5 }, () => reader.number());
    if (instruction !== I32_CONST) throw new Error("only globals that begin as a 32-bit constant can be read");
  });
  return { bytes, type: bytes.subarray(0, 2) };
}

/** Gives its signature. */
function readImport(reader) {
  const [, field, kind] = [reader.sized(), reader.sized(), reader.number()];
  if (kind !== Kind.function) throw new Error(`the import ${field} is not a function`);
  return reader.number();
}

function countParameters(reader) {
  const [, parameters] = [reader.number(), reader.list(readNumber), reader.list(readNumber)];
  return parameters.length;
}

/** Gives the functions in a segment of the first table. */
function readElements(reader) {
  const [flags] = Array.from({ length: 4 }, () => reader.number());
  if (flags !== 0) throw new Error("only segments that fill the first table can be read");
  return reader.list(readNumber);
}

/** A module's sections as bytes, and what they declare. An imported function has no body. */
export function decode(bytes) {
  const sections = {};
  for (const reader = new Reader(bytes, HEADER.length); reader.at < bytes.length;) {
    const [id, section] = [reader.number(), reader.sized()];
    sections[Object.keys(SECTIONS).find((key) => SECTIONS[key] === id)] = section;
  }
  const items = (key, readItem) => new Reader(sections[key]).list(readItem);
  const [imported, parameters] = [items("imports", readImport), items("types", countParameters)];
  const bodies = items("bodies", (reader) => reader.sized());
  return {
    sections,
    functions: [...imported, ...items("signatures", readNumber)].map((signature, index) => ({
      signature,
      parameters: parameters[signature],
      body: bodies[index - imported.length],
    })),
    tables: items("tables", (reader) => reader.span(() => (reader.number(), skipLimits(reader)))),
    memories: items("memories", (reader) => reader.span(skipLimits)),
    globals: items("globals", readGlobal),
    exports: items("exports", (reader) => ({
      field: String(reader.sized()),
      kind: reader.number(),
      index: reader.number(),
    })),
    elements: items("elements", readElements).flat(),
  };
}

/** A section that is a list, with more items at its end. */
export function extended(section, items) {
  const reader = new Reader(section);
  return join(unsigned(reader.number() + items.length), section.subarray(reader.at), items);
}

/** Every function that a body calls, and a few that it does not: any byte may be taken for a call. */
export function mayCall(body = []) {
  const called = [];
  body.forEach(
    (byte, at) => (byte === Op.call || byte === TAIL_CALL) && called.push(new Reader(body, at + 1).number()),
  );
  return called;
}

/** A function's body, with some instructions ahead of its own. */
export function prefixed(body, instructions) {
  const locals = new Reader(body).span((reader) => reader.list(() => [reader.number(), reader.number()]));
  return join(locals, instructions, body.subarray(locals.length));
}

export function encode(sections) {
  const present = Object.entries(SECTIONS).filter(([key]) => sections[key]);
  return join(HEADER, ...present.map(([key, id]) => [id, sized(sections[key])]));
}
