#!/usr/bin/env node
// evmspill-solc over a mock producer: what it asks for, what it answers, and how it fails.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { BANNERS, BYTECODE, DEEP, SIMPLE, answerWith, ask, assertRefused, contract, requestFor, start } from './mock.js';
import { DROP_IN, NO_COMPILERS, here, run, scratchFolder } from './support.js';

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
  assert.deepEqual(Object.keys(evm), ['assembly', 'bytecode', 'deployedBytecode', 'legacyAssembly']);
  assert.match(evm.assembly, /sub_0: assembly \{.*caller.*sstore/s);
  assert.doesNotMatch(String(sent().settings.outputSelection['*']['*']), /\*|ytecode|gasEstimates|evm\.assembly/);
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
    assert.equal(output.errors?.length, EVMSPILL_FLAGS ? 1 : undefined);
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
  assertRefused(context, { files: { 'evmspill.json': settings, 'src/a.sol': '' }, cwd: 'src', env: NO_COMPILERS }, /no producer/);
  assertRefused(context, { files: { 'evmspill.json': '{"prodcer": "solx"}' } }, /unknown key "prodcer"/);
  assertRefused(context, { files: { 'evmspill.json': '{\n"flags": }' } }, /evmspill\.json:2:/);
});

await test('what cannot be honoured is refused by name', (context) => {
  assertRefused(context, { kind: '0.8.12+commit.f00d7308', request: requestFor(BYTECODE, { viaIR: true }) }, /via-IR needs solc 0\.8\.13/);
  assertRefused(context, { request: requestFor(BYTECODE, { evmVersion: 'berlin' }) }, /berlin/);
  assertRefused(context, { request: requestFor(BYTECODE, { outputSelection: { '*': ['abi'] } }) }, /outputSelection/);
  assertRefused(context, { request: '{"language": ' }, /the request:1:/);
  assertRefused(context, { env: { EVMSPILL_FLAGS: '--reach=3' } }, /EVMSPILL_FLAGS.*--reach takes/);
  assertRefused(context, { env: { EVMSPILL_FLAGS: '-o out' } }, /--output has no use here/);
  assertRefused(context, { answer: answerWith(contract('POP')) }, /a\.sol:A, runtime code, item 0/);
});

await test('a producer that is missing, dies or prints rubbish earns a clear error', (context) => {
  assertRefused(context, { env: NO_COMPILERS }, /no producer is set.*npm install solc/);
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
  const { status, stderr } = start(context, ['--version'], { env: NO_COMPILERS });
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
  for (const words of [[], ['--bin'], ['-x'], ['--base-path'], ['--assembly=a.json'], ['--assembly=a.sol', 'a.sol'], ['--via-ir', '--abi=a.abi', 'a.json'], ['--abi=a.abi']])
    assert.equal(start(context, words).status, 2, words.join(' '));
});

await test('flags that are easy to overlook are named, and an empty variable clears them', (context) => {
  const files = { 'evmspill.json': '{"flags": "--assume-memory-safe --reach=5", "mapDir": "maps"}' };
  const notes = ({ output }) => output.errors.map(({ severity, message }) => `${severity} ${message}`).join('\n');
  assert.match(notes(ask(context, { files })), /^info .*--assume-memory-safe is on, from evmspill\.json.*$/);
  const cleared = ask(context, { files, env: { EVMSPILL_FLAGS: '' } });
  assert.match(notes(cleared), /^info .*built with EVMSPILL_FLAGS="" from the environment.*$/);
  assert.match(cleared.read('maps/A.spill.xml'), /reach="16"/);
});

await test('warnings that the fork crowded out are said to be lost, and fail no build', (context) => {
  const codes = (errorCode) => {
    const errors = [...Array(255).fill(errorCode), '4591'].map((each) => ({ errorCode: each, severity: 'warning' }));
    return ask(context, { answer: answerWith(SIMPLE, { errors }) }).output.errors;
  };
  const [note, ...rest] = codes('5726');
  assert.deepEqual([note.severity, rest], ['info', []]);
  assert.match(note.message, /warnings may have been lost/);
  assert.equal(codes('2072').at(-1).errorCode, '4591');
});

