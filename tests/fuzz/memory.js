#!/usr/bin/env node
// Random programs that use memory and storage as Solidity does, and as it does not, compared before
// and after compiling. Their addresses collide often, so that a wrong idea of aliasing shows.
//
// Usage: memory.js [FIRST_SEED [COUNT]]      A failure prints an execution test.
import { parseCase, playInput } from '../harness/case.js';
import { difference, play } from '../harness/chain.js';
import { compileListings } from '../harness/compile.js';
import { Verdicts, brokenLink, gapsOf } from './verdicts.js';

const BATCH = 40;
const SETTINGS = [['-O2'], ['-O2', '--reach=4', '--runs=10000'], ['-O0', '--reach=4']];
const HELPERS = 3;
const REENTER_SIZE = 1;
const STATIC_SIZE = 0x61;

/** An expression is a number, a variable { name }, or [opcode, ...operands]. */
class Generator {
  lines = [];
  stack = [];
  labels = 0;

  constructor(seed) {
    this.state = BigInt(seed);
    this.safe = this.below(3) !== 0;
    // A strict program stays inside its objects. Any other safe one reaches their neighbours too.
    this.strict = this.safe && this.below(2) === 0;
  }

  below(count) {
    this.state = BigInt.asUintN(64, this.state * 6364136223846793005n + 1442695040888963407n);
    return Number((this.state ^ (this.state >> 29n)) >> 24n) % count;
  }

  pick(...choices) {
    const choice = choices[this.below(choices.length)];
    return typeof choice === 'function' ? choice() : choice;
  }

  /** The newest variables are the likeliest. */
  variable(...kinds) {
    const found = this.stack.filter(({ kind }) => kinds.includes(kind));
    return found.at(-1 - this.below(1 + this.below(found.length)));
  }

  code(expression, above = 0) {
    if (Array.isArray(expression)) {
      const [opcode, ...operands] = expression;
      return [...operands.reverse().map((operand, index) => this.code(operand, above + index)), opcode].join(' ');
    }
    if (typeof expression !== 'object') return String(expression);
    return `dupx(${this.stack.length - this.stack.indexOf(expression) + above})`;
  }

  run(...expressions) {
    for (const expression of expressions) this.lines.push(`    ${this.code(expression)}`);
  }

  declare(kind, expression) {
    this.run(expression);
    this.stack.push({ kind });
    return this.stack.at(-1);
  }

  assign(variable, expression) {
    this.run(expression, `swapx(${this.stack.length - this.stack.indexOf(variable)}) pop`);
  }

  label() {
    return `label${this.labels++}`;
  }

  place(label) {
    this.lines.push(`${label}:`);
  }

  data() {
    return this.pick(0, 1, () => this.variable('data'), () => this.variable('data'), () => this.variable('data'),
      () => ['not', this.variable('data')], () => ['calldataload', 32 * this.below(3)]);
  }

  masked(mask) {
    return ['and', this.variable('data', 'counter'), mask];
  }

  /** In a safe program, a word from here stays below 0x40. */
  scratch() {
    if (!this.safe) return this.pick(0, 0x20, 0x21, 0x60, 0x80, 0xa0, 0xc0, () => this.masked(0xe0), 4);
    return this.pick(0, 0, 0x20, 0x20, 4, 0x1f, () => this.masked(0x20));
  }

  heap() {
    const pointer = this.pick(() => this.variable('pointer'), () => this.variable('pointer'), ['mload', 0x40]);
    const offset = this.pick(0, 0, 0x20, 0x20, 0x40, 0x60, 4, 0x3f, () => this.masked(0x3f),
      () => ['add', 0x20, ['shl', 5, this.variable('counter') ?? this.masked(1)]]);
    return ['add', pointer, offset];
  }

  /** The same number, after a way through memory or transient storage that is hard to follow. */
  hidden(expression) {
    const zero = ['calldataload', 0x80];
    const pointer = this.variable('pointer');
    const [store, load, place] = this.pick(['tstore', 'tload', 9], ['mstore', 'mload', pointer]);
    const old = this.declare('saved', [load, place]);
    this.run([store, ['xor', place, zero], expression]);
    const found = this.declare('saved', [load, place]);
    this.run([store, place, old]);
    return found;
  }

