#!/usr/bin/env node
// evmspill-map, on maps that are committed: one written for these tests, and one that evmspill 0.1.0 wrote.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { PROJECT } from './project.js';
import { INSPECTOR, facts, fixture, inspect, save } from './tools.js';

const TOY = fixture('toy.spill.xml');
const VERSION_1 = fixture('version-1.spill.xml');
const toy = fs.readFileSync(TOY, 'utf8');
const COMMANDS = [['summary'], ['show'], ['at', '--pc=170'], ['check'], ['html']];

/** A copy of a map with each `from` replaced by the `to` after it. */
function edited(text, ...pairs) {
  let result = text;
  for (let i = 0; i < pairs.length; i += 2) {
    assert.notEqual(result.replace(pairs[i], pairs[i + 1]), result, `the map has no ${pairs[i]}`);
    result = result.replace(pairs[i], pairs[i + 1]);
  }
  return save('edited.xml', result);
}

function expect(args, status, pattern) {
  const result = inspect(args);
  assert.match(result.stdout + result.stderr, pattern);
  assert.equal(result.status, status);
}

test('summary lists the costliest first', () => {
  assert.deepEqual(inspect(['summary', TOY]).stdout.split('\n').slice(0, 5), [
    'CONTRACT, FUNCTION  PLACEMENT  SLOTS  VALUES  GAS  BYTES  LOOP  STACK',
    'Toy                 guard          2       4   54     36           12',
    '  Toy.outer                        2       3   42     28     1',
    '  Toy.inner                        1       1   12      8',
    'Toy (creation)      none           0       0    0      0            3',
  ]);
  const other = edited(toy, /Toy.sol:Toy/g, 'lib/Toy.sol:Toy', 'gas="54"', 'gas="60"');
  const [{ units }] = facts('summary', TOY, other);
  assert.deepEqual(units.map(({ name, gas }) => [name, gas]).slice(0, 2), [['lib/Toy.sol:Toy', 60], ['Toy.sol:Toy', 54]]);
});

test('show marks a variable under wide characters, says why, and advises', () => {
  const lines = inspect(['show', TOY, 'outer(uint256)']).stdout.split('\n');
  const line = lines.find((each) => each.startsWith('    3 |'));
  assert.equal(lines.find((each) => each.includes('later: slot 0x120')).indexOf('^^^^^'), line.indexOf('later'));
  assert.match(lines.join('\n'), /größe lay at depth 18 when it was needed at Toy.sol:3:45; of 5 candidates/);
  assert.match(lines.join('\n'), /advice: keep fewer values live at Toy.sol:3:45, where größe lies at least 2 words beyond/);
  assert.doesNotMatch(lines.join('\n'), /Toy.inner/);
  expect(['show', TOY, 'nowhere'], 1, /has no function nowhere/);
});

test('show gives ranges where the map has no text', () => {
  expect(['show', edited(toy, /(<source [^>]*>)[^<]*/, '$1', / line="\d+" column="\d+"/g, '')], 0,
    /kept \(also a\) at Toy.sol bytes 72-76: slot 0x100, 1 store, 2 loads/);
});

test('show leads from a value of one of solc’s helpers to the code that calls it', () => {
  const map = save('project.xml', PROJECT);
  expect(['show', map, 'copy_memory'], 0, /it belongs to code that solc wrote, called from Vault.deposit at Vault.sol:2:5\n/);
  assert.doesNotMatch(inspect(['show', map, 'stray_helper']).stdout, /it belongs/);
  expect(['show', edited(PROJECT, 'function="3"', 'function="1"')], 0, /solc wrote, inlined in Vault.deposit at Vault.sol:2:5\n/);
  expect(['show', edited(PROJECT, /<variable name="share"[^>]*>/, '', /(gas="30" bytes="0" loop-depth="0" source=)"0"/, '$1"2"')], 0,
    /solc wrote, inlined near Bits.sol:124:13\n/);
});

