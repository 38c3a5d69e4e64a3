#!/usr/bin/env node
// Foundry builds, tests and measures a project through evmspill-solc, with npm's solc as the producer.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { DROP_IN, SEVEN, here, installed, run, scratchFolder, writeFiles } from './support.js';

// The native binary, since the script that npm puts on the PATH exits with 0 when tests fail.
const PACKAGE = `@foundry-rs/forge-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
const FORGE = join(dirname(installed(`${PACKAGE}/package.json`)), 'bin/forge');

/** A contract with too many live values for either of solc's pipelines, and a test of it. */
const CELLS = Array.from({ length: 20 }, (_, index) => `cell${index}`);
const DEEP = {
  'src/Deep.sol': `// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;
contract Deep {
    function stir(uint256 rounds) external pure returns (uint256) {
        assembly { mstore(0, 0) mstore(mload(0x40), rounds) }
        ${CELLS.map((cell) => `uint256 ${cell} = rounds;`).join('\n')}
        for (uint256 round = 0; round < rounds; round++) {
            if (round == 1) {
                cell0 = 0;
            } else {
                cell0 = cell19;
            }
            ${CELLS.slice(1).map((cell, index) => `${cell} ^= ${CELLS[index]};`).join('\n')}
        }
        return ${CELLS.join(' | ')};
    }
}
`,
  'test/Deep.t.sol': `// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;
import "../src/Deep.sol";
contract DeepTest { function testStir() public { require(new Deep().stir(3) == 3); } }
`,
};

function project(context, flags, files = {}) {
  const cwd = scratchFolder(context);
  cpSync(here('project'), cwd, { recursive: true });
  run('chmod', ['-R', 'u+w', cwd], {});
  writeFiles(cwd, { ...files, 'evmspill.json': JSON.stringify({ producer: installed('solc/solc.js'), flags, mapDir: 'maps' }) });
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
  assert.match(JSON.parse(read('out/Vault.sol/Vault.json')).deployedBytecode.object, /73706ca264[0-9a-f]{98}0033$/);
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

await test('code that is too deep for solc passes once via-IR is on, as the error says', (context) => {
  const { forge, read } = project(context, '', { ...DEEP, 'src/Seven.yul': SEVEN });
  assert.match(forge(['build', '--optimize']).printed, /Stack too deep.*set `via_ir = true` in foundry\.toml/s);
  const { status, printed } = forge(['test', '--optimize', '--via-ir']);
  assert.equal(status, 0, printed);
  assert.match(printed, /4 tests passed, 0 failed/);
  assert.match(JSON.parse(read('out/Seven.yul/Seven.json')).deployedBytecode.object, /^0x6007/);
});

/** Runs forge coverage. The result gives the counts of a kind on the line of a file that has some text. */
function coverage(context, words, files) {
  const { forge, read } = project(context, '', files);
  const { status, printed } = forge(['coverage', '--report', 'lcov', ...words]);
  assert.equal(status, 0, printed);
  return (file, kind, text) => {
    const report = read('lcov.info').split('end_of_record').find((record) => record.includes(`SF:${file}`));
    const line = read(file).split('\n').findIndex((each) => each.includes(text)) + 1;
    return [...report.matchAll(new RegExp(`^${kind}:${line},(?:.*,)?(.+)$`, 'gm'))].map(([, count]) => Number(count.replace('-', '0')));
  };
}

function assertVaultCovered(hits) {
  const statements = {
    'amount -= Fees': 2, 'amount = halve': 1, '+= amount': 3, 'revert TooLittle': 1, '] -= amount': 1,
    'uint256 count': 1, 'uint256 term': 3, 'weight = 1': 2, 'weight = 2': 1, 'total += term': 3, 'return 1': 0,
  };
  for (const [text, count] of Object.entries(statements)) assert.deepEqual(hits('src/Vault.sol', 'DA', text), [count], text);
  assert.deepEqual(hits('src/Vault.sol', 'BRDA', 'term < 10'), [2, 1]);
  assert.deepEqual(hits('src/Vault.sol', 'BRDA', 'term != 13'), [0, 3]);
}

await test('forge coverage counts what ran', (context) => assertVaultCovered(coverage(context, [])));

await test('so does forge coverage --ir-minimum, in code that is too deep', (context) => {
  const hits = coverage(context, ['--ir-minimum'], DEEP);
  const statements = { 'uint256 cell19': 1, 'cell0 = 0': 1, 'cell0 = cell19': 2, 'cell19 ^=': 3, 'return cell0': 1 };
  for (const [text, count] of Object.entries(statements)) assert.deepEqual(hits('src/Deep.sol', 'DA', text), [count], text);
  assert.deepEqual(hits('src/Deep.sol', 'BRDA', 'round == 1'), [1, 2]);
  assertVaultCovered(hits);
});

await test('forge inspect shows our assembly, with the mark that is deployed', (context) => {
  const { forge } = project(context, '');
  const { status, printed } = forge(['inspect', 'Vault', 'assembly', '--optimize']);
  assert.equal(status, 0, printed);
  assert.match(printed, /^ *compiled$.*auxdata: 0x[0-9a-f]{10}73706ca264/ms);
});
