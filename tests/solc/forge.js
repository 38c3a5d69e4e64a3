#!/usr/bin/env node
// Foundry builds, tests and measures a project through evmspill-solc, with npm's solc as the producer.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { DROP_IN, here, installed, run, scratchFolder, writeFiles } from './support.js';

// The native binary, since the script that npm puts on the PATH exits with 0 when tests fail.
const PACKAGE = `@foundry-rs/forge-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
const FORGE = join(dirname(installed(`${PACKAGE}/package.json`)), 'bin/forge');

function project(context, flags) {
  const cwd = scratchFolder(context);
  cpSync(here('project'), cwd, { recursive: true });
  run('chmod', ['-R', 'u+w', cwd], {});
  writeFiles(cwd, { 'evmspill.json': JSON.stringify({ producer: installed('solc/solc.js'), flags, mapDir: 'maps' }) });
  return {
    read: (name) => readFileSync(join(cwd, name), 'utf8'),
    forge(words, env) {
      const { status, stdout, stderr } = run(FORGE, [...words, '--use', DROP_IN], { cwd, env: { HOME: cwd, ...env } });
      return { status, printed: stdout + stderr };
    },
  };
}

await test('forge test passes on optimised code that spills, and fails when a test does', (context) => {
  const { forge, read } = project(context, '--reach=4');
  const passing = forge(['test', '--optimize', '--deny', 'warnings']);
  assert.equal(passing.status, 0, passing.printed);
  assert.match(passing.printed, /3 passed; 0 failed/);
  assert.match(JSON.parse(read('out/Vault.sol/Vault.json')).deployedBytecode.object, /6865766d7370696c6c43[0-9a-f]{6}0040$/);
  assert.match(read('maps/Vault.spill.xml'), /level="2" runs="200" reach="4"/);
  const failing = forge(['test', '--optimize'], { UNLUCKY: 'true' });
  assert.equal(failing.status, 1);
  assert.match(failing.printed, /FAIL: unlucky\] testSum/);
});

await test('forge keeps no code that other flags made', (context) => {
  const { forge, read } = project(context, '');
  const build = (env) => {
    const { status, printed } = forge(['build', '--optimize', '--skip', 'test'], env);
    assert.equal(status, 0, printed);
    return { printed, code: JSON.parse(read('out/Vault.sol/Vault.json')).bytecode.object };
  };
  const trial = build({ EVMSPILL_FLAGS: '-O0' });
  assert.match(trial.printed, /built with EVMSPILL_FLAGS="-O0"/);
  assert.notEqual(build().code, trial.code);
  assert.match(read('maps/Vault.spill.xml'), /level="2"/);
  assert.match(build().printed, /No files changed/);
});

await test('forge coverage counts what ran', (context) => {
  const { forge, read } = project(context, '');
  const { status, printed } = forge(['coverage', '--report', 'lcov']);
  assert.equal(status, 0, printed);
  const lines = read('src/Vault.sol').split('\n');
  const report = read('lcov.info').split('end_of_record').find((record) => record.includes('SF:src/Vault.sol'));
  const hits = (kind, text) => {
    const line = lines.findIndex((each) => each.includes(text)) + 1;
    return [...report.matchAll(new RegExp(`^${kind}:${line},(?:.*,)?(.+)$`, 'gm'))].map(([, count]) => Number(count.replace('-', '0')));
  };
  const statements = {
    'amount -= Fees': 2, 'amount = halve': 1, '+= amount': 3, 'revert TooLittle': 1, '] -= amount': 1,
    'uint256 count': 1, 'uint256 term': 3, 'weight = 1': 2, 'weight = 2': 1, 'total += term': 3, 'return 1': 0,
  };
  for (const [text, count] of Object.entries(statements)) assert.deepEqual(hits('DA', text), [count], text);
  assert.deepEqual(hits('BRDA', 'term < 10'), [2, 1]);
  assert.deepEqual(hits('BRDA', 'term != 13'), [0, 3]);
});
