// Random expressions over the variables in scope. They have no effects, and few of them revert.
import { EDGE_WORDS } from '../../harness/words.js';
import { BYTES, LIST, RECORD, REMOTE, SLICE, WORD, wordsOf } from './types.js';

const OPERATIONS = [
  (a, b) => `(${a} ^ ${b})`,
  (a, b) => `(${a} & ${b})`,
  (a, b) => `(${a} | ${b})`,
  (a, b) => `(${a} >> (${b} & 0x1ff))`,
  (a, b) => `(${a} << (${b} & 0xff))`,
  (a, b) => `(${a} / (${b} | 1))`,
  (a, b) => `((${a} >> 1) + (${b} >> 1))`,
  (a, b) => `((${a} & 0xffff) * (${b} >> 16))`,
  (a, b) => `(${a} - (${a} & ${b}))`,
  (a, b) => `mulmod(${a}, ${b}, 1000003)`,
  (a, b) => `uint256(int256(${a}) >> (${b} & 0xff))`,
  (a, b) => `uint256(uint8(bytes32(${a})[${b} & 31]))`,
  (a) => `(${a} % 7)`,
  (a) => `(~${a})`,
  (a) => `uint256(uint64(${a}))`,
  (a) => `uint256(int256(int16(uint16(${a}))))`,
];

/** A bundler bans all but the first three. */
const ENVIRONMENT = [
  'uint256(uint160(msg.sender))', 'msg.data.length', 'block.chainid', 'block.timestamp', 'block.number', 'block.basefee',
  'uint256(uint160(tx.origin))', 'tx.gasprice', 'address(this).balance', 'msg.sender.balance', 'msg.sender.code.length',
];

const literal = (value) => (value < 1000n ? String(value) : `0x${value.toString(16).replace(/^.{39,41}$/, '000$&')}`); // never like an address

export class Expressions {
  variables = [];

  /** `style` has the program's random source, its `signatures`, and the features that it `has`. */
  constructor(style) {
    this.style = style;
    this.random = style.random;
  }

  /** The words that the variables in scope take on the stack. */
  get height() {
    return wordsOf(this.variables.map(({ type }) => type));
  }

  /** The name of some variable of this type, if there is one. */
  variable(type, suits = () => true) {
    return this.random.pick(this.variables.filter((each) => each.type === type && each.name && suits(each)))?.name;
  }

  /** Calls one of the `makers`, each [weight, function], until one gives something. */
  oneOf(makers) {
    const choices = makers.map(([weight, make]) => ({ weight: Number(weight), make }));
    for (;;) {
      const made = this.random.weighted(choices).make();
      if (made !== undefined) return made;
    }
  }

  number() {
    return literal(this.random.chance(0.7) ? BigInt(this.random.below(40)) : this.random.pick(EDGE_WORDS));
  }

  /** What inline assembly can name too. */
  atom() {
    return (this.random.chance(0.85) ? this.variable(WORD) : undefined) ?? this.number();
  }

  leaf() {
    return this.atom().replace(/^\d.*/, 'uint256($&)');
  }

  key() {
    return this.random.chance(0.6) ? `${this.leaf()} & 1` : this.leaf();
  }

  /** A place in storage, as { text, type }. */
  stored() {
    return this.random.pick([
      { text: 'total', type: 'uint256' },
      { text: `balances[${this.key()}]`, type: 'uint256' },
      { text: `allowed[msg.sender][${this.key()}]`, type: 'uint256' },
      { text: `records[${this.key()}].low`, type: 'uint64' },
      { text: 'packedByte', type: 'uint8' },
      { text: 'packedHalf', type: 'uint128' },
    ]);
  }

  /** Something read from an object in scope. */
  element() {
    const type = this.random.pick([BYTES, LIST, RECORD, SLICE]);
    const name = this.variable(type);
    if (name === undefined) return undefined;
    if (type === RECORD) return `uint256(${name}.${this.random.pick(['size', 'low', 'high'])})`;
    if (this.random.chance(0.4)) return `${name}.length`;
    const index = this.random.below(3);
    return `(${name}.length > ${index} ? uint256(${type === LIST ? '' : 'uint8'}(${name}[${index}])) : 1)`;
  }

