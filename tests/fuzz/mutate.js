#!/usr/bin/env node
// Runs real contracts before and after compiling, on mutated call data and with mutated constants.
//
// Usage: mutate.js [--prove] [--seed=N] [--rounds=N] [--only=REGEX] [--output=DIR] FOLDER... [-- FLAG...]
//
// A case is NAME.case.json, with `steps` as play() takes them, and the producer's standard-JSON
// output in NAME.input.json or NAME.input.json.gz. Its source may be in NAME.sol.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { findCases, readText } from '../bench/meter.js';
import { play, ranOut } from '../harness/chain.js';
import { byContract, compile } from '../harness/compile.js';
import { disagreement } from '../harness/oracle.js';
import { assemble } from '../harness/reference.js';
import { EDGE_WORDS, wordHex } from '../harness/words.js';
import { Random, times } from './random.js';
import { randomSettings } from './settings.js';

const SUFFIX = '.case.json';
const PROGRESS_EVERY = 20;
const MUTATED_CALLS = 24;
const SPARE_GAS = 100_000;
const MOST_GAS = 50_000_000; // a step that took more has burnt all that it had
const GAS_FACTOR = 8; // for compiled code, which may spill

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '0' },
    rounds: { type: 'string', default: '2' },
    prove: { type: 'boolean' },
    only: { type: 'string', default: '' },
    output: { type: 'string', default: 'fuzz-failures' },
  },
});
const extraFlags = positionals.filter((argument) => argument.startsWith('-'));

function mutateWord(random, value, others) {
  switch (random.below(7)) {
    case 0: return random.pick(EDGE_WORDS);
    case 1: return value + BigInt(random.pick([1, -1, 32, -32]));
    case 2: return value ^ (1n << BigInt(random.below(random.pick([8, 64, 256]))));
    case 3: return random.pick(others);
    case 4: return random.pick([value >> 1n, value << 1n, -value]);
    case 5: return random.bits(random.pick([8, 32, 128, 256]));
    default: return BigInt(random.below(12));
  }
}

function mutateCall(random, step) {
  const data = step.data ?? '';
  const words = (data.slice(8).match(/.{64}/g) ?? []).map((word) => BigInt(`0x${word}`));
  if (random.chance(0.05)) return { ...step, value: BigInt(step.value ?? 0) > 0n ? 0n : 1n };
  if (words.length === 0 || random.chance(0.05)) return { ...step, data: data.slice(0, 2 * random.below(data.length / 2 + 1)) };
  for (let count = random.between(1, 2); count > 0; count--) {
    const index = random.below(words.length);
    words[index] = mutateWord(random, words[index], words);
  }
  return { ...step, data: data.slice(0, 8) + words.map(wordHex).join('') + data.slice(8 + 64 * words.length) };
}

/** The steps, with mutated copies after the calls that have arguments. */
function withMutatedCalls(random, steps) {
  const hasArguments = (step) => step.call !== undefined && step.data?.length > 8;
  const copies = MUTATED_CALLS / steps.filter(hasArguments).length;
  return steps.flatMap((step) =>
    [step, ...times(hasArguments(step) ? Math.min(6, Math.floor(copies + random.next())) : 0, () => mutateCall(random, step))]);
}

const unitsOf = (assembly) =>
  [assembly, ...Object.values(assembly['.data'] ?? {}).filter((entry) => typeof entry !== 'string').flatMap(unitsOf)];

/** The pushes of a source's own that have a range to themselves, as its literals do. */
function literalsOf(code, sourceCount) {
  const sameRange = (a, b) => a.begin === b?.begin && a.end === b.end;
  return code.filter((item, index) => item.name === 'PUSH' && item.source >= 0 && item.source < sourceCount &&
    !sameRange(item, code[index - 1]) && !sameRange(item, code[index + 1]));
}

function spellsItsValue(source, { begin, end, value }) {
  const text = source.toString('latin1', begin, end);
  return /^(\d+|0x[\da-f]+)$/i.test(text) && BigInt(text) === BigInt(`0x${value}`);
}

/**
 * Another number in place of a literal gives another Solidity program, as memory-safe as the first
 * if it has no assembly. Where the source does not show that, the unit gets an UNSAFEASM.
 */