  /** A low address that looks like an object's, or like one with an offset added. */
  disguised(address) {
    const pointer = this.variable('pointer');
    return this.pick(() => this.hidden(address), () => ['add', pointer, this.hidden(['sub', address, pointer])],
      () => ['add', 0x80, ['shl', 5, this.hidden(['sar', 5, ['sub', ['and', address, 0x60], 0x80]])]]);
  }

  address() {
    if (this.below(4) !== 0) return this.heap();
    return this.below(3) === 0 ? this.disguised(this.scratch()) : this.scratch();
  }

  range() {
    if (this.below(4) === 0) return this.pick([0, 0x40], [0, 0x20], [0x1c, 0x24], [0x20, 0]);
    return [this.heap(), this.pick(0, 4, 0x20, 0x20, 0x24, 0x40, 0x40, 0x60, () => this.masked(0x7f))];
  }

  mappingEntry(slot) {
    this.run(['mstore', 0, this.pick(1, () => this.masked(1), ['calldataload', 0])], ['mstore', 0x20, slot]);
    return this.declare('slot', ['keccak256', 0, 0x40]);
  }

  slot() {
    const base = this.pick(0, 1, () => this.masked(1), () => this.variable('slot') ?? 2, () => this.variable('slot') ?? 2,
      () => this.mappingEntry(this.pick(0, 1, () => this.masked(1), () => this.variable('slot') ?? 0)));
    return ['add', base, this.pick(0, 0, 0, 1, () => this.masked(1))];
  }

  allocate() {
    const size = this.strict ? 0x100 : this.pick(0x20, 0x21, 0x3f, 0x40, 0x61, () => ['add', this.masked(0x60), 0x21]);
    const pointer = this.declare('pointer', ['mload', 0x40]);
    const word = this.below(8) === 0 ? this.disguised(0x40) : 0x40;
    if (this.strict || this.below(4) !== 0) this.run(['mstore', word, ['add', pointer, size]]);
    if (this.below(3) === 0) this.run(['calldatacopy', pointer, 'calldatasize', size]);
  }

  newStruct() {
    const fields = 1 + this.below(3);
    const struct = Object.assign(this.declare('struct', ['mload', 0x40]), { fields });
    this.run(['mstore', 0x40, ['add', struct, 32 * fields]]);
    for (let i = 0; i < fields; i++) if (this.below(8) !== 0) this.run(['mstore', ['add', struct, 32 * i], this.data()]);
  }

  useStruct() {
    const struct = this.variable('struct');
    if (struct === undefined || this.below(6) === 0) return this.newStruct();
    const field = ['add', struct, 32 * this.below(struct.fields)];
    if (this.below(16) === 0) return this.declare('data', ['keccak256', struct, 32 * struct.fields]);
    return this.pick(() => this.run(['mstore', field, this.data()]), () => this.declare('data', ['mload', field]));
  }

  /** Stores to adjacent words, mostly zeros or adjacent call data, with other work among them. */
  fill() {
    const pointer = this.variable('pointer');
    const source = this.pick(undefined, undefined, 0, 4, () => this.masked(0x1f), () => this.variable('data'));
    const words = this.pick([0, 1, 2], [0, 1, 2, 3], [3, 2, 1, 0], [1, 0, 2, 3]);
    for (const word of words) {
      const stored = source === undefined ? 0 : ['calldataload', ['add', source, 32 * word]];
      this.run(['mstore', ['add', pointer, 32 * word], this.below(6) === 0 ? this.data() : stored]);
      if (this.below(5) === 0) this.pick(() => this.access(), () => this.check());
    }
  }

  /** Overwrites part of the free pointer, and puts it back. */
  overwriteFreePointer() {
    const saved = this.declare('saved', ['mload', 0x40]);
    this.run(['mstore', 0x20, this.data()], ['mstore', this.pick(0x40, ['add', 0x40, this.masked(0)]), ['not', this.masked(0xff)]],
      ['mstore', this.pick(0x21, 0x34, 0), this.data()]);
    this.declare('data', this.pick(['keccak256', 0, 0x60], ['mload', 0x40], ['mload', 0x2c]));
    this.run(['mstore', 0x40, saved]);
  }