test('html embeds only the sources that its contracts need', () => {
  const map = save('project.xml', PROJECT);
  const held = (...flags) => inspect(['html', map, ...flags]).stdout.match(/contract Vault|library Bits|only in Pool/g);
  assert.deepEqual(held(), ['contract Vault', 'library Bits', 'only in Pool']);
  assert.deepEqual(held('--contract=Vault'), ['contract Vault', 'library Bits']);
  assert.deepEqual(held('--contract=Pool'), ['only in Pool']);
  assert.doesNotMatch(inspect(['html', map, '--contract=Pool']).stdout, /Vault|Bits\.sol/);
});

test('at names what is certain, and the candidates by caller', () => {
  const names = (holdings) => holdings.map(({ slot, id, caller, calls }) => [slot, id, caller, calls].filter((x) => x !== undefined));
  const answers = facts('at', TOY, ...[30, 31, '0x50', 81, 170].map((pc) => `--pc=${pc}`));
  assert.deepEqual(answers.map(({ slots }) => names(slots)), [[], [[256, 0]], [[256, 0], [288, 1]], [[256, 0]], [[288, 3]]]);
  assert.deepEqual(answers.map(({ candidates }) => names(candidates)), [[], [], [], [], [[256, 0, 'Toy.outer', [60]]]]);
  assert.deepEqual(answers[1].slots[0].variables.map(({ name }) => name), ['kept', 'a']);
  expect(['at', TOY, '--pc=200'], 1, /pc 200 lies past the 200 bytes/);
  expect(['at', TOY, '--pc=200', '--creation', '--contract=Toy'], 0, /creation code, pc 200/);
  expect(['at', TOY, '--pc=1', '--contract=oy'], 1, /has no contract oy; it has Toy/);
  expect(['at', edited(toy, 'Toy.sol:Toy', 'Toy.sol:Other'), '--pc=1'], 2, /choose among Other and Toy with --contract/);
});

test('diff exits as diff(1) does', () => {
  expect(['diff', TOY, edited(toy, /pc="(\d+)" slot/g, 'pc="1" slot')], 0, /^$/);
  const renamed = edited(toy, '"later"', '"soon"', 'reach="16"', 'reach="8"');
  expect(['diff', TOY, renamed], 1, /gas of soon +- +12 +\+12/);
  assert.deepEqual(facts('diff', TOY, renamed)[0].changes.map((change) => [change.function, change.fact]),
    [[undefined, 'options'], ['Toy.outer', 'gas of later'], ['Toy.outer', 'gas of soon']]);
  expect(['diff', TOY, save('bad.xml', '<')], 2, /damaged map/);
  expect(['diff', TOY, 'missing.xml'], 2, /missing.xml/);
});

test('check finds a map that cannot be true', () => {
  expect(['check', TOY, '--max-slots=2', '--no-relocation'], 0, /ok, 2 units/);
  for (const [pairs, pattern] of [
    [['from="71" to="81"', 'from="71" to="112"'], /values 1 \(later\) and 2 \(`kept \* 2`\) are both live in slot 0x120 at pc 111/],
    [['<store pc="110"', '<store pc="75"'], /both live in slot 0x120 at pc 76/],
    [['from="71" to="81"', 'from="55" to="81"'], /value 1 \(later\) is live in slot 0x120 across the call at pc 60/],
    [['<load pc="80"', '<load pc="81"'], /the load at pc 81 is not of slot 0x120 while its value is live/],
    [['<store pc="70" slot="288"', '<store pc="70" slot="256"'], /the store at pc 70 is not of slot 0x120/],
    [['heap="448"', 'heap="288"'], /its region lies in memory that the program may use/],
    [['size="64"', 'size="32"'], /slot 0x120 overlaps the one before it, or leaves the region/],
    [['slots="2" values', 'slots="1" values'], /it claims 1 slots, but lists 2/],
    [['<external height="2"/>', '<external height="2" colour="red"/>'], /edited.xml:8: not valid against the schema: .*colour/],
  ]) expect(['check', edited(toy, ...pairs)], 1, pattern);
  expect(['check', TOY, '--max-slots=1'], 1, /it has 2 slots, but --max-slots allows 1/);
  expect(['check', VERSION_1, '--no-relocation'], 1, /not marked memory-safe/);
  assert.equal(facts('check', TOY, '--max-slots=0')[0].ok, false);
});

