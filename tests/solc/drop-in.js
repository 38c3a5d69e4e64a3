#!/usr/bin/env node
// evmspill-solc over a mock producer: what it asks for, what it answers, and how it fails.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DROP_IN, here, run, scratchFolder } from './support.js';

const BANNERS = {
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

const contract = (...runtime) => ({
  '.code': code('PUSH #[$] 0', 'DUP1', 'PUSH [$] 0', 'PUSH 0', 'CODECOPY', 'PUSH 0', 'RETURN'),
  '.data': { 0: { '.code': code(...runtime) } },
});

const SIMPLE = contract('CALLER', 'DUP1', 'POP', 'PUSH 0', 'SSTORE', 'STOP');
const SLOTS = Array.from({ length: 20 }, (_, index) => index.toString(16));
const DEEP = contract(
  ...SLOTS.flatMap((slot) => [`PUSH ${slot}`, 'SLOAD', 'DUP1', 'DUP1', 'SSTORE']),
  ...SLOTS.flatMap(() => ['PUSH 14', 'DUPX', 'DUP1', 'SSTORE']),
  ...SLOTS.flatMap(() => ['DUP1', 'SSTORE']),
  'STOP',
);

const answerWith = (assembly, rest = {}) => ({
  contracts: { 'a.sol': { A: { abi: [], evm: { legacyAssembly: JSON.stringify(assembly) } } } },
  sources: { 'a.sol': { id: 0 } },
  ...rest,
});

const requestFor = (outputs, settings = {}) => ({
  language: 'Solidity',
  sources: { 'a.sol': { content: 'contract A {} // é' } },
  settings: { evmVersion: 'cancun', outputSelection: { '*': { '*': outputs } }, ...settings },
});

const BYTECODE = ['abi', 'evm.bytecode', 'evm.deployedBytecode'];
const textOf = (value) => (typeof value === 'string' || Buffer.isBuffer(value) ? value : JSON.stringify(value));

function start(context, words, { kind = 'fork', answer = answerWith(SIMPLE), request = requestFor(BYTECODE), env, files, cwd = '.' } = {}) {
  const folder = scratchFolder(context, { banner: BANNERS[kind] ?? kind, answer: textOf(answer), ...files });
  symlinkSync(here('mock-producer'), join(folder, 'producer'));
  const result = run(DROP_IN, words, {
    cwd: join(folder, cwd),
    input: words.includes('--standard-json') ? textOf(request) : undefined,
    env: { MOCK: folder, EVMSPILL_PRODUCER: join(folder, 'producer'), ...env },
  });
  return { ...result, folder, read: (name) => readFileSync(join(folder, name), 'utf8') };
}

/** The answer, which comes with status 0 whatever happened. */
function ask(context, setup, words = []) {
  const { status, stdout, stderr, ...rest } = start(context, [...words, '--standard-json'], setup);
  assert.equal(status, 0, stderr);
  const output = JSON.parse(stdout);
  return { ...rest, output, evm: output.contracts?.['a.sol']?.A?.evm, sent: () => JSON.parse(rest.read('request')) };
}

function assertRefused(context, setup, pattern) {
  const { output } = ask(context, setup);
  assert.deepEqual(Object.keys(output), ['errors']);
  assert.equal(output.errors[0].severity, 'error');
  assert.match(output.errors[0].formattedMessage, pattern);
}

await test('the version is one that Foundry and Hardhat read, and follows all that shapes the code', (context) => {
  const version = (setup) => start(context, ['--version'], setup).stdout;
  const versions = [...Object.keys(BANNERS).map((kind) => version({ kind })), version({ env: { EVMSPILL_FLAGS: '--reach=8' } })];
  for (const text of versions) assert.match(text, /^[^+]*\nVersion: 0\.8\.3[04]\+commit\.[0-9a-f]{8}\n$/);
  assert.equal(new Set(versions).size, versions.length);
  assert.equal(version({ env: { EVMSPILL_MAP_DIR: 'maps' } }), versions[2]);
});

await test('it asks for assembly in place of bytecode, and leaves the rest', (context) => {
  const request = requestFor(['abi', 'evm.bytecode.object', 'evm.gasEstimates'], { optimizer: { enabled: true, runs: 5 } });
  const { sent } = ask(context, { request });
  request.settings.outputSelection['*']['*'] = ['abi', 'evm.legacyAssembly'];
  assert.deepEqual(sent(), request);
});

await test('it gives the fields that are selected, and none of the producer\'s', (context) => {
  const answer = answerWith(SIMPLE, { errors: ['5574', '5726', '2072'].map((errorCode) => ({ errorCode, severity: 'warning' })) });
  Object.assign(answer.contracts['a.sol'].A, { metadata: '{"settings":{"evmVersion":"paris"}}' });
  Object.assign(answer.contracts['a.sol'].A.evm, { bytecode: { object: 'No bytecode.' }, gasEstimates: {}, extraMetadata: {} });
  answer.contracts['a.sol'].I = { evm: { legacyAssembly: null } };
  const request = requestFor(['evm.deployedBytecode.object', 'evm.deployedBytecode.sourceMap', 'evm.gasEstimates'], { evmVersion: undefined });
  const { output } = ask(context, { answer, request });
  assert.deepEqual(Object.keys(output.contracts['a.sol'].A), ['evm']);
  assert.deepEqual(Object.keys(output.contracts['a.sol'].A.evm), ['deployedBytecode']);
  assert.match(output.contracts['a.sol'].A.evm.deployedBytecode.object, /^33.*600055/);
  assert.match(output.contracts['a.sol'].A.evm.deployedBytecode.sourceMap, /^3:6:0:-:0;/);
  assert.deepEqual(output.contracts['a.sol'].I, { evm: { deployedBytecode: { object: '', sourceMap: '' } } });
  assert.deepEqual(output.errors, answer.errors.slice(2));
});

await test('a wildcard keeps the assembly, and makes the producer build no bytecode', (context) => {
  const { evm, sent } = ask(context, { request: requestFor(['*']) });
  assert.deepEqual(evm.legacyAssembly, SIMPLE);
  assert.deepEqual(Object.keys(evm), ['bytecode', 'deployedBytecode', 'legacyAssembly']);
  assert.doesNotMatch(String(sent().settings.outputSelection['*']['*']), /\*|ytecode|gasEstimates/);
});

await test('a request for no bytecode passes through', (context) => {
  const answer = { contracts: { 'a.sol': { A: { abi: [{ type: 'receive' }] } } }, sources: {} };
  const request = requestFor(['abi'], { viaIR: true });
  const { output, sent } = ask(context, { answer, request });
  assert.deepEqual(output, answer);
  assert.deepEqual(sent(), request);
  assert.deepEqual(ask(context, { answer, request: requestFor(['evm.gasEstimates']) }).sent(), requestFor([]));
});

await test('the producer\'s errors pass through', (context) => {
  const answer = { errors: [{ severity: 'error', type: 'ParserError', message: 'Expected a pragma.' }], sources: {} };
  assert.deepEqual(ask(context, { answer }).output, answer);
});

await test('solx is asked for every assembly, and may give none for an interface', (context) => {
  const answer = answerWith(SIMPLE);
  answer.contracts['a.sol'].I = { evm: {} };
  answer.contracts['b.sol'] = { B: { evm: { legacyAssembly: DEEP } } };
  const request = requestFor([], { outputSelection: { 'a.sol': { '*': ['evm.bytecode.object'] } } });
  const { output, sent } = ask(context, { kind: 'solx', answer, request });
  assert.deepEqual(sent().settings.outputSelection['*'], { '*': ['evm.legacyAssembly'] });
  assert.deepEqual(Object.keys(output.contracts), ['a.sol']);
  assert.equal(output.contracts['a.sol'].I.evm.bytecode.object, '');
  assertRefused(context, { answer, request }, /gave no assembly for a\.sol:I/);
});

await test('the optimiser, the EVM version and the flags become our options, as the map records', (context) => {
  const mapFor = (settings, EVMSPILL_FLAGS = '') => {
    const { output, read, sent } = ask(context, { request: requestFor(BYTECODE, settings), env: { EVMSPILL_MAP_DIR: 'new/maps', EVMSPILL_FLAGS } });
    assert.equal(output.errors?.[0].message, undefined);
    return `${read('new/maps/A.spill.xml')} for ${sent().settings.evmVersion}`;
  };
  assert.match(mapFor({}), /level="0".*evm-version="cancun".* for cancun$/s);
  assert.match(mapFor({ optimizer: {} }), /level="0"/);
  assert.match(mapFor({ optimizer: { enabled: true, runs: 77 } }), /level="2" runs="77"/);
  assert.match(mapFor({ optimizer: { enabled: true, runs: 2 ** 40 } }), /runs="4294967295"/);
  assert.match(mapFor({ evmVersion: 'amsterdam' }), /evm-version="amsterdam".* for osaka$/s);
  assert.match(mapFor({ optimizer: { enabled: true } }, ' -Os\t--evm-version paris '), /level="s".*evm-version="paris".* for paris$/s);
});

await test('a map takes its lines from the request, and nothing that it needed stays in the answer', (context) => {
  const request = { ...requestFor(BYTECODE), sources: { 'z.sol': {}, 'a.sol': { content: '\n\n some text' } } };
  const answer = answerWith(DEEP, { sources: { 'a.sol': { id: 0, ast: {} }, 'imported.sol': { id: 1 } } });
  const { output, read } = ask(context, { request, answer, env: { EVMSPILL_MAP_DIR: 'maps' } });
  assert.match(read('maps/A.spill.xml'), /begin="3" end="9" line="3" column="2"/);
  assert.deepEqual(output.sources, { 'a.sol': { id: 0 }, 'imported.sol': { id: 1 } });
});

await test('libraries are linked', (context) => {
  const answer = answerWith(contract('PUSHLIB l.sol:L', 'PUSHLIB l.sol:M', 'SSTORE', 'STOP'));
  const { evm } = ask(context, { answer, request: requestFor(BYTECODE, { libraries: { 'l.sol': { L: `0x${'12'.repeat(20)}` } } }) });
  assert.match(evm.deployedBytecode.object, /^73(12){20}73__\$[0-9a-f]{34}\$__55/);
  assert.deepEqual(evm.deployedBytecode.linkReferences, { 'l.sol': { M: [{ length: 20, start: 22 }] } });
});

await test('a spill earns a note, and too much code solc\'s warning', (context) => {
  const [note, ...rest] = ask(context, { answer: answerWith(DEEP) }).output.errors;
  assert.deepEqual(rest, []);
  assert.equal(note.severity, 'info');
  assert.match(note.message, /a\.sol:A: the runtime code spills to \d+ slots/);
  const large = contract(...Array.from({ length: 800 }, () => ['PUSHIMMUTABLE x', 'DUP1', 'SSTORE']).flat(), 'STOP');
  const [warning] = ask(context, { answer: answerWith(large) }).output.errors;
  assert.deepEqual([warning.severity, warning.errorCode, warning.sourceLocation], ['warning', '5574', { file: 'a.sol', start: 3, end: 9 }]);
});

await test('each producer gets the path options that it knows, with no shell between', (context) => {
  const words = ['--allow-paths', 'x,y', '--allow-paths', 'z', '--include-path', 'a b;$c', '--base-path', '.'];
  const given = (kind, options) => ask(context, { kind }, options).read('arguments').trim().split('\n');
  assert.deepEqual(given('solc', words), ['--base-path', '.', '--include-path', 'a b;$c', '--allow-paths', 'x,y,z', '--standard-json']);
  assert.deepEqual(given('solcjs', words), ['--base-path', '.', '--include-path', 'a b;$c', '--standard-json']);
  assert.deepEqual(given('fork', ['--no-import-callback']), ['--no-import-callback', '--standard-json']);
  assert.deepEqual(given('solcjs', ['--no-import-callback']), ['--standard-json']);
});

await test('evmspill.json is found from inside the project, and the environment overrides it', (context) => {
  const settings = `\ufeff${JSON.stringify({ producer: './producer', flags: ['--reach', '5'], mapDir: 'maps' }, null, 2)}`.replaceAll('\n', '\r\n');
  const files = { 'evmspill.json': settings, 'foundry.toml': '', 'src/a.sol': '' };
  assert.match(ask(context, { files, cwd: 'src', env: { EVMSPILL_PRODUCER: '' } }).read('maps/A.spill.xml'), /reach="5"/);
  assert.match(ask(context, { files, env: { EVMSPILL_FLAGS: '--reach=6' } }).read('maps/A.spill.xml'), /reach="6"/);
  assertRefused(context, { files: { 'evmspill.json': settings, 'src/a.sol': '' }, cwd: 'src', env: { EVMSPILL_PRODUCER: '' } }, /no producer/);
  assertRefused(context, { files: { 'evmspill.json': '{"prodcer": "solx"}' } }, /unknown key "prodcer"/);
  assertRefused(context, { files: { 'evmspill.json': '{\n"flags": }' } }, /evmspill\.json:2:/);
});

await test('what cannot be honoured is refused by name', (context) => {
  for (const kind of ['fork', 'solx'])
    assertRefused(context, { kind, request: requestFor(BYTECODE, { viaIR: true }) }, /viaIR is on: turn it off/);
  assert.equal(ask(context, { kind: 'solc', request: requestFor(BYTECODE, { viaIR: true }) }).sent().settings.viaIR, true);
  assertRefused(context, { request: { ...requestFor(BYTECODE), language: 'Yul' }, answer: { errors: [] } }, /a\.sol is Yul/);
  assertRefused(context, { request: requestFor(BYTECODE, { evmVersion: 'berlin' }) }, /berlin/);
  assertRefused(context, { request: requestFor(BYTECODE, { outputSelection: { '*': ['abi'] } }) }, /outputSelection/);
  assertRefused(context, { request: '{"language": ' }, /the request:1:/);
  assertRefused(context, { env: { EVMSPILL_FLAGS: '--reach=3' } }, /EVMSPILL_FLAGS.*--reach takes/);
  assertRefused(context, { env: { EVMSPILL_FLAGS: '-o out' } }, /--output has no use here/);
  assertRefused(context, { answer: answerWith(contract('POP')) }, /a\.sol:A, runtime code, item 0/);
});

await test('a producer that is missing, dies or prints rubbish earns a clear error', (context) => {
  assertRefused(context, { env: { EVMSPILL_PRODUCER: '' } }, /no producer is set.*solx/);
  assertRefused(context, { env: { EVMSPILL_PRODUCER: './absent' } }, /cannot run the producer \.\/absent: No such file/);
  assertRefused(context, { env: { EVMSPILL_PRODUCER: DROP_IN } }, /must not be evmspill-solc itself/);
  assertRefused(context, { env: { MOCK_STATUS: '3', MOCK_COMPLAINT: 'out of \x1b[31mluck' } }, /exited with status 3:\nout of \?\[31mluck/);
  assertRefused(context, { env: { MOCK_STATUS: 'killed' } }, /killed by signal 9/);
  assertRefused(context, { kind: 'ls (GNU coreutils) 9.1' }, /printed "ls \(GNU coreutils\) 9\.1" where a version/);
  for (const request of [requestFor(BYTECODE), requestFor(['abi'])]) {
    assertRefused(context, { request, answer: '' }, /printed nothing/);
    assertRefused(context, { request, answer: Buffer.from([0x68, 0xff, 0, 0x69]) }, /printed "h\?\?i"/);
    assertRefused(context, { request, answer: JSON.stringify(answerWith(SIMPLE)).slice(0, 99) }, /the producer's output:1:/);
    assertRefused(context, { request, answer: { hello: 1 } }, /no standard-JSON output/);
  }
  const { status, stderr } = start(context, ['--version'], { env: { EVMSPILL_PRODUCER: '' } });
  assert.equal(status, 2);
  assert.match(stderr, /no producer is set/);
});

await test('a failure leaves earlier maps and assembly whole', (context) => {
  const files = { 'maps/A.spill.xml': 'old', 'a.json': 'old', 'a.sol': '' };
  const env = { EVMSPILL_MAP_DIR: 'maps', MOCK_STATUS: 'killed' };
  const { read, folder } = ask(context, { files, env });
  assert.equal(read('maps/A.spill.xml'), 'old');
  assert.deepEqual(readdirSync(join(folder, 'maps')), ['A.spill.xml']);
  const extraction = start(context, ['--assembly=a.json', 'a.sol'], { files, env });
  assert.deepEqual([extraction.status, extraction.read('a.json')], [1, 'old']);
});

await test('a wrong command line has status 2', (context) => {
  for (const words of [[], ['--bin'], ['-x'], ['--base-path'], ['--assembly=a.json'], ['--assembly=a.sol', 'a.sol']])
    assert.equal(start(context, words).status, 2, words.join(' '));
});
