#!/usr/bin/env node
// The samples give the results that their sources describe: as input, as output, and when built
// by their own Makefile. What --format=asm prints of them reads back to the same bytes.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { play } from '../harness/chain.js';
import { TOOL, compile, evmspill } from '../harness/compile.js';
import { parseContracts } from '../harness/listing.js';
import { disagreement } from '../harness/oracle.js';
import { assemble } from '../harness/reference.js';
import { encode, wordsOf } from '../harness/words.js';

const FOLDER = fileURLToPath(new URL('../../samples/', import.meta.url));

function stir(seed, rounds) {
  const cells = Array.from({ length: 18 }, (_, index) => seed + BigInt(index));
  for (let round = 0; round < rounds; round++) cells.forEach((_, index) => { cells[index] += cells.at(index - 1); });
  return cells.reduce((sum, cell) => sum + cell);
}

const powers = (x) => Array.from({ length: 18 }, (_, index) => x ** BigInt(index + 2) % 101n);
const outsideIn = (values) => values.map((_, index) => values.at(index % 2 === 0 ? index / 2 : -(index + 1) / 2));
const fold = (start, values) =>
  [...outsideIn(values), ...values].reduce((sum, value, index) => (index % 2 === 0 ? sum ^ value : sum + value), start);
const walk = (x, depth) => (depth === 0 ? x : fold(walk(powers(x).at(-1), depth - 1), powers(x)));

const SAMPLES = {
  TooDeep: { call: 'stir(uint256,uint256) 1 3', results: [stir(1n, 3)] },
  Recursion: { call: 'walk(uint256,uint256) 2 5', results: [walk(2n, 5)] },
  UnsafeAssembly: { call: 'scribble(uint256,uint256) 2 2048', results: [fold(powers(2n).at(-1), powers(2n))] },
  ManyArguments: { call: 'compare(uint256,uint256) 1 100', results: [15n + 4000n, 1500n + 40n] },
  Factory: { libraries: ['Fees'], call: 'issue(uint256) 200', results: [194n] },
};

function succeeded({ failure, ...rest }) {
  assert.equal(failure, undefined);
  return rest;
}

for (const [name, { libraries = [], call, results }] of Object.entries(SAMPLES)) {
  const listing = readFileSync(join(FOLDER, `${name}.asm`), 'utf8');
  const names = [...libraries, name].map((contract) => `${name}.sol:${contract}`);
  const steps = [...names.map((deploy) => ({ deploy })), { call: names.at(-1), data: call.split(' ').map(encode).join('') }];
  const assemblies = parseContracts(listing);

  await test(name, async () => {
    const replay = (options) => play(steps, (contract) => assemble(assemblies.get(contract)), { ...options, input: true });
    const before = await replay();
    assert.deepEqual(wordsOf(before.at(-1).output), results);
    for (const flags of ['-O0', '-O2', '-Os'].flatMap((level) => [[level], [level, '--reach=4']])) {
      const { contracts } = succeeded(compile(listing, ['--verify', '--evm-version=osaka', ...flags]));
      const after = await play(steps, (contract) => contracts.get(contract));
      assert.equal(await disagreement({ steps, before, replay }, after), undefined, flags.join(' '));
    }
    for (const flags of [['--evm-version=london'], ['--evm-version=osaka', '-O0', '--reach=4'], ['--evm-version=amsterdam']]) {
      const { output } = succeeded(evmspill(listing, ['--format=asm', ...flags]));
      for (const again of [[], ['--evm-version=amsterdam', '-Os']])
        assert.deepEqual(succeeded(compile(output, again)).contracts, compile(listing, flags).contracts, `read back from ${flags.join(' ')}`);
    }
  });
}

await test('the Makefile and run.js', (context) => {
  const out = mkdtempSync(join(tmpdir(), 'samples-'));
  const env = { ...process.env, MAKEFLAGS: '', EVMSPILL_PRODUCER: '' };
  context.after(() => rmSync(out, { recursive: true }));
  execFileSync('make', ['-C', FOLDER, `EVMSPILL=${resolve(TOOL)}`, `EVMSPILL_OUT=${out}/`], { env });
  const printed = execFileSync(process.execPath, [join(FOLDER, 'run.js'), join(out, 'TooDeep.bin'), ...SAMPLES.TooDeep.call.split(' ')]);
  assert.match(String(printed), new RegExp(`^${SAMPLES.TooDeep.results[0]} \\(\\d+ gas\\)\n$`));
  assert.match(readFileSync(join(out, 'TooDeep.spill.xml'), 'utf8'), /placement="guard"/);
  assert.match(readFileSync(join(out, 'UnsafeAssembly.spill.xml'), 'utf8'), /placement="relocated"/);
});
