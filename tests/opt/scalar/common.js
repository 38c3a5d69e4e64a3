// What the tests of rules and of ranges share.
import { execFileSync } from 'node:child_process';
import { MAX_WORD as ONES } from '../../harness/words.js';

export const SIGN = 1n << 255n;

/** The arithmetic opcodes, as [byte, operands]. */
export const ARITHMETIC = {
  ADD: [0x01, 2], MUL: [0x02, 2], SUB: [0x03, 2], DIV: [0x04, 2], SDIV: [0x05, 2], MOD: [0x06, 2], SMOD: [0x07, 2],
  ADDMOD: [0x08, 3], MULMOD: [0x09, 3], EXP: [0x0a, 2], SIGNEXTEND: [0x0b, 2], LT: [0x10, 2], GT: [0x11, 2],
  SLT: [0x12, 2], SGT: [0x13, 2], EQ: [0x14, 2], ISZERO: [0x15, 1], AND: [0x16, 2], OR: [0x17, 2], XOR: [0x18, 2],
  NOT: [0x19, 1], BYTE: [0x1a, 2], SHL: [0x1b, 2], SHR: [0x1c, 2], SAR: [0x1d, 2], CLZ: [0x1e, 1],
};

export const EDGES = [0n, 1n, 2n, 3n, 8n, 31n, 255n, 256n, (1n << 128n) - 1n, 1n << 128n, SIGN - 1n, SIGN, ONES - 255n, ONES - 31n, ONES - 30n, ONES];

/** Every way to take one member of each list. */
export const product = (lists) => lists.reduce((rows, list) => rows.flatMap((row) => list.map((each) => [...row, each])), [[]]);

/** The lines that a program prints. */
export const linesOf = (program, args, input) =>
  execFileSync(program, args, { input, encoding: 'utf8', maxBuffer: 1 << 28 }).trimEnd().split('\n');

/** Runs probe.c, from the build folder. */
export const probe = (command, input) => linesOf('tests/opt/scalar/probe', [command], input);
