// Runs evmspill-solc over a mock producer.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DROP_IN, here, run, scratchFolder, writeFiles } from './support.js';

export const BANNERS = {
  solc: 'solc, the solidity compiler commandline interface\nVersion: 0.8.30+commit.73712a01.Linux.g++\n',
  solcjs: '0.8.34+commit.80d5c536.Emscripten.clang\n',
  fork: 'solc, the LLVM Solidity compiler commandline interface\nVersion: 0.8.34-ci.1+commit.91fef221.Linux.g++\nLLVM: 1.0\n',
  solx: 'solx v0.1.8, LLVM-based Solidity compiler for the EVM\nVersion: 0.8.34+commit.91fef221\n',
};

/** Items such as 'PUSH 1f', all in bytes 3 to 9 of the first source. */
const code = (...items) => items.map((item) => {
  const [, name, value] = /^(PUSH #?\[\$\]|\S+) ?(.*)$/.exec(item);
  return { name, ...(value && { value }), source: 0, begin: 3, end: 9 };
});

export const contract = (...runtime) => ({
  '.code': code('PUSH #[$] 0', 'DUP1', 'PUSH [$] 0', 'PUSH 0', 'CODECOPY', 'PUSH 0', 'RETURN'),
  '.data': { 0: { '.code': code(...runtime) } },
});

export const SIMPLE = contract('CALLER', 'DUP1', 'POP', 'PUSH 0', 'SSTORE', 'STOP');
const SLOTS = Array.from({ length: 20 }, (_, index) => index.toString(16));
export const DEEP = contract(
  ...SLOTS.flatMap((slot) => [`PUSH ${slot}`, 'SLOAD', 'DUP1', 'DUP1', 'SSTORE']),
  ...SLOTS.flatMap(() => ['PUSH 14', 'DUPX', 'DUP1', 'SSTORE']),
  ...SLOTS.flatMap(() => ['DUP1', 'SSTORE']),
  'STOP',
);

export const answerWith = (assembly, rest = {}) => ({
  contracts: { 'a.sol': { A: { abi: [], evm: { legacyAssembly: JSON.stringify(assembly) } } } },
  sources: { 'a.sol': { id: 0 } },
  ...rest,
});

export const requestFor = (outputs, settings = {}) => ({
  language: 'Solidity',
  sources: { 'a.sol': { content: 'contract A {} // é' } },
  settings: { evmVersion: 'cancun', outputSelection: { '*': { '*': outputs } }, ...settings },
});

export const BYTECODE = ['abi', 'evm.bytecode', 'evm.deployedBytecode'];
const textOf = (value) => (typeof value === 'string' || Buffer.isBuffer(value) ? value : JSON.stringify(value));

export function start(context, words, { kind = 'fork', answer = answerWith(SIMPLE), request = requestFor(BYTECODE), env, files, cwd = '.', folder = scratchFolder(context) } = {}) {
  writeFiles(folder, { banner: BANNERS[kind] ?? kind, answer: textOf(answer), ...files });
  if (!existsSync(join(folder, 'producer'))) symlinkSync(here('mock-producer'), join(folder, 'producer'));
  const result = run(DROP_IN, words, {
    cwd: join(folder, cwd),
    input: words.includes('--standard-json') ? textOf(request) : undefined,
    env: { MOCK: folder, EVMSPILL_PRODUCER: join(folder, 'producer'), ...env },
  });
  return { ...result, folder, read: (name) => readFileSync(join(folder, name), 'utf8') };
}

/** The answer, which comes with status 0 whatever happened. */
export function ask(context, setup, words = []) {
  const { status, stdout, stderr, ...rest } = start(context, [...words, '--standard-json'], setup);
  assert.equal(status, 0, stderr);
  const output = JSON.parse(stdout);
  return { ...rest, output, evm: output.contracts?.['a.sol']?.A?.evm, sent: () => JSON.parse(rest.read('request')) };
}

export function assertRefused(context, setup, pattern) {
  const { output } = ask(context, setup);
  assert.deepEqual(Object.keys(output), ['errors']);
  assert.equal(output.errors[0].severity, 'error');
  assert.match(output.errors[0].formattedMessage, pattern);
}