  word(depth = 2) {
    if (depth === 0) return this.leaf();
    const { has } = this.style;
    const inner = () => this.word(this.random.below(depth));
    return this.oneOf([
      [3, () => this.leaf()],
      [4, () => this.random.pick(OPERATIONS)(inner(), this.leaf())],
      [0.7, () => `(${this.condition(0)} ? ${inner()} : ${this.leaf()})`],
      [0.1, () => `(${inner()} ${this.random.pick(['+', '-', '*'])} ${this.leaf()})`],
      [3, () => this.element()],
      [has.storage, () => `uint256(${this.stored().text})`],
      [has.environment, () => `(${this.condition(0)} ? ${this.random.pick(ENVIRONMENT)} : ${this.leaf()})`],
    ]);
  }

  condition(depth = 1) {
    return this.oneOf([
      [3, () => `${this.word(depth)} ${this.random.pick(['<', '>', '<=', '>=', '!=', '=='])} ${this.leaf()}`],
      [3, () => `${this.word(depth)} % ${this.random.between(2, 3)} ${this.random.pick(['==', '!='])} 0`],
      [0.5, () => `int256(${this.leaf()}) < int256(${this.leaf()})`],
      [depth, () => `(${this.condition(0)} ${this.random.pick(['&&', '||'])} ${this.condition(0)})`],
    ]);
  }

  /** A condition that mostly holds. */
  likely() {
    return `${this.word(1)} % 13 != ${this.random.between(4, 12)}`;
  }

  /** A pointer, which may never have been set. */
  pointer(type, depth = 1) {
    return this.oneOf([
      [3, () => this.variable(type)],
      [3, () => this.random.pick(type.functions)],
      [1.5, () => this.random.pick(type.places)?.replace('[]', `[${this.leaf()} & 1]`)],
      [2 * depth, () => `(${this.condition(0)} ? ${this.pointer(type, 0)} : ${this.pointer(type, 0)})`],
    ]);
  }

  /** A value of the type that no variable holds yet. */
  fresh(type) {
    switch (type) {
      case BYTES: return this.random.pick([
        `new bytes(${this.leaf()} % 40)`, `abi.encodePacked(${this.leaf()})`, `abi.encodePacked(uint24(${this.leaf()}), "ab")`,
        `bytes("${'text'.repeat(this.random.below(10))}")`, `bytes(${this.value(SLICE)})`,
      ]);
      case LIST: return this.style.has.storage && this.random.chance(0.3) ? 'history' : `new uint256[](${this.leaf()} % 4)`;
      case RECORD: return this.style.has.storage && this.random.chance(0.3) ? `records[${this.key()}]`
        : `Record(${this.leaf()} % 4, uint64(${this.leaf()}), ${this.random.below(9)})`;
      case SLICE: return this.random.pick(['msg.data', 'msg.data', `msg.data[${this.random.below(5)}:]`]);
      default: return this.random.pick(['this.echo', 'this.peek']);
    }
  }

  value(type) {
    if (type === WORD) return this.word(1);
    if (type.rank !== undefined) return this.pointer(type);
    return (this.random.chance(0.75) ? this.variable(type) : undefined) ?? this.fresh(type);
  }

  values(types) {
    return types.map((type) => this.value(type)).join(', ');
  }

  /** A word that depends on most variables in scope. */
  summary() {
    const seen = this.variables.filter(({ name, type }) => name && type.digest && this.random.chance(type === REMOTE ? 0.3 : 0.9));
    return seen.map(({ name, type }) => type.digest(name))
      .reduce((sum, part, index) => `${sum} ^ ${index % 2 === 0 ? part : `(uint256(${part}) >> ${index})`}`, `uint256(${this.random.below(99)})`);
  }
}
