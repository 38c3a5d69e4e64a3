#!/usr/bin/env node
// What solc's Yul says of its source: the spill map's names, and the source map at -O0.
import assert from 'node:assert/strict';
import { play } from '../harness/chain.js';
import { byContract, creationCode, evmspill } from '../harness/compile.js';
import { OPCODES } from '../harness/opcodes.js';
import { selector, wordHex } from '../harness/words.js';
import { solcAnswer } from '../harness/yul.js';

const SOURCE = `contract C {
  error Odd(uint n);
  function walk(uint n) external pure returns (uint total) {
    require(n != 7);
    if (n == 9) revert Odd(n);
    uint copy = n;
    uint unset;
    for (uint i = 0; i < n; i++) {
      if (i == 1) { continue; } else { copy = i; }
      if (i == 3) break;
      total += copy;
    }
    return total + unset;
  }
  function deep(uint first) external returns (uint last) {
    assembly ("memory-safe") {
      let a := sload(1) let b := sload(2) let c := sload(3) let d := sload(4) let e := sload(5)
      sstore(a, b) sstore(c, d) sstore(e, first) sstore(b, c) sstore(d, e) sstore(first, a)
      last := add(add(add(a, b), add(c, d)), add(e, first))
    }
  }
}`;
const answer = JSON.parse(solcAnswer('Solidity', 'C.sol', SOURCE, { viaIR: true }, ['ir', 'evm.methodIdentifiers']));
answer.sources['C.sol'].content = SOURCE;

function run(flags) {
  const { output, failure } = evmspill(JSON.stringify(answer), ['--format=json', ...flags]);
  assert.equal(failure, undefined);
  return output;
}

/** The { pc, opcode, begin, end, jump } of each instruction. */
function instructionsOf({ object, sourceMap }) {
  const code = Buffer.from(object, 'hex');
  let [pc, last] = [0, []];
  return sourceMap.split(';').map((entry) => {
    last = [0, 1, 2, 3].map((index) => entry.split(':')[index] || last[index]);
    const instruction = { pc, opcode: code[pc], begin: Number(last[0]), end: Number(last[0]) + Number(last[1]), jump: last[3] };
    const width = code[pc] - OPCODES.get('PUSH0');
    pc += 1 + (width > 0 && width <= 32 ? width : 0);
    return instruction;
  });
}

const map = run(['-O0', '--reach=4', '--output=/dev/null', '--map=-']);
assert.match(map, /code="runtime" placement="guard"/, 'an error that is encoded at address 0 is memory-safe');
assert.match(map, /<function [^>]*name="C\.deep"/);
assert.match(map, /<external [^>]*name="walk\(uint256\)"/);
for (const [name, declaration] of [['a', 'a := sload'], ['first', 'first) external']]) {
  const begin = SOURCE.indexOf(declaration);
  assert.match(map, new RegExp(`<variable name="${name}"[^>]* begin="${begin}" end="${begin + name.length}"`));
}
assert.doesNotMatch(map, /name="(var_|expr_|usr\$|fun_)/);

const contract = byContract(JSON.parse(run(['-O0'])).contracts).get('C.sol:C');
const instructions = instructionsOf(contract.evm.deployedBytecode);
const hits = new Map();
const calls = [5n, 7n, 2n].map((n) => ({ call: 'C', data: selector('walk(uint256)') + wordHex(n) }));
let messages = 0;
await play([{ deploy: 'C' }, ...calls], () => creationCode(contract), {
  onMessage: () => messages++,
  onStep: ({ pc }) => messages > 1 && hits.set(pc, (hits.get(pc) ?? 0) + 1),
});

const within = (text) => instructions.filter(({ begin, end }) => begin >= SOURCE.indexOf(text) && end <= SOURCE.indexOf(text) + text.length);
const hitsOf = (instruction) => hits.get(instruction.pc) ?? 0;

// A statement is counted by its first instruction.
const COUNTS = {
  'require(n != 7)': 3, 'revert Odd(n)': 0, 'uint copy = n': 2, 'uint unset': 2, 'uint i = 0': 2, 'i < n': 7, 'i++': 5,
  'continue': 2, 'copy = i': 4, 'break': 1, 'total += copy': 3, 'return total + unset': 2,
};
for (const [statement, count] of Object.entries(COUNTS)) assert.equal(hitsOf(within(statement)[0]), count, statement);

// A branch is its statement's last JUMPI. It jumps where a `require` holds, and to an `else`.
for (const [statement, falls, jumps] of [['require(n != 7)', 1, 2], ['if (i == 1) { continue; } else { copy = i; }', 2, 4]]) {
  const branch = within(statement).findLast(({ opcode }) => opcode === OPCODES.get('JUMPI'));
  const index = instructions.indexOf(branch);
  assert.ok(within(statement).includes(instructions[index - 1]), statement);
  assert.deepEqual([hitsOf(instructions[index + 1]), hitsOf(branch)], [falls, falls + jumps], statement);
}

const jumpsOf = (kind) => instructions.filter(({ jump }) => jump === kind);
assert.ok([...jumpsOf('i'), ...jumpsOf('o')].every(({ opcode }) => opcode === OPCODES.get('JUMP')));
assert.ok(jumpsOf('o').some(({ begin }) => begin === SOURCE.indexOf('function walk')));
