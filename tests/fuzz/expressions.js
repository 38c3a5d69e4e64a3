// Random expressions. Each program draws its own weights and constants, so that some programs are
// dense in what others lack ("swarm testing", Groce and others, 2012).
import { EVM_VERSIONS } from '../harness/ethereumjs.js';
import { EDGE_WORDS } from '../harness/words.js';
import * as idioms from './idioms.js';
import { times } from './random.js';
import { constant, item, operation } from './tree.js';

export const ARGUMENT_COUNT = 6;
export const TABLE_BYTES = 96;

const MIXING = ['add', 'sub', 'xor'];
const COMPARISONS = ['lt', 'gt', 'slt', 'sgt', 'eq'];
const BINARY = [...MIXING, ...MIXING, 'mul', 'mul', 'div', 'sdiv', 'mod', 'smod', 'and', 'and', 'or', ...COMPARISONS];
const SHIFTS = ['shl', 'shr', 'shl', 'shr', 'sar', 'byte', 'signextend'];
const ENVIRONMENT = [
  'address', 'caller', 'origin', 'callvalue', 'calldatasize', 'gasprice', 'coinbase', 'timestamp', 'number',
  'prevrandao', 'gaslimit', 'chainid', 'basefee', 'selfbalance', 'selfbalance', 'returndatasize', 'returndatasize',
];
const CALL_COST = 12;
const COST_LIMIT = 700;

/** What all the units of one program share. */
export class Style {
  weights = new Map();

  constructor(random, evmVersion) {
    this.random = random;
    this.evmVersion = evmVersion;
    this.favourites = times(random.between(1, 4), () => this.freshWord());
    this.outlining = random.pick([0, 0.2, 0.7]);
    this.linksObjects = random.chance(0.25);
    this.keepsToFields = random.chance(0.3); // an object is mostly a struct, accessed a word at a time
    this.depth = random.pick([1, 2, 2, 3]);
  }

  since(version) {
    return EVM_VERSIONS.indexOf(this.evmVersion) >= EVM_VERSIONS.indexOf(version);
  }

  /** One name of a { name: weight } table, by this program's own version of the weights. */
  choose(table) {
    if (!this.weights.has(table)) {
      const scale = (index) => (index === 0 ? 1 : this.random.pick([0, 0, 1, 1, 1, 4]));
      this.weights.set(table, Object.entries(table).map(([name, weight], index) => ({ name, weight: weight * scale(index) })));
    }
    return this.random.weighted(this.weights.get(table)).name;
  }

  freshWord() {
    const { random } = this;
    const mask = () => (1n << BigInt(random.chance(0.7) ? 8 * random.between(1, 32) : random.between(1, 255))) - 1n;
    switch (random.below(9)) {
      case 0: case 1: return random.pick(EDGE_WORDS);
      case 2: case 3: return mask();
      case 4: return BigInt(random.below(300));
      case 5: return ~(mask() << BigInt(random.below(128)));
      case 6: return random.bits(random.between(1, 40)) << BigInt(8 * random.below(32));
      case 7: return 1n << BigInt(random.below(256));
      default: return random.bits(random.between(1, 256));
    }
  }

  /** Comparisons matter at their boundaries, so code and call data draw on the same few values. */
  word() {
    const { random } = this;
    if (random.chance(0.4)) return BigInt(random.below(random.pick([3, 10, 40])));
    if (random.chance(0.3)) return BigInt.asUintN(256, this.freshWord());
    return BigInt.asUintN(256, random.pick(this.favourites) + BigInt(random.pick([0, 0, 1, -1])));
  }
}

const WORDS = {
  binary: 20, withConstant: 14, shift: 8, unary: 5, comparison: 6, modular: 1, power: 1, checked: 4, pure: 4,
  repeat: 6, choice: 2, load: 5, hash: 1, borrow: 1, meter: 0.3, storageRead: 4, world: 2, call: 6, indirectCall: 1, leak: 1,
};

