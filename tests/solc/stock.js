#!/usr/bin/env node
// evmspill-solc over npm's solc: real Solidity and Yul, from the request to running code.
import assert from 'node:assert/strict';
import { chmodSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { DROP_IN, EVMSPILL, SEVEN, here, installed, run, scratchFolder } from './support.js';

const solc = createRequire(import.meta.url)('solc');

const HEAD = '// SPDX-License-Identifier: MIT\npragma solidity ^0.8.0;\n';
const TOO_DEEP = { 'TooDeep.sol': { content: readFileSync(here('../../samples/TooDeep.sol'), 'utf8') } };
const STIR = ['stir(uint256,uint256)', '1', '2'];
const STIRRED = '12465';

const requestOf = (sources, outputs, settings) =>
  ({ language: 'Solidity', sources, settings: { outputSelection: { '*': { '*': outputs } }, ...settings } });

function ask(request, producer = installed('solc/solc.js')) {
  const { stdout } = run(DROP_IN, ['--standard-json'], { input: JSON.stringify(request), env: { EVMSPILL_PRODUCER: producer }, maxBuffer: Infinity });
  return JSON.parse(stdout);
}

/** What one call of the code returns. */
function call(bytecode, ...words) {
  const { stdout, stderr } = run(process.execPath, [here('../../samples/run.js'), '-', ...words], { input: bytecode });
  return stdout.split(' (')[0] + stderr;
}

/** npm's solc under another version number. It keeps the last request. */
function disguise(context, version) {
  const folder = scratchFolder(context, {
    solc: `#!/bin/sh\n[ "$1" != --version ] || exec echo ${version}+commit.01234567\n`
      + `cat >"$0.request" && exec node '${installed('solc/solc.js')}' "$@" <"$0.request"\n`,
  });
  chmodSync(join(folder, 'solc'), 0o755);
  return { path: join(folder, 'solc'), sent: () => JSON.parse(readFileSync(join(folder, 'solc.request'))).settings };
}

/** The second contract is only embedded, and its metadata fills more than one of IPFS's chunks. */
function assertTrueMetadata(producer, viaIR) {
  const sources = {
    'a.sol': { content: `${HEAD}import "b.sol";\ncontract A { function make() external { new B(); } }` },
    'b.sol': { content: `${HEAD}contract B {}\n// ${'é'.repeat(140_000)}` },
  };
  const settings = { viaIR, optimizer: { enabled: true, runs: 999 }, metadata: { useLiteralContent: true } };
  const request = requestOf(sources, [], { ...settings, outputSelection: { 'a.sol': { A: ['metadata', 'evm.bytecode.object'] } } });
  const [ours, theirs] = [ask(request, producer.path), JSON.parse(solc.compile(JSON.stringify(request)))].map(({ contracts }) => contracts['a.sol'].A);
  const hashes = ({ evm }) => evm.bytecode.object.match(/64697066735822.{68}/g);
  assert.equal(ours.metadata, theirs.metadata);
  assert.equal(hashes(theirs).length, 2);
  assert.deepEqual(hashes(ours), hashes(theirs));
}

await test('solc does not optimise its assembly, and the metadata does not show that', (context) => {
  const producer = disguise(context, '0.8.34');
  assertTrueMetadata(producer, false);
  assert.deepEqual(producer.sent().optimizer.details, { constantOptimizer: false, cse: false, deduplicate: false, inliner: false });
});

await test('legacy code that is too deep earns the line to change', () => {
  const { errors } = ask(requestOf(TOO_DEEP, ['evm.bytecode']));
  assert.match(errors[0].message, /Stack too deep/);
  assert.match(errors[1].message, /set `"viaIR": true` in the request's settings/);
});

await test('with viaIR it compiles, from `ir` alone', (context) => {
  const producer = disguise(context, '0.8.34');
  const optimizer = { enabled: true };
  const { TooDeep } = ask(requestOf(TOO_DEEP, ['*'], { viaIR: true, optimizer }), producer.path).contracts['TooDeep.sol'];
  assert.equal(call(TooDeep.evm.bytecode.object, ...STIR), STIRRED);
  assert.deepEqual(Object.keys(TooDeep.evm), ['assembly', 'bytecode', 'deployedBytecode', 'methodIdentifiers']);
  assert.equal(TooDeep.ir, undefined);
  assert.deepEqual(producer.sent().optimizer, optimizer);
  assert.deepEqual(producer.sent().outputSelection['*']['*'].filter((output) => /^(ir|evm)/.test(output)), ['evm.methodIdentifiers', 'ir']);
});

await test('a release that would optimise its Yul does not, and the metadata does not show that', (context) => {
  const producer = disguise(context, '0.8.26');
  assertTrueMetadata(producer, true);
  assert.deepEqual(producer.sent().optimizer.details, { yul: false });
});

await test('selecting Yul changes neither it nor the pipeline', () => {
  const content = `${HEAD}interface I {}\ncontract A { function f(uint8 a) external pure returns (uint8) { return ++a + a; } }`;
  for (const [viaIR, result] of [[false, '3'], [true, '4']]) {
    const request = requestOf({ 'a.sol': { content } }, ['ir', 'irOptimized', 'evm.bytecode.object'], { viaIR });
    const [ours, theirs] = [ask(request), JSON.parse(solc.compile(JSON.stringify(request)))].map(({ contracts }) => contracts['a.sol']);
    assert.equal(call(ours.A.evm.bytecode.object, 'f(uint8)', '1'), result);
    assert.deepEqual([ours.A.ir, ours.A.irOptimized, ours.I], [theirs.A.ir, theirs.A.irOptimized, theirs.I]);
  }
});

await test('Yul needs no producer', () => {
  const answer = (content) => ask({ ...requestOf({ 'src/box.yul': { content } }, ['abi', 'evm.bytecode', 'evm.deployedBytecode']), language: 'Yul' }, './absent');
  assert.equal(call(answer(SEVEN).contracts['src/box.yul'].Seven.evm.bytecode.object, 'any()'), '7');
  assert.deepEqual(answer(SEVEN).sources, { 'src/box.yul': { id: 0 } });
  assert.deepEqual(Object.keys(answer('{}').contracts['src/box.yul']), ['object']);
  assert.deepEqual(Object.keys(answer('object "a:b" { code {} }').contracts['src/box.yul']), ['a:b']);
  assert.match(answer('{\n  sstore(1)\n}').errors[0].message, /src\/box\.yul:2:3: /);
  assert.match(answer('sstore(1, 2)\nstop\n').errors[0].message, /src\/box\.yul:1:1: /);
});

await test('the samples build from their sources', (context) => {
  const out = scratchFolder(context);
  const settings = [`EVMSPILL=${EVMSPILL}`, `EVMSPILL_SOLC=${DROP_IN}`, `EVMSPILL_PRODUCER=${installed('solc/solc.js')}`, `EVMSPILL_OUT=${out}/`];
  const { status, stderr } = run('make', ['-j2', '-C', here('../../samples'), ...settings, 'from-source'], {});
  const result = (name, ...words) => call(readFileSync(join(out, `${name}.bin`)), ...words);
  assert.equal(status, 0, stderr);
  assert.match(readFileSync(join(out, 'TooDeep.asm.json'), 'utf8'), /"ir":/);
  assert.equal(result('TooDeep', ...STIR), STIRRED);
  assert.equal(result('ManyArguments', 'compare(uint256,uint256)', '1', '100'), '4015 1540');
});
