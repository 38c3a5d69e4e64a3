#!/usr/bin/env node
// evmspill.mk, with npm's solc as the producer.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DROP_IN, EVMSPILL, here, installed, run, scratchFolder, writeFiles } from './support.js';

const HEAD = '// SPDX-License-Identifier: MIT\npragma solidity ^0.8.0;\n';
const IMPORT = 'my lib/Magic.sol';
const magic = (number) => `${HEAD}uint256 constant MAGIC = ${number};\n`;
const main = (top) => `${HEAD}${top}\ncontract Main { function get() external pure returns (uint256) { return MAGIC; } }\n`;

await test('evmspill.mk makes what is out of date, and nothing else', (context) => {
  const cwd = scratchFolder(context, {
    Makefile: `include ${here('../../src/solc/evmspill.mk')}\nall: src/Main.spill.xml src/Main.bin src/Main.bin-runtime hand.bin\n`,
    'src/Main.sol': main(`import "../${IMPORT}";`),
    'src/Main.asm': 'stop\n',
    'hand.asm': 'sstore(1, 2)\nstop\n',
    [IMPORT]: magic('0xabcdef'),
  });
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  const make = (...words) => run('make', ['-j3', `EVMSPILL=${EVMSPILL}`, `EVMSPILL_SOLC=${DROP_IN}`, `EVMSPILL_PRODUCER=${installed('solc/solc.js')}`, ...words], { cwd });
  const steps = (...words) => {
    const { status, stdout, stderr } = make(...words);
    assert.equal(status, 0, stderr);
    return [...stdout.matchAll(/(?:--assembly=|-o )(\S+)/g)].map(([, made]) => made).sort();
  };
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
