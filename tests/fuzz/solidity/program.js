// A valid Solidity program and its calls, from a seed. Each program has only some of the features, so
// that it is small and has much of those. Nothing here depends on the way from source to evmspill.
import { EVM_VERSIONS } from '../../harness/ethereumjs.js';
import { EDGE_WORDS } from '../../harness/words.js';
import { Random, times } from '../random.js';
import { makeKernel } from './kernels.js';
import { block } from './source.js';
import { Statements } from './statements.js';
import { BYTES, LIST, RECORD, REMOTE, SLICE, WORD, returnsClause, signature, wordsOf } from './types.js';

const FEATURES = { pointers: 0.45, assembly: 0.35, objects: 0.25, storage: 0.25, calls: 0.3, environment: 0.2, modifiers: 0.2 };
const MAX_PARAMETER_WORDS = 4;
const MAX_RESULT_WORDS = 3;
const ENTRY_GAS = 2_000_000;
const CALLS_PER_ENTRY = 3;

function makeStyle(random, evmVersion) {
  const has = Object.fromEntries(Object.entries(FEATURES).map(([name, chance]) => [name, random.chance(chance)]));
  const objects = has.objects || has.assembly ? times(2, () => random.pick([BYTES, LIST, LIST, RECORD])) : [];
  const wide = has.pointers ? [SLICE, random.pick([SLICE, SLICE, REMOTE])] : [];
  const since = (version) => EVM_VERSIONS.indexOf(evmVersion) >= EVM_VERSIONS.indexOf(version);
  return { random, has, since, objects, types: [WORD, ...objects, ...wide], signatures: [], kernels: [] };
}

function someTypes({ random, types }, mostWords) {
  const chosen = times(random.pick([0, 1, 1, 1, 2, 2, 3]), () => random.pick([WORD, ...types]));
  while (wordsOf(chosen) > mostWords) chosen.pop();
  return chosen;
}

/** Adds a type of function, with the names of its functions and of its pointers in the state. Returns those pointers' declarations. */
function addSignature(style) {
  const { random, signatures, has } = style;
  const type = signature(signatures.length, someTypes(style, MAX_PARAMETER_WORDS), someTypes(style, MAX_RESULT_WORDS));
  if (signatures.some(({ text }) => text === type.text)) return [];
  signatures.push(type);
  type.functions = times(has.pointers ? random.pick([1, 1, 2, 2]) : 1, (index) => `f${type.rank}_${index}`);
  if (!has.pointers) return [];
  style.types.push(type);
  const [place, declaration] = random.pick([
    [], [], [`hook${type.rank}`, ' @'], [`hook${type.rank}`, ' @'], [`table${type.rank}[]`, '[2] @'], [`fixed${type.rank}`, ' immutable @'],
  ]);
  if (place === undefined) return [];
  type.places.push(place);
  return [`${type.text}${declaration.replace('@', place.replace('[]', ''))};`];
}

/** Most pointers in the state are set at the start. */
function makeConstructor({ random, signatures }) {
  const assignments = signatures.flatMap(({ places, functions }) => places
    .flatMap((place) => (place.endsWith('[]') ? [0, 1].map((index) => place.replace('[]', `[${index}]`)) : [place]))
    .filter((place) => place.startsWith('fixed') || random.chance(0.8))
    .map((place) => `${place} = ${random.pick(functions)};`));
  return assignments.length > 0 ? [block('constructor()', assignments)] : [];
}

function modifierOf(maker) {
  const { style, random, type } = maker;
  return style.has.modifiers && !type.results.includes(SLICE) && random.chance(0.5)
    ? ` ${random.pick(['counted', 'limited', 'twice'])}(${maker.leaf()})` : '';
}

function makeFunction(style, type, name) {
  const { random } = style;
  const maker = new Statements(style, type);
  const head = `function ${name}(${maker.parameters}) internal${modifierOf(maker)}${returnsClause(type.results)}`;
  const body = maker.statements(random.pick([0, 1, 1, 2]));
  if (style.has.pointers && random.chance(0.12)) return block(head, [...body, maker.halt()]);
  return block(head, [...body, `note(${maker.summary()});`, maker.exit()]);
}

const randomWord = (random) => random.pick([BigInt(random.below(12)), BigInt(random.below(100)), random.pick(EDGE_WORDS), random.bits(256)]);

/** The type in the ABI of an entry's last parameter, and the words that encode a value of it. */
function lastParameter(random, type) {
  const tail = (length, count) => [0x60n, BigInt(length), ...times(count, () => random.bits(256))];
  const length = random.below(4);
  if (type === LIST) return ['uint256[]', tail(length, length)];
  if (type === BYTES) return ['bytes', tail(random.pick([length, length, random.below(65)]), 2)];
  return ['uint256', [randomWord(random)]];
}

/** An external function, as { member, calls }. */
function makeEntry(style, index) {
  const { random } = style;
  const last = style.objects.find((type) => type !== RECORD) ?? WORD;
  const maker = new Statements(style, signature(Infinity, [WORD, WORD, last], [WORD]));
  const head = `function entry${index}(${maker.parameters}) external${modifierOf(maker)} returns (uint256)`;
  const refuel = style.signatures.length > 0 ? ['fuel = 2;'] : [];
  const body = [...refuel, ...maker.statements(random.between(2, 4)), `return ${maker.summary()};`];
  const calls = times(CALLS_PER_ENTRY, () => {
    const [abiType, words] = lastParameter(random, last);
    return { signature: `entry${index}(uint256,uint256,${abiType})`, words: [randomWord(random), randomWord(random), ...words], gas: ENTRY_GAS };
  });
  return { member: block(head, body), calls };
}

/**
 * Gives { pointers, members } for render(), `keepsPromises` about memory, and `calls`, each with a
 * `signature`, the `words` after its selector, `gas`, and perhaps its `unlimited` result.
 */
export function generate(seed, evmVersion) {
  const random = new Random(seed);
  const style = makeStyle(random, evmVersion);
  const { has } = style;
  style.kernels = times(has.pointers ? random.below(2) : random.between(1, 2), (index) => makeKernel(random, index));
  const pointers = times(has.pointers ? random.between(2, 4) : random.below(2), () => addSignature(style)).flat();
  const functions = style.signatures.flatMap((type) => type.functions.map((name) => makeFunction(style, type, name)));
  const entries = times(has.pointers ? 2 : 1, (index) => makeEntry(style, index));
  return {
    pointers,
    members: [...makeConstructor(style), ...entries.map(({ member }) => member), ...functions, ...style.kernels.flatMap(({ members }) => members)],
    calls: [...entries, ...style.kernels].flatMap(({ calls }) => calls),
    keepsPromises: !style.kernels.some(({ breaksPromise }) => breaksPromise),
  };
}
