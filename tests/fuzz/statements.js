// Random statements. Every loop and recursion is bounded, and so is the cost of all calls.
import { Expressions, TABLE_BYTES } from './expressions.js';
import * as idioms from './idioms.js';
import { times } from './random.js';
import { constant, item, operation } from './tree.js';

const STATEMENTS = {
  declaration: 14, assignment: 12, rotation: 2, objectDeclaration: 4, pointerAssignment: 2, store: 8, copy: 3,
  storageWrite: 6, log: 2, emptyAccess: 0.3, branch: 9, cases: 1.5, loop: 4, tangle: 1.2, escape: 2.5, halt: 1,
  functionCall: 7, externalCall: 2, creation: 1, discard: 0.7, storeRun: 2, twins: 1.5, errors: 0.6,
};
const MAX_NESTING = 3;
const LOOP_SHAPES = [
  { test: 'lt', stride: 1 },
  { test: 'lt', stride: 1, checked: true },
  { test: 'lt', stride: 32 },
  { test: 'slt', stride: 1 },
  { test: 'eq iszero', stride: 1 },
  { test: 'lt', stride: 1, testsLast: true },
  { test: 'gt', stride: 1, downwards: true },
  { test: 'sub', stride: 2, downwards: true },
];

const effect = (node) => ({ kind: 'do', args: [node] });

export class Statements extends Expressions {
  nesting = 0;
  loops = 0;
  nameCount = 0;

  declare(type, { fixed = false } = {}) {
    const variable = { kind: 'variable', type, name: `v${this.nameCount++}`, fixed };
    this.variables.push(variable);
    return variable.name;
  }

  /** Returns what `make` does, and forgets the variables that it declared. */
  scoped(repeats, make) {
    const [variables, recent] = [this.variables.length, this.recent.length];
    this.repeats *= repeats;
    this.nesting++;
    const result = make();
    this.nesting--;
    this.repeats /= repeats;
    this.variables.length = variables;
    this.recent.length = recent;
    return result;
  }

  statements(count) {
    const statements = [];
    for (let tries = 0; statements.length < count && tries < 3 * count && this.affords(10); tries++) {
      const statement = this[this.style.choose(STATEMENTS)]();
      if (statement !== undefined) statements.push(statement);
    }
    return statements;
  }

  /** A nested block, which mostly hands what it computed to a variable outside it. */
  block(repeats = 1) {
    const outer = this.variables.length;
    const target = this.random.pick(this.assignable());
    return this.scoped(repeats, () => {
      const statements = this.statements(this.random.between(1, 3));
      const own = this.variables.slice(outer).filter(({ type }) => type === 'word');
      if (target !== undefined && (own.length > 0 || this.random.chance(0.5)))
        statements.push({ kind: 'assign', names: [target.name], args: [this.mix([target, ...own])] });
      return statements;
    });
  }

  assignable() {
    return this.visible('word').filter(({ fixed }) => !fixed);
  }

  declaration(value = this.word()) {
    return { kind: 'let', args: [value], names: [this.declare(value.type)] };
  }

  objectDeclaration() {
    if (this.usesPointers && this.random.chance(0.3)) return this.declaration(this.functionPointer());
    return this.declaration(this.random.chance(0.7) ? this.allocation() : this.object());
  }

  assignment() {
    const target = this.random.pick(this.assignable());
    if (target === undefined) return undefined;
    const value = this.word();
    return { kind: 'assign', names: [target.name], args: [this.random.chance(0.5) ? operation('add', target, value) : value] };
  }

  /** Values that change places at once, which makes cycles among the copies of an edge. */
  rotation() {
    const targets = [...new Set(times(this.random.between(2, 5), () => this.random.pick(this.assignable())))];
    if (targets.length < 2) return undefined;
    return { kind: 'assign', names: targets.map(({ name }) => name), args: [...targets.slice(1), targets[0]] };
  }

  pointerAssignment() {
    const target = this.random.pick([...this.visible('object'), ...this.visible('function')]);
    if (target === undefined) return undefined;
    if (target.type === 'object' && this.hasLinks() && this.random.chance(0.4))
      return effect(this.use(idioms.storeLink, target, this.object()));
    const value = target.type === 'object' && this.random.chance(0.4) ? this.allocation() : this.value(target.type);
    return { kind: 'assign', names: [target.name], args: [value] };
  }

  store() {
    if (this.random.chance(0.15)) return effect(this.use(idioms.storeByte, this.word(), this.address(1)));
    return effect(this.use(idioms.store, this.word(), this.address(32)));
  }

  storeRun() {
    return effect(this.use(this.random.pick(idioms.STORE_RUNS), this.leaf(), this.object()));
  }

  copy() {
    const [size, to] = this.area();
    if (this.style.since('cancun') && this.random.chance(0.4)) return effect(this.use(idioms.copyMemory, size, this.address(64), to));
    if (this.random.chance(0.25)) {
      const from = idioms.offsetAddress(item('dataOffset(table)', 'address'), constant(this.random.below(TABLE_BYTES - 64), 'size'));
      return effect(this.use(idioms.copyData, size, from, to));
    }
    return effect(this.use(this.random.pick(idioms.COPIES), this.leaf(), size, to));
  }

  storageWrite() {
    this.charge(10);
    if (this.style.since('cancun') && this.random.chance(0.35))
      return effect({ ...operation('tstore', this.slot(), this.word()), type: 'none' });
    return effect(this.use(this.random.pick(idioms.STORAGE_WRITES), this.slot(), this.word()));
  }

