#!/usr/bin/env node
// What the EVM version amsterdam changes: EXCHANGE, the limits on size, and the price of a byte.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play } from '../harness/chain.js';
import { evmspill } from '../harness/compile.js';
import { withDeployer } from '../harness/listing.js';
import { build, produce } from './support.js';

const AMSTERDAM = '--evm-version=amsterdam';
const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const wordsOf = (numbers) => numbers.map((number) => number.toString(16).padStart(64, '0')).join('');

async function call(listing, flags, data) {
  const { output, failure } = evmspill(listing, [AMSTERDAM, ...flags]);
  assert.equal(failure, undefined);
  const code = { object: output.trim(), libraries: [] };
  const [, result] = await play([{ deploy: 'A' }, { call: 'A', data }], () => code, { evmVersion: 'amsterdam' });
  return result.output;
}

await test('every EXCHANGE of a listing swaps its two words: lifted, expanded or as it stands', async () => {
  const words = upTo(30);
  const expected = [...words];
  const lines = [];
  for (const near of words) {
    for (const far of words.filter((each) => near > 0 && each > near && each + near <= 30)) {
      lines.push(`exchange{${near}, ${far}}`);
      [expected[near], expected[far]] = [expected[far], expected[near]];
    }
  }
  const code = [...words.toReversed().map((i) => `calldataload(${32 * i})`), ...lines, ...words.map((i) => `${32 * i} mstore`), 'return(0, 960)'].join('\n');
  for (const [mark, flags] of [['', []], ['', ['--disable=lift', '--reach=16']], ['compiled', []]])
    assert.equal(await call(withDeployer(`${mark} ${code}`), flags, wordsOf(words)), wordsOf(expected));
});

await test('depths that have no encoding are refused', () => {
  for (const depths of ['0, 1', '2, 2', '3, 2', '15, 16', '1, 30', '1, 4294967298'])
    assert.match(evmspill(`exchange{${depths}}`, [AMSTERDAM]).failure, /1:1: EXCHANGE takes two rising depths/);
});

await test('EXCHANGE takes the place of three swaps, from amsterdam on', async () => {
  const listing = withDeployer(`
    calldataload(0) calldataload(32) calldataload(64)
    again: swap1 swap2 swap1 1 swap1 sub dup1 again jumpi
    pop 0 mstore 32 mstore return(0, 64)`);
  const compiled = evmspill(listing, [AMSTERDAM, '--format=asm']).output;
  assert.match(compiled, /exchange\{1, 2\}/);
  assert.doesNotMatch(evmspill(listing, ['--evm-version=osaka', '--format=asm']).output, /exchange/);
  for (const input of [listing, compiled]) assert.equal(await call(input, [], wordsOf([7, 8, 3])), wordsOf([7, 8]));
});

await test('code may have 65,536 bytes', () => {
  const warnings = (size, version) => evmspill(withDeployer(`stop auxdata: 0x${'00'.repeat(size - 2)}`), [version]).warnings;
  assert.equal(warnings(65536, AMSTERDAM), '');
  assert.match(warnings(65537, AMSTERDAM), /^[^\n]*runtime code has 65537 bytes, over Ethereum's limit of 65536\n$/);
  assert.match(warnings(131072, AMSTERDAM), /creation code has \d+ bytes, over Ethereum's limit of 131072/);
  assert.match(warnings(24577, '--evm-version=osaka'), /limit of 24576/);
});

const input = produce(`contract A {
  mapping(address => uint) public owed;
  constructor(address a, address b) { owed[a] = type(uint128).max; owed[b] = 1 << 200; }
  function clear(address a, address b) external { owed[a] = type(uint128).max; owed[b] = 1 << 200; }
}`, {});
const instructions = (flags, code) => build(input, flags).A.evm[code].opcodes.split(' INVALID ')[0].replaceAll(/PUSH\d+ 0x\w{1,4} /g, 'PUSH ');

await test('a deployed byte costs 1,530 gas where it cost 200', () => {
  const osaka = instructions(['--evm-version=osaka', '--runs=1600'], 'deployedBytecode');
  assert.equal(instructions([AMSTERDAM, '--runs=12240'], 'deployedBytecode'), osaka);
  assert.notEqual(instructions([AMSTERDAM, '--runs=1600'], 'deployedBytecode'), osaka);
});

await test('--runs does not weigh creation code', () => {
  assert.equal(instructions(['--runs=1000000'], 'bytecode'), instructions(['--runs=1'], 'bytecode'));
  assert.notEqual(instructions(['--runs=1000000'], 'deployedBytecode'), instructions(['--runs=1'], 'deployedBytecode'));
});
