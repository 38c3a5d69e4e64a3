// Turns a program's tree into a listing, as naively as the producer does: every variable keeps its
// place on the stack to the end of its scope. Any tree that the reducer makes can be lowered: a
// variable that is no longer declared reads as a default, and takes no assignment.
import { ALLOCATIONS, CALLBACK_BYTES, linkToItself } from './idioms.js';
import { constant, item } from './tree.js';

const GIVES_NOTHING = /^(mstore8?|[st]store|\w*copy|log\d|jumpi?|pop|return|revert|stop|invalid|selfdestruct)$/;
const hex = (value) => (value < 10n ? String(value) : `0x${value.toString(16)}`);

class Lowering {
  lines = [];
  line = '';
  stack = []; // the name of each variable, and undefined for other values
  bindings = new Map(); // inside an idiom
  labelCount = 0;
  wanted = new Map(); // the functions and helpers that something names

  constructor(unit) {
    this.unit = unit;
  }

  /** Appends items that change the height of the stack by `change`. */
  emit(text, change = 0) {
    this.line += ` ${text}`;
    this.stack.length += change;
  }

  endLine() {
    if (this.line !== '') this.lines.push(`   ${this.line}`);
    this.line = '';
  }

  newLabel() {
    return `tag_${++this.labelCount}`;
  }

  place(label) {
    this.endLine();
    this.lines.push(`${label}:`);
  }

  jumpIf(label, { inverted = false } = {}) {
    this.emit(`${inverted ? 'iszero ' : ''}${label} jumpi`, -1);
  }

  reach(verb, depth) {
    return depth > 16 ? `${verb}x(${depth})` : `${verb}${depth}`;
  }

  copy(index) {
    this.emit(this.reach('dup', this.stack.length - index), 1);
  }

  /** Moves the top value to `index`, in place of what is there. */
  replace(index) {
    if (index >= 0) this.emit(this.reach('swap', this.stack.length - 1 - index));
    this.emit('pop', -1);
  }

  popTo(height) {
    while (this.stack.length > height) this.emit('pop', -1);
  }

  nameTop(names) {
    this.stack.splice(this.stack.length - names.length, names.length, ...names);
  }

  functionLabel(name) {
    this.wanted.set(name, () => this.defineFunction(this.unit.functions.get(name)));
    return name;
  }

  variable({ name, type }) {
    const index = this.stack.lastIndexOf(name);
    if (index >= 0) this.copy(index);
    else if (type === 'object') this.expression(linkToItself(ALLOCATIONS[0](constant(0))));
    else if (type === 'function') this.emit(this.functionLabel(this.unit.targets[0]), 1);
    else this.emit('1', 1);
  }

  expression(node) {
    switch (node.kind) {
      case 'constant': return this.emit(hex(node.value), 1);
      case 'item': return this.emit(node.text.replace('@', this.labelPrefix), GIVES_NOTHING.test(node.text) ? 0 : 1);
      case 'variable': return this.variable(node);
      case 'name': return this.bindings.get(node.name)();
      case 'pointer': return this.emit(this.functionLabel(node.name), 1);
      case 'operation': return this.operation(node);
      case 'idiom': return node.outlined ? this.callHelper(node) : this.inlineIdiom(node);
      case 'choice': return this.choice(node.args[0], () => this.expression(node.args[1]), () => this.expression(node.args[2]));
      case 'call': return this.call(node);
      default: return this.indirectCall(node);
    }
  }

  operation({ name, args }) {
    for (const arg of args.toReversed()) this.expression(arg);
    this.emit(name, -args.length);
    if (!GIVES_NOTHING.test(name)) this.stack.length++;
  }

  choice(condition, whenTrue, whenFalse) {
    const [otherwise, end] = [this.newLabel(), this.newLabel()];
    this.expression(condition);
    this.jumpIf(otherwise, { inverted: true });
    const height = this.stack.length;
    whenTrue();
    this.emit(`${end} jump`, height - this.stack.length);
    this.place(otherwise);
    whenFalse();
    this.place(end);
  }

