#!/usr/bin/env node
// Compiles generated Solidity with solc and then with evmspill, and compares the runs before and after.
//
// Usage: fuzz.js [--no-prove] [--seed=N] [--count=N] [--jobs=N] [--cache=DIR] [--failures=N] [--output=DIR]
//                [--via-ir] [--no-reduce] [--input-only] [--print] [-- FLAG...]
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { Worker } from 'node:worker_threads';
import { times } from '../random.js';
import { Verdicts } from '../verdicts.js';
import { BATCH } from './trial.js';

const PROGRESS_EVERY = 500;

const { values: options, positionals: flags } = parseArgs({
  allowPositionals: true,
  allowNegative: true,
  options: {
    seed: { type: 'string', default: '1' },
    count: { type: 'string' },
    jobs: { type: 'string', default: '1' },
    cache: { type: 'string' },
    prove: { type: 'boolean', default: true },
    failures: { type: 'string', default: '5' },
    output: { type: 'string', default: 'fuzz-failures' },
    'via-ir': { type: 'boolean' },
    reduce: { type: 'boolean', default: true },
    'input-only': { type: 'boolean' },
    print: { type: 'boolean' },
  },
});
if (options.prove) flags.push('--prove');

const start = Number(options.seed);
const limit = start + Number(options.count ?? (options.print ? 1 : 80));
const totals = { programs: 0, failures: 0, unlifted: 0 };
const verdicts = new Verdicts();
let next = start;

/** Hands batches to one worker until there are no more, or enough have failed. */
async function employ() {
  const worker = new Worker(new URL('worker.js', import.meta.url), { workerData: { options: { ...options }, flags } });
  while (next < limit && totals.failures < Number(options.failures)) {
    const range = { first: next, end: Math.min(limit, next - (next % BATCH) + BATCH) };
    next = range.end;
    worker.postMessage(range);
    const [{ text = '', failures = 0, unlifted = 0, proofs = [] }] = await once(worker, 'message');
    process.stdout.write(text);
    totals.programs += range.end - range.first;
    totals.failures += failures;
    totals.unlifted += unlifted;
    for (const { seed, gaps } of proofs) verdicts.add(seed, gaps);
    if (range.end % PROGRESS_EVERY === 0 && range.end < limit) console.log(`${totals.programs} programs so far`);
  }
  await worker.terminate();
}

await Promise.all(times(Number(options.jobs), employ));
if (!options.print && !options['input-only']) {
  const { programs, failures, unlifted } = totals;
  const verdict = failures === 0 ? `all ${programs} programs agree` : `${failures} of ${programs} programs fail`;
  if (options.prove) console.log(String(verdicts));
  console.log(`seeds ${start} to ${next - 1}: ${verdict}; ${unlifted} units were not lifted`);
}
process.exitCode = totals.failures === 0 && totals.programs > 0 ? 0 : 1;
