#!/usr/bin/env node
// Holds spill maps to their bytecode. Each map must validate and pass `evmspill-map check`, and each of its
// program counters must be the instruction that it says. Then the case runs on EthereumJS. At each load of a
// slot, all that `evmspill-map at` says must be true, and at each instruction the stack must keep to the map.
//
// Usage: stops.js [--only REGEX] [--static] [FOLDER]... [-- EVMSPILL-OPTIONS]
//
// Cases are as for tests/bench/meter.js; the default is tests/map/cases. --static does not run them.
// Without options for evmspill, each is tried at -O0 and -O2, with reach 16 and 4.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { findCases, readText } from '../bench/meter.js';
import { play } from '../harness/chain.js';
import { byContract, creationCode } from '../harness/compile.js';
import { keccak } from '../harness/ethereumjs.js';
import { OPCODES } from '../harness/opcodes.js';
import { toBytes, toHex } from '../harness/words.js';
import { below, compileWithMap, elementsOf, facts, fixture, inspect, save, scratch } from './tools.js';

const SCHEMA = fixture('../../src/map/spill-map.xsd');
const DEFAULT_SETTINGS = [['-O0'], ['-O0', '--reach=4'], ['-O2'], ['-O2', '--reach=4']];
const PCS_PER_QUESTION = 5000;
const [MLOAD, MSTORE, JUMP] = ['MLOAD', 'MSTORE', 'JUMP'].map((name) => OPCODES.get(name));

const totals = { maps: 0, accesses: 0, stops: 0, slots: 0, candidates: 0, tags: 0, steps: 0 };

/** One unit of a map, by program counter. */
class Unit {
  constructor(node, file) {
    this.node = node;
    this.file = file;
    this.functions = below(node, 'function');
    this.calls = new Map(below(node, 'function', 'call').map((call) => [call.pc, call]));
    const values = below(node, 'slot', 'value');
    const accesses = (kind) => new Map(values.flatMap((value) =>
      below(value, kind).map(({ pc, slot }) => [pc, { slot, id: value.id }])));
    this.stores = accesses('store');
    this.loads = accesses('load');
    this.heights = new Uint32Array(node.size + 1);
    const pairs = below(node, 'heights')[0]?.text.split(' ').map(Number) ?? [];
    assert.ok(pairs.every((number, i) => i % 2 === 0 || number <= node.height), 'a height passes the greatest');
    for (let i = 0; i < pairs.length; i += 2) this.heights.fill(pairs[i + 1], pairs[i], pairs[i + 2]);
  }

  /** Whether `code` is this unit, followed by arguments if it is being deployed. */
  describes(code, creation) {
    const { size, keccak256 } = this.node;
    if (creation !== (this.node.code === 'creation') || (creation ? code.length < size : code.length !== size)) return false;
    const bytes = Uint8Array.from(code.subarray(0, size));
    for (const hole of below(this.node, 'hole')) bytes.fill(0, hole.offset, hole.offset + hole.size);
    return `0x${toHex(keccak(bytes))}` === keccak256;
  }

  /** What `at` says at a load. */
  at(pc) {
    if (this.answers === undefined) {
      const pcs = [...this.loads.keys()].map((each) => `--pc=${each}`);
      const unit = [`--contract=${this.node.contract}`, ...(this.node.code === 'creation' ? ['--creation'] : [])];
      this.answers = new Map();
      while (pcs.length > 0)
        for (const answer of facts('at', this.file, ...unit, ...pcs.splice(0, PCS_PER_QUESTION))) this.answers.set(answer.pc, answer);
    }
    return this.answers.get(pc);
  }

  /** Whether a call from one function to another is recursive: the callee leads back to the caller. */
  recurses(caller, callee) {
    if (!this.functions[callee].recursive) return false;
    if (this.functions[callee].reaches === undefined) {
      const reached = this.functions[callee].reaches = new Set([callee]);
      for (const id of reached) for (const call of below(this.functions[id], 'call')) reached.add(call.callee);
    }
    return this.functions[callee].reaches.has(caller);
  }
}