  /** Runs an idiom's steps, and drops all but its result from `base` up. */
  idiomBody({ parameters, steps, type }, operands, base) {
    this.bindings = new Map(parameters.map((name, index) => [name, operands[index]]));
    this.labelPrefix = `${this.newLabel()}_`;
    for (const { label, name, value } of steps) {
      const index = this.stack.length;
      if (label === undefined) this.expression(value);
      else this.place(label.replace('@', this.labelPrefix));
      if (name !== undefined) this.bindings.set(name, () => this.copy(index));
    }
    if (type !== 'none' && this.stack.length > base + 1) this.replace(base);
    this.popTo(base + (type === 'none' ? 0 : 1));
  }

  inlineIdiom({ definition, args }) {
    const base = this.stack.length;
    const operands = args.map((arg) => {
      const index = arg.kind === 'variable' ? this.stack.lastIndexOf(arg.name) : -1;
      if (arg.kind === 'constant') return () => this.expression(arg);
      if (index < 0) this.expression(arg);
      const place = index < 0 ? this.stack.length - 1 : index;
      return () => this.copy(place);
    });
    this.idiomBody(definition, operands, base);
  }

  /** Pushes a return label, lets `enter` push the arguments and jump, and leaves `results` values. */
  callSequence(results, enter) {
    const back = this.newLabel();
    const base = this.stack.length;
    this.emit(back, 1);
    enter();
    this.place(back);
    this.stack.length = base;
    this.stack.length += results;
  }

  callHelper({ definition, args }) {
    this.wanted.set(definition.name, () => this.defineHelper(definition));
    this.callSequence(definition.type === 'none' ? 0 : 1, () => {
      for (const arg of args) this.expression(arg);
      this.emit(`${definition.name} jump`);
    });
  }

  defineHelper(definition) {
    this.stack = Array(1 + definition.parameters.length);
    this.idiomBody(definition, definition.parameters.map((_, index) => () => this.copy(1 + index)), 1);
    this.emit(definition.type === 'none' ? 'jump' : 'swap1 jump');
  }

  /** A recursive function has a last parameter, `fuel`, which a call within its group lowers. */
  call({ name, args, fuel, masked }) {
    const callee = this.unit.functions.get(name);
    const count = callee.results.length;
    const enter = () => this.callSequence(count, () => {
      for (const arg of args) this.expression(arg);
      if (fuel === 'less') this.operation({ name: 'sub', args: [{ kind: 'variable', name: 'fuel' }, constant(1)] });
      else if (fuel !== undefined) this.expression(fuel);
      this.emit(`${this.functionLabel(name)} ${masked ? '0xffffffff and ' : ''}jump`);
    });
    if (fuel !== 'less') return enter();
    return this.choice({ kind: 'variable', name: 'fuel' }, enter, () => callee.results.forEach(() => this.emit('2', 1)));
  }

  indirectCall({ args }) {
    this.callSequence(1, () => {
      for (const arg of args) this.expression(arg);
      if (this.unit.computedJumps) return this.emit('0xffffffff and jump');
      for (const target of this.unit.targets) {
        const next = this.newLabel();
        this.emit(`dup1 ${this.functionLabel(target)} eq iszero ${next} jumpi pop ${target} jump`);
        this.place(next);
      }
      return this.emit('panic jump');
    });
  }

  block(statements) {
    const height = this.stack.length;
    for (const statement of statements) {
      this[`${statement.kind}Statement`](statement);
      this.endLine();
    }
    this.popTo(height);
  }

  letStatement({ names, args }) {
    for (const arg of args) this.expression(arg);
    this.nameTop(names);
  }

  assignStatement({ names, args }) {
    for (const arg of args) this.expression(arg);
    for (const name of names.toReversed()) this.replace(this.stack.lastIndexOf(name));
  }

  doStatement({ args }) {
    const height = this.stack.length;
    this.expression(args[0]);
    this.popTo(height);
  }

