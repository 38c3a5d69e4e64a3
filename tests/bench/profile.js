#!/usr/bin/env node
// Where the compute gas of some cases goes: by kind of opcode, by opcode, and by line of source.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { byContract } from '../harness/compile.js';
import { OPCODES } from '../harness/opcodes.js';
import { toHex } from '../harness/words.js';
import { findCases, measure, readText, splitArguments } from './meter.js';

const USAGE = `usage: profile.js [--only REGEX] [--top N] [--listing] FOLDER... [-- EVMSPILL-OPTIONS]
Each case weighs the same. --listing prints every instruction, with its runs and its line of source.`;

const NAMES = new Map([...OPCODES].reverse().map(([name, byte]) => [byte, name]));
const KINDS = [
  ['shuffles', /^(DUP|SWAP|POP)/], ['branches', /JUMPI$/], ['jumps', /JUMP(DEST)?$/], ['pushes', /^PUSH/],
  ['hashing and copying', /KECCAK|COPY/], ['memory', /^M(LOAD|STORE)/], ['comparisons', /^(S?[LG]T|EQ|ISZERO)$/],
  ['bits', /^(AND|X?OR|NOT|BYTE|SH[LR]|SAR|SIGNEXTEND|CLZ)$/], ['arithmetic', /^(ADD|SUB|MUL|S?DIV|S?MOD|EXP)(MOD)?$/],
  ['other', /./],
];

function* instructions(code) {
  for (let pc = 0, next; pc < code.length; pc = next) {
    const name = NAMES.get(code[pc]) ?? 'INVALID';
    next = pc + 1 + Number(/^PUSH(\d+)$/.exec(name)?.[1] ?? 0);
    const pushesTarget = next > pc + 1 && /^JUMPI?$/.test(NAMES.get(code[next]));
    yield { pc, name, data: toHex(code.subarray(pc + 1, next)), role: pushesTarget ? `PUSH for ${NAMES.get(code[next])}` : name };
  }
}

/** The [offset, length, source] of each instruction of the contract that `code` is deployed from. */
function rangesOf(code, output) {
  const sameLength = [...byContract(output.contracts).values()].map(({ evm }) => evm?.deployedBytecode)
    .find((bytecode) => bytecode?.object?.length === 2 * code.length);
  let last = [];
  return (sameLength?.sourceMap ?? '').split(';').map((entry) => {
    const fields = entry.split(':');
    last = [0, 1, 2].map((index) => (fields[index] ? Number(fields[index]) : last[index]));
    return last;
  });
}

/** Turns a range into "file:line  text", with sources from NAME.request.json or NAME.sol. */
function lineFinder(stem, output) {
  const request = JSON.parse(readText(`${stem}.request.json`) ?? '{}');
  const sources = new Map(Object.entries(output.sources ?? {}).map(([file, { id }]) =>
    [id, { file, bytes: Buffer.from(request.sources?.[file]?.content ?? readText(`${stem}.sol`) ?? '') }]));
  const found = new Map();
  return ([offset, , index] = []) => {
    if (!sources.has(index)) return 'generated code';
    const { file, bytes } = sources.get(index);
    const key = `${index}:${offset}`;
    if (!found.has(key)) {
      const line = bytes.subarray(0, offset).toString().split('\n').length;
      found.set(key, `${path.basename(file)}:${line}  ${bytes.toString().split('\n')[line - 1].trim().slice(0, 80)}`);
    }
    return found.get(key);
  };
}

function printTable(title, shares, top) {
  console.log(`\n${title}`);
  for (const [name, share] of [...shares].sort((a, b) => b[1] - a[1]).slice(0, top))
    console.log(`${(100 * share).toFixed(1).padStart(6)}%  ${name}`);
}

function printListing(rows) {
  let previous;
  for (const { pc, name, data, runs, line } of rows) {
    const instruction = `${pc.toString(16).padStart(4, '0')} ${String(runs || '').padStart(7)}  ${name} ${data}`;
    console.log(line === previous ? instruction.trimEnd() : `${instruction.padEnd(32)} // ${line}`);
    previous = line;
  }
}

async function main() {
  const { own, flags } = splitArguments(process.argv.slice(2));
  const { values, positionals } = parseArgs({
    args: own, allowPositionals: true,
    options: { only: { type: 'string' }, top: { type: 'string', default: '20' }, listing: { type: 'boolean' } },
  });
  const stems = findCases(positionals, values.only);
  if (stems.length === 0) throw new Error(USAGE);
  const tables = { kind: new Map(), opcode: new Map(), line: new Map() };
  for (const stem of stems) {
    const { compute, size, output, codes } = await measure(stem, flags);
    const lineAt = lineFinder(stem, output);
    console.log(`${path.basename(stem)}: compute ${compute}, size ${size}`);
    for (const { code, runs, gas } of codes.filter((each) => each.runs[0] > 0)) {
      const ranges = rangesOf(code, output);
      const rows = [...instructions(code)].map((row, index) => ({ ...row, runs: runs[row.pc], line: lineAt(ranges[index]) }));
      if (values.listing) printListing(rows);
      for (const { pc, role, line } of rows.filter((row) => gas[row.pc] > 0)) {
        const keys = { kind: KINDS.find(([, pattern]) => pattern.test(role))[0], opcode: role.replace(/^(PUSH|DUP|SWAP)\d+/, '$1'), line };
        for (const [by, key] of Object.entries(keys))
          tables[by].set(key, (tables[by].get(key) ?? 0) + gas[pc] / compute / stems.length);
      }
    }
  }
  for (const [by, shares] of Object.entries(tables)) printTable(`By ${by}`, shares, Number(values.top));
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
