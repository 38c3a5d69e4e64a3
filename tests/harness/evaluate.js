#!/usr/bin/env node
// What EthereumJS gives for an opcode on given operands.
//
// As a command, it answers each line "OPCODE OPERAND..." of its standard input with a line of hex.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { play } from './chain.js';
import { assemble } from './reference.js';
import { parseNumber, wordHex, wordsOf } from './words.js';

const BATCH = 1000;
const push = (value) => ({ name: 'PUSH', value: wordHex(value) });

/** The result of each [name, ...operands], with the first operand on top of the stack. */
export async function evaluate(operations) {
  const results = [];
  for (let start = 0; start < operations.length; start += BATCH) {
    const batch = operations.slice(start, start + BATCH);
    const code = batch.flatMap(([name, ...operands], index) =>
      [...operands.map(push).reverse(), { name: name.toUpperCase() }, push(32 * index), { name: 'MSTORE' }]);
    code.push(push(32 * batch.length), push(0), { name: 'REVERT' });
    const [{ output, error }] = await play([{ deploy: 'batch' }], () => assemble({ '.code': code }));
    if (error !== 'revert') throw new Error(`an operation failed: ${error}`);
    results.push(...wordsOf(output));
  }
  return results;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const lines = readFileSync(0, 'utf8').split('\n').filter((line) => line.trim() !== '');
  const operations = lines.map((line) => line.trim().split(/\s+/)).map(([name, ...rest]) => [name, ...rest.map(parseNumber)]);
  for (const result of await evaluate(operations)) console.log(`0x${result.toString(16)}`);
}
