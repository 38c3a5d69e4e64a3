#!/usr/bin/env node
// Times evmspill beside npm's solc with via-IR, as a Markdown table.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readText, splitArguments } from './meter.js';
import { megabytes, outputOf, printHead, printRow, runBenchmark, seconds, timeCompiler } from './timing.js';

const USAGE = `usage: speed.js [--only REGEX] [--repeats N] [--no-solc] [--solc-times FILE] [FOLDER]... [-- EVMSPILL-OPTIONS]
A folder holds pairs of NAME.input.json[.gz] and NAME.request.json[.gz], or of NAME.asm and NAME.sol. The default is
samples/. solc's times are read from FILE where it has them, and are added to it otherwise. Delete an entry's
"wall" to time it again without another search for the contracts that solc refuses.`;

const NOTES = `solc is the WebAssembly build from npm, which is slower than a native one. It runs once, with via-IR and the optimiser
at 200 runs, on the contracts that it can compile; starting Node and loading solc count in its memory but not in its time.
evmspill's figures are the least of several runs of the whole command on all contracts, without the producer's time.`;

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const SMALL_CONTRACT = here('../../samples/TooDeep.asm');
const LIMIT_SECONDS = 600;

const sourceRequest = (file) => ({ language: 'Solidity', sources: { [path.basename(file)]: { content: readText(file) } } });

/** The { name, input, request } of each pair in a folder. */
function findPairs(folder, only) {
  return fs.readdirSync(folder).sort().flatMap((file) => {
    const [, name, suffix] = file.match(/^(.*)(\.input\.json|\.asm)(\.gz)?$/) ?? [];
    if (name === undefined || !only.test(name)) return [];
    const stem = path.join(folder, name);
    const text = readText(`${stem}.request.json`);
    if (text === undefined && !fs.existsSync(`${stem}.sol`)) return [];
    return [{ name, input: stem + suffix, request: text === undefined ? sourceRequest(`${stem}.sol`) : JSON.parse(text) }];
  });
}

function timeSolc({ name, request }, { 'no-solc': skip, 'solc-times': file }) {
  const saved = JSON.parse((file && readText(file)) ?? '{}');
  if (saved[name]?.wall !== undefined) return saved[name];
  if (skip) return undefined;
  const task = JSON.stringify({ request, refused: saved[name]?.refused });
  saved[name] = JSON.parse(outputOf(process.execPath, [here('solc.js')], task));
  if (file !== undefined) fs.writeFileSync(file, `${JSON.stringify(saved, null, 2)}\n`);
  return saved[name];
}

const cells = ({ wall, cpu, peak }) => [seconds(wall), seconds(cpu), megabytes(peak)];

function printSolc(name, solc) {
  const refused = solc.refused.length;
  if (solc.contracts === 0) printRow(name, 'solc refuses it', '', '', '', '', '');
  else printRow(name, refused > 0 ? `solc, refusing ${refused} of ${refused + solc.contracts}` : 'solc', ...cells(solc), '', '');
}

function main(scratch) {
  const { own, flags } = splitArguments(process.argv.slice(2));
  const { values, positionals } = parseArgs({
    args: own,
    allowPositionals: true,
    options: {
      only: { type: 'string', default: '' },
      repeats: { type: 'string', default: '5' },
      'no-solc': { type: 'boolean' },
      'solc-times': { type: 'string' },
    },
  });
  const folders = positionals.length > 0 ? positionals : [here('../../samples')];
  const pairs = folders.flatMap((folder) => findPairs(folder, new RegExp(values.only)));
  const runs = { repeats: Number(values.repeats), limit: LIMIT_SECONDS };
  if (pairs.length === 0 || !(runs.repeats >= 1)) throw new Error(USAGE);

  const printOurs = (name, file, solc) => {
    for (const level of ['-O0', '-O2']) {
      const ours = timeCompiler(file, [level, ...flags], runs);
      const share = (field) => (solc?.contracts > 0 ? `1/${(solc[field] / ours[field]).toFixed(0)}` : '');
      printRow(name, `evmspill ${level}`, ...cells(ours), share('wall'), share('cpu'));
    }
  };
  printHead('Input', 'Compiler', 'Wall time', 'CPU time', 'Peak memory', "Of solc's wall time", 'Of its CPU time');
  for (const pair of pairs) {
    const solc = timeSolc(pair, values);
    const file = path.join(scratch, 'input');
    if (solc !== undefined) printSolc(pair.name, solc);
    fs.writeFileSync(file, readText(pair.input));
    printOurs(pair.name, file, solc);
  }
  if (positionals.length > 0) printOurs('A small contract', SMALL_CONTRACT);
  console.log(`\n${NOTES}`);
  return true;
}

runBenchmark(main);