  log() {
    return effect(this.use(this.random.pick(idioms.LOGS), this.word(1), this.leaf(), ...this.area()));
  }

  emptyAccess() {
    return effect(this.use(this.random.pick(idioms.EMPTY_ACCESSES), this.leaf()));
  }

  discard() {
    return effect(this.random.chance(0.2) ? item(this.random.pick(['gas', 'codesize']), 'none') : this.word());
  }

  branch() {
    if (this.nesting >= MAX_NESTING) return undefined;
    return { kind: 'if', args: [this.condition()], blocks: [this.block(), this.random.chance(0.4) ? this.block() : []] };
  }

  /** Two arms that are the same but for one statement, or for nothing. */
  twins() {
    if (this.nesting >= MAX_NESTING) return undefined;
    const shared = this.block();
    const arm = () => shared.toSpliced(this.random.pick([0, shared.length]), 0, ...this.scoped(1, () => this.statements(this.random.below(2))));
    return { kind: 'if', args: [this.condition()], blocks: [arm(), arm()] };
  }

  cases() {
    if (this.nesting >= MAX_NESTING - 1) return undefined;
    const dense = this.random.chance(0.5);
    const cases = times(this.random.between(1, 5), (index) => (dense ? BigInt(index) : this.style.word()));
    const value = dense ? operation('and', this.word(1), constant(7)) : this.word(1);
    return { kind: 'switch', cases, args: [value], blocks: times(cases.length + 1, () => this.block()) };
  }

  loop() {
    if (this.nesting >= MAX_NESTING || !this.affords(100)) return undefined;
    const count = this.random.chance(0.4) ? constant(this.random.below(4)) : this.leaf();
    const shape = this.random.pick(LOOP_SHAPES);
    const start = this.random.chance(0.7) ? 0n : this.random.pick([1n, 0xfdn, (1n << 64n) - 2n, (1n << 255n) - 2n, (1n << 256n) - 2n]);
    const counter = this.declare('word', { fixed: true });
    this.loops++;
    const body = this.block(3);
    this.loops--;
    this.variables.pop();
    return { kind: 'loop', counter, shape, start, args: [count], blocks: [body] };
  }

  tangle() {
    if (this.nesting >= MAX_NESTING - 1 || !this.affords(150)) return undefined;
    const count = this.random.between(2, 4);
    const args = times(count + 1, () => this.scoped(2, () => this.condition()));
    return { kind: 'tangle', args, targets: times(count, () => this.random.below(count)), blocks: times(count, () => this.block(2)) };
  }

  guarded(statement) {
    return { kind: 'if', args: [this.condition()], blocks: [[statement], []] };
  }

  escape() {
    const way = this.random.pick([...(this.loops > 0 ? ['break', 'continue'] : []), ...(this.inFunction ? ['leave'] : [])]);
    return way && this.guarded({ kind: 'escape', way });
  }

  halt() {
    if (this.unit.isCreation) return undefined;
    return this.guarded(effect(this.use(this.random.pick(idioms.HALTS), this.leaf(), this.leaf(), ...this.area())));
  }

  /** Several ways to fail that differ only in their words, as those of `require` do. */
  errors() {
    if (this.unit.isCreation) return undefined;
    const halt = this.random.pick(idioms.HALTS);
    const cases = times(this.random.between(2, 5), (index) => BigInt(index));
    const fail = () => [effect(this.use(halt, this.random.chance(0.7) ? this.constant() : this.leaf(), this.constant(), ...this.area()))];
    return { kind: 'switch', cases, args: [operation('mod', this.leaf(), constant(11))], blocks: [...cases.map(fail), []] };
  }

  functionCall(suits = () => true) {
    const node = this.callOf(suits);
    return node && { kind: 'let', args: [node], names: this.unit.functions.get(node.name).results.map(() => this.declare('word')) };
  }

  /** Charges for a call or a creation, if this code may make one. */
  mayGoOutside() {
    if (this.staysInside || !this.affords(200)) return false;
    this.goesOutside = true;
    this.charge(200);
    return true;
  }

  externalCall() {
    if (!this.mayGoOutside()) return undefined;
    return this.declaration(this.use(this.random.pick(idioms.CALLS), this.leaf(), this.address(idioms.CALLBACK_BYTES), ...this.area()));
  }

  creation() {
    if (this.unit.child === undefined || !this.mayGoOutside()) return undefined;
    return this.declaration(this.use(idioms.createAndCall, this.leaf(), item('dataSize(child)', 'size'), item('dataOffset(child)', 'address')));
  }

  /** `count` words that between them depend on most variables, and often on memory. */
  summary(count) {
    const words = this.visible('word').filter(() => this.random.chance(0.9));
    const hashOf = (size, address) => this.use(idioms.hash, constant(size, 'size'), address);
    if (this.random.chance(0.6)) {
      for (const object of this.visible('object').slice(-3)) {
        if (this.style.keepsToFields) words.push(...times(2, () => this.use(idioms.load, this.field(object))));
        else words.push(hashOf(idioms.OBJECT_BYTES, object));
      }
      if (this.random.chance(0.3)) words.push(hashOf(64, constant(0, 'address')));
      if (this.unit.memory !== 'safe' && this.random.chance(0.5)) words.push(hashOf(0x240, constant(0x80, 'address')));
    }
    if (this.unit.readsMsize) words.push(item('msize'));
    const parts = times(count, () => []);
    for (const word of words) this.random.pick(parts)?.push(word);
    return parts.map((part) => (part.length === 1 ? part[0] : this.mix(part)));
  }
}
