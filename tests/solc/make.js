#!/usr/bin/env node
// evmspill.mk, with npm's solc as the producer.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DROP_IN, EVMSPILL, SEVEN, here, installed, run, scratchFolder, writeFiles } from './support.js';

const HEAD = '// SPDX-License-Identifier: MIT\npragma solidity ^0.8.0;\n';
const IMPORT = 'my lib/Magic.sol';
const magic = (number) => `${HEAD}uint256 constant MAGIC = ${number};\n`;
const main = (top) => `${HEAD}${top}\ncontract Main { function get() external pure returns (uint256) { return MAGIC; } }\n`;

function project(context, rules, files) {
  const cwd = scratchFolder(context, { Makefile: `include ${here('../../src/solc/evmspill.mk')}\n${rules}\n`, ...files });
  const make = (...words) => run('make', ['-j3', `EVMSPILL=${EVMSPILL}`, `EVMSPILL_SOLC=${DROP_IN}`, `EVMSPILL_PRODUCER=${installed('solc/solc.js')}`, ...words], { cwd });
  const steps = (...words) => {
    const { status, stdout, stderr } = make(...words);
    assert.equal(status, 0, stderr);
    return [...stdout.matchAll(/(?:--assembly=|--abi=|-o )'(.+?)' /g)].map(([, made]) => made.replaceAll("'\\''", "'")).sort();
  };
  return { cwd, make, steps, read: (name) => readFileSync(join(cwd, name), 'utf8') };
}

await test('evmspill.mk makes what is out of date, and nothing else', (context) => {
  const { cwd, make, steps, read } = project(context, 'all: src/Main.spill.xml src/Main.bin src/Main.bin-runtime hand.bin', {
    'src/Main.sol': main(`import "../${IMPORT}";`),
    'src/Main.asm': 'stop\n',
    'hand.asm': 'sstore(1, 2)\nstop\n',
    [IMPORT]: magic('0xabcdef'),
  });
  const fromSource = ['src/Main.asm.json', 'src/Main.bin', 'src/Main.bin-runtime'];

  assert.deepEqual(steps(), ['hand.bin', ...fromSource]);
  assert.match(read('src/Main.bin-runtime'), /62abcdef/);
  assert.match(read('src/Main.spill.xml'), /contract="src\/Main\.sol:Main"/);
  assert.equal(read('hand.bin'), '600260015500\n');
  assert.equal(make('--question').status, 0);

  writeFiles(cwd, { [IMPORT]: magic('0x123457') });
  assert.deepEqual(steps(), fromSource);
  assert.match(read('src/Main.bin'), /62123457/);
  assert.deepEqual(steps('EVMSPILL_FLAGS=-O0'), ['hand.bin', ...fromSource.slice(1)]);
  assert.deepEqual(steps('EVMSPILL_FLAGS=-O0'), []);

  rmSync(join(cwd, IMPORT));
  const broken = make('EVMSPILL_FLAGS=-O0');
  assert.notEqual(broken.status, 0);
  assert.match(broken.stderr, /ParserError: Source "my lib\/Magic\.sol" not found/);
  assert.match(read('src/Main.bin'), /62123457/);
  writeFiles(cwd, { 'src/Main.sol': main('uint256 constant MAGIC = 0x765431;') });
  assert.deepEqual(steps('EVMSPILL_FLAGS=-O0'), fromSource);
  assert.match(read('src/Main.bin'), /62765431/);
});

await test('an output follows its contract and its libraries', (context) => {
  const libraries = (digit) => `Two.sol:L=0x${digit.repeat(40)}\n`;
  const { cwd, steps, read } = project(context, 'all: out/Two.bin out/Two.abi\nout/Two.bin: EVMSPILL_CONTRACT = $(CHOSEN)', {
    'Two.sol': `${HEAD}library L { function f() external {} }\ncontract One { function one() external { L.f(); } }\ncontract Two { function two() external {} }\n`,
    'addresses': libraries('1'),
  });
  const build = (chosen, ...words) => steps('EVMSPILL_OUT=out/', 'EVMSPILL_FLAGS=--libraries=addresses', `CHOSEN=${chosen}`, ...words);
  const names = () => JSON.parse(read('out/Two.abi')).map(({ name }) => name);

  assert.deepEqual(build('Two'), ['out/Two.abi', 'out/Two.asm.json', 'out/Two.bin']);
  assert.deepEqual(names(), ['two']);
  assert.deepEqual(build('One'), ['out/Two.bin']);
  assert.match(read('out/Two.bin'), /731{40}/);
  assert.deepEqual(build('One'), []);
  writeFiles(cwd, { addresses: libraries('2') });
  assert.ok(build('One').includes('out/Two.bin'));
  assert.match(read('out/Two.bin'), /732{40}/);
  build('One', 'EVMSPILL_CONTRACT=One');
  assert.deepEqual(names(), ['one']);
});

await test('Yul is built too', (context) => {
  const { steps, read } = project(context, 'all: box.bin-runtime', { 'box.yul': SEVEN });
  assert.deepEqual(steps('EVMSPILL_FLAGS=--evm-version=cancun'), ['box.bin-runtime']);
  assert.equal(read('box.bin-runtime'), '60075f5260205ff3\n');
});

await test('a name is never the shell\'s syntax', (context) => {
  const stem = "it's (a) &`b`/$Main";
  const { steps, read } = project(context, '', { [`${stem}.sol`]: `${HEAD}contract $Main { function get() external {} }\n` });
  const goals = [`${stem}.abi`, `${stem}.bin`];
  assert.deepEqual(steps(...goals), [goals[0], `${stem}.asm.json`, goals[1]]);
  assert.match(read(goals[1]), /6d4ce63c/);
  assert.deepEqual(steps(...goals), []);
});

await test('two checkouts give the same bytes, though their paths are absolute', (context) => {
  const files = { 'src/Main.sol': main('import "@lib/Magic.sol";'), 'lib/Magic.sol': magic(1) };
  const [first, second] = [0, 1].map(() => {
    const cwd = scratchFolder(context, files);
    const extract = (...words) => run(DROP_IN, [...words, `@lib/=${cwd}/lib/`, `${cwd}/src/Main.sol`], { cwd, env: { EVMSPILL_PRODUCER: installed('solc/solc.js') } });
    assert.equal(extract('--assembly=Main.json').stderr, '');
    assert.match(extract('--assembly=Main.json', '--depfile=lib/Magic.sol').stderr, /would replace the input/);
    assert.match(extract('--assembly=Main.json', '--depfile=./Main.json').stderr, /are the same file/);
    return readFileSync(join(cwd, 'Main.json'), 'utf8');
  });
  assert.deepEqual(Object.keys(JSON.parse(first).sources), ['lib/Magic.sol', 'src/Main.sol']);
  assert.equal(first, second);
});
