#!/usr/bin/env node
// Programs too wide to keep as listings: dozens of arguments and results, in recursion too, values
// that rotate round a loop, and calls that would pass the stack's limit unless they spill.
import assert from 'node:assert/strict';
import { parseCase, unmet } from '../harness/case.js';
import { play } from '../harness/chain.js';
import { compileListings } from '../harness/compile.js';

const SETTINGS = ['-O0', '-O2', '-Os'].flatMap((level) =>
  ['--reach=16', '--reach=4', '--evm-version=london'].map((option) => [level, option]));
const GUARD = 'mstore(0x40, memoryguard(0x80))';

const range = (count) => Array.from({ length: count }, (_, index) => index);
const times = (count, line) => range(count).map(line).join(' ');
const fromCallData = (count) => times(count, (i) => `add(sload(${i}), add(calldataload(0), ${i}))`);
const returnWords = (count) => `${times(count, (i) => `mload(0x40) ${32 * (count - 1 - i)} add mstore`)} return(mload(0x40), ${32 * count})`;

/** Moves the word under `count` others to the top, and keeps their order. */
const raise = (count) => times(count, (i) => `swapx(${i + 1})`);

/** f(x0 ... xn) gives its arguments back reversed, each with one added. */
function reversal(count, prologue) {
  const body = times(count, (i) => `dupx(${2 * i + 1}) 1 add`);
  return `// call: 10 -> ${range(count).reverse().map((i) => 11 + i).join(' ')}
    ${prologue} back ${fromCallData(count)} jump(f) back: ${returnWords(count)}
    f: ${body} ${times(count, () => `${raise(count)} pop`)} ${raise(count)} jump`;
}

/** f(x0 ... xn, depth) adds each argument to the matching result of the call below. */
function recursion(count, prologue) {
  return `// call: 3 -> ${range(count).map((i) => 4 * (3 + i)).join(' ')}
    ${prologue} back ${fromCallData(count)} calldataload(0) jump(f) back: ${returnWords(count)}
    f: dup1 deeper jumpi pop ${raise(count)} jump
    deeper: below ${times(count, () => `dupx(${count + 2})`)} 1 dupx(${count + 3}) sub jump(f)
    below: ${times(count, () => `dupx(${count + 2}) add swapx(${count + 1}) pop`)} pop ${raise(count)} jump`;
}

/** Each round moves the deepest value to the top, so every phi takes another's old value. */
function rotation(count, prologue) {
  return `// call: 5 -> ${range(count).map((i) => 5 + (i + 5) % count).join(' ')}
    ${prologue} ${fromCallData(count)} sstore(999, calldataload(0))
    round: ${raise(count - 1)} sstore(999, sub(sload(999), 1)) jumpi(round, sload(999)) ${returnWords(count)}`;
}

/** The input holds 12 words in each of 100 frames, so it overflows; the output must not. */
function tower(prologue) {
  const frame = (level) => `f${level}: ${fromCallData(11)} b${level} jump(f${level + 1}) b${level}:
    ${times(11, () => 'add')} swap1 jump`;
  return `// call: 2 -> ${100 * (11 * 2 + 55)}
    ${prologue} back jump(f0) back: ${returnWords(1)} ${times(100, frame)} f100: 0 swap1 jump`;
}

const tests = [GUARD, `${GUARD} unsafeasm`].flatMap((prologue) => [
  reversal(17, prologue), reversal(40, prologue), recursion(5, prologue), recursion(24, prologue),
  rotation(6, prologue), rotation(23, prologue), tower(prologue),
]).map((text) => parseCase(text));

for (const flags of SETTINGS) {
  const compiled = compileListings(tests.map((test) => test.listing), ['--verify', ...flags]);
  for (const [index, { steps, evmVersion }] of tests.entries()) {
    const { code, failure } = compiled[index];
    const problem = failure ?? unmet(steps, await play(steps, () => code, { evmVersion }));
    assert.equal(problem, undefined, `program ${index} with ${flags}: ${problem}`);
  }
}
console.log(`${tests.length} programs passed with ${SETTINGS.length} settings`);
