#!/usr/bin/env node
// evmspill-solc over npm's solc: real Solidity and Yul, from the request to running code.
import assert from 'node:assert/strict';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import solc from 'solc';
import { DROP_IN, here, installed, run, scratchFolder } from './support.js';

const HEAD = '// SPDX-License-Identifier: MIT\npragma solidity ^0.8.0;\n';
const TOO_DEEP = { 'TooDeep.sol': { content: readFileSync(here('../../samples/TooDeep.sol'), 'utf8') } };

const requestOf = (sources, outputs, settings) =>
  ({ language: 'Solidity', sources, settings: { outputSelection: { '*': { '*': outputs } }, ...settings } });

function ask(request, producer = installed('solc/solc.js')) {
  const { stdout } = run(DROP_IN, ['--standard-json'], { input: JSON.stringify(request), env: { EVMSPILL_PRODUCER: producer }, maxBuffer: Infinity });
  return JSON.parse(stdout);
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
