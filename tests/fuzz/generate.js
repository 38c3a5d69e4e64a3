// A valid program and its transactions, from a seed.
import { selector, wordHex } from '../harness/words.js';
import { ARGUMENT_COUNT, Style, TABLE_BYTES } from './expressions.js';
import { Random, times } from './random.js';
import { Statements } from './statements.js';
import { constant, operation } from './tree.js';

/**
 * "safe" keeps the promise of its MEMORYGUARD; "trespassing" visibly breaks it; "unsafe" has an
 * UNSAFEASM; "unguarded" has neither marker, as in stock solc's assembly.
 */
const MEMORY_KINDS = ['safe', 'safe', 'safe', 'safe', 'safe', 'unsafe', 'unsafe', 'unguarded', 'trespassing'];
const RECURSION_FACTOR = 6;
const SELECTORS = times(64, (index) => BigInt(`0x${selector(`f${index}()`)}`));

function makeSignature({ random }, unit, { isTarget, recursive }) {
  const name = `function_${unit.functions.size}`;
  const wide = () => random.chance(0.08);
  const kinds = ['word', 'word', 'word', 'word', 'word', 'object', unit.targets.length > 0 ? 'function' : 'word'];
  const types = isTarget ? ['word', 'word'] : times(wide() ? random.between(6, 22) : random.below(4), () => random.pick(kinds));
  const resultCount = isTarget ? 1 : wide() ? random.between(4, 19) : random.pick([0, 1, 1, 1, 2, 3]);
  const signature = { name, types, recursive, isTarget, results: times(resultCount, (index) => `result${index}`) };
  unit.functions.set(name, signature);
  return signature;
}

/** Declarations that fill the stack. */
function pressure(maker, chance) {
  const { random } = maker;
  const count = random.chance(chance) ? random.between(10, 24) : random.below(4);
  const objects = times(maker.style.keepsToFields ? random.below(3) : 0, () => maker.declaration(maker.allocation()));
  return [...objects, ...times(count, () => maker.declaration(random.chance(0.4) ? maker.input() : maker.word(1)))];
}

function defineFunction(style, unit, signature, callees, group) {
  const { random } = style;
  const usesPointers = unit.targets.length > 0 && !signature.isTarget;
  const maker = new Statements(style, unit, { callees, group, usesPointers, staysInside: signature.isTarget || signature.recursive });
  maker.inFunction = true;
  signature.parameters = [...signature.types.map((type) => maker.declare(type)), ...(signature.recursive ? ['fuel'] : [])];
  const body = [...(random.chance(0.5) ? pressure(maker, 0.15) : []), ...maker.statements(random.below(4))];
  if (signature.recursive && maker.recursiveCalls === 0) body.push(maker.functionCall((callee) => group.includes(callee)));
  body.push({ kind: 'assign', names: signature.results, args: maker.summary(signature.results.length) });
  signature.blocks = [body];
  signature.goesOutside = maker.goesOutside;
  signature.cost = maker.cost + 4 * (signature.types.length + signature.results.length);
}

/** A function calls only those made before it, and those of its own recursive group. */
function makeFunctions(style, unit, count) {
  const { random } = style;
  const addGroup = (size, traits) => {
    const callees = [...unit.functions.values()];
    const group = times(size, () => makeSignature(style, unit, traits));
    for (const signature of group) defineFunction(style, unit, signature, callees, traits.recursive ? group : []);
    const cost = Math.max(...group.map((signature) => signature.cost));
    if (traits.recursive) for (const signature of group) signature.cost = Math.min(RECURSION_FACTOR * cost, 200 + cost);
    return group;
  };
  if (count > 0 && random.chance(0.2)) {
    const targets = addGroup(random.between(1, 3), { isTarget: true });
    unit.targets = targets.map(({ name }) => name);
    unit.targetCost = Math.max(...targets.map(({ cost }) => cost));
  }
  while (unit.functions.size < count) {
    const recursive = random.chance(0.2);
    const [made] = addGroup(recursive ? random.pick([1, 1, 2, 3]) : 1, { recursive });
    if (!recursive && random.chance(0.1)) unit.functions.set(`${made.name}_twin`, { ...made, name: `${made.name}_twin` });
  }
}

