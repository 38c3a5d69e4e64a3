// Reads the text syntax into solc's JSON assembly, sharing nothing with the reader under test.
// It trusts its input, and leaves out the source ranges.
import { OPCODES } from './opcodes.js';
import { toHex, toBytes } from './words.js';
import { keccak } from './ethereumjs.js';

const TOKEN = /\/\*(?: ".*\*\/|[^]*?\*\/)|\/\/.*|"[^"]*"|data_\w{64} \w+|[\w$.]+|\S/g;
const BANNER = /^======= (.*) =======\nEVM assembly:$/gm;
const PLAIN_ITEMS = new Map([
  ['memoryguard', 'MEMORYGUARD'], ['unsafeasm', 'UNSAFEASM'], ['bytecodesize', 'PUSHSIZE'],
  ['deploytimeaddress', 'PUSHDEPLOYADDRESS'], ['errortag', 'PUSH [ErrorTag]'],
  ...[...OPCODES.keys()].map((name) => [name.toLowerCase(), name]),
]);
const NAMING_ITEMS = new Map([
  ['linkersymbol', 'PUSHLIB'], ['immutable', 'PUSHIMMUTABLE'], ['assignimmutable', 'ASSIGNIMMUTABLE'],
]);

class Unit {
  code = [];
  references = [];
  tags = new Map();
  subs = new Map();
  blobs = new Map();

  tag(name) {
    if (!this.tags.has(name)) this.tags.set(name, this.tags.size + 1);
    return this.tags.get(name);
  }

  /** Appends an item whose name and value depend on what the unit defines further down. */
  refer(kind, target) {
    const item = { name: '', value: '' };
    this.code.push(item);
    this.references.push({ item, kind, target });
  }

  resolve({ kind, target }) {
    const blob = this.blobs.get(target);
    if (blob !== undefined)
      return kind === 'datasize' ? ['PUSH', (blob.length / 2).toString(16)] : ['PUSH data', blobKey(blob)];
    if (kind !== 'label')
      return [kind === 'datasize' ? 'PUSH #[$]' : 'PUSH [$]', this.subs.get(target).index.toString(16)];
    const [subName, label] = target.replace(/^tag_(\d+)_(\d+)$/, 'sub_$1.tag_$2').split('.');
    if (label === undefined) return ['PUSH [tag]', String(this.tag(target))];
    const { index, unit } = this.subs.get(subName);
    return ['PUSH [tag]', String((BigInt(index + 1) << 64n) + BigInt(unit.tag(label)))];
  }

  finish() {
    for (const reference of this.references) [reference.item.name, reference.item.value] = this.resolve(reference);
    const data = {};
    for (const { index, unit } of this.subs.values()) data[index.toString(16)] = unit.finish();
    for (const blob of this.blobs.values()) data[blobKey(blob)] = blob;
    return { '.code': this.code, '.data': data, '.auxdata': this.auxdata };
  }
}

const blobKey = (hex) => toHex(keccak(toBytes(hex)));

class Parser {
  at = 0;

  constructor(text) {
    this.tokens = (text.match(TOKEN) ?? []).filter((token) => token[0] !== '/');
  }

  next() {
    if (this.at === this.tokens.length) throw new Error('the listing ends too soon');
    return this.tokens[this.at++];
  }

  accept(token) {
    return this.tokens[this.at] === token && ++this.at > 0;
  }

  /** The one argument in brackets. */
  argument() {
    this.at += 3;
    return this.tokens[this.at - 2];
  }

  /** Appends the arguments in brackets, if there are any, last first. */
  operands(unit) {
    if (!this.accept('(')) return;
    const operands = [];
    while (!this.accept(')')) {
      const start = unit.code.length;
      this.expression(unit, this.next());
      operands.push(unit.code.splice(start));
      this.accept(',');
    }
    while (operands.length > 0) unit.code.push(...operands.pop());
  }

  expression(unit, token) {
    const word = token.toLowerCase();
    if (word[0] <= '9' && word[0] >= '0') {
      unit.code.push({ name: 'PUSH', value: BigInt(word).toString(16) });
    } else if (/^push([1-9]\d?)?$/.test(word)) {
      this.expression(unit, this.next());
    } else if (PLAIN_ITEMS.has(word)) {
      this.operands(unit);
      unit.code.push({ name: PLAIN_ITEMS.get(word) });
    } else if (NAMING_ITEMS.has(word)) {
      unit.code.push({ name: NAMING_ITEMS.get(word), value: this.argument().slice(1, -1) });
    } else if (word === 'dataoffset' || word === 'datasize') {
      unit.refer(word, this.argument());
    } else if (word.startsWith('verbatimbytecode_')) {
      unit.code.push({ name: 'VERBATIM', value: word.split('_')[1] });
    } else {
      unit.refer('label', token);
    }
  }

  definition(unit, name) {
    if (name === 'auxdata') {
      unit.auxdata = this.next().slice(2);
    } else if (this.accept('assembly')) {
      this.accept('{');
      unit.subs.set(name, { index: unit.subs.size, unit: this.unit() });
    } else if (this.accept('data')) {
      unit.blobs.set(name, this.next().slice(2));
    } else {
      unit.code.push({ name: 'tag', value: String(unit.tag(name)) }, { name: 'JUMPDEST' });
    }
  }

  unit() {
    const unit = new Unit();
    while (this.at < this.tokens.length && !this.accept('}')) {
      const token = this.next();
      if (this.accept(':')) this.definition(unit, token);
      else if (/^data_\w+ /.test(token)) unit.blobs.set(...token.split(' '));
      else this.expression(unit, token);
    }
    return unit;
  }
}

/** The assembly object of one contract's text, without a banner. */
export const parseListing = (text) => new Parser(text).unit().finish();

/** The assembly objects of what `solc --asm` prints, by "file:Name". */
export function parseContracts(text) {
  const names = [...text.matchAll(BANNER)].map(([, name]) => name);
  const named = names.reduce((all, name) => all.replaceAll(toHex(keccak(Buffer.from(name))), name), text);
  const sections = named.split(BANNER);
  return new Map(names.map((name, index) => [name, parseListing(sections[2 * index + 2])]));
}

/** Creation code that deploys `text` as it is. The lines keep their numbers. */
export const withDeployer = (text) =>
  `codecopy(0, dataOffset(runtime), dataSize(runtime)) return(0, dataSize(runtime)) runtime: assembly { ${text}\n}\n`;
