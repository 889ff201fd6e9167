// As much of WebAssembly's binary format as shrinking needs.

export const SECTION = { custom: 0, import: 2, export: 7, code: 10, data: 11 };
const KIND = { function: 0, table: 1, memory: 2, global: 3 };
const HEADER = Buffer.from("\0asm\x01\0\0\0", "latin1");
const I32_CONST = 0x41;
const END = 0x0b;

export class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  byte() {
    return this.bytes[this.at++];
  }

  /** An LEB128 number. A signed one reads the same unless it is negative. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes after their length. They share memory with the module, so writing to them changes it. */
  sized() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  name() {
    return this.sized().toString();
  }

  /** @template T @param {() => T} read */
  list(read) {
    return Array.from({ length: this.number() }, read);
  }
}

/** @param {number} value not negative; written so that it also reads as signed */
export function number(value) {
  const bytes = [];
  for (; value >= 64; value >>>= 7) bytes.push((value & 127) | 128);
  return Buffer.from([...bytes, value]);
}

/** @param {Buffer} bytes */
export const sized = (bytes) => Buffer.concat([number(bytes.length), bytes]);

/** @param {Buffer[]} items */
export const list = (items) => Buffer.concat([number(items.length), ...items]);

/** @typedef {{address: number, bytes: Buffer}} Segment */

/** @param {Segment} segment */
export const segment = ({ address, bytes }) =>
  Buffer.concat([Buffer.of(0, I32_CONST), number(address), Buffer.of(END), sized(bytes)]);

export class Module {
  /** @type {{id: number, bytes: Buffer}[]} */
  sections = [];

  /** @param {Buffer} bytes */
  constructor(bytes) {
    const reader = new Reader(bytes.subarray(HEADER.length));
    while (!reader.isDone) this.sections.push({ id: reader.byte(), bytes: reader.sized() });
  }

  /** @param {Module["sections"]} sections */
  static of(sections) {
    return Object.assign(new Module(HEADER), { sections });
  }

  toBytes() {
    return Buffer.concat([HEADER, ...this.sections.flatMap(({ id, bytes }) => [Buffer.of(id), sized(bytes)])]);
  }

  /** @param {number | string} which a standard section's id, or a custom one's name */
  section(which) {
    const found = this.sections.find(({ id, bytes }) => (id === SECTION.custom ? new Reader(bytes).name() : id) === which);
    if (!found) throw new Error(`The module has no section ${which}`);
    return found;
  }

  /** @param {number | string} which */
  read(which) {
    const reader = new Reader(this.section(which).bytes);
    if (typeof which === "string") reader.name();
    return reader;
  }

  /** @param {string} section @param {number} kind */
  subsection(section, kind, skip = 0) {
    const reader = this.read(section);
    reader.at += skip;
    while (!reader.isDone) {
      const [found, bytes] = [reader.byte(), reader.sized()];
      if (found === kind) return new Reader(bytes);
    }
    throw new Error(`Section ${section} has no part ${kind}`);
  }

  /** `description` is all that follows the names. */
  imports() {
    const reader = this.read(SECTION.import);
    return reader.list(() => {
      const [from, name, start, kind] = [reader.name(), reader.name(), reader.at, reader.byte()];
      if (kind === KIND.table || kind === KIND.global) reader.byte();
      const typeOrFlags = reader.number();
      if (kind === KIND.table || kind === KIND.memory) {
        reader.number();
        const hasMaximum = typeOrFlags & 1;
        if (hasMaximum) reader.number();
      }
      return { from, name, kind, description: reader.bytes.subarray(start, reader.at) };
    });
  }

  /** The defined functions. `start` is where the body is in its section. */
  functions() {
    const [imports, names, code] = [this.imports(), this.subsection("name", 1), this.read(SECTION.code)];
    const first = imports.filter(({ kind }) => kind === KIND.function).length;
    const named = new Map(names.list(() => [names.number(), names.name()]));
    let index = first;
    return code.list(() => {
      const body = code.sized();
      return { name: named.get(index) ?? "", index: index++, body, start: code.at - body.length };
    });
  }

  /** The initial memory. `start` is where the bytes are in their section. */
  segments() {
    const data = this.read(SECTION.data);
    return data.list(() => {
      if (data.byte() !== 0 || data.byte() !== I32_CONST) throw new Error("A data segment has no fixed address");
      const [address, , bytes] = [data.number(), data.byte(), data.sized()];
      return { address, bytes, start: data.at - bytes.length };
    });
  }
}
