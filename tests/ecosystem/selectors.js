#!/usr/bin/env node
// evmole and whatsabi, which tell explorers and wallets the functions of unverified code.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play } from '../harness/chain.js';
import { creationCode } from '../harness/compile.js';
import { keccak } from '../harness/ethereumjs.js';
import { build, LEVELS, PIPELINES, produce, require } from './support.js';

const { contractInfo } = require('evmole');
const { selectorsFromBytecode } = require('@shazow/whatsabi');

const STIPEND = 2300;
const selectorOf = (name) => Buffer.from(keccak(Buffer.from(`${name}()`))).toString('hex', 0, 4);

function nameWith(pattern) {
  for (let i = 0; ; i++) if (pattern.test(selectorOf(`g${i}`))) return `g${i}`;
}

const ZERO = 'wycpnbqcyf';
const ODD = [ZERO, nameWith(/^00/), nameWith(/^000/), nameWith(/00$/), nameWith(/^ff/)];
const numbered = (count) => Array.from({ length: count }, (_, i) => `f${i}`);

/** Each returns its own selector, and every third is payable if `mixed`. */
const functions = (names, mixed) => names.map((name, i) =>
  `function ${name}() external ${mixed && i % 3 === 0 ? 'payable' : 'pure'} returns (uint) { return 0x${selectorOf(name)}; }`).join('\n');

const SOURCE = `
contract One { function f(uint a, uint b) external pure returns (uint) { return a + b; } }
contract OnlyZero { ${functions([ZERO])} }
contract Two { ${functions(numbered(2), true)} }
contract Odd { ${functions([...ODD, ...numbered(9)], true)} }
contract Many { ${functions([...ODD, ...numbered(110)])} receive() external payable {} }
contract Proxy { ${functions([...ODD, ...numbered(40)], true)} fallback() external payable {} }
contract Checking { uint[] list; ${numbered(24).map((name, i) =>
    `function ${name}(uint a) external { list[a + ${i}] = 7 / a; require(list[0] > 1, "${name}"); }`).join('\n')} }
contract Failing {
  function a() external pure { revert(); }
  function b() external pure { revert(); }
  function c() external payable { revert(); }
}
contract Comparing {
  uint public total;
  mapping(uint => uint) public entries;
  function add(uint a) external { if (a == 0x11223344) total++; else if (a == 0) total--; entries[a] = total; }
  function own() external pure returns (bool) { return msg.sig == this.own.selector; }
  function supportsInterface(bytes4 id) external pure returns (bool) { return id == 0x01ffc9a7 || id == this.add.selector; }
}
library Library {
  function read(uint[] storage a) external view returns (uint) { return a.length; }
  function write(uint[] storage a) external { a.push(1); }
}`;

function assertReadable(name, { abi, evm }) {
  const wanted = Object.values(evm.methodIdentifiers).sort();
  const found = contractInfo(evm.deployedBytecode.object, { selectors: true, stateMutability: true }).functions;
  assert.deepEqual(found.map(({ selector }) => selector).sort(), wanted, `evmole on ${name}`);
  assert.deepEqual(selectorsFromBytecode(evm.deployedBytecode.object).map((each) => each.slice(2)).sort(), wanted, `whatsabi on ${name}`);
  if (name === 'Library' || name === 'Failing') return; // neither needs a test of the value
  const payable = abi.filter((each) => each.type === 'function' && each.stateMutability === 'payable');
  assert.deepEqual(found.filter((each) => each.stateMutability === 'payable').map(({ selector }) => selector).sort(),
    payable.map((each) => selectorOf(each.name)).sort(), `payable functions of ${name}`);
}

/** Each selector reaches its function, and what is none reaches the fallback or the receiver soon. */
async function assertDispatches(contracts, name, strangers) {
  const selectors = Object.values(contracts[name].evm.methodIdentifiers);
  const steps = [{ deploy: name }, ...[...selectors, ...strangers].map((data) => ({ call: name, data }))];
  const [, ...results] = await play(steps, () => creationCode(contracts[name]));
  assert.deepEqual(results.map(({ ok, output }) => ok && output.slice(-8)), [...selectors, ...strangers.map(() => '')]);
  return Math.max(...results.slice(selectors.length).map(({ gas }) => gas));
}

assert.equal(selectorOf(ZERO), '00000000');
for (const [pipeline, settings] of Object.entries(PIPELINES)) {
  const input = produce(SOURCE, settings);
  for (const flags of [...LEVELS.map((level) => [level]), ['--runs=1000000'], ['--reach=4', '--evm-version=amsterdam']]) {
    await test(`${pipeline} with ${flags.join(' ')}`, async () => {
      const contracts = build(input, flags);
      for (const [name, contract] of Object.entries(contracts)) assertReadable(name, contract);
      if (flags.length > 1) return;
      const unknown = numbered(16).map((name) => selectorOf(`un${name}`));
      const fallback = await assertDispatches(contracts, 'Proxy', ['', '00', '000000', selectorOf(ODD[3]).slice(0, 6), ...unknown]);
      const receiver = await assertDispatches(contracts, 'Many', ['']);
      if (flags[0] !== '-O0') assert.ok(Math.max(fallback, receiver) < STIPEND / 4, `${fallback} and ${receiver} gas`);
    });
  }
}