  ifStatement({ args, blocks }) {
    if (blocks[1].length > 0) return this.choice(args[0], () => this.block(blocks[0]), () => this.block(blocks[1]));
    const end = this.newLabel();
    this.expression(args[0]);
    this.jumpIf(end, { inverted: true });
    this.block(blocks[0]);
    return this.place(end);
  }

  /** Compares the top value with each case, and returns their labels. */
  compareCases(cases) {
    return cases.map((value) => {
      const label = this.newLabel();
      this.emit(`dup1 ${hex(value)} eq ${label} jumpi`);
      return label;
    });
  }

  /** The last block is the default. */
  switchStatement({ args, cases, blocks }) {
    const end = this.newLabel();
    this.expression(args[0]);
    const labels = this.compareCases(cases);
    this.block(blocks.at(-1));
    labels.forEach((label, index) => {
      this.emit(`${end} jump`);
      this.place(label);
      this.block(blocks[index]);
    });
    this.place(end);
    this.emit('pop', -1);
  }

  /** The counter runs between `start` and `start + count`, where `count` is masked to at most 3. */
  loopStatement({ args, blocks, counter, shape, start }) {
    const [head, next, end] = [this.newLabel(), this.newLabel(), this.newLabel()];
    const outer = this.loop;
    this.expression(args[0]);
    this.emit(`3 and ${shape.stride > 1 ? `${shape.stride} mul ` : ''}${start > 0n ? `${hex(start)} add ` : ''}${hex(start)}`, 1);
    if (shape.downwards) this.emit('swap1');
    this.nameTop([undefined, counter]);
    this.loop = { height: this.stack.length, break: end, continue: next };
    this.place(head);
    if (!shape.testsLast) this.emit(`dup2 dup2 ${shape.test} iszero ${end} jumpi`);
    this.block(blocks[0]);
    this.place(next);
    if (shape.checked) this.emit('0 not dup2 eq panic jumpi');
    this.emit(shape.downwards ? `${shape.stride} swap1 sub` : `${shape.stride} add`);
    this.emit(shape.testsLast ? `dup2 dup2 ${shape.test} ${head} jumpi` : `${head} jump`);
    this.place(end);
    this.emit('pop pop', -2);
    this.loop = outer;
  }

  /** Blocks that jump among themselves while a counter lasts, with two ways in. */
  tangleStatement({ args, blocks, targets }) {
    const labels = blocks.map(() => this.newLabel());
    const end = this.newLabel();
    this.emit('4', 1);
    this.expression(args.at(-1));
    this.jumpIf(labels.at(-1));
    blocks.forEach((block, index) => {
      this.place(labels[index]);
      this.block(block);
      this.emit(`1 swap1 sub dup1 iszero ${end} jumpi`);
      this.expression(args[index]);
      this.jumpIf(labels[targets[index]]);
    });
    this.place(end);
    this.emit('pop', -1);
  }

  /** break, continue or leave. What follows it in its block is unreachable. */
  escapeStatement({ way }) {
    const target = way === 'leave' ? this.exit : this.loop;
    if (target !== undefined) this.emit(`${'pop '.repeat(this.stack.length - target.height)}${target[way]} jump`);
  }

  returnStatement({ args }) {
    for (const arg of args.toReversed()) this.expression(arg);
    this.emit('mload(0x40)', 1);
    args.forEach((_, index) => this.emit(`swap1 dup2 ${32 * index} add mstore`, -1));
    this.emit(`${32 * args.length} swap1 return`, -1);
  }

  /** Turns [return label, parameters, results] into [results, return label]. */
  shuffleResults(parameterCount, resultCount) {
    const goals = [resultCount, ...Array(parameterCount).fill(-1), ...Array(resultCount).keys()];
    while (goals.at(-1) !== goals.length - 1) {
      const goal = goals.pop();
      this.emit(goal < 0 ? 'pop' : this.reach('swap', goals.length - goal));
      if (goal >= 0) goals.push(goals.splice(goal, 1, goal)[0]);
    }
  }

