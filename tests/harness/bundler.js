// What a bundler of ERC-4337 looks for in a trace (ERC-7562), and whether an output has kept it.
import { OPCODES, wrapOpcode } from './opcodes.js';

/** The opcodes that must be followed at once by one of some others. */
const FOLLOWERS = { GAS: ['CALL', 'CALLCODE', 'DELEGATECALL', 'STATICCALL'], EXTCODESIZE: ['ISZERO'] };

/** The opcodes that are banned, always or on some accounts. Those of one entry may stand for each other. */
const BANNED = [
  'ORIGIN', 'GASPRICE', 'BLOCKHASH', 'COINBASE', 'TIMESTAMP', 'NUMBER', 'PREVRANDAO', 'GASLIMIT', 'BASEFEE', 'BLOBHASH',
  'BLOBBASEFEE', 'BALANCE or SELFBALANCE', 'EXTCODESIZE', 'EXTCODEHASH', 'EXTCODECOPY',
];

const followed = (name) => `${name} directly before ${FOLLOWERS[name][0]}`;
const parted = (name) => `${name} without ${FOLLOWERS[name][0]} after it`;

/** Has `evm` call `count(event)` for each instruction that matters to a bundler. */
export function watchTrace(evm, count) {
  const watch = (name, eventOf) => wrapOpcode(evm, name, (run) => (state, common) => {
    count(eventOf(state));
    return run(state, common);
  });
  for (const entry of BANNED) for (const name of entry.split(' or ')) watch(name, () => entry);
  for (const [name, followers] of Object.entries(FOLLOWERS)) {
    const bytes = followers.map((follower) => OPCODES.get(follower));
    watch(name, ({ code, programCounter }) => (bytes.includes(code[programCounter]) ? followed(name) : parted(name)));
  }
}

/** Given the counts of events in a transaction of the input and of the output, a rule that only the output breaks. */
export function brokenRule(before, after) {
  const excess = (event) => (after[event] ?? 0) - (before[event] ?? 0);
  // A loop that reads GAS may take any number of trips, so it is the calls that are counted.
  const event = [...BANNED, parted('GAS')].find((each) => each in after && !(each in before)) ??
    [parted('EXTCODESIZE')].find((each) => excess(each) > 0) ?? [followed('GAS')].find((each) => excess(each) < 0);
  return event && `a bundler sees ${event} ${after[event] ?? 0} times, but ${before[event] ?? 0} times in the input`;
}
