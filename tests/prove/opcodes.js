#!/usr/bin/env node
// The prover's meaning of each arithmetic opcode, against EthereumJS on edge and random words.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { evaluate } from '../harness/evaluate.js';
import { ARITHMETIC, EDGES, product } from '../opt/scalar/common.js';

const RANDOM_CASES = 100;

let draws = 0;
const randomWord = () => BigInt(`0x${createHash('sha256').update(String(draws++)).digest('hex')}`);
const randomLength = () => randomWord() >> (randomWord() % 2n ? randomWord() % 256n : 247n + randomWord() % 6n);

const operations = Object.entries(ARITHMETIC).flatMap(([name, [, count]]) => [
  ...product(Array(count).fill(count === 3 ? EDGES.filter((_, index) => index % 3 < 1 || index > 11) : EDGES)),
  ...Array.from({ length: RANDOM_CASES }, () => Array.from({ length: count }, randomLength)),
].map((row) => [name, ...row]));

const questions = operations.map(([name, ...row]) => [ARITHMETIC[name][0], ...row].map((each) => each.toString(16)).join(' '));
const answers = execFileSync('tests/prove/probe', { input: questions.join('\n'), encoding: 'utf8' }).trim().split('\n');
const results = await evaluate(operations);
assert.equal(answers.length, operations.length);
for (const [index, result] of results.entries()) assert.equal(answers[index], result.toString(16), questions[index]);
console.log(`${operations.length} operations agree`);
