#!/usr/bin/env node
// Recursion goes as deep from solc's Yul as it does in solc's own code for it.
import assert from 'node:assert/strict';
import { play } from '../harness/chain.js';
import { byContract, compile, creationCode } from '../harness/compile.js';
import { selector, wordHex } from '../harness/words.js';
import { solcAnswer } from '../harness/yul.js';

const STACK_LIMIT = 1024;
const SOURCE = `contract C {
  uint stored;
  struct Pair { uint a; uint b; }
  modifier noted(uint n) { stored = n; _; }
  function bare(uint n) public { if (n > 0) bare(n - 1); }
  function count(uint n) public returns (uint) { return n == 0 ? 0 : count(n - 1) + 1; }
  function sum(uint n) public returns (uint) { if (n == 0) return 0; return n + sum(n - 1); }
  function wide(uint n) public returns (uint) { return five(n, n + 1, n + 2, n + 3, n + 4); }
  function five(uint n, uint a, uint b, uint c, uint d) internal returns (uint) {
    if (n == 0) return a ^ b;
    uint dead = a * 2 + b;
    return (five(n - 1, dead & 0xff, c, d, a) ^ c) + d;
  }
  function even(uint n) public returns (bool) { return n == 0 || !odd(n - 1); }
  function odd(uint n) internal returns (bool) { return n != 0 && even(n - 1); }
  function looped(uint n) public returns (uint total) { for (uint i; i < n && i < 1; i++) total += looped(n - 1) + i; }
  function modified(uint n) public noted(n) returns (uint) { return n == 0 ? 1 : modified(n - 1) + stored; }
  function paired(uint n) public returns (Pair memory p) { if (n > 0) p = Pair(paired(n - 1).b, n); }
  function pointed(uint n) public returns (uint) {
    function(uint) internal returns (uint) next = n > 1 ? pointed : count;
    return n == 0 ? 0 : next(n - 1) + 2;
  }
  function nested(uint n) public returns (uint) { return n == 0 ? 0 : larger(n, larger(7, nested(n - 1))); }
  function early(uint n) public returns (uint) { return n == 0 ? 0 : ((n >> 1) | 1) ^ early(n - 1) ^ n; }
  function tree(uint n) public returns (uint) { return n == 0 ? 0 : (((n >> 1) | (n << 9)) ^ tree(n - 1)) & n; }
  function timed(uint n) public returns (uint) { uint time = block.timestamp; return n == 0 ? 0 : timed(n - 1) ^ time; }
  function larger(uint a, uint b) internal pure returns (uint) { return a > b ? a : b; }
}`;
const NAMES = [...SOURCE.matchAll(/function (\w+)\(uint n\) public/g)].map(([, name]) => name);

async function resultAt(code, name, depth) {
  const steps = [{ deploy: 'C' }, { call: 'C', data: selector(`${name}(uint256)`) + wordHex(BigInt(depth)) }];
  const { ok, output } = (await play(steps, () => code)).at(-1);
  return ok ? output : undefined;
}

async function deepest(code, name) {
  let [fits, overflows] = [0, STACK_LIMIT + 1];
  while (overflows - fits > 1) {
    const depth = (fits + overflows) >> 1;
    if (await resultAt(code, name, depth) === undefined) overflows = depth;
    else fits = depth;
  }
  return fits;
}

for (const [enabled, levels] of [[true, ['-O2', '-Os']], [false, ['-O0']]]) {
  const answer = solcAnswer('Solidity', 'C.sol', SOURCE, { viaIR: true, optimizer: { enabled } }, ['ir', 'evm.bytecode.object']);
  const reference = creationCode(byContract(JSON.parse(answer).contracts).get('C.sol:C'));
  const ours = levels.map((level) => compile(answer, [level, '--verify']).contracts.get('C.sol:C'));
  for (const name of NAMES) {
    const depth = await deepest(reference, name);
    assert.ok(depth > 50, name);
    const expected = await resultAt(reference, name, depth);
    for (const [index, code] of ours.entries())
      assert.equal(await resultAt(code, name, depth), expected, `${name}(${depth}) at ${levels[index]}`);
  }
}
