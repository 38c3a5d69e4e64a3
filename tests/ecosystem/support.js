// From Solidity to our bytecode, by way of npm's solc, which is asked once for all levels.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { evmspill } from '../harness/compile.js';

export const require = createRequire(import.meta.url);
export const solc = require('solc');

export const FILE = 'a.sol';
export const LEVELS = ['-O0', '-O2', '-Os'];
export const PIPELINES = { assembly: { viaIR: false }, Yul: { viaIR: true } };

export const requestOf = (source, settings, outputs) => ({
  language: 'Solidity',
  sources: { [FILE]: { content: `// SPDX-License-Identifier: MIT\npragma solidity ^0.8.0;\n${source}` } },
  settings: { outputSelection: { '*': { '*': outputs, '': ['ast'] } }, ...settings },
});

/** solc's own answer, as text. */
export function ask(request) {
  const answer = solc.compile(JSON.stringify(request));
  assert.deepEqual(JSON.parse(answer).errors?.filter(({ severity }) => severity === 'error') ?? [], []);
  return answer;
}

/** An input for evmspill: Yul with `viaIR`, and otherwise assembly. */
export const produce = (source, settings) =>
  ask(requestOf(source, settings, ['abi', 'metadata', 'evm.methodIdentifiers', settings.viaIR ? 'ir' : 'evm.legacyAssembly']));

/** The contracts of evmspill's standard-JSON output, by name. */
export function build(input, flags) {
  const { output, failure } = evmspill(input, ['--format=json', ...flags]);
  assert.equal(failure, undefined);
  return JSON.parse(output).contracts[FILE];
}