/** Makes the expressions of one function or entry point. */
export class Expressions {
  variables = [];
  recent = []; // earlier expressions whose variables are still in scope
  cost = 0; // roughly, in instructions run
  repeats = 1; // how often the loops around the current place may run it
  recursiveCalls = 0;

  /** `callees` are the functions that it may call; `group`, the recursive ones that it belongs to. */
  constructor(style, unit, { callees = [], group = [], usesPointers = false, staysInside = false }) {
    Object.assign(this, { style, random: style.random, unit, callees, group, usesPointers, staysInside });
  }

  charge(cost) {
    this.cost += cost * this.repeats;
  }

  affords(cost) {
    return this.cost + cost * this.repeats < COST_LIMIT;
  }

  visible(type) {
    return this.variables.filter((variable) => variable.type === type);
  }

  /** An idiom's node, in place or as a call of a helper. A helper would hide a constant address. */
  use(make, ...args) {
    const node = make(...args);
    const hides = this.unit.memory === 'trespassing' && args.some(({ type }) => type === 'address');
    node.outlined = !hides && this.random.chance(this.style.outlining);
    this.charge(node.definition.cost + (node.outlined ? CALL_COST : 0));
    return node;
  }

  constant() {
    return constant(this.style.word());
  }

  input() {
    const { random, unit } = this;
    if (unit.immutableCount > 0 && random.chance(0.2)) return item(`immutable("${random.below(unit.immutableCount)}")`);
    if (unit.isCreation) return operation('add', item('callvalue'), this.constant());
    return operation('calldataload', constant(4 + 32 * random.below(ARGUMENT_COUNT)));
  }

  leaf() {
    const words = this.visible('word');
    if (words.length > 0 && this.random.chance(0.8))
      return this.random.pick(this.random.chance(0.5) ? words.slice(-3) : words);
    return this.random.chance(0.5) ? this.constant() : this.input();
  }

  word(depth = this.style.depth) {
    this.charge(2);
    if (depth === 0 || this.random.chance(0.15)) return this.leaf();
    const node = this[this.style.choose(WORDS)](() => this.word(depth - 1)) ?? this.leaf();
    if (node.kind === 'operation' && depth === 1) this.recent.push(node);
    return node;
  }

  condition() {
    const next = () => this.word(this.random.below(2));
    switch (this.random.below(8)) {
      case 0: return this.word();
      case 1: return operation('and', next(), constant(1));
      case 2: return operation(this.random.pick(['and', 'or']), this.comparison(next), this.comparison(next));
      case 3: case 4: return operation('iszero', this.comparison(next));
      default: return this.comparison(next);
    }
  }

  /** All the words folded into one that depends on each. */
  mix(words) {
    this.charge(2 * words.length);
    return words.reduce((mixed, word) => operation(this.random.pick(MIXING), word, mixed), this.constant());
  }

  binary(next) {
    return operation(this.random.pick(BINARY), next(), next());
  }

  withConstant(next, names = BINARY) {
    const operands = [next(), this.constant()];
    return operation(this.random.pick(names), ...(this.random.chance(0.7) ? operands : operands.reverse()));
  }

  comparison(next) {
    return this.random.chance(0.6) ? this.withConstant(next, COMPARISONS) : operation(this.random.pick(COMPARISONS), next(), next());
  }

  shift(next) {
    const { random } = this;
    const amount = random.chance(0.75)
      ? constant(random.pick([random.below(33), 8 * random.below(33), 255, 256, random.below(256)]))
      : random.pick([next(), operation('and', next(), constant(random.pick([7, 31, 255, 511])))]);
    return operation(random.pick(SHIFTS), amount, next());
  }

  unary(next) {
    return operation(this.random.pick(['not', 'iszero', 'iszero', this.style.since('osaka') ? 'clz' : 'not']), next());
  }