  /** Points the free pointer at the scratch space, uses it so, and puts it back. */
  lendFreePointer() {
    const saved = this.declare('saved', ['mload', 0x40]);
    const word = () => this.pick(0x40, () => this.disguised(0x40));
    this.run(['mstore', word(), this.masked(0x20)], ['mstore', 0x20, this.data()], ['mstore', ['mload', 0x40], this.data()]);
    this.declare('data', ['mload', this.pick(0, 0x20, ['mload', 0x40])]);
    this.run(['mstore', word(), saved]);
  }

  /** Borrows the word below an object, which may be the empty one and may come from memory. */
  borrow() {
    const pointer = this.variable('pointer');
    const object = this.declare('saved', ['xor', 0x60, ['mul', this.masked(1), ['xor', 0x60, ['add', pointer, 0x20]]]]);
    const saved = this.declare('saved', ['mload', ['sub', object, 0x20]]);
    this.run(['mstore', ['sub', object, 0x20], this.data()]);
    this.declare('data', ['keccak256', ['sub', object, 0x20], 0x40]);
    this.run(['mstore', ['sub', object, 0x20], saved]);
  }

  halt() {
    const struct = this.variable('struct');
    if (struct !== undefined && this.below(2) === 0) this.run(['revert', struct, 32 * struct.fields]);
    const pointer = this.declare('saved', this.pick(['mload', 0x40], () => this.variable('pointer')));
    const words = this.below(4);
    this.run(['mstore', pointer, this.pick(['shl', 224, 0x08c379a0], () => this.data())]);
    for (let i = 0; i < words; i++)
      if (this.below(8) !== 0) this.run(['mstore', ['add', pointer, 4 + 32 * i], this.pick(() => this.data(), () => ['mload', this.address()])]);
    this.run([this.pick('revert', 'revert', 'return'), pointer, this.pick(0, 4 + 32 * words, 4 + 32 * words)]);
  }

  scope(body) {
    const height = this.stack.length;
    body();
    this.run('pop '.repeat(this.stack.splice(height).length));
  }

  branch(depth) {
    const [other, end] = [this.label(), this.label()];
    this.run(['jumpi', other, this.masked(1 << this.below(3))]);
    this.scope(() => this.statements(depth, this.below(4)));
    this.run(['jump', end]);
    this.place(other);
    this.scope(() => this.statements(depth, this.below(3)));
    this.place(end);
  }

  check() {
    const passed = this.label();
    this.run(['jumpi', passed, this.masked(0x1d)]);
    this.scope(() => this.halt());
    this.place(passed);
  }

  loop(depth) {
    const [head, end] = [this.label(), this.label()];
    const counter = this.declare('counter', 0);
    const turns = this.declare('saved', this.masked(3));
    this.place(head);
    this.run(['jumpi', end, ['iszero', ['lt', counter, turns]]]);
    this.scope(() => this.statements(depth, 1 + this.below(4)));
    this.assign(counter, ['add', counter, 1]);
    this.run(['jump', head]);
    this.place(end);
  }

  call() {
    if (this.callable === 0) return;
    const back = this.label();
    this.declare('data', ['jump', `helper${this.below(this.callable)}`, this.data(), this.variable('pointer'), back]);
    this.place(back);
  }

  access() {
    const [load, store] = this.pick(['sload', 'sstore'], ['sload', 'sstore'], ['tload', 'tstore']);
    this.pick(
      () => this.run(['mstore', this.address(), this.data()]),
      () => this.run(['mstore', this.address(), this.data()]),
      () => this.run(['mstore', this.address(), ['mload', this.address()]]),
      () => this.declare('data', ['mload', this.address()]),
      () => this.declare('data', ['mload', this.address()]),
      () => this.declare('data', ['keccak256', ...this.range()]),
      () => this.run([store, this.slot(), this.data()]),
      () => this.declare('data', [load, this.slot()]),
      () => this.allocate(),
    );
  }

  rareAccess() {
    const [start, length] = this.range();
    this.pick(
      () => this.run(['mstore8', this.address(), this.data()]),
      () => this.run(['mcopy', this.heap(), start, length]),
      () => this.run(['calldatacopy', start, this.pick(0, 'calldatasize'), length]),
      () => this.run(['log0', start, length]),
      () => this.declare('data', ['staticcall', 'gas', 4, start, length, ...this.range()]),
      () => this.declare('data', ['call', 100_000, 'address', 0, 0, REENTER_SIZE, 0, 0]),
      () => this.declare('data', 'returndatasize'),
      () => this.strict || this.run(['mstore', 0x40, this.safe ? this.variable('pointer') : this.masked(0xe0)]),
      () => this.assign(this.variable('pointer'), this.strict ? this.variable('pointer') : this.heap()),
      () => this.assign(this.variable('data'), this.data()),
      () => this.overwriteFreePointer(),
      () => this.lendFreePointer(),
      () => this.borrow(),
      () => this.fill(),
      () => this.fill(),
    );
  }

