#!/usr/bin/env node
// What users see of --prove: statuses, messages, and the verdicts in a spill map.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { TOOL } from '../harness/compile.js';
import { below, elementsOf, facts, fixture, inspect, save, scratch } from '../map/tools.js';

const SAMPLES = fixture('../../samples');
const UNPROVABLE = '    /* "A.sol":4:6 */\n  sstore(0, pc)\n';
const run = (args, input, environment = {}) => spawnSync(TOOL, args, { input, encoding: 'utf8', env: { ...process.env, ...environment } });
const sample = (name, ...flags) => run(['--format=json', `--base-path=${SAMPLES}`, ...flags, path.join(SAMPLES, `${name}.asm`)]);

for (const name of ['Factory', 'ManyArguments', 'Recursion', 'TooDeep', 'UnsafeAssembly']) {
  for (const level of ['-O0', '-O2', '-Os']) {
    test(`${name} at ${level} is proved, and keeps its bytes`, () => {
      const { status, stdout, stderr } = sample(name, level, '--prove');
      assert.equal(status, 0, stderr);
      assert.match(stderr, /the runtime code is proved/);
      assert.equal(stdout, sample(name, level).stdout);
    });
  }
}

test('a listing of compiled code is proved as it stands', () => {
  for (const level of ['-O0', '-O2']) {
    const { stdout } = sample('Recursion', level, '--evm-version=osaka', '--format=asm');
    assert.equal(run(['--prove', '--evm-version=osaka', '-'], stdout).status, 0);
  }
});

test('the verdicts do not depend on the number of threads', () => {
  assert.equal(sample('Factory', '--prove', '-j1').stderr, sample('Factory', '--prove', '-j5').stderr);
});

test('nor do those of a unit whose steps are shared out', () => {
  const lines = Array.from({ length: 600 }, (_, i) => `if lt(calldataload(${i}), 9) { mstore(0, add(calldataload(${i}), 1)) sstore(${i}, mload(0)) }`);
  const [alone, shared] = ['-j1', '-j3'].map((jobs) => run(['--prove', jobs, '-'], `{ ${lines.join('\n')} }`));
  assert.equal(alone.status, 0, alone.stderr);
  assert.deepEqual([shared.stdout, shared.stderr], [alone.stdout, alone.stderr]);
});

test('a proof names its premises, and the map lets a release through', () => {
  const map = path.join(scratch, 'proved.xml');
  const { status, stderr } = sample('TooDeep', '-O0', '--prove', `--map=${map}`);
  assert.equal(status, 0);
  assert.match(stderr, /^evmspill: note: TooDeep.sol:TooDeep: the runtime code is proved, assuming .*memory-safe/m);
  assert.ok(facts('summary', map)[0].units[0].proof.premises.includes('memory-safe'));
  assert.match(inspect(['summary', map]).stdout, /runtime code: proved, assuming .*memory-safe/);
  assert.equal(inspect(['check', '--proved', map]).status, 0);
});

test('a proof of Yul says that it starts at the first IR', () => {
  assert.match(run(['--prove', '-'], '{ sstore(0, calldataload(0)) }').stderr, /is proved, assuming .*first-ir/);
});

test('an unproved unit has status 3, its outputs, its line, and no advice that would not help', () => {
  save('A.sol', 'a b\npc\n');
  const map = path.join(scratch, 'unproved.xml');
  const { status, stdout, stderr } = run(['--prove', `--base-path=${scratch}`, `--map=${map}`, '-'], UNPROVABLE);
  assert.equal(status, 3);
  assert.equal(stdout, run(['-'], UNPROVABLE).stdout);
  assert.match(stderr, /the creation code is unproved\n {2}expand at A.sol:2: .*\nevmspill: error: 1 of 1 units is unproved\n$/);
  assert.deepEqual(below(elementsOf(fs.readFileSync(map, 'utf8')), 'unit', 'proof', 'gap').map(({ step, line }) => [step, line]), [['expand', 2]]);
  assert.equal(inspect(['check', map]).status, 0);
  assert.match(inspect(['check', '--proved', map]).stdout, /--proved, but it is unproved: the prover gave up on expand at A.sol:2/);
  assert.match(inspect(['html', map, '-o', '-']).stdout, /"verdict":"unproved"/);
});

test('a contract that embeds unproved code fails the gate, though its own map leaves that code out', () => {
  const embed = (code) => `codecopy(0, dataOffset(sub_0), dataSize(sub_0)) return(0, dataSize(sub_0))\nsub_0: assembly {\n${code}}\n`;
  const folder = path.join(scratch, 'out');
  assert.equal(run(['-O0', '--prove', `--output-dir=${folder}`, '-'], `======= A.sol:A =======\n${embed(embed(UNPROVABLE))}`).status, 3);
  const { status, stdout } = inspect(['check', '--proved', path.join(folder, 'A.spill.xml')]);
  assert.equal(status, 1);
  assert.match(stdout, /code that it embeds is unproved/);
});

test('a map without verdicts fails the gate, and one of version 1 is otherwise sound', () => {
  assert.match(inspect(['check', '--proved', fixture('version-1.spill.xml')]).stdout, /compiled without --prove/);
  assert.equal(inspect(['check', fixture('version-1.spill.xml')]).status, 0);
});

test('Z3 is loaded only for a proof', () => {
  const loads = (...flags) => run([...flags, '-'], 'stop', { LD_DEBUG: 'files' }).stderr.includes('libz3');
  assert.deepEqual([loads(), loads('--prove')], [false, true]);
});

test('make fails on an unproved unit, and again on the next run', () => {
  const folder = path.dirname(save('make/Makefile', `EVMSPILL = ${path.resolve(TOOL)}\ninclude ${fixture('../../src/solc/evmspill.mk')}\n`));
  save('make/Bad.asm', UNPROVABLE);
  save('make/Good.asm', 'stop');
  const make = (target) => spawnSync('make', ['-C', folder, 'EVMSPILL_FLAGS=--prove', target], { env: { ...process.env, MAKEFLAGS: '' } }).status;
  assert.deepEqual(['Good.bin', 'Bad.bin', 'Bad.bin', 'Bad.bin-runtime', 'Bad.bin-runtime'].map(make), [0, 2, 2, 2, 2]);
});