  modular(next) {
    return operation(this.random.pick(['addmod', 'mulmod']), next(), next(), this.random.chance(0.5) ? next() : this.constant());
  }

  power(next) {
    const exponent = this.random.chance(0.5) ? constant(this.random.below(5)) : operation('and', next(), constant(0x1ff));
    return operation('exp', this.random.chance(0.5) ? constant(this.random.pick([0, 1, 2, 10, 256, -1])) : next(), exponent);
  }

  /** Narrow operands pass most checks, and are what range analysis feeds on. */
  checked(next) {
    if (this.unit.isCreation) return undefined;
    const narrow = () => (this.random.chance(0.75)
      ? operation('and', next(), constant((1n << BigInt(this.random.pick([6, 8, 16, 64, 127, 128, 129, 255]))) - 1n))
      : next());
    return this.use(this.random.pick(idioms.CHECKED), narrow(), this.random.chance(0.3) ? this.constant() : narrow());
  }

  pure(next) {
    return this.use(this.random.pick(idioms.PURE), next(), this.random.chance(0.5) ? this.constant() : next());
  }

  repeat() {
    return this.random.pick(this.recent);
  }

  choice(next) {
    return { kind: 'choice', type: 'word', args: [this.condition(), next(), next()] };
  }

  load() {
    return this.random.chance(0.05) ? operation('mload', constant(0x60, 'address')) : this.use(idioms.load, this.address(32));
  }

  hash() {
    return this.use(idioms.hash, ...this.area());
  }

  borrow(next) {
    return this.use(this.random.pick(idioms.BORROWING), next(), next());
  }

  meter(next) {
    return this.use(this.random.pick(idioms.METERS), next());
  }

  slot() {
    const { random } = this;
    if (random.chance(0.55)) return constant(random.below(3));
    if (random.chance(0.5)) return operation(random.pick(['and', 'mod']), this.leaf(), constant(3));
    return this.use(random.pick(idioms.MAPPING_SLOTS), this.leaf(), constant(random.below(2)));
  }

  storageRead() {
    return operation(this.style.since('cancun') && this.random.chance(0.35) ? 'tload' : 'sload', this.slot());
  }

  world(next) {
    const { random, style } = this;
    const account = () => operation('or', operation('and', next(), constant(1)), constant(0xbee0));
    switch (random.below(8)) {
      case 0: return operation(random.pick(['balance', 'extcodesize', 'extcodehash']), account());
      case 1: return operation('balance', item('address'));
      case 2: return operation(random.pick(['calldataload', 'blockhash', style.since('cancun') ? 'blobhash' : 'calldataload']), next());
      case 3: return item(style.since('amsterdam') ? 'slotnum' : style.since('cancun') ? 'blobbasefee' : 'number');
      default: return item(random.pick(ENVIRONMENT));
    }
  }

  /** What only a unit that makes no promise about its memory may see. */
  leak() {
    const { memory } = this.unit;
    if (memory === 'safe') return this.use(idioms.sameObject, this.object(), this.object());
    if (this.unit.readsMsize) return item('msize');
    return memory === 'trespassing' ? undefined : operation('mload', constant(0x40, 'address'));
  }

  value(type) {
    if (type === 'word') return this.word(this.random.below(2));
    return type === 'object' ? this.object() : this.functionPointer();
  }

  /** A call of a function for which `suits` holds, if one can be afforded. */
  callOf(suits) {
    const recursive = this.repeats === 1 && this.recursiveCalls < 2 ? this.group.filter(suits) : [];
    const others = this.callees.filter((callee) => suits(callee) && this.affords(callee.cost) && !(this.staysInside && callee.goesOutside));
    const callee = this.random.pick([...recursive, ...recursive, ...others]);
    if (callee === undefined) return undefined;
    const node = { kind: 'call', type: callee.results.length === 1 ? 'word' : 'none', name: callee.name, masked: this.random.chance(0.05) };
    if (recursive.includes(callee)) {
      this.recursiveCalls++;
      node.fuel = 'less';
    } else {
      this.charge(callee.cost);
      this.goesOutside ||= callee.goesOutside;
      if (callee.recursive) node.fuel = this.random.chance(0.3) ? constant(2) : operation('mod', this.input(), constant(3));
    }
    node.args = callee.types.map((type) => this.value(type));
    return node;
  }