function mutateConstants(random, assembly, source) {
  const keepsPromise = source !== undefined && !source.includes('assembly');
  for (const { '.code': code } of unitsOf(assembly)) {
    const literals = literalsOf(code, assembly.sourceList?.length ?? 1).filter((item) => !keepsPromise || spellsItsValue(source, item));
    const values = literals.map(({ value }) => BigInt(`0x${value}`));
    if (literals.length === 0) continue;
    for (const index of times(random.between(1, 3), () => random.below(literals.length)))
      literals[index].value = BigInt.asUintN(256, mutateWord(random, values[index], values)).toString(16);
    if (!keepsPromise) code.splice(1, 0, { ...code[0], name: 'UNSAFEASM', value: undefined });
  }
}

function readInput(stem) {
  const document = JSON.parse(readText(`${stem}.input.json`));
  for (const { evm } of byContract(document.contracts).values())
    if (typeof evm?.legacyAssembly === 'string') evm.legacyAssembly = JSON.parse(evm.legacyAssembly);
  return document;
}

function playInput(document, steps, { moved = false, following } = {}) {
  const contracts = byContract(document.contracts);
  const codeOf = (name) => assemble(contracts.get(name).evm.legacyAssembly, { moved, movedHeap: moved });
  return play(steps, codeOf, { input: true, following });
}

/** The output gets more gas. Whatever depends on the gas left shows as a difference between the input's two runs. */
async function problemOf(document, steps, flags) {
  const { contracts, failure } = compile(JSON.stringify(document), options.prove ? [...flags, '--prove'] : flags);
  if (failure !== undefined) return failure;
  const before = await playInput(document, steps);
  const again = steps.map((step, index) => ({ ...step, gas: ranOut(before[index]) ? step.gas : GAS_FACTOR * step.gas }));
  const after = await play(again, (name) => contracts.get(name));
  const replay = (more) => playInput(document, more.moved ? again : steps, more);
  return await disagreement({ steps, before, replay }, after) &&
    disagreement({ steps, before, replay, moved: await replay({ moved: true }) }, after);
}

function saveCase(name, document, steps) {
  const stem = join(options.output, name);
  mkdirSync(options.output, { recursive: true });
  writeFileSync(`${stem}.input.json`, JSON.stringify(document));
  writeFileSync(stem + SUFFIX, JSON.stringify({ steps }, (_, value) => (typeof value === 'bigint' ? String(value) : value)));
  return stem + SUFFIX;
}

/** Returns the number of rounds that failed. Odd rounds mutate constants too. */
async function mutateCase(stem) {
  const recorded = JSON.parse(readFileSync(stem + SUFFIX)).steps;
  const results = await playInput(readInput(stem), recorded);
  const original = recorded.map((step, index) => ({ ...step, gas: SPARE_GAS + 2 * (results[index].gas < MOST_GAS ? results[index].gas : 0) }));
  const source = existsSync(`${stem}.sol`) ? readFileSync(`${stem}.sol`) : undefined;
  const salt = [...basename(stem)].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1_000_003, 0);
  let failures = 0;
  for (const round of times(Number(options.rounds), (index) => Number(options.seed) + index)) {
    const random = new Random(round * 2 ** 20 + salt);
    const flags = [...randomSettings(random, ['osaka']).flags, ...extraFlags];
    const document = readInput(stem);
    const steps = withMutatedCalls(random, original);
    for (const { evm } of round % 2 === 1 ? byContract(document.contracts).values() : [])
      if (evm?.legacyAssembly) mutateConstants(random, evm.legacyAssembly, source);
    const problem = await problemOf(document, steps, flags);
    if (problem === undefined) continue;
    failures++;
    console.log(`FAIL ${stem}, seed ${round} (${flags.join(' ')}): ${problem.slice(0, 600)}`);
    console.log(`  saved as ${saveCase(`${basename(stem)}-${round}`, document, steps)}`);
  }
  return failures;
}

const stems = findCases(positionals.filter((argument) => !extraFlags.includes(argument)), options.only);
let failures = 0;
for (const [index, stem] of stems.entries()) {
  failures += await mutateCase(stem);
  if ((index + 1) % PROGRESS_EVERY === 0) console.log(`${index + 1} cases so far`);
}
console.log(`${stems.length} cases, ${options.rounds} rounds each: ${failures} failed`);
process.exitCode = failures === 0 && stems.length > 0 ? 0 : 1;
