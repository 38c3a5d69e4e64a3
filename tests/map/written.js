#!/usr/bin/env node
// What evmspill writes in a map, and where it gets its names.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { TOOL, evmspill } from '../harness/compile.js';
import { below, compileWithMap, elementsOf, fixture, inspect, save, scratch } from './tools.js';

const input = fs.readFileSync(fixture('cases/ledger.input.json'), 'utf8');
const source = fs.readFileSync(fixture('cases/ledger.sol'), 'utf8');
const FLAGS = ['-O0', '--reach=6'];
const FOUND = `--base-path=${fixture('cases')}`;
const NOT_FOUND = `--base-path=${scratch}`;

const mapOf = (text, ...flags) => elementsOf(compileWithMap(text, flags).xml);
const runtimeOf = (map, name) => below(map, 'unit').find(({ contract, code }) => contract.endsWith(`:${name}`) && code === 'runtime');
const variablesOf = (map) => below(map, 'unit', 'slot', 'value', 'variable');
const namesOf = (map) => below(map, 'unit', 'slot', 'value').map((value) =>
  [value.within, ...below(value, 'variable').map(({ name, begin, end }) => `${name} ${begin} ${end}`)]);

/** The input, after `change` has had it as an object. */
function changed(change) {
  const document = JSON.parse(input);
  change(document, Object.values(document.contracts['ledger.sol']));
  return JSON.stringify(document);
}

const named = mapOf(input, ...FLAGS, FOUND);

test("a helper's value leads to the user's code that takes it", () => {
  const indices = [0, 1, 2, 3, 4, 5, 6, 7];
  const listing = ['/* "A.sol":0:100 */\nmstore(0x40, memoryguard(0x80))', '/* "#utility.yul":5:9 */', ...indices.map((index) => `sload(${index})`),
    ...indices.map((index) => `/* "A.sol":${10 + index}:20 */\ndup${8 - index} 0 0 log1`), 'stop'].join('\n');
  const map = elementsOf(compileWithMap(listing, ['-O0', '--reach=4']).xml);
  const values = below(map, 'unit', 'slot', 'value');
  assert.notEqual(values.length, 0);
  for (const value of values) {
    const [caller] = below(value, 'caller');
    assert.equal(below(map, 'source')[caller.source].name, 'A.sol');
    assert.equal(caller.begin, below(value, 'load')[0].begin);
  }
});

test("the dispatcher's calls lie at their external functions", () => {
  const map = elementsOf(compileWithMap(input, [...FLAGS, `--base-path=${fixture('cases')}`]).xml);
  for (const unit of below(map, 'unit').filter(({ code }) => code === 'runtime')) {
    const lines = (places) => new Set(places.flatMap(({ line }) => line ?? []));
    assert.deepEqual(lines(below(unit.all.function[0], 'call')), lines(below(unit, 'external')));
  }
});

test('a store or a load lies on a line that names its variable', () => {
  const samples = fixture('../../samples');
  const text = fs.readFileSync(`${samples}/TooDeep.sol`, 'utf8');
  const lineAt = (offset) => text.slice(text.lastIndexOf('\n', offset), text.indexOf('\n', offset));
  for (const level of ['-O0', '-O2']) {
    const { xml } = compileWithMap(fs.readFileSync(`${samples}/TooDeep.asm`, 'utf8'), [level, `--base-path=${samples}`]);
    for (const value of below(elementsOf(xml), 'unit', 'slot', 'value')) {
      const placed = [...below(value, 'store'), ...below(value, 'load')].filter(({ begin }) => begin !== undefined);
      assert.notEqual(placed.length, 0);
      for (const { begin } of placed) assert.match(lineAt(begin), new RegExp(`\\b${below(value, 'variable')[0].name}\\b`));
    }
  }
});