/** One run of a unit's code. */
class Frame {
  constructor(unit, code, data) {
    const externals = below(unit.node, 'external');
    const selector = `0x${toHex(data.subarray(0, 4))}`;
    this.unit = unit;
    this.code = code;
    this.bound = externals.find((external) => external.selector === selector) ?? externals.at(-1) ?? unit.node;
    this.callers = [];
    this.running = { id: 0, depth: 0 };
    this.stored = new Map(); // by value: its last word
    this.owners = new Map(); // by slot: the value that was last stored there
    this.previous = [];
  }

  /** A JUMP that follows no push of a label, and lands after the last call, is a return. */
  followCalls(pc) {
    const [last, beforeLast] = this.previous;
    const call = this.unit.calls.get(last);
    if (call) {
      this.callers.push({ ...this.running, pc: last });
      this.running = { id: call.callee, depth: this.running.depth + Number(this.unit.recurses(this.running.id, call.callee)) };
    } else if (this.code[last] === JUMP && pc === this.callers.at(-1)?.pc + 1 && last - beforeLast === 1) {
      this.running = this.callers.pop();
    }
    this.previous = [pc, last];
  }

  checkHeight(pc, height) {
    const recursion = this.running.depth * (this.bound['per-level'] ?? 0);
    if (height > this.bound.height + recursion)
      assert.fail(`the stack has ${height} words, but ${this.bound.name ?? 'the call'} may have ${this.bound.height + recursion}`);
    if (height > this.unit.heights[pc] + recursion)
      assert.fail(`the stack has ${height} words, more than the heights along the code allow`);
  }

  checkHolding({ id, slot, label, variables }, memory) {
    const word = BigInt(`0x${toHex(memory.subarray(slot, slot + 32))}`);
    assert.equal(this.owners.get(slot), id, `slot ${slot} was last stored for another value than ${label}`);
    assert.equal(word, this.stored.get(id), `slot ${slot} does not hold what was stored for ${label}`);
    for (const [, tag] of variables.flatMap(({ name }) => [...name.matchAll(/^tag(\d+)$/g)])) {
      assert.equal(word & 0xffn, BigInt(tag), `slot ${slot} does not hold tag${tag}`);
      totals.tags++;
    }
  }

  stop(pc, slot, memory) {
    const { slots, candidates, running } = this.unit.at(pc);
    const waiting = new Set(this.callers.map((caller) => caller.pc));
    const held = candidates.filter(({ calls }) => calls.some((call) => waiting.has(call)));
    assert.equal(running.length, 1);
    assert.ok(slots.some((holding) => holding.slot === slot), `at names no value in slot ${slot}`);
    assert.equal(new Set(slots.map((holding) => holding.slot)).size, slots.length, 'at names two values in one slot');
    for (const holding of [...slots, ...held]) this.checkHolding(holding, memory);
    totals.stops++;
    totals.slots += slots.length;
    totals.candidates += held.length;
  }

  step({ pc, stack, memory }) {
    if (this.unit.functions.length === 0) return;
    totals.steps++;
    this.followCalls(pc);
    this.checkHeight(pc, stack.length);
    const store = this.unit.stores.get(pc);
    if (store) {
      this.stored.set(store.id, stack.at(-2));
      this.owners.set(store.slot, store.id);
    }
    if (this.unit.loads.has(pc)) this.stop(pc, Number(stack.at(-1)), memory);
  }
}

