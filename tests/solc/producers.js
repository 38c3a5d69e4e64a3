#!/usr/bin/env node
// How evmspill-solc finds a producer, and how it runs a WebAssembly build of solc.
import assert from 'node:assert/strict';
import { chmodSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { DROP_IN, installed, run, scratchFolder, writeFiles } from './support.js';

const HEAD = '// SPDX-License-Identifier: MIT\npragma solidity ^0.8.0;\n';
const SOLJSON = installed('solc/soljson.js');

const requestOf = (content, outputs = ['evm.bytecode.object']) =>
  JSON.stringify({ language: 'Solidity', sources: { 'a.sol': { content: HEAD + content } }, settings: { outputSelection: { '*': { '*': outputs } } } });

/** A home and a project in one folder, with only `bin` and Node on the PATH. */
function machine(context) {
  const folder = scratchFolder(context, { 'project/.git/HEAD': '', 'project/src/a.sol': '' });
  const link = (target, name) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    symlinkSync(target, join(folder, name));
  };
  const script = (name, text) => {
    writeFiles(folder, { [name]: `#!/bin/sh\n${text}\n` });
    chmodSync(join(folder, name), 0o755);
  };
  const compiler = (name, version) =>
    script(name, `if [ "$1" = --version ]; then echo 'Version: ${version}+commit.01234567'; else echo '{"sources": {}}'; fi`);
  const environment = { HOME: folder, XDG_DATA_HOME: '', XDG_CACHE_HOME: '', PATH: `${folder}/first:${folder}/bin` };
  const ask = (env, { program = DROP_IN, words = [], input = requestOf('contract A {}') } = {}) =>
    JSON.parse(run(program, [...words, '--standard-json'], { cwd: join(folder, 'project/src'), env: { ...environment, ...env }, input, maxBuffer: Infinity }).stdout);
  const said = (...setup) => ask(...setup).errors.at(-1).message.replaceAll(`${folder}/`, '');
  link(process.execPath, 'bin/node');
  return { folder, link, script, compiler, ask, said };
}

await test('with none set, the producer is the project\'s solc, or else one on the PATH that is not ours', (context) => {
  const { folder, link, script, compiler, said } = machine(context);
  link(DROP_IN, 'first/solc');
  assert.match(said(), /no producer is set/);
  compiler('bin/solc', '0.8.30');
  assert.match(said(), /solc 0\.8\.30, from bin\/solc$/);
  rmSync(join(folder, 'first/solc'));
  script('first/solc', `exec '${DROP_IN}' "$@"`);
  assert.match(said(), /from bin\/solc$/);
  link(dirname(SOLJSON), 'project/node_modules/solc');
  assert.match(said(), /solc 0\.8\.34, from project\/node_modules\/solc\/soljson\.js$/);
});

await test('a version is found where Foundry, Hardhat and npm keep it', (context) => {
  const { folder, link, compiler, said } = machine(context);
  const HARDHAT = '.cache/hardhat-nodejs/compilers-v3';
  const places = {
    '0.9.1': '.svm/0.9.1/solc-0.9.1',
    '0.9.2': '.local/share/svm/0.9.2/solc-0.9.2',
    '0.9.3': `${HARDHAT}/linux-amd64/solc-linux-amd64-v0.9.3+commit.01234567`,
  };
  for (const [version, path] of Object.entries(places)) compiler(path, version);
  for (const [version, path] of Object.entries(places)) assert.ok(said({ EVMSPILL_PRODUCER: version }).endsWith(`from ${path}`));
  writeFiles(folder, { [`${places['0.9.3']}.does.not.work`]: '' });
  link(SOLJSON, `${HARDHAT}/wasm/soljson-v0.9.3+commit.01234567.js`);
  assert.match(said({ EVMSPILL_PRODUCER: '0.9.3' }), /wasm\/soljson-v0\.9\.3/);
  link(dirname(SOLJSON), 'project/node_modules/any-name');
  assert.match(said({ EVMSPILL_PRODUCER: '0.9.4' }), /solc 0\.9\.4 is not among.*npm install solc-0\.9\.4@npm:solc@0\.9\.4/);
  link(DROP_IN, 'pinned/solc-0.9.2');
  assert.match(said({ EVMSPILL_PRODUCER: '0.9.1' }, { program: join(folder, 'pinned/solc-0.9.2') }), /solc 0\.9\.2, from/);
});

await test('imports are read by solc\'s rules', (context) => {
  const { folder, ask } = machine(context);
  writeFiles(folder, { 'project/lib/b.sol': `${HEAD}contract B { string s = unicode"é"; }`, 'project/other/b.sol': '' });
  const outcome = (name, ...words) => {
    const { errors, contracts } = ask({ EVMSPILL_PRODUCER: SOLJSON }, { words, input: requestOf(`import "${name}";`, ['abi']) });
    return errors?.[0].message ?? Object.keys(contracts[name]).join();
  };
  const outside = join(folder, 'project/lib/b.sol');
  assert.equal(outcome('b.sol', '--base-path=.', '--include-path=../lib'), 'B');
  assert.match(outcome('b.sol', '--base-path=../other', '--include-path=../lib'), /Ambiguous import/);
  assert.match(outcome('b.sol', '--base-path=../lib', '--no-import-callback'), /No import callback/);
  assert.match(outcome(outside), /outside of allowed directories/);
  assert.equal(outcome(outside, '--allow-paths=../lib'), 'B');
});

await test('a request may be larger than the compiler\'s stack', (context) => {
  const input = requestOf('contract A {}', ['abi']).padEnd(40 << 20);
  assert.deepEqual(machine(context).ask({ EVMSPILL_PRODUCER: installed('solc/solc.js') }, { input }).contracts, { 'a.sol': { A: { abi: [] } } });
});

await test('a WebAssembly build that cannot run says why', (context) => {
  const { folder, said } = machine(context);
  const name = 'soljson-v0.8.26+commit.01234567.js';
  writeFiles(folder, { [name]: 'throw new WebAssembly.RuntimeError("memory access out of bounds");' });
  const env = { EVMSPILL_PRODUCER: join(folder, name) };
  assert.match(said(env), /ran out of memory \(memory access out of bounds\)\. Use a native solc/);
  assert.match(said({ ...env, PATH: folder }), /cannot run node, which the producer soljson.* needs/);
});
