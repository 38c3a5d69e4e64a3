#!/usr/bin/env node
// The oracle's verdict on pairs of listings, of which the second stands for a compiler's output.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseCase, playInput } from './case.js';
import { disagreement } from './oracle.js';

const HUGE = 'shl(200, 1)';
const give = (value) => `mstore(0, ${value}) return(0, 32)`;
const count = (trips) => `0 again: 1 add dup1 ${trips} gt again jumpi 0 mstore return(0, 32)`;
const recurse = (depth, frame) => `${depth} down: ${frame} 1 swap1 sub dup1 down jumpi ${give(7)}`;

/** Calls itself with 50,000 gas to run `inner`, and returns whether that succeeded. */
const nested = (inner) => `jumpi(inner, calldatasize) ${give('call(50000, address, 0, 0, 1, 0, 0)')} inner: ${inner}`;

/** What is tested, the input, the output, what must be wrong with it, and the call. */
const PAIRS = [
  ['a long loop is summed', count(20_000), give(20_000)],
  ['a long loop is summed wrongly', count(20_000), give(1), /output\[0\]/],
  ['an endless loop is dropped', 'again: jump(again)', give(1), /ok\[0\] is true/],
  ['an endless loop becomes a revert', 'again: jump(again)', 'revert(0, 0)', /halts/],
  ['a huge loop gives what is stated', count(HUGE), give(HUGE), undefined, `-> out of gas or ${1n << 200n}`],
  ['an unused load is dropped', `pop(mload(${HUGE})) ${give(1)}`, give(1)],
  ['an unused hash is dropped', `pop(keccak256(0, ${HUGE})) ${give(1)}`, give(1)],
  ['a used hash is dropped', give(`keccak256(0, ${HUGE})`), give(0), /output\[0\]/],
  ['the check after a load is dropped too', `pop(mload(${HUGE})) revert(0, 0)`, give(1), /ok\[0\] is true/],
  ['a huge store is dropped', `mstore(${HUGE}, 1) ${give(1)}`, give(1), /ok\[0\] is true/],
  ['an inner call needs less than its gas', nested(count(5000)), nested(give(5000))],
  ['an inner call loses a huge store', nested(`mstore(${HUGE}, 1)`), nested('stop'), /output\[0\]/],
  ['an inner call runs out, as the input nearly does', nested(count(1000)), nested(count(5000))],
  ['an inner call burns gas that the input leaves', nested('revert(0, 0)'), nested(`mstore(${HUGE}, 1)`), /frame 1 ends in "out of gas"/],
  ['a revert becomes INVALID', 'revert(0, 0)', 'invalid', /halts/],
  ['recursion goes deeper', recurse(600, 'dup1 dup1'), recurse(600, 'dup1')],
  ['recursion goes less deep', recurse(600, 'dup1'), recurse(600, 'dup1 dup1'), /stack overflow/],
  ['GAS is parted from its call', 'staticcall(gas, 4, 0, 0, 0, 0)', '0 0 0 0 gas 4 swap1 staticcall', /GAS without CALL/],
  ['ISZERO is parted from EXTCODESIZE', 'iszero(extcodesize(4))', 'extcodesize(4) dup1 iszero', /EXTCODESIZE without ISZERO/],
  ['a banned opcode runs ahead of its branch', 'jumpi(end, 1) timestamp end:', 'timestamp jumpi(end, 1) end:', /TIMESTAMP 1 times/],
  ['a banned opcode is dropped', 'pop(timestamp) pop(gas)', 'stop'],
];

for (const [name, input, output, wrong, call = 'gas=200000'] of PAIRS) {
  await test(name, async () => {
    const [original, compiled] = [input, output].map((listing) => parseCase(`// call: ${call}\n${listing}`));
    const replay = (options) => playInput(original, options);
    const problem = await disagreement({ steps: original.steps, before: await replay(), replay }, await playInput(compiled));
    if (wrong === undefined) assert.equal(problem, undefined);
    else assert.match(problem ?? 'nothing is wrong', wrong);
  });
}