  statements(depth, count) {
    for (let i = 0; i < count; i++) {
      const roll = this.below(20);
      if (roll < 6 && this.strict) this.useStruct();
      else if (roll < 12) this.access();
      else if (roll < 15 || depth === 0) this.rareAccess();
      else this.pick(() => this.branch(depth - 1), () => this.loop(depth - 1), () => this.check(), () => this.call());
    }
  }

  digest() {
    return this.stack.filter(({ kind }) => kind === 'data').reduce((sum, each) => ['add', each, ['mul', 33, sum]], 0);
  }

  helper(index) {
    this.callable = index;
    this.stack = [{ kind: 'label' }, { kind: 'pointer' }, { kind: 'data' }];
    this.place(`helper${index}`);
    this.statements(1, 1 + this.below(5));
    this.run(this.digest(), 'swap1 pop '.repeat(this.stack.length - 1), 'swap1 jump');
  }

  /** One size of call data changes storage, and another repeats the call as a static one. */
  prologue() {
    this.run(['mstore', 0x40, ['memoryguard', 0x80]], this.safe ? '' : 'unsafeasm',
      ['jumpi', 'body', ['eq', 'calldatasize', 0x60]], ['jumpi', 'static', ['eq', 'calldatasize', STATIC_SIZE]],
      ['sstore', 0, ['add', ['sload', 0], 1]], ['tstore', 1, ['sload', 0]], 'stop');
    this.place('static');
    this.run(['calldatacopy', ['mload', 0x40], 0, 0x60], ['log1', 0, 0, ['staticcall', 5_000_000, 'address', ['mload', 0x40], 0x60, 0, 0]],
      ['returndatacopy', 0, 0, 'returndatasize'], ['return', 0, 'returndatasize']);
    this.place('body');
  }

  program() {
    const word = () => this.pick(0, 1, 2, -1, () => this.below(256), () => this.below(256));
    for (let i = 0; i < 5; i++) this.lines.push(`// call: ${word()} ${word()} ${word()}${i === 4 ? ' hex"00"' : ''}`);
    this.prologue();
    this.callable = HELPERS;
    for (const offset of [0, 0x20, 0x40]) this.declare('data', ['calldataload', offset]);
    this.allocate();
    this.statements(2, 6 + this.below(20));
    if (this.below(2) === 0) this.run(['log0', ...this.range()]);
    const result = this.declare('saved', this.heap());
    this.run(['mstore', result, this.digest()], ['return', result, this.pick(0x20, 0x60)]);
    for (let i = 0; i < HELPERS; i++) this.helper(i);
    return this.lines.join('\n');
  }
}

const verdicts = new Verdicts();

async function runBatch(seeds) {
  const texts = seeds.map((seed) => `// Seed ${seed}\n${new Generator(seed).program()}\n`);
  const tests = texts.map((text) => parseCase(text));
  for (const test of tests) test.before = await playInput(test, { gas: 10_000_000n });
  for (const flags of SETTINGS) {
    const compiled = compileListings(tests.map((test) => test.listing), ['--verify', '--prove', '--evm-version=osaka', ...flags]);
    for (const [index, { code, warnings, failure }] of compiled.entries()) {
      const problem = failure ?? brokenLink(warnings) ??
        difference(tests[index].before, await play(tests[index].steps, () => code, { gas: 10_000_000n }));
      if (failure === undefined) verdicts.add(seeds[index], gapsOf(warnings));
      if (problem === undefined) continue;
      console.log(`// FAIL with ${flags.join(' ')}: ${problem}\n${texts[index]}`);
      process.exit(1);
    }
  }
}

const [first = 1, count = BATCH] = process.argv.slice(2).map(Number);
for (let done = 0; done < count; done += BATCH)
  await runBatch(Array.from({ length: Math.min(BATCH, count - done) }, (_, index) => first + done + index));
console.log(`${verdicts}\n${count} programs agree`);