test('each variable is named at its declaration, with its line and column', () => {
  const lines = source.split('\n');
  assert.ok(variablesOf(named).length > 15);
  for (const { name, line, column } of variablesOf(named))
    assert.match(`${lines[line - 1].slice(0, column - 1)}@${lines[line - 1].slice(column - 1)}`, new RegExp(`(uint256|let) @${name}\\b`));
  const settle = below(runtimeOf(named, 'Ledger'), 'slot', 'value').filter(({ within }) => within === 'Ledger.settle');
  assert.ok(settle.filter((value) => value['loop-depth'] === 1).length > 10);
});

test('the AST alone gives the same names', () => {
  const solc = createRequire(import.meta.url)('solc');
  const { sources } = JSON.parse(solc.compile(JSON.stringify({
    language: 'Solidity', sources: { 'ledger.sol': { content: source } }, settings: { outputSelection: { '*': { '': ['ast'] } } },
  })));
  const map = mapOf(changed((document) => Object.assign(document, { sources })), ...FLAGS, NOT_FOUND);
  assert.deepEqual(namesOf(map), namesOf(named));
  assert.equal(variablesOf(map)[0].line, undefined);
  for (const each of [map, named]) assert.equal(below(each, 'unit', 'culprit')[0].begin, Buffer.from(source).indexOf('assembly {'));
});

test('so do a source in the metadata, and a file with CRLF and notes at its end', () => {
  const literal = changed((_, contracts) => contracts.forEach((contract) => {
    const metadata = JSON.parse(contract.metadata);
    metadata.sources['ledger.sol'].content = source;
    contract.metadata = JSON.stringify(metadata);
  }));
  assert.deepEqual(mapOf(literal, ...FLAGS, NOT_FOUND), named);
  const folder = path.dirname(save('crlf/ledger.sol', `${source}// Notes\n\n`.replaceAll('\n', '\r\n')));
  assert.deepEqual(mapOf(input, ...FLAGS, `--base-path=${folder}`), named);
});

