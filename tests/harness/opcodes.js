// The opcodes by name, from EthereumJS, and the two that only the input has.
import { getOpcodesForHF, rulesOf } from './ethereumjs.js';

const DUPX = 0x0c;
const SWAPX = 0x0d;

export const OPCODES = new Map([
  ...[...getOpcodesForHF(rulesOf('amsterdam')).opcodes].map(([byte, { fullName }]) => [fullName, byte]),
  ['SHA3', 0x20], ['DIFFICULTY', 0x44], ['PREVRANDAO', 0x44], ['INVALID', 0xfe], ['DUPX', DUPX], ['SWAPX', SWAPX],
]);

export const DEEP_OPCODES = [
  { opcode: DUPX, opcodeName: 'DUPX', baseFee: 0, logicFunction: ({ stack }) => stack.dup(Number(stack.pop())) },
  { opcode: SWAPX, opcodeName: 'SWAPX', baseFee: 0, logicFunction: ({ stack }) => stack.swap(Number(stack.pop())) },
];

/** Replaces what an opcode does on one EVM by `wrap(what it did)`. */
export function wrapOpcode(evm, name, wrap) {
  const entry = evm._opcodeMap[OPCODES.get(name)];
  entry.opHandler = wrap(entry.opHandler);
}