  defineFunction({ parameters, results, blocks }) {
    this.stack = [undefined, ...parameters];
    results.forEach(() => this.emit('0', 1));
    this.nameTop(results);
    this.exit = { height: this.stack.length, leave: this.newLabel() };
    this.block(blocks[0]);
    this.place(this.exit.leave);
    this.shuffleResults(parameters.length, results.length);
    this.emit('jump');
  }

  prologue() {
    const { memory, guard } = this.unit;
    this.emit(memory === 'unguarded' ? `mstore(0x40, ${guard})` : `mstore(0x40, memoryguard(${guard}))`);
    if (memory === 'unsafe') this.emit('unsafeasm');
    this.endLine();
  }

  /** Defines all that the code so far names, and returns the lines of the unit. */
  epilogue() {
    for (const [name, define] of this.wanted) {
      this.place(name);
      define();
    }
    this.endLine();
    const uses = (name) => this.lines.some((line) => line.includes(name));
    if (uses('panic')) this.lines.push('panic:', '    mstore(0, shl(224, 0x4e487b71)) mstore(4, 0x11) revert(0, 0x24)');
    if (uses('fail')) this.lines.push('fail:', '    revert(0, 0)');
    if (uses('(table)')) this.lines.push(`table: data 0x${this.unit.table}`);
    if (uses('(child)')) this.lines.push(...nest('child', lowerContract(this.unit.child)));
    return this.lines;
  }
}

const nest = (name, lines) => [`${name}: assembly {`, ...lines.map((line) => `    ${line}`), '}'];

/** The blocks of a runtime are its callback, its fallback, and one for each selector. */
function lowerRuntime(unit) {
  const lowering = new Lowering(unit);
  const [callback, fallback, ...entries] = unit.blocks;
  const run = (block) => {
    lowering.block(block);
    lowering.emit('stop');
  };
  lowering.prologue();
  if (unit.pointerImmutable) lowering.functionLabel(unit.targets[0]);
  if (callback.length > 0) lowering.emit(`jumpi(callback, eq(calldatasize, ${CALLBACK_BYTES}))`);
  else lowering.emit(`jumpi(done, eq(calldatasize, ${CALLBACK_BYTES}))`);
  lowering.emit('shr(224, calldataload(0))', 1);
  const kept = unit.selectors.map((selector, index) => ({ selector, block: entries[index] })).filter(({ block }) => block.length > 0);
  const labels = lowering.compareCases(kept.map(({ selector }) => selector));
  run(fallback);
  kept.forEach(({ block }, index) => {
    lowering.place(labels[index]);
    run(block);
  });
  lowering.place(callback.length > 0 ? 'callback' : 'done');
  lowering.stack = [];
  run(callback);
  return lowering.epilogue();
}

/** The lines of creation code, whose `args` are the values of the runtime's immutables. */
function lowerContract(unit) {
  const lowering = new Lowering(unit);
  const { runtime } = unit;
  const runtimeLines = lowerRuntime(runtime);
  const pointers = runtime.pointerImmutable ? [['pointer', item(`runtime.${runtime.targets[0]}`)]] : [];
  const immutables = [...unit.args.map((value, index) => [index, value]), ...pointers]
    .filter(([name]) => runtimeLines.some((line) => line.includes(`immutable("${name}")`)));
  lowering.prologue();
  for (const statement of unit.blocks[0]) lowering[`${statement.kind}Statement`](statement);
  for (const [, value] of immutables) lowering.expression(value);
  lowering.endLine();
  lowering.emit('codecopy(mload(0x40), dataOffset(runtime), dataSize(runtime))');
  for (const [name] of immutables.toReversed()) lowering.emit(`mload(0x40) assignImmutable("${name}")`);
  lowering.emit('return(mload(0x40), dataSize(runtime))');
  const lines = lowering.epilogue();
  const child = lines.indexOf('child: assembly {');
  return lines.toSpliced(child < 0 ? lines.length : child, 0, ...nest('runtime', runtimeLines));
}

export const lower = (program) => `${lowerContract(program.contract).join('\n')}\n`;