await test('--pretty-json indents the answer', (context) => {
  const answer = answerWith(SIMPLE, { errors: [{ message: 'a "b\\", {c: [d]}\\', more: [[], {}, [1, null]] }] });
  const { output } = ask(context, { answer });
  const printed = (word) => start(context, [word, '--standard-json'], { answer }).stdout;
  assert.equal(printed('--pretty-json'), `${JSON.stringify(output, null, 2)}\n`);
  assert.equal(printed('--json-indent=4'), `${JSON.stringify(output, null, 4)}\n`);
});

await test('the maps follow a project that is built a part at a time', (context) => {
  const folder = scratchFolder(context, { 'a.sol': '', 'b.sol': '', 'maps/mine.spill.xml': '' });
  const build = (file, ...names) => {
    const contracts = { [file]: Object.fromEntries(names.map((name) => [name, { evm: { legacyAssembly: SIMPLE } }])) };
    const sources = { [file]: { id: 0 } };
    ask(context, { folder, request: { ...requestFor(BYTECODE), sources }, answer: { contracts, sources }, env: { EVMSPILL_MAP_DIR: 'maps' } });
    const maps = readdirSync(join(folder, 'maps')).filter((name) => !name.startsWith('.')).sort();
    return maps.map((name) => `${name.replace('.spill.xml', '')}=${/contract="(.*?)"/.exec(readFileSync(join(folder, 'maps', name)))?.[1] ?? ''}`);
  };
  assert.deepEqual(build('a.sol', 'A', 'Old'), ['A=a.sol:A', 'Old=a.sol:Old', 'mine=']);
  assert.deepEqual(build('b.sol', 'A'), ['Old=a.sol:Old', 'a_sol_A=a.sol:A', 'b_sol_A=b.sol:A', 'mine=']);
  assert.deepEqual(build('a.sol', 'A', 'New'), ['New=a.sol:New', 'a_sol_A=a.sol:A', 'b_sol_A=b.sol:A', 'mine=']);
  rmSync(join(folder, 'a.sol'));
  assert.deepEqual(build('c.sol', 'C'), ['A=b.sol:A', 'C=c.sol:C', 'mine=']);
});

await test('an answer that does not fit in TMPDIR is reported as that', (context) => {
  const answer = JSON.stringify(answerWith(SIMPLE)).padStart(1 << 16);
  const MOCK = scratchFolder(context, { banner: BANNERS.solc, answer });
  const env = { MOCK, TMPDIR: MOCK, EVMSPILL_PRODUCER: here('mock-producer') };
  const { stdout } = run('sh', ['-c', 'ulimit -f 8; exec "$0" --standard-json', DROP_IN], { env, input: JSON.stringify(requestFor(BYTECODE)) });
  assert.ok(JSON.parse(stdout).errors[0].message.includes(`cannot write a temporary file in ${MOCK}`), stdout);
});

for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) {
  await test(`${signal} ends the producer too, and leaves no file`, { timeout: 60_000 }, async (context) => {
    const MOCK = scratchFolder(context, { banner: BANNERS.solc, answer: '', 'a.sol': '' });
    const TMPDIR = scratchFolder(context);
    const env = { PATH: process.env.PATH, MOCK, TMPDIR, MOCK_STATUS: 'waiting', EVMSPILL_PRODUCER: here('mock-producer') };
    const child = spawn(DROP_IN, [`--assembly=${TMPDIR}/a.json`, 'a.sol'], { cwd: MOCK, env, stdio: 'ignore' });
    const appears = async (name) => { while (!existsSync(join(MOCK, name))) await sleep(20, null, { signal: context.signal }); };
    await appears('waiting');
    child.kill(signal);
    assert.deepEqual(await once(child, 'exit'), [null, signal]);
    await appears('stopped');
    assert.deepEqual(readdirSync(TMPDIR), []);
  });
}
