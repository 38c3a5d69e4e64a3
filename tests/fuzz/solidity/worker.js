// A thread that is given ranges of seeds, and answers with what it found in each. It saves the failures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { TIMED_OUT } from '../../harness/compile.js';
import { kindOf } from '../problems.js';
import { openCache } from './cache.js';
import { VIA_IR } from './ir.js';
import { LEGACY } from './legacy.js';
import { reduce } from './reduce.js';
import { Trials, inputOf } from './trial.js';

const REDUCTION_MS = 60_000;

const { options, flags } = workerData;
const route = options['via-ir'] ? VIA_IR : LEGACY;
const trials = new Trials(route, openCache(options.cache), flags);
const uncached = new Trials(route, openCache(), flags);

/** The source, under comments that say how it is compiled and called. */
function describe({ seed, source, calls, choices, flags: chosen }, problem) {
  const argumentsOf = (words) => words.map((word) => `0x${BigInt.asUintN(256, word).toString(16)}`).join(' ');
  return [
    `seed ${seed}${problem ? `: ${problem.split('\n')[0]}` : ''}`, `solc: ${JSON.stringify(choices)}`, `evmspill: ${chosen.join(' ')}`,
    ...calls.map(({ signature, words, gas }, index) => `step ${index + 1}: ${signature} ${argumentsOf(words)} gas=${gas}`),
  ].map((line) => `// ${line}\n`).join('') + source;
}

function save(stem, program, problem) {
  const path = join(options.output, stem);
  mkdirSync(options.output, { recursive: true });
  writeFileSync(`${path}.sol`, describe(program, problem));
  writeFileSync(`${path}.json`, inputOf([program]));
  return `${path}.sol`;
}

/** Saves each smaller program that fails in the same way over the one before. */
function saveReduced(program, problem) {
  return reduce(program, async () => {
    const smaller = await uncached.prepare(program);
    const [found] = smaller.error === undefined ? (await uncached.judge([smaller])).problems : [];
    return found !== undefined && kindOf(found) === kindOf(problem) && Boolean(save(`solidity-${program.seed}-reduced`, smaller, found));
  }, Date.now() + REDUCTION_MS);
}

async function examine({ first, end }) {
  const programs = [];
  for (let seed = first; seed < end; seed++) programs.push(await trials.programOf(seed));
  if (options.print) return { text: programs.map((program) => describe(program)).join('') };
  if (options['input-only']) return {};
  const { problems, unlifted, proofs } = await trials.judge(programs);
  const failed = programs.map((program, index) => [program, problems[index]]).filter(([, problem]) => problem !== undefined);
  let text = '';
  for (const [program, problem] of failed) {
    text += `FAIL seed ${program.seed} (${program.flags.join(' ')}): ${problem}\n  saved as ${save(`solidity-${program.seed}`, program, problem)}\n`;
    if (options.reduce && problem !== TIMED_OUT) await saveReduced(program, problem);
  }
  return { text, failures: failed.length, unlifted, proofs };
}

parentPort.on('message', async (range) => parentPort.postMessage(await examine(range)));