test('without a source, or with an edited one, there are ranges and the hints’ names', () => {
  const map = mapOf(input, ...FLAGS, `--base-path=${path.dirname(save('edited/ledger.sol', `//\n${source}`))}`);
  assert.deepEqual(map, mapOf(input, ...FLAGS, NOT_FOUND));
  assert.deepEqual(variablesOf(map), []);
  assert.ok(below(map, 'unit', 'slot', 'value').some(({ within, begin }) => within === 'settle' && begin > 0));
});

/** The map of an input whose source is now `text`, and the warnings. */
function mapWithSource(text, given, name) {
  const base = path.dirname(save(`now/${name}`, text));
  const file = path.join(scratch, 'now.xml');
  const { status, stderr } = spawnSync(TOOL, ['--format=json', '-O0', '--reach=4', `--base-path=${base}`, `--map=${file}`, '-'], { input: given, encoding: 'utf8' });
  assert.equal(status, 0);
  return { map: elementsOf(fs.readFileSync(file, 'utf8')), stderr };
}

const withoutHashes = {
  'a listing': [fs.readFileSync(fixture('../../samples/TooDeep.asm'), 'utf8'), fs.readFileSync(fixture('../../samples/TooDeep.sol'), 'utf8'), 'TooDeep.sol'],
  'JSON without metadata': [changed((_, contracts) => contracts.forEach((contract) => delete contract.metadata)), source, 'ledger.sol'],
};

for (const [kind, [given, text, name]] of Object.entries(withoutHashes)) {
  test(`${kind} gives the right names, or none and a warning`, () => {
    const right = mapWithSource(text, given, name);
    assert.ok(variablesOf(right.map).length > 5);
    assert.equal(right.stderr, '');
    assert.deepEqual(mapWithSource(text.replaceAll('\n', '\r\n'), given, name), right);
    for (const edited of [`//\n${text}`, text.replace('uint256 ', 'uint256  '), text.slice(0, -20)]) {
      const { map, stderr } = mapWithSource(edited, given, name);
      assert.deepEqual(variablesOf(map), []);
      assert.match(stderr, /is not the source that was compiled/);
    }
  });
}

test('the snippets of a listing show up even an edit that moves nothing', () => {
  const [listing, text] = ['asm', 'sol'].map((type) => fs.readFileSync(fixture(`../cli/inputs/Shop.${type}`), 'utf8'));
  const right = mapWithSource(text, listing, 'Shop.sol');
  assert.ok(below(right.map, 'unit', 'function').some(({ name }) => name === 'Item.listed'));
  assert.deepEqual(mapWithSource(text.replaceAll('\n', '\r\n'), listing, 'Shop.sol'), right);
  const { map, stderr } = mapWithSource(text.replaceAll('listed', 'quoted'), listing, 'Shop.sol');
  assert.ok(below(map, 'unit', 'function').every(({ name }) => !name.includes('quoted')));
  assert.match(stderr, /is not the source that was compiled/);
});

test('an input cannot draw a file from outside the base path into a map', () => {
  save('private.sol', source);
  const bare = changed((_, contracts) => contracts.forEach((contract) => delete contract.metadata));
  const base = `--base-path=${path.dirname(save('project/empty', ''))}`;
  for (const name of ['../private.sol', path.join(scratch, 'private.sol')])
    assert.doesNotMatch(compileWithMap(bare.replaceAll('ledger.sol', name), [...FLAGS, base]).xml, /pragma/);
  assert.match(compileWithMap(bare, [...FLAGS, FOUND]).xml, /pragma/);
});

test('any name stays text', () => {
  const { file } = compileWithMap(input.replaceAll('Scratch', '<S&\'\\u001b>').replace(/"metadata":"(\\.|[^"\\])*"/g, '"metadata":"{}"'), FLAGS);
  assert.equal(inspect(['check', file]).status, 0);
  assert.match(inspect(['summary', file]).stdout, /^<S&'\?> /m);
});

test('each external function has its own height, however the selector is dispatched', () => {
  for (const flags of [['-O0'], ['-O2'], ['-O2', '--runs=1000000']]) {
    const externals = below(runtimeOf(mapOf(input, ...flags), 'Ledger'), 'external');
    const { 'opening()': getter, 'settle(uint256,uint256)': settle, 'compound(uint256,uint256)': compound, other } =
      Object.fromEntries(externals.map((external) => [external.name ?? 'other', external]));
    assert.ok(other.height <= 5 && getter.height < 16 && settle.height >= 16);
    assert.deepEqual([getter['per-level'], settle['per-level']], [undefined, undefined]);
    assert.equal(compound['max-depth'], Math.floor((1024 - compound.height) / compound['per-level']));
  }
});

test('the map records all that shaped the code, and shapes none of it', () => {
  const address = `0x${'12'.repeat(20)}`;
  const flags = ['-Os', '--runs=4294967295', '--reach=5', '--evm-version=prague', '--assume-memory-safe', `--libraries=ledger.sol:Fees=${address}`];
  const { file, xml, output } = compileWithMap(input, flags);
  assert.equal(inspect(['check', file]).status, 0);
  assert.match(xml, /<spill-map version="2" compiler="evmspill \d/);
  assert.ok(xml.includes(`<library name="ledger.sol:Fees" address="${address}"/>`));
  assert.ok(xml.includes('<options level="s" runs="4294967295" reach="5" evm-version="prague" assume-memory-safe="true"/>'));
  assert.equal(runtimeOf(elementsOf(xml), 'Scratch').reason, 'assumed-safe');
  assert.deepEqual(JSON.parse(evmspill(input, ['--format=json', ...flags]).output), output);
  assert.equal(compileWithMap(input, flags).xml, xml);
});

test('the hash leaves out what linking and deployment fill in', () => {
  const { file, output } = compileWithMap(input, FLAGS);
  const { object, immutableReferences } = output.contracts['ledger.sol'].Ledger.evm.deployedBytecode;
  const deployed = Buffer.from(object.replace(/__.{36}__/g, 'ab'.repeat(20)), 'hex');
  for (const { start, length } of Object.values(immutableReferences).flat()) deployed.fill(0xcd, start, start + length);
  assert.match(deployed.toString('hex'), /(?=.*abababab)(?=.*cdcdcdcd)/);
  assert.equal(inspect(['check', file, `--bytecode=${save('deployed.bin', deployed.toString('hex'))}`]).status, 0);
});

test('a table or a search over many selectors keeps their heights apart', () => {
  const count = 24;
  const selectorOf = (index) => (Math.imul(index + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0');
  const loads = (index) => Array.from({ length: 3 + index % 12 }, (_, slot) => `sload(${slot})`);
  const listing = ['shr(224, calldataload(0))',
    ...Array.from({ length: count }, (_, index) => `dup1 0x${selectorOf(index)} eq f${index} jumpi`), 'revert(0, 0)',
    ...Array.from({ length: count }, (_, index) =>
      `f${index}: pop ${loads(index).join(' ')} sstore(caller, ${index}) ${loads(index).map((_each, slot) => `${100 + slot} sstore`).join(' ')} stop`),
  ].join('\n');
  const externals = below(mapOf(`sub_0: assembly {\n${listing}\n}\ndataSize(sub_0) dup1 dataOffset(sub_0) 0 codecopy 0 return`, '--runs=1000000'), 'unit', 'external');
  assert.equal(externals.length, count + 1);
  for (let index = 0; index < count; index++) {
    const { height } = externals.find(({ selector }) => selector === `0x${selectorOf(index)}`);
    assert.ok(height >= loads(index).length + 2 && height <= loads(index).length + 4, `function ${index} has height ${height}`);
  }
});

test('a unit that is not lifted says why', () => {
  const { file, xml } = compileWithMap('verbatimbytecode_5f5f00', []);
  assert.match(xml, /<unit [^>]*placement="none" unlifted="[^"]/);
  assert.equal(inspect(['check', file]).status, 0);
  assert.match(inspect(['show', file]).stdout, /assembled as it stands/);
});

test('a unit that is expanded in place gives its region and its cost', () => {
  const { file, xml } = compileWithMap('pc dupx(18) mload mstore(0, 1)', []);
  assert.match(xml, /<unit [^>]*placement="relocated" unlifted="[^"]*PC yields/);
  assert.match(xml, /<region address="0" size="64" /);
  assert.match(xml, /<relocation offset="64" folded="1" small="0" general="1" gas="63"/);
  assert.equal(inspect(['check', file]).status, 0);
  assert.equal(inspect(['check', file, '--no-relocation']).status, 1);
  assert.equal(inspect(['html', file]).status, 0);
  assert.match(inspect(['show', file]).stdout, /expanded in place[^]*64 bytes from 0x0; .* 2 addresses costs 63 gas/);
});

test('a unit that was compiled again for size says so', () => {
  const constants = Array.from({ length: 800 }, (_, slot) => `sstore(${slot}, 0x${(BigInt(slot + 1) << 232n).toString(16)})`);
  const { file, xml } = compileWithMap(
    `dataSize(sub_0) dup1 dataOffset(sub_0) 0 codecopy 0 return\nsub_0: assembly {\n${constants.join('\n')} stop }`, ['--runs=1000000']);
  assert.match(xml, /code="runtime"[^>]* shrunk="true"/);
  assert.match(inspect(['show', file]).stdout, /it passed the size limit/);
});

test('the map of one contract has those that it embeds', () => {
  const factory = fs.readFileSync(fixture('../../samples/Factory.asm'), 'utf8');
  const all = below(mapOf(factory), 'unit').map(({ keccak256 }) => keccak256);
  const one = below(mapOf(factory, '--contract=Factory'), 'unit').map(({ keccak256 }) => keccak256);
  assert.ok(one.length >= 4 && one.every((hash) => all.includes(hash)));
});
