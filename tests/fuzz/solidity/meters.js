// Kernels that measure what the EVM rations: gas and stack. kernels.js says what a kernel is.
//
// A reading of gas is seen only through a threshold that lies far from both the cheap case and the dear
// one. The dear work gives the kernel's result, so no compiler may drop it.
import { times } from '../random.js';
import { safely } from './assembly.js';

/** As a kernel's first argument: the greatest for which the input does not run out of stack. */
export const DEEPEST = 'deepest';

const GAS = 100_000;
const THRESHOLD = 1800;

/** An expression that costs over 2,100 gas the first time, and the declaration that it needs. */
function dearWork(random, name) {
  return random.pick([
    { work: `${name}Slot`, state: `uint256 ${name}Slot;` },
    { work: `${name}Slot`, state: `uint256 ${name}Slot;` },
    { work: `${name}Slots[a & 1]`, state: `mapping(uint256 => uint256) ${name}Slots;` },
    { work: `address(${random.between(0x1000, 0xffff)}).balance` },
    { work: '((a | 3) ** (2**255 + 1)) ** (b | 2**254)' },
  ]);
}

/** The work comes before, between or after two readings, and its result is used at once or on one branch. */
function metered(random, name) {
  const { work, state } = dearWork(random, name);
  const readings = ['uint256 start = gasleft();', 'uint256 end = gasleft();'];
  const parts = readings.toSpliced(random.pick([0, 1, 1, 1, 2]), 0, `uint256 x = ${work};`);
  if (random.chance(0.4)) parts.splice(parts.indexOf(readings[1]), 0, safely('mstore(0, b) r := keccak256(0, 0x20)'));
  const use = random.pick(['r ^= x;', 'if (b > 0) r ^= x;']);
  return { body: `unchecked { ${parts.join(' ')} s = start - end > ${THRESHOLD} ? 1 : 0; ${use} }`, state };
}

/** Only the first trip finds the slot cold, and that must be within the readings. */
function meteredTrips(random, name) {
  const test = `if (start - gasleft() > ${THRESHOLD}) s = 1;`;
  const loop = random.pick([(body) => `for (uint256 i; i < b; i++) { ${body} }`, (body) => `uint256 i; do { ${body} } while (++i < b);`]);
  return { body: loop(`uint256 start = gasleft(); r += ${name}Slot; ${test}`), state: `uint256 ${name}Slot;` };
}

/** Works until some gas is spent. Were the readings merged, it would never end. */
function untilSpent(random) {
  return { body: `uint256 floor = gasleft() - ${random.between(500, 3000)}; while (gasleft() > floor) {} r = a;` };
}

const meter = (make) => (random, name) =>
  ({ ...make(random, name), gas: GAS, calls: [[BigInt(random.below(9)), BigInt(random.between(1, 3))]] });

/** Recursion with values that live across the call, as deep as the input can go. */
function recursion(random, name) {
  const live = times(random.between(1, 7), (index) => `w${index}`);
  const step = (own, next) => `function ${own}(uint256 n, uint256 x) internal returns (uint256 y) { unchecked { if (n == 0) return x; ${[
    ...live.map((each, index) => `uint256 ${each} = ${random.pick([`x * ${index + 3}`, `x ^ n << ${index}`, `${live[index - 1] ?? 'n'} * x`])};`),
    `y = ${next}(n - 1, ${random.pick(live)} + 1);`,
    ...live.filter(() => random.chance(0.8)).map((each) => `y = y * ${random.pick(['3', 'n', 'x'])} + ${each};`),
  ].join(' ')} } }`;
  const [down, up] = [`${name}Down`, `${name}Up`];
  const state = random.chance(0.7) ? step(down, down) : `${step(down, up)} ${step(up, down)}`;
  return { body: `r = ${down}(a, b);`, state, gas: 3_000_000, calls: [[3n, 5n], [DEEPEST, 7n]] };
}

export const METERS = [
  { weight: 3, make: meter(metered) }, { weight: 1, make: meter(meteredTrips) }, { weight: 0.4, make: meter(untilSpent) },
  { weight: 1, make: recursion },
];
