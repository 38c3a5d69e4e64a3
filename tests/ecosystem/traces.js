#!/usr/bin/env node
// Stack traces of optimised code, read from the source map by the rules that Hardhat has.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play } from '../harness/chain.js';
import { creationCode } from '../harness/compile.js';
import { build, FILE, PIPELINES, produce, requestOf } from './support.js';

// A function fails, for an argument of zero, on a line whose comment names it, by way of those that `via` names.
const SOURCE = `
error Low(uint have, uint want);
error Denied();
contract T {
  uint total; uint[] list;
  function messageA(uint a) external { require(a > 1, "too small"); } // messageA
  function messageB(uint a) external { require(a > 2, "much too small"); } // messageB
  function messageC(uint a) external { total = 3;
    require(a > 3, "too small"); } // messageC
  function bareA(uint a) external { require(a > 1); total = a; } // bareA
  function bareB(uint a) external { total = a;
    if (a < 9) revert(); } // bareB
  function customA(uint a) external { if (a < 5) revert Low(a, 5); total = a; } // customA
  function customB(uint a) external { if (a < 6) revert Low(a, 6); total = a; } // customB
  function denied(uint a) external { if (a < 5) revert Denied(); total = a; } // denied
  function under(uint a) external { total = 1;
    total = a - 2; } // under
  function divide(uint a) external { total = 10 / a; } // divide
  function read(uint a) external { total = list[a]; } // read
  function write(uint a) external { list[a] = 2; } // write
  function check(uint a) internal pure { if (a == 0) revert Denied(); } // nested
  function nested(uint a) external { check(a); total = a; } // via nested
}`;

const JUMPDEST = 0x5b;
const ERROR_STRING = '08c379a0';
const text = requestOf(SOURCE).sources[FILE].content;

/** The byte, jump type and line of each instruction, by its address. Outside a function there is no line. */
function instructionsOf({ object, sourceMap }) {
  const code = Buffer.from(object, 'hex');
  const instructions = new Map();
  const fields = [];
  let pc = 0;
  for (const entry of sourceMap.split(';')) {
    for (const [index, field] of entry.split(':').entries()) fields[index] = field || fields[index];
    const [start, , source, jump] = fields;
    const inFunction = source === '0' && Number(start) >= text.indexOf('function');
    const line = inFunction ? text.split('\n')[text.slice(0, Number(start)).split('\n').length - 1] : undefined;
    instructions.set(pc, { byte: code[pc], jump, line, hasRange: source === '0' });
    pc += 1 + (code[pc] >= 0x60 && code[pc] <= 0x7f ? code[pc] - 0x5f : 0);
  }
  return instructions;
}

/** The lines that a trace shows. Hardhat infers nothing unless some jump has entered a function. */
function linesOf(steps, output) {
  const frames = [];
  let entered = false;
  for (const [index, step] of steps.entries()) {
    if (step.jump === 'i' && steps[index + 1].byte === JUMPDEST) {
      frames.push(step.line);
      entered ||= steps[index + 1].hasRange;
    } else if (step.jump === 'o') {
      frames.pop();
    }
  }
  assert.ok(entered);
  const last = steps.at(-1);
  const looksBack = output === '' ? !last.hasRange : !output.startsWith(ERROR_STRING);
  return [...frames, (looksBack ? steps.findLast(({ line }) => line) : last).line].filter(Boolean);
}

for (const [pipeline, settings] of Object.entries(PIPELINES)) {
  const input = produce(SOURCE, settings);
  for (const level of ['-O2', '-Os']) {
    await test(`${pipeline} at ${level}: a trace ends at the line that failed, and names no other function`, async () => {
      const { T } = build(input, [level]);
      const instructions = instructionsOf(T.evm.deployedBytecode);
      for (const [signature, selector] of Object.entries(T.evm.methodIdentifiers)) {
        const name = signature.split('(')[0];
        let steps;
        const [, { output }] = await play([{ deploy: 'T' }, { call: 'T', data: selector.padEnd(72, '0') }], () => creationCode(T), {
          onMessage: () => { steps = []; },
          onStep: ({ pc }) => { steps.push(instructions.get(pc)); },
        });
        const lines = linesOf(steps, output);
        assert.ok(lines.at(-1)?.endsWith(`// ${name}`), `${name}: ${lines}`);
        assert.deepEqual(lines.filter((line) => !line.includes(name)), []);
      }
    });
  }
}
