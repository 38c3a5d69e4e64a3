// What the benchmarks of compile time share. They run in the build folder, where "make bench" builds the timer.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { TOOL } from '../harness/compile.js';

const TIMER = 'tests/bench/measure';

/** Gives a program's standard output, and throws if it fails. */
export function outputOf(program, words, input) {
  const { status, error, stdout, stderr } = spawnSync(program, words, { input, encoding: 'utf8', maxBuffer: 1 << 30 });
  if (status !== 0) throw new Error(`${[program, ...words].join(' ')}: ${error?.message ?? stderr.trim()}`);
  return stdout;
}

/** The least { wall, cpu, peak } in seconds and bytes of several runs of evmspill; Infinity past `limit` CPU seconds. */
export function timeCompiler(file, flags, { repeats, limit }) {
  const runs = [];
  while (runs.length < repeats) {
    const answer = outputOf(TIMER, [String(limit), TOOL, '--format=json', ...flags, file]).trim();
    if (answer === 'timeout') return { wall: Infinity, cpu: Infinity, peak: Infinity };
    runs.push(answer.split(' ').map(Number));
  }
  const [wall, cpu, peak] = runs[0].map((_, column) => Math.min(...runs.map((run) => run[column])));
  return { wall, cpu, peak };
}

export const seconds = (time) => (time < 1 ? `${(time * 1e3).toPrecision(3)} ms` : `${time.toFixed(2)} s`);
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

/** Starts a Markdown table: two columns of words, then figures. */
export function printHead(...titles) {
  printRow(...titles);
  console.log(`|${titles.map((_, column) => (column < 2 ? '---' : '--:')).join('|')}|`);
}

/** Runs `main` on a folder that lasts as long as it does. It returns whether all went well. */
export function runBenchmark(main) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'evmspill-bench-'));
  try {
    console.log(`${os.cpus()[0].model}, ${os.availableParallelism()} cores, load ${os.loadavg()[0].toFixed(1)}\n`);
    process.exitCode = main(folder) ? 0 : 1;
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
