// What an input means: its JSON assembly turned into bytes item by item, DUPX and SWAPX included.
import { OPCODES } from './opcodes.js';
import { toBytes } from './words.js';

const PUSH0 = 0x5f;
const OFFSET_BYTES = 3;
const MOVED_HEAP = 0x260n;

class Assembler {
  bytes = [];
  patches = [];
  labels = new Map();
  immutables = new Map();
  libraries = [];
  subs = [];
  offsets = new Map(); // of each sub-assembly and blob, by its key

  constructor(assembly, options) {
    const { moved = false, movedHeap = false } = options;
    const data = Object.entries(assembly['.data'] ?? {}).map(([key, value]) => [BigInt(`0x${key}`), value]);
    this.moved = moved;
    this.movesHeap = movedHeap && assembly['.code'].every(({ name }) => name !== 'UNSAFEASM');
    for (const [key, value] of data) if (typeof value !== 'string') this.subs[key] = new Assembler(value, options);
    for (const item of assembly['.code']) this.item(item);
    if (data.length > 0 || assembly['.auxdata']) this.emit('INVALID');
    for (const [key, value] of data) this.embed(key, value);
    this.append(toBytes(assembly['.auxdata'] ?? ''));
    if (moved) this.emit('STOP');
    this.code = Buffer.from(this.bytes);
    for (const { at, value } of this.patches) this.code.writeUIntBE(value(), at, OFFSET_BYTES);
  }

  append(bytes) {
    for (const byte of bytes) this.bytes.push(byte);
  }

  emit(...names) {
    for (const name of names) {
      if (!OPCODES.has(name)) throw new Error(`unknown item ${name}`);
      this.bytes.push(OPCODES.get(name));
    }
  }

  push(hex) {
    const size = (hex.length + 1) >> 1;
    this.bytes.push(PUSH0 + size);
    if (size === 1) this.bytes.push(parseInt(hex, 16));
    else this.append(toBytes(hex.padStart(2 * size, '0')));
  }

  /** Pushes `size` zero bytes, and returns their offset. */
  hole(size) {
    this.push('00'.repeat(size));
    return this.bytes.length - size;
  }

  pushLater(value) {
    this.patches.push({ at: this.hole(OFFSET_BYTES), value });
  }

  labelValue(decimal) {
    const sub = Number(BigInt(decimal) >> 64n);
    const tag = String(BigInt.asUintN(64, BigInt(decimal)));
    const offset = (sub === 0 ? this : this.subs[sub - 1]).labels.get(tag);
    if (offset === undefined) throw new Error(`label ${decimal} is not defined`);
    return offset;
  }

  assignImmutable(name) {
    for (const offset of this.subs.flatMap((sub) => sub.immutables.get(name) ?? [])) {
      this.emit('DUP2', 'DUP2');
      this.push(offset.toString(16));
      this.emit('ADD', 'MSTORE');
    }
    this.emit('POP', 'POP');
  }

  item({ name, value }) {
    switch (name) {
      case 'tag':
        if (this.moved) this.emit('JUMPDEST');
        return void this.labels.set(value, this.bytes.length);
      case 'PUSH': return this.push(value);
      case 'PUSH0': return this.push('0');
      case 'PUSH [tag]': return this.pushLater(() => this.labelValue(value));
      case 'PUSH [ErrorTag]': return this.push('ffffff');
      case 'PUSH [$]':
      case 'PUSH data': return this.pushLater(() => this.offsets.get(BigInt(`0x${value}`)));
      case 'PUSH #[$]': return this.pushLater(() => this.subs[BigInt(`0x${value}`)].code.length);
      case 'PUSHSIZE': return this.pushLater(() => this.bytes.length);
      case 'PUSHLIB': return void this.libraries.push({ name: value, start: this.hole(20) });
      case 'PUSHDEPLOYADDRESS': return void this.hole(20);
      case 'PUSHIMMUTABLE': return void this.immutables.set(value, [...(this.immutables.get(value) ?? []), this.hole(32)]);
      case 'ASSIGNIMMUTABLE': return this.assignImmutable(value);
      case 'MEMORYGUARD': return this.movesHeap ? this.moveHeap() : undefined;
      case 'UNSAFEASM': return undefined;
      case 'VERBATIM': return this.append(toBytes(value));
      default: return this.emit(name);
    }
  }

  moveHeap() {
    this.push(MOVED_HEAP.toString(16));
    this.emit('ADD');
  }

  embed(key, value) {
    const offset = this.bytes.length;
    this.offsets.set(key, offset);
    if (typeof value === 'string') return this.append(toBytes(value));
    for (const { name, start } of this.subs[key].libraries) this.libraries.push({ name, start: offset + start });
    return this.append(this.subs[key].code);
  }
}

/**
 * The creation code of an assembly object or its JSON text: { object, libraries: [{ name, start }] }.
 * Options change what a compiler is free to: `moved`, gas, labels and sizes; `movedHeap`, the heap's start.
 */
export function assemble(assembly, options = {}) {
  const { code, libraries } = new Assembler(typeof assembly === 'string' ? JSON.parse(assembly) : assembly, options);
  return { object: code.toString('hex'), libraries };
}