  call() {
    return this.callOf(({ results }) => results.length === 1);
  }

  functionPointer() {
    const { random, unit } = this;
    const pointer = () => ({ kind: 'pointer', type: 'function', name: random.pick(unit.targets) });
    if (unit.pointerImmutable && random.chance(0.3)) return item('immutable("pointer")', 'function');
    if (random.chance(0.3)) return { kind: 'choice', type: 'function', args: [this.leaf(), pointer(), pointer()] };
    return random.pick([...this.visible('function'), pointer()]);
  }

  indirectCall(next) {
    if (!this.usesPointers || !this.affords(this.unit.targetCost)) return undefined;
    this.charge(this.unit.targetCost);
    return { kind: 'indirect', type: 'word', args: [next(), next(), this.functionPointer()] };
  }

  /** Only where memory is safe can nothing overwrite an object's link. */
  hasLinks() {
    return this.style.linksObjects && this.unit.memory === 'safe';
  }

  allocation() {
    const object = this.use(this.random.pick(idioms.ALLOCATIONS), this.leaf());
    return this.hasLinks() ? this.use(idioms.linkToItself, object) : object;
  }

  object() {
    const object = this.random.pick(this.visible('object')) ?? this.allocation();
    return this.hasLinks() && this.random.chance(0.3) ? this.use(idioms.followLink, object) : object;
  }

  field(object) {
    return this.use(idioms.offsetAddress, object, constant(32 * this.random.below(idioms.OBJECT_BYTES / 32), 'size'));
  }

  offsetBelow(limit) {
    return this.random.chance(0.7) ? 32 * this.random.below((limit >> 5) + 1) : this.random.between(0, limit);
  }

  wildAddress() {
    const { random } = this;
    if (this.unit.memory === 'trespassing') return constant(this.unit.guard + this.offsetBelow(0x100), 'address');
    if (random.chance(0.5)) return this.use(idioms.wildAddress, this.leaf());
    return constant((random.chance(0.03) ? 0 : 0x80) + this.offsetBelow(0x100), 'address');
  }

  /** Where `size` bytes, at most 64, may be accessed. Nothing in it allocates or has an effect. */
  address(size) {
    const { random, unit } = this;
    const objects = this.visible('object');
    if (unit.memory !== 'safe' && random.chance(0.4)) return this.wildAddress();
    if (objects.length > 0 && size === 32 && this.style.keepsToFields && random.chance(0.8)) return this.field(this.object());
    if (objects.length > 0 && random.chance(this.style.keepsToFields ? 0.1 : 0.65)) {
      if (random.chance(0.15)) return this.use(idioms.maskedAddress, this.leaf(), this.object());
      if (size <= 32 && random.chance(0.2)) return this.use(idioms.elementAddress, this.leaf(), this.object());
      return this.use(idioms.offsetAddress, this.object(), constant(this.offsetBelow(idioms.OBJECT_BYTES - size), 'size'));
    }
    if (random.chance(0.3)) return this.use(idioms.freeAddress, constant(this.offsetBelow(64), 'size'));
    const base = unit.guard >= 0xc0 && random.chance(0.4) ? 0x80 : 0;
    return constant(base + this.offsetBelow(64 - size), 'address');
  }

  /** A size and an address. */
  area() {
    const { random } = this;
    const most = random.pick([0, 1, 4, 31, 32, 32, 33, 63, 64]);
    const size = random.chance(0.25) ? this.use(idioms.maskedSize, this.leaf(), constant(most, 'size')) : constant(most, 'size');
    return [size, this.address(most)];
  }
}