function makeUnit(style, { isCreation, functionCount, immutableCount = 0, isChild }) {
  const { random } = style;
  const memory = random.pick(MEMORY_KINDS);
  const unit = {
    isCreation, memory, immutableCount, functions: new Map(), targets: [],
    guard: random.pick([0x80, 0x80, 0xc0]),
    readsMsize: memory !== 'safe' && random.chance(0.2),
    computedJumps: random.chance(0.5),
    table: times(TABLE_BYTES / 32, () => wordHex(random.bits(256))).join(''),
  };
  if (!isChild && !isCreation && random.chance(0.06)) unit.child = makeContract(style, true);
  makeFunctions(style, unit, functionCount);
  unit.pointerImmutable = !isCreation && unit.targets.length > 0 && random.chance(0.4);
  return unit;
}

const makerFor = (style, unit, staysInside) =>
  new Statements(style, unit, { callees: [...unit.functions.values()], usesPointers: unit.targets.length > 0, staysInside });

function makeEntry(style, unit, size, staysInside = false) {
  const maker = makerFor(style, unit, staysInside);
  const body = [...(size > 1 ? pressure(maker, 0.3) : []), ...maker.statements(size)];
  const last = [...unit.functions.values()].at(-1);
  if (size > 1) body.push(maker.functionCall((callee) => callee === last), ...maker.statements(1));
  body.push({ kind: 'return', args: maker.summary(size > 1 ? 3 : 1) });
  return { body: body.filter((statement) => statement !== undefined), goesOutside: maker.goesOutside };
}

function makeRuntime(style, immutableCount, isChild) {
  const { random } = style;
  const unit = makeUnit(style, { immutableCount, isChild, functionCount: isChild ? 0 : random.pick([0, 0, 1, 2, 3, 4]) });
  const mainCount = isChild ? 0 : random.pick([1, 1, 1, 2]);
  const entries = times(mainCount, () => makeEntry(style, unit, random.between(2, 8 / mainCount)));
  const callback = entries.some(({ goesOutside }) => goesOutside) ? makeEntry(style, unit, 1, true).body : [];
  const stubs = times(!isChild && random.chance(0.06) ? random.between(3, 30) : 0, () => [{ kind: 'return', args: [constant(style.word())] }]);
  const first = random.below(SELECTORS.length - mainCount - stubs.length);
  const bodies = [...entries.map(({ body }) => body), ...stubs];
  unit.selectors = bodies.map((_, index) => (random.chance(0.05) ? BigInt(index) : SELECTORS[first + index]));
  unit.mainCount = mainCount;
  unit.blocks = [callback, isChild ? makeEntry(style, unit, 1, true).body : [], ...bodies];
  return unit;
}

function makeContract(style, isChild = false) {
  const { random } = style;
  const immutableCount = random.pick([0, 0, 1, 2]);
  const works = !isChild && random.chance(0.15);
  const unit = makeUnit(style, { isCreation: true, functionCount: works ? random.below(3) : 0 });
  const maker = makerFor(style, unit, true);
  const body = works ? [...pressure(maker, 0.3), ...maker.statements(random.between(1, 5))] : [];
  if (works) body.push({ kind: 'do', args: [{ ...operation('sstore', constant(0), ...maker.summary(1)), type: 'none' }] });
  return { ...unit, blocks: [body], args: times(immutableCount, () => maker.word(1)), runtime: makeRuntime(style, immutableCount, isChild) };
}

function makeCalls(style, { selectors, mainCount }) {
  const { random } = style;
  const callOf = (chosen) => ({
    call: 'contract',
    value: random.chance(0.2) ? BigInt(random.between(1, 9)) : 0n,
    data: chosen.toString(16).padStart(8, '0') + times(ARGUMENT_COUNT, () => wordHex(style.word())).join(''),
  });
  const calls = times(3, (index) => callOf(selectors[index % mainCount]));
  if (selectors.length > mainCount)
    calls.push(...times(4, () => callOf(random.pick(selectors) ^ BigInt(random.chance(0.3) ? 1 << random.below(31) : 0))));
  return calls;
}

/** Gives { contract, steps, evmVersion }, for lower() and play(). */
export function generate(seed, evmVersion) {
  const style = new Style(new Random(seed), evmVersion);
  const contract = makeContract(style);
  const deployment = { deploy: 'contract', data: '', value: BigInt(style.random.pick([0, 5, 1000])) };
  return { contract, evmVersion, steps: [deployment, ...makeCalls(style, contract.runtime)] };
}
