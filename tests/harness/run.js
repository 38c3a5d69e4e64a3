#!/usr/bin/env node
// Runs execution tests before and after compiling: at each level at reach 16 and 4, and without lifting.
//
// Usage: run.js [--input-only] [--prove] [FILE.asm | FILE.yul | FOLDER]...     (default: all under tests)
//
// With --prove, each compile must be proved, and is not run.
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { parseCase, playInput, unmet } from './case.js';
import { play } from './chain.js';
import { compileListings, evmspill } from './compile.js';
import { disagreement } from './oracle.js';

const SETTINGS = [...['-O0', '-O2', '-Os'].flatMap((level) => [[level], [level, '--reach=4']]), ['--disable=lift', '--reach=4']];

const flagsOf = (test) => ['--verify', `--evm-version=${test.evmVersion}`, ...test.flags];
const failed = new Set();

function report(test, context, problem) {
  if (problem === undefined) return;
  failed.add(test);
  console.log(`FAIL ${test.path} (${context}): ${problem}`);
}

/** Other tests keep their inputs in folders of these names. */
const isTest = (name) => /\.(asm|yul)$/.test(name) && !/(^|\/)(inputs|seeds)\//.test(name);

function listFiles(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { recursive: true }).filter(isTest).sort().map((name) => join(path, name));
}

async function load(path) {
  const test = { path };
  try {
    Object.assign(test, parseCase(readFileSync(path, 'utf8'), path.endsWith('.yul')));
    if (test.solc === 'fails') return test;
    test.replay = (options) => playInput(test, options);
    test.before = await test.replay();
    test.moved = await test.replay({ moved: true });
    report(test, 'as input', unmet(test.steps, test.before));
  } catch (error) {
    report(test, 'as input', error.message);
  }
  return test;
}

function prove(test, flags) {
  const { warnings = '', failure } = evmspill(test.listing, ['--prove', '--format=json', ...flags]);
  report(test, `--prove ${flags.join(' ')}`, failure ?? warnings.match(/code is unproved\n.*/)?.[0]);
}

async function runCompiled(tests, flags) {
  const compiled = compileListings(tests.map((test) => (test.isYul ? `IR:\n${test.listing}` : test.listing)), flags);
  for (const [index, test] of tests.entries()) {
    const { code, failure } = compiled[index];
    const after = code && await play(test.steps, () => code, { evmVersion: test.evmVersion });
    report(test, flags.join(' '), failure ?? unmet(test.steps, after) ?? (test.before && await disagreement(test, after)));
  }
}

/** Matches "emits" and "omits" against the innermost unit's -O2 code, as one line without comments. */
function checkShape(test) {
  const { output, failure } = evmspill(test.listing, ['--format=asm', ...flagsOf(test)]);
  const code = output?.split('assembly {').at(-1).replace(/\/\*.*\*\/|\/\/.*/g, '').replace(/\s+/g, ' ')
    .replace(' compiled', '').replace(/push0|push1 0x00/g, '0x00');
  const missing = test.emits.find((pattern) => !pattern.test(code));
  const present = test.omits.find((pattern) => pattern.test(code));
  report(test, '-O2', failure ?? (missing && `no ${missing} in:${code}`) ?? (present && `${present} in:${code}`));
}

const { values, positionals } = parseArgs({ options: { 'input-only': { type: 'boolean' }, prove: { type: 'boolean' } }, allowPositionals: true });
const paths = positionals.length > 0 ? positionals : [fileURLToPath(new URL('..', import.meta.url))];
const tests = [];
for (const path of paths.flatMap(listFiles)) tests.push(await load(path));

const sound = values['input-only'] ? [] : tests.filter((test) => !failed.has(test));
const batchOf = (test) => String([test.isYul, flagsOf(test)]);
for (const key of new Set(sound.map(batchOf))) {
  const group = sound.filter((test) => batchOf(test) === key);
  for (const setting of SETTINGS) {
    const flags = [...setting, ...flagsOf(group[0])];
    if (values.prove) group.forEach((test) => prove(test, flags));
    else await runCompiled(group, flags);
  }
}
sound.filter((test) => test.emits.length + test.omits.length > 0).forEach(checkShape);

console.log(`${tests.length - failed.size} of ${tests.length} tests passed`);
process.exitCode = failed.size === 0 && tests.length > 0 ? 0 : 1;