test('check sees a store under any depth of calls, and through recursion', () => {
  const waits = ['from="71" to="81"', 'from="55" to="81"'];
  const relay = (...callees) => ['<call pc="60" callee="2"/>', '<call pc="40" callee="4"/><call pc="57" callee="4"/><call pc="60" callee="3"/><call pc="62" callee="4"/>',
    '<slot address="256">', [callees, []].map((some, index) => `<function id="${3 + index}" name="relay" height="1" total-height="1" below="0">
      ${some.map((callee) => `<call pc="5" callee="${callee}"/>`).join('')}</function>`).join('') + '<slot address="256">'];
  for (const callees of [[2], [4, 2], [3, 2]])
    expect(['check', edited(toy, ...waits, ...relay(...callees))], 1, /\(later\) is live in slot 0x120 across the call at pc 60/);
  for (const callees of [[4], [3]]) expect(['check', edited(toy, ...waits, ...relay(...callees))], 0, /ok/);
  expect(['check', edited(toy, ...waits, 'callee="2"', 'callee="2" halts="true"')], 0, /ok/);
});

test('a map of version 1 stays readable, and is held to its bytecode', () => {
  const map = fs.readFileSync(VERSION_1, 'utf8');
  const creation = fs.readFileSync(fixture('version-1.bin'), 'utf8').trim();
  const runtime = creation.slice(2 * /runtime-offset="(\d+)"/.exec(map)[1]);
  const against = (hex, file = VERSION_1) => ['check', file, `--bytecode=${save('code.bin', hex)}`];
  for (const command of COMMANDS) assert.equal(inspect([...command, VERSION_1]).status, 0);
  expect(['show', VERSION_1], 0, /advice: mark the assembly at ledger.sol:\d+:9 memory-safe, if it is, to save up to 18 gas on each of \d+ accesses/);
  expect(against(creation), 0, /is ledger.sol:Scratch, creation code\n/);
  expect(against(creation + '00'.repeat(32)), 0, /with arguments after it/);
  expect(against(`\ufeff0x${runtime.toUpperCase()}\r\n\r\n`), 0, /is ledger.sol:Scratch, runtime code/);
  expect(against(`${runtime.slice(0, -2)}ff`), 1, /is not code that the map describes/);
  const twins = edited(map, /<unit[^]*<\/unit>/, (units) => units + units.replaceAll(':Scratch', ':Twin'));
  expect(against(creation, twins), 0, /:Scratch, creation code\n.*:Twin, creation code\n.*ok, 4 units/);
  expect(against(runtime + '00'.repeat(32)), 1, /is not code that the map describes/);
  expect(against('6080xy'), 1, /is not bytecode in hex/);
  expect(against(creation, edited(map, /<store pc="\d+"/, '<store pc="2"')), 1, /the instruction at pc 2 is not an MSTORE/);
});

