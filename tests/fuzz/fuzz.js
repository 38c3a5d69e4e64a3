#!/usr/bin/env node
// Runs generated programs before and after compiling, and reduces each failure to an execution test.
//
// Usage: fuzz.js [--no-prove] [--seed=N] [--count=N] [--failures=N] [--output=DIR] [--no-reduce] [--print] [-- FLAG...]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { formatCase, playInput } from '../harness/case.js';
import { play } from '../harness/chain.js';
import { TIMED_OUT, compileListings, evmspill } from '../harness/compile.js';
import { disagreement } from '../harness/oracle.js';
import { generate } from './generate.js';
import { lower } from './lower.js';
import { kindOf } from './problems.js';
import { Random, times } from './random.js';
import { reduce } from './reduce.js';
import { randomSettings } from './settings.js';
import { Verdicts, brokenLink, gapsOf } from './verdicts.js';

const BATCH = 20; // consecutive seeds share their settings, and one run of the command
const GAS = 30_000_000n;
const REDUCTION_MS = 60_000;
const PROGRESS_EVERY = 10_000;

const { values: options, positionals: extraFlags } = parseArgs({
  allowPositionals: true,
  allowNegative: true,
  options: {
    seed: { type: 'string', default: '0' },
    count: { type: 'string', default: '600' },
    failures: { type: 'string', default: '5' },
    output: { type: 'string', default: 'fuzz-failures' },
    reduce: { type: 'boolean', default: true },
    print: { type: 'boolean' },
    prove: { type: 'boolean', default: true },
  },
});
if (options.prove) extraFlags.push('--prove');

function programOf(seed) {
  const { evmVersion, flags } = randomSettings(new Random(-1 - Math.floor(seed / BATCH)));
  const program = { ...generate(seed, evmVersion), seed, flags: [...flags, ...extraFlags] };
  return { ...program, listing: lower(program) };
}

/** What is wrong with the result of compiling the program, or undefined. */
async function problemOf(program, { code, warnings, failure } = compileListings([program.listing], program.flags)[0]) {
  if (failure !== undefined) return failure;
  const { steps, evmVersion } = program;
  const replay = (more) => playInput(program, { ...more, gas: GAS });
  const found = await disagreement({ steps, before: await replay(), replay }, await play(steps, () => code, { evmVersion, gas: GAS }));
  return found ? `wrong code: ${found}` : brokenLink(warnings);
}

async function saveCase(program, problem) {
  const path = join(options.output, `seed-${program.seed}.asm`);
  const heading = `// ${program.flags.join(' ')}: ${problem.split('\n')[0].slice(0, 300)}\n`;
  mkdirSync(options.output, { recursive: true });
  writeFileSync(path, heading + formatCase(program, await playInput(program, { gas: GAS })));
  return path;
}

/** The passes and features without any one of which the program passes. A usage error lists them all. */
async function suspectsOf(program) {
  const suspects = [];
  for (const name of evmspill('', ['--disable=?']).failure.match(/takes (.*), not/)[1].split(/, | or /))
    if (await problemOf({ ...program, flags: [...program.flags, `--disable=${name}`] }) === undefined) suspects.push(name);
  return suspects;
}

async function report(program, problem) {
  console.log(`FAIL seed ${program.seed} (${program.flags.join(' ')}): ${problem}`);
  if (!options.reduce || problem === TIMED_OUT) {
    console.log(`  saved as ${await saveCase(program, problem)}`);
    return;
  }
  await reduce(program, async () => kindOf(await problemOf(program) ?? '') === kindOf(problem), Date.now() + REDUCTION_MS);
  console.log(`  saved as ${await saveCase(program, await problemOf(program) ?? 'fails only in its batch')}`);
  console.log(`  passes with --disable of: ${(await suspectsOf(program)).join(', ') || 'none'}`);
}

async function fuzz(first, end) {
  const refusals = new Set();
  const verdicts = new Verdicts();
  let failures = 0;
  let seed = first;
  while (seed < end && failures < Number(options.failures)) {
    const programs = times(Math.min(end - seed, BATCH - (seed % BATCH)), (index) => programOf(seed + index));
    const compiled = compileListings(programs.map(({ listing }) => listing), programs[0].flags);
    for (const [index, program] of programs.entries()) {
      const problem = await problemOf(program, compiled[index]);
      if (compiled[index].failure === undefined) verdicts.add(program.seed, gapsOf(compiled[index].warnings));
      if (problem === undefined) continue;
      const repeated = refusals.has(kindOf(problem));
      if (compiled[index].failure !== undefined) refusals.add(kindOf(problem));
      if (repeated) console.log(`FAIL seed ${program.seed}: as an earlier one`);
      else if (failures++ < Number(options.failures)) await report(program, problem);
    }
    seed += programs.length;
    if (seed % PROGRESS_EVERY === 0 && seed < end) console.log(`${seed - first} programs so far`);
  }
  if (options.prove) console.log(String(verdicts));
  console.log(`seeds ${first} to ${seed - 1}: ${failures === 0 ? `all ${seed - first} programs agree` : `${failures} distinct failures`}`);
  return failures === 0;
}

const first = Number(options.seed);
if (options.print) {
  const program = programOf(first);
  process.stdout.write(formatCase(program, await playInput(program, { gas: GAS })));
} else {
  process.exitCode = await fuzz(first, first + Number(options.count)) ? 0 : 1;
}
