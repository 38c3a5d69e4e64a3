#!/usr/bin/env node
// Deploys creation code on EthereumJS, makes one call, and prints its results. Run `npm ci` first.
import { readFileSync } from 'node:fs';
import { play } from '../tests/harness/chain.js';
import { encode, wordsOf } from '../tests/harness/words.js';

const [path, ...call] = process.argv.slice(2);
if (call.length === 0) {
  console.error("usage: run.js FILE.bin 'name(uint256,...)' [NUMBER]...");
  process.exit(2);
}
const object = readFileSync(path === '-' ? 0 : path, 'utf8').trim();
if (!/^([\da-f]{2})+$/i.test(object)) {
  console.error(`${path} is not bytecode in hex, or has a library still to be linked`);
  process.exit(1);
}

const steps = [{ deploy: 'sample' }, { call: 'sample', data: call.map(encode).join('') }];
const [deployment, result] = await play(steps, () => ({ object, libraries: [] }));
if (deployment.ok && result.ok) {
  console.log(`${wordsOf(result.output).join(' ')} (${result.gas} gas)`);
} else {
  console.error(deployment.ok ? `the call failed: ${result.error} ${result.output}` : `the deployment failed: ${deployment.error}`);
  process.exitCode = 1;
}
