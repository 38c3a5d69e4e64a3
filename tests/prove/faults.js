#!/usr/bin/env node
// Shows that --prove says no to each fault of faults.txt.
//
// Usage: faults.js                 checks that each fault still fits the source
//        faults.js --run [REGEX]   as `make seeded-faults [FAULTS=REGEX]`, tries each, or those whose title matches
//
// A fault's test must pass and be proved without the fault. With it, the test must fail on EthereumJS, and not be proved.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { parseCase, playInput, unmet } from '../harness/case.js';
import { play } from '../harness/chain.js';
import { TOOL, compile, evmspill } from '../harness/compile.js';
import { disagreement } from '../harness/oracle.js';
import { ROOT, buildSeeded, readFaults, seededText } from './seeding.js';

const pathOf = (fault) => join(ROOT, 'tests', fault.test);

async function load(fault) {
  const test = parseCase(readFileSync(pathOf(fault), 'utf8'), fault.test.endsWith('.yul'));
  const replay = (options) => playInput(test, options);
  const flags = [...fault.flags, `--evm-version=${test.evmVersion}`, ...test.flags];
  if (test.solc === 'fails') return { ...test, flags };
  return { ...test, flags, replay, before: await replay(), moved: await replay({ moved: true }) };
}

/** What is wrong with the run of the code that `tool` makes, or undefined. */
async function wrongResult(test, tool) {
  const { contracts, failure } = compile(test.listing, test.flags, tool);
  if (failure !== undefined) throw new Error(`there is no code to run: ${failure}`);
  const after = await play(test.steps, () => contracts.values().next().value, { evmVersion: test.evmVersion });
  return unmet(test.steps, after) ?? (test.before && disagreement(test, after));
}

function verdictOf(test, tool) {
  const { warnings, failure } = evmspill(test.listing, ['--prove', '--format=json', ...test.flags], tool);
  if (failure?.startsWith('exit 70:')) return 'refuted';
  if (failure !== undefined) throw new Error(failure);
  return warnings.includes('code is unproved') ? 'unproved' : 'proved';
}

async function tryFault(fault, folder) {
  const test = await load(fault);
  const problem = await wrongResult(test, TOOL) ?? (verdictOf(test, TOOL) === 'proved' ? undefined : 'it is not proved');
  if (problem !== undefined) throw new Error(`${fault.test} fails without the fault: ${problem}`);
  const { checked, unchecked } = buildSeeded(fault, folder);
  const verdict = verdictOf(test, checked);
  const wrong = await wrongResult(test, verdict === 'refuted' ? unchecked() : checked);
  if (wrong === undefined) throw new Error(`it does not change the result of ${fault.test}`);
  if (verdict === 'proved') throw new Error(`${fault.test} is proved, though ${wrong}`);
  return verdict;
}

async function run(fault) {
  const folder = mkdtempSync(join(tmpdir(), 'evmspill-fault-'));
  try {
    return await tryFault(fault, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function fit(fault) {
  fault.edits.forEach(seededText);
  if (!existsSync(pathOf(fault))) throw new Error(`tests/${fault.test} does not exist`);
  return 'fits';
}

const { values, positionals: [only = ''] } = parseArgs({ options: { run: { type: 'boolean' } }, allowPositionals: true });
const counts = {};
for (const fault of readFaults().filter(({ title }) => new RegExp(only).test(title))) {
  let outcome = 'FAIL';
  try {
    outcome = await (values.run ? run : fit)(fault);
    console.log(`${outcome.padEnd(9)}${fault.title}`);
  } catch (error) {
    console.log(`${outcome.padEnd(9)}${fault.title}: ${error.message}`);
  }
  counts[outcome] = (counts[outcome] ?? 0) + 1;
}
console.log(Object.entries(counts).map(([outcome, count]) => `${outcome}: ${count}`).join(', '));
process.exitCode = 'FAIL' in counts || Object.keys(counts).length === 0 ? 1 : 0;
