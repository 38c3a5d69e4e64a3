// Kernels in which a check and an access to memory must keep their order, or must both stay.
// kernels.js says what a kernel is.
import { times } from '../random.js';
import { safely } from './assembly.js';

const GAS = 100_000;

/** A read that nobody could pay for is not used, so it proves nothing about its address or size. */
function unusedRead(random) {
  const read = random.pick(['mload(add(p, a))', 'keccak256(p, a)', 'keccak256(add(p, a), 0x20)', 'mload(a)', 'keccak256(0, a)']);
  const isSafe = read.includes('p,');
  const code = `let p := mload(0x40) word := ${read}`;
  const check = random.pick(['require(a < 1 << 64);', 'if (a >> 64 != 0) revert Refused(b);', 's = a >> 64;', 's = a * 4;', 's = a + (1 << 255);']);
  const use = random.pick(['', 'if (a > 1 << 100 && a < 1 << 101) r = word;', 'if (a >> 90 == 1) r = word;']);
  return {
    body: `uint256 word; ${isSafe ? safely(code) : `assembly { ${code} }`} ${check} ${use}`, gas: GAS, breaksPromise: !isSafe,
    calls: [BigInt(random.below(200)), 1n << 200n, (1n << 255n) + 64n].map((a) => [a, 3n]), innerArguments: (a, b) => `${a} << 250, ${b}`,
  };
}

/** The free pointer moves by a size that is checked only then, but before any access. Other values are live meanwhile. */
function rejectedSize(random) {
  const live = times(random.below(7), (index) => `w${index}`);
  const move = safely(`mstore(0x40, add(mload(0x40), ${random.pick(['a', 'a', 'shl(5, a)'])}))`);
  const access = random.pick([
    'mstore(p, b) r := keccak256(p, 0x20)',
    `mstore(p, ${live.at(-1) ?? 'a'}) r := keccak256(p, 0x20)`,
    'mstore(p, 0) mstore(add(p, 0x20), 0) mstore(add(p, 0x40), 0) r := keccak256(p, 0x60)',
    'mstore(p, calldataload(4)) mstore(add(p, 0x20), calldataload(0x24)) r := keccak256(p, 0x40)',
  ]);
  const body = [
    ...live.map((name, index) => `uint256 ${name} = balances[${index}];`),
    random.chance(0.7) ? `for (uint256 i; i < b; i++) { ${move} }` : move,
    'require(a <= 1000);', safely(`let p := mload(0x40) ${access}`), 'require(r & 0xff != 0);',
    ...live.map((name) => `s = (s << 1) ^ ${name};`),
  ].join(' ');
  const sizes = [32n, 1n << BigInt(random.between(24, 60)), ...times(2, () => BigInt(-32 * random.between(1, 12)))];
  return { body, gas: GAS, calls: sizes.map((a) => [a, 1n]), innerArguments: (a) => `${a} & 0x10000020, 1` };
}

/** Neighbouring stores, which could be one copy but for the check among them. */
function checkAmongStores(random) {
  const source = random.pick([() => '0', (index) => `calldataload(${4 + 32 * index})`]);
  const stores = times(random.between(3, 5), (index) => safely(`mstore(add(p, ${32 * index}), ${source(index)})`));
  const check = random.pick(['require(a <= 1000);', 'if (a > 1000) return (1, 2);']);
  const body = [
    `uint256 p; ${safely('p := add(mload(0x40), a)')}`, ...stores.toSpliced(random.below(2), 0, check),
    safely(`r := keccak256(p, ${32 * stores.length})`),
  ].join(' ');
  return { body, gas: GAS, calls: [[64n, 1n], [1n << 40n, 1n]], innerArguments: (a, b) => `${a} & 0x10000020, ${b}` };
}

/** A write that nothing reads, which is there to burn the gas. */
function deliberateFailure(random) {
  const write = random.pick(['mstore(add(p, a), b)', 'calldatacopy(p, calldatasize(), a)', 'mstore8(add(p, a), 0)', 'codecopy(p, codesize(), a)']);
  const body = `${safely(`let p := mload(0x40) ${write}`)} ${random.pick(['r = 1;', 'require(a < 100);', 'revert Refused(b);'])}`;
  return { body, gas: GAS, calls: [[40n, 1n], [1n << BigInt(random.pick([32, 64, 200])), 1n]], innerArguments: (a, b) => `${a} & 0x100000020, ${b}` };
}

export const CHECKS = [
  { weight: 2, make: unusedRead }, { weight: 2.5, make: rejectedSize }, { weight: 0.7, make: checkAmongStores }, { weight: 0.7, make: deliberateFailure },
];
