#!/usr/bin/env node
// Constant folding and the transfer functions of ranges, against EthereumJS on edge and random words.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { evaluate } from '../../harness/evaluate.js';
import { MAX_WORD as ONES } from '../../harness/words.js';
import { ARITHMETIC, EDGES, probe, product } from './common.js';

const RANDOM_CASES = 60;

let draws = 0;
const randomWord = () => BigInt(`0x${createHash('sha256').update(String(draws++)).digest('hex')}`);
const randomBelow = (bound) => Number(randomWord() % BigInt(bound));
const randomLength = () => randomWord() >> BigInt(randomBelow(2) ? randomBelow(256) : 246 + randomBelow(10));

/** Words that lie close to one another, around an edge or anywhere. */
function randomSet(count) {
  const centre = randomBelow(3) ? EDGES[randomBelow(EDGES.length)] : randomLength();
  const spread = randomLength();
  const start = centre - (randomBelow(2) ? 0n : spread / 2n);
  return Array.from({ length: count }, () => (start + (randomWord() & spread)) & ONES);
}

/** Each case is an opcode and a set of words for each operand. */
const cases = Object.entries(ARITHMETIC).flatMap(([name, [, count]]) => [
  ...product(Array(count).fill(count === 3 ? EDGES.filter((_, index) => index % 3 < 1 || index > 11) : EDGES))
    .map((row) => row.map((value) => [value])),
  ...[1, 3].flatMap((size) => Array.from({ length: RANDOM_CASES }, () => Array.from({ length: count }, () => randomSet(size)))),
].map((sets) => ({ name, sets, operations: product(sets).map((row) => [name, ...row]) })));

const questions = cases.map(({ name, sets }) => [ARITHMETIC[name][0], sets[0].length, ...sets.flat()].map((each) => each.toString(16)).join(' '));
const answers = probe('ranges', questions.join('\n'));
const results = (await evaluate(cases.flatMap(({ operations }) => operations))).values();
assert.equal(answers.length, cases.length);
for (const [index, { operations }] of cases.entries()) {
  const [low, high, must, may] = answers[index].split(' ').map((hex) => BigInt(`0x${hex}`));
  const where = `${questions[index]} gave ${answers[index]}`;
  assert(operations.length > 1 || low === high, `not folded: ${where}`);
  for (const result of operations.map(() => results.next().value)) {
    assert(((result - low) & ONES) <= ((high - low) & ONES), `outside the interval: ${where}`);
    assert.equal((result & may) | must, result, `against the known bits: ${where}`);
  }
}
console.log(`${cases.length} cases agree`);
