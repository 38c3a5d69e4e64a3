#!/usr/bin/env node
// What ten times the map costs each subcommand of evmspill-map in CPU time, as a Markdown table.
// It runs in the build folder, by "make bench-map", and fails if a ratio passes the goal.
import fs from 'node:fs';
import { outputOf, printHead, printRow, seconds } from './timing.js';
import { INSPECTOR, fixture, save } from '../map/tools.js';

const SMALL = 1000;
const SMALL_DEPTH = 100; // calls deeper than the stack's 1,024 words cannot run
const GROWTH = 10;
const GOAL = 15;
const REPEATS = 3;
const CPU_LIMIT = 60;
const WORD = 32;
const STRETCH = 10; // the bytes of code that a function or a call takes

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');

/** A unit of one contract. Each function calls others, and each value has a slot of its own. */
function unitOf(functions, values) {
  const spans = ({ from, to }) => `from="${from * STRETCH}" to="${to * STRETCH}"`;
  const size = functions.at(-1).to * STRETCH;
  return `<spill-map version="1" compiler="evmspill"><unit contract="A.sol:A" code="runtime" placement="relocated" size="${size}"
    keccak256="0x${'ab'.repeat(WORD)}" slots="${values.length}" values="${values.length}" stores="${values.length}" loads="0" gas="0" bytes="0">
    <options level="2" runs="200" reach="16" evm-version="osaka"/>
    <region address="0" size="${values.length * WORD}" colouring-saved="0" overlay-saved="0"/>
    <relocation offset="${values.length * WORD}" folded="0" small="0" general="0" gas="0"/>
    ${repeat(functions.length, (id) => `<function id="${id}" name="f${id}" height="1" total-height="1" below="0"><code ${spans(functions[id])}/>
      ${functions[id].callees.map((callee, index) => `<call pc="${(functions[id].from + index) * STRETCH + 1}" callee="${callee}"/>`).join('')}</function>`)}
    ${repeat(values.length, (id) => `<slot address="${id * WORD}"><value id="${id}" function="${values[id]}" kind="local" gas="0" bytes="0" loop-depth="0">
      <live ${spans(functions[values[id]])}/><store pc="${functions[values[id]].from * STRETCH}" slot="${id * WORD}"/></value></slot>`)}
    </unit></spill-map>`;
}

const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);

/** Lays functions out one after the other, given the callees of each. */
function layOut(calls) {
  let end = 0;
  return calls.map((callees) => ({ callees, from: end, to: (end += Math.max(callees.length, 1)) }));
}

/** Copies of one contract, each in its own file. They all have the same bytecode. */
function contracts(count) {
  const [, head, units, source] = /^([^]*?)(<unit[^]*<\/unit>)([^]*)<\/spill-map>/.exec(fs.readFileSync(fixture('version-1.spill.xml'), 'utf8'));
  const copy = (text) => repeat(count, (id) => text.replaceAll('"ledger.sol', `"${id}/ledger.sol`).replace(/(source(?: id)?=)"0"/g, `$1"${id}"`));
  return `${head}${copy(units)}${copy(source)}</spill-map>`;
}

const SHAPES = {
  contracts,
  'callers of one function': (count) =>
    unitOf(layOut([range(1, count), ...range(1, count).map(() => [count]), []]), [...range(1, count), ...range(0, count).fill(count)]),
  'depth of calls': (count) => unitOf(layOut([...range(1, count).map((next) => [next]), []]), range(0, count)),
  'values across calls': (count) => unitOf(layOut([range(0, count).fill(1), []]), range(0, count).fill(0)),
};

function commandsFor(shape, map) {
  const isProject = shape === 'contracts';
  return [['summary', map], ['show', map], ['at', map, '--pc=11', ...isProject ? ['--contract=7/ledger.sol:Scratch'] : []],
    ['diff', map, map], ['check', map, ...isProject ? [`--bytecode=${fixture('version-1.bin')}`] : []], ['html', map]];
}

const cpuTime = (words) => Math.min(...range(0, REPEATS).map(() =>
  Number(outputOf('tests/bench/measure', [String(CPU_LIMIT), INSPECTOR, ...words]).split(' ')[1] ?? Infinity)));

printHead('Shape', 'Command', 'CPU at 1x', `at ${GROWTH}x`, 'Ratio');
for (const [shape, make] of Object.entries(SHAPES)) {
  const least = shape === 'depth of calls' ? SMALL_DEPTH : SMALL;
  const [small, large] = [least, least * GROWTH].map((count) => commandsFor(shape, save(`${count}.xml`, make(count))));
  for (const [index, words] of small.entries()) {
    const times = [words, large[index]].map(cpuTime);
    const ratio = times[1] / times[0];
    printRow(`${shape}, ${least}`, words[0], ...times.map(seconds), ratio <= GOAL ? ratio.toFixed(1) : `**${ratio.toFixed(1)}**`);
    if (!(ratio <= GOAL)) process.exitCode = 1;
  }
}
