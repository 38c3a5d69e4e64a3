#!/usr/bin/env node
// The end of the runtime code, as each tool looks for it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evmspill } from '../harness/compile.js';
import { ask, build, FILE, LEVELS, PIPELINES, produce, requestOf } from './support.js';

const SOURCE = `
contract Counter { uint public count; function add(uint a) external { count += a; } }
contract Silent { fallback() external payable {} }
contract Factory { function make() external returns (address) { return address(new Counter()); } }`;

const PUSH1 = 0x60;
const PUSH32 = 0x7f;
const IPFS_PREFIX = Buffer.from('a264697066735822', 'hex');
const MAGIC = 'spl';

const runtimeOf = ({ evm }) => Buffer.from(evm.deployedBytecode.object, 'hex');

/** As Sourcify, forge and hardhat-verify find it. */
const trailerOf = (code) => code.subarray(-2 - code.readUInt16BE(code.length - 2));

/** Where Hardhat starts to forgive differences: at the first instructions REVERT, INVALID. */
function endOfCode(code) {
  for (let pc = 0; pc < code.length; pc += 1 + (code[pc] >= PUSH1 && code[pc] <= PUSH32 ? code[pc] - PUSH1 + 1 : 0))
    if (code[pc] === 0xfd && code[pc + 1] === 0xfe) return pc + 2;
  return code.length;
}

const markOf = (code) => code.subarray(endOfCode(code), -trailerOf(code).length);

for (const [pipeline, settings] of Object.entries(PIPELINES)) {
  const input = produce(SOURCE, settings);
  const theirs = JSON.parse(ask(requestOf(SOURCE, settings, ['evm.deployedBytecode.object']))).contracts[FILE];

  await test(`${pipeline}: solc's trailer is last and unchanged, behind REVERT, INVALID and our mark`, () => {
    for (const level of LEVELS) {
      for (const [name, contract] of Object.entries(build(input, [level]))) {
        const code = runtimeOf(contract);
        const trailer = trailerOf(runtimeOf(theirs[name]));
        assert.deepEqual(trailerOf(code), trailer);
        assert.deepEqual(code.subarray(code.lastIndexOf(IPFS_PREFIX)), trailer); // as hevm and Echidna search
        assert.equal(markOf(code).toString('latin1').slice(-MAGIC.length), MAGIC);
        if (name !== 'Factory') assert.equal(markOf(code).length, 8);
      }
    }
  });

  await test(`${pipeline}: each option has a mark of its own`, () => {
    const options = [...LEVELS, '--runs=0', '--runs=201', '--reach=8', '--evm-version=cancun', '--assume-memory-safe', '--disable=sink'];
    const marks = options.map((option) => markOf(runtimeOf(build(input, [option]).Counter)).toString('hex'));
    assert.equal(new Set(marks).size, options.length);
  });

  await test(`${pipeline}: a listing holds the mark, and keeps it under other options`, () => {
    const listing = evmspill(input, ['-Os', '--format=asm', '--contract=Factory']).output;
    assert.equal(evmspill(listing, ['--evm-version=osaka']).output.trim(), build(input, ['-Os']).Factory.evm.bytecode.object);
    const unmarked = listing.replaceAll(/(auxdata: 0x).*73706c(a264)/g, '$1$2');
    assert.match(evmspill(unmarked, ['--evm-version=osaka']).failure, /lacks evmspill's mark/);
  });

  await test(`${pipeline}: code with no trailer gets no mark`, () => {
    const code = runtimeOf(build(produce(SOURCE, { ...settings, metadata: { appendCBOR: false } }), []).Counter);
    assert.ok(!code.includes(MAGIC));
  });
}
