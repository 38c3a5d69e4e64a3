// Lets EthereumJS come near to what an input means: its run with unlimited gas and stack.
//
// A frame that is granted this has far more gas than it was given, though GAS does not show it, and
// a stack without a limit. A read of memory that nobody could pay for is free, since it may have been
// dropped; were its result used, that would show. A write of that kind still runs out of gas, and so
// does a loop that goes on for long after the frame's own gas is spent.
import { OPCODES, wrapOpcode } from './opcodes.js';

const GRANT = 1n << 28n; // pays for 11 MB of memory
const JUMPS_ON_GRANT = 200_000; // in one transaction
const FREE_READS_FROM = 1n << 20n;
const UNKNOWN_HASH = 0x9e3779b97f4a7c15n ** 4n;

/** For each read: the size that it takes from its operands, and what it gives far beyond all writes. */
const READS = [
  { name: 'MLOAD', operands: 1, sizeOf: () => 32n, result: 0n },
  { name: 'KECCAK256', operands: 2, sizeOf: ([, size]) => size, result: UNKNOWN_HASH },
];

export class Grants {
  frames = []; // for each frame that is running, whether it has the grant
  jumps = 0;

  constructor(evm) {
    this.hideGrant(evm);
    this.limitJumps(evm);
    for (const read of READS) this.freeRead(evm, read);
  }

  get active() {
    return this.frames.at(-1);
  }

  hideGrant(evm) {
    wrapOpcode(evm, 'GAS', (run) => (state) => {
      if (this.active) state.stack.push(state.gasLeft > GRANT ? state.gasLeft - GRANT : 0n);
      else run(state);
    });
  }

  /** Recursion takes a jump too, so this is the place to lift the stack's limit. */
  limitJumps(evm) {
    for (const name of ['JUMP', 'JUMPI']) {
      wrapOpcode(evm, name, (run) => (state, common) => {
        if (this.active) {
          state.stack._maxHeight = Infinity;
          if (state.gasLeft < GRANT && ++this.jumps > JUMPS_ON_GRANT) state.gasLeft = 0n;
        }
        run(state, common);
      });
    }
  }

  freeRead(evm, { name, operands, sizeOf, result }) {
    const isFree = ({ stack, memoryWordCount }) => {
      if (!this.active) return false;
      const taken = stack.peek(operands);
      const end = taken[0] + sizeOf(taken);
      return sizeOf(taken) > 0n && end > FREE_READS_FROM && end > 32n * memoryWordCount;
    };
    const entry = evm._opcodeMap[OPCODES.get(name)];
    const price = entry.gasHandler;
    entry.gasHandler = (state, gas, common) => (isFree(state) ? gas : price(state, gas, common));
    wrapOpcode(evm, name, (run) => (state, common) => {
      if (!isFree(state)) return run(state, common);
      state.stack.popN(operands);
      return state.stack.push(result);
    });
  }

  /** Gives what `run()` does for the frame of `message`, with the grant or without. Its caller pays no more than it gave. */
  async runFrame(message, granted, run) {
    const given = message.gasLimit;
    if (this.frames.length === 0) this.jumps = 0;
    this.frames.push(granted);
    if (granted) message.gasLimit += GRANT;
    const result = await run();
    message.gasLimit = given;
    this.frames.pop();
    return { ...result, executionGasUsed: result.executionGasUsed < given ? result.executionGasUsed : given };
  }
}