async function run(steps, contracts, units) {
  const frames = [];
  const known = new Map();
  let message;
  let failure;

  function open({ stateManager, codeAddress }) {
    const creation = message.to === undefined;
    const code = creation ? message.data : stateManager.codeStack.at(-1).get(codeAddress.toString());
    if (!known.has(code)) known.set(code, units.find((unit) => unit.describes(code, creation)));
    assert.ok(known.get(code) || message.depth > 0, 'no unit has the hash of the code that runs');
    return known.get(code) && new Frame(known.get(code), code, message.data);
  }

  await play(steps, (name) => creationCode(contracts.get(name)), {
    gas: 200_000_000n,
    onMessage({ to, data, depth }) {
      message = { to, data, depth };
    },
    onStep(event) {
      if (failure) return;
      try {
        if (message?.depth === event.depth) frames[event.depth] = open(event);
        message = undefined;
        frames[event.depth]?.step(event);
      } catch (error) {
        const { contract, code } = frames[event.depth]?.unit.node ?? {};
        failure = new Error(`${contract} ${code}, pc ${event.pc}: ${error.message}`);
      }
    },
  });
  if (failure) throw failure;
}

function checkInstructions(unit, evm) {
  const { object } = unit.node.code === 'creation' ? evm.bytecode : evm.deployedBytecode;
  const code = toBytes(object.replace(/__.{36}__/g, '0'.repeat(40)));
  assert.ok(unit.describes(code, unit.node.code === 'creation'), `the hash of ${unit.node.contract} is wrong`);
  for (const [accesses, opcode] of [[unit.stores, MSTORE], [unit.loads, MLOAD]])
    for (const pc of accesses.keys()) {
      assert.equal(code[pc], opcode, `pc ${pc} of ${unit.node.contract} is another instruction`);
      totals.accesses++;
    }
  return object;
}

async function tryCase(stem, flags, isStatic) {
  const input = readText(`${stem}.input.json`);
  const names = Object.keys(JSON.parse(input).sources ?? {});
  const source = readText(`${stem}.sol`);
  if (source !== undefined && names.length === 1) save(names[0], source);

  const { file, xml, output } = compileWithMap(input, [`--base-path=${source === undefined ? '/nonexistent' : scratch}`, ...flags]);
  const contracts = byContract(output.contracts);
  const units = below(elementsOf(xml), 'unit').map((node) => new Unit(node, file));
  const bytecodes = units.filter(({ node }) => contracts.get(node.contract)?.evm.bytecode).map((unit, index) =>
    `--bytecode=${save(`${index}.bin`, checkInstructions(unit, contracts.get(unit.node.contract).evm))}`);
  const validation = spawnSync('xmllint', ['--noout', '--huge', '--schema', SCHEMA, file], { encoding: 'utf8' });
  assert.equal(validation.status, 0, validation.error?.message ?? validation.stderr);
  const { status, stdout, stderr } = inspect(['check', file, ...bytecodes]);
  assert.equal(status, 0, stdout + stderr);
  totals.maps++;
  if (!isStatic) await run(JSON.parse(readText(`${stem}.case.json`)).steps, contracts, units);
}

const cut = process.argv.includes('--') ? process.argv.indexOf('--') : process.argv.length;
const { values: options, positionals: folders } = parseArgs({
  args: process.argv.slice(2, cut), allowPositionals: true, options: { only: { type: 'string' }, static: { type: 'boolean' } },
});
const settings = cut < process.argv.length ? [process.argv.slice(cut + 1)] : DEFAULT_SETTINGS;
let failures = 0;
for (const stem of findCases(folders.length > 0 ? folders : [fixture('cases')], options.only))
  for (const flags of settings)
    await tryCase(stem, flags, options.static).catch((error) => {
      failures++;
      console.log(`FAIL ${stem} (${flags.join(' ')}): ${error.message}`);
    });
console.log(`${totals.maps} maps with ${totals.accesses} accesses; ${totals.steps} instructions run; ${totals.stops} stops, ` +
  `confirming ${totals.slots} slots, ${totals.candidates} of callers and ${totals.tags} tags; ${failures} failed`);
assert.ok(folders.length > 0 || options.static || (totals.candidates > 0 && totals.tags > 0), 'the cases no longer spill');
process.exitCode = failures > 0 || totals.maps === 0 ? 1 : 0;