test('a damaged map gets a located message from every command', () => {
  const secret = save('secret.txt', 'hunter2');
  for (const [pairs, pattern] of [
    [['version="1" compiler="evmspill 0.1.0"', 'version="3"'], /edited.xml:3: this map is of version 3, but .* reads versions 1 to 2/],
    [['<spill-map', `<!DOCTYPE x [<!ENTITY e SYSTEM "${secret}">]><spill-map`, 'contract Toy', '&e;'], /may not have a DTD/],
    [['<spill-map', `<!DOCTYPE x SYSTEM "${secret}"><spill-map`], /may not have a DTD/],
    [['contract Toy', '&e;'], /edited.xml:\d+: damaged map: Entity 'e' not defined/],
    [[/<\/unit>[^]*/, ''], /edited.xml:\d+: damaged map/],
    [[/spill-map/g, 'html'], /not a spill map: its root is <html>|not valid against the schema/],
    [[/^[^]*$/, '{"contracts":{}}'], /not a spill map: it is not XML/],
    [[/^[^]*$/, '\n'], /the file is empty/],
    [['pc="30"', 'pc="-30"'], /"-30" is no value for the pc of <store>/],
    [['pc="30"', 'pc="99999999999999999999999"'], /is no value for the pc/],
    [[' gas="18"', ''], /<value> has no gas/],
    [['function="2"', 'function="3"'], /nothing defines function 3/],
    [['callee="2"', 'callee="9"'], /nothing defines function 9/],
    [['source="0"', 'source="1"'], /nothing defines source 1/],
    [['to="181"', 'to="201"'], /the code ends before pc 201/],
    [['<external height="2"', `<external ${Array.from({ length: 99 }, (_, i) => `a${i}=">"`).join(' ')}`], /over 64 attributes/],
  ]) for (const command of COMMANDS) expect([...command, edited(toy, ...pairs)], 1, pattern);

  const huge = save('huge.xml', toy);
  fs.truncateSync(huge, 2 ** 28 + 1);
  expect(['summary', huge], 1, /huge.xml.*(268435456|256 MiB)/);
});

test('a map reads alike with a byte order mark, blank lines and CRLF', () => {
  const saved = save('saved.xml', `\ufeff\r\n\r\n${toy.replaceAll('\n', '\r\n')}`);
  assert.equal(inspect(['show', saved]).stdout, inspect(['show', TOY]).stdout);
  assert.equal(inspect(['check', saved]).status, 0);
});

test('output fits the width, and has no control character of the map', () => {
  const long = edited(toy, /Toy\.outer/g, `Toy.${'outer'.repeat(30)}`);
  for (const command of [['summary'], ['show'], ['at', '--pc=170']]) {
    const { stdout } = inspect([...command, long], { COLUMNS: '72' });
    assert.deepEqual(stdout.split('\n').filter((line) => [...line].length > 72), []);
    for (const text of [inspect([...command, TOY]).stdout, inspect([...command, TOY, '--json']).stdout])
      assert.doesNotMatch(text.replaceAll('\n', ''), /[\p{Cc}\p{Cf}]/u);
  }
  assert.equal(facts('at', TOY, '--pc=170')[0].slots[0].label, 'local<b>&\u009b\n');
});

test('colour is for a terminal, without NO_COLOR', () => {
  const onTerminal = (environment) => spawnSync('script', ['-qec', '"$TOOL" summary "$MAP"', '/dev/null'], {
    encoding: 'utf8', env: { ...process.env, TOOL: INSPECTOR, MAP: TOY, TERM: 'xterm', NO_COLOR: '', ...environment },
  }).stdout;
  assert.ok(onTerminal({}).includes('\x1b[1mToy'));
  assert.match(onTerminal({ NO_COLOR: '1' }), /^Toy +guard/m);
  assert.ok(!onTerminal({ TERM: 'dumb' }).includes('\x1b'));
});

test('wrong usage exits with 2, and a failure leaves the old output whole', () => {
  for (const [args, pattern] of [
    [[], /give a command/], [['list', TOY], /list is not one of/], [['at', TOY], /at needs --pc/],
    [['at', TOY, '--pc=ten'], /--pc takes a number/], [['diff', TOY], /diff takes OLD NEW/],
    [['summary', TOY, '--pc=1'], /summary does not take --pc/], [['show', TOY, '--loud'], /--loud is no option/],
    [['show', '--json', '-xy', TOY], /-x is no option/], [['show', TOY, '--json=1'], /--json takes no value/],
    [['html', TOY, '-o'], /-o needs a value/],
  ]) expect(args, 2, pattern);
  const report = save('report.html', 'old');
  expect(['html', save('bad.xml', '<'), '-o', report], 1, /damaged map/);
  assert.equal(fs.readFileSync(report, 'utf8'), 'old');
  expect(['html', TOY, '-o', '/dev/full'], 1, /No space left/);
});
