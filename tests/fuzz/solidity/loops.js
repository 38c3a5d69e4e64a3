// Kernels whose loops run for a huge number of trips, or for ever. kernels.js says what a kernel is.
import { MAX_WORD } from '../../harness/words.js';
import { safely } from './assembly.js';

export const OVERFLOW = 'overflow';

const GAS = 20_000;
const wrap = (value) => BigInt.asUintN(256, value);

/** Counts of trips: few, more than GAS pays for, and such that a multiple of them wraps to a small number. */
function counts(random) {
  const near = (bits) => wrap((1n << BigInt(bits)) + BigInt(random.between(-1, 2)));
  const other = random.pick([BigInt(random.between(100, 900)), MAX_WORD, MAX_WORD, near(random.pick([254, 253, 251, 129, 128, 64]))]);
  return [BigInt(random.below(6)), (1n << 255n) + BigInt(random.pick([0, 1, 1, 1, 2])), other];
}

const callsWith = (random, firsts) => firsts.map((a) => [a, BigInt(random.below(9))]);

/** Loops up to `a`. `span(a)` gives the first value of `i`, and the number of trips if `i` could not wrap. */
const SHAPES = [
  { loop: (body) => `for (uint256 i; i < a; i++) { ${body} }`, stride: 1n, span: (a) => [0n, a] },
  { loop: (body) => `for (uint256 i; i < a; ++i) { ${body} }`, stride: 1n, span: (a) => [0n, a] },
  { loop: (body) => `for (uint256 i; i != a; i += 1) { ${body} }`, stride: 1n, span: (a) => [0n, a] },
  { loop: (body) => `for (uint256 i = 1; i <= a; i++) { ${body} }`, stride: 1n, span: (a) => [1n, a] },
  { loop: (body) => `for (uint256 i = a; i > 0; i--) { ${body} }`, stride: -1n, span: (a) => [a, a] },
  { loop: (body) => `uint256 i; while (i < a) { ${body} i += 2; }`, stride: 2n, span: (a) => [0n, (a + 1n) / 2n] },
  { loop: (body) => `for (uint256 i; i < a; i += 32) { ${body} }`, stride: 32n, span: (a) => [0n, (a + 31n) / 32n] },
  { loop: (body) => `uint256 i; do { ${body} } while (++i < a);`, stride: 1n, span: (a) => [0n, a > 0n ? a : 1n] },
];

/** The first two are what people mostly write, and so what an optimiser looks for. */
const someShape = (random) => random.pick(random.chance(0.5) ? SHAPES.slice(0, 2) : SHAPES);

/** What code after a loop may ask, and a compiler may not answer from the loop's having ended. */
const AFTERTHOUGHTS = [
  { text: 'b', value: (a, b) => b },
  { text: 'a >> 128', value: (a) => a >> 128n },
  { text: 'a > type(uint64).max ? 1 : 2', value: (a) => (a >> 64n > 0n ? 1n : 2n) },
];

/** Adds up `base + i * slope`. The sum has a closed form, so the result is known for any count. */
function sum(random) {
  const [shape, after, checked] = [someShape(random), random.pick(AFTERTHOUGHTS), random.chance(0.7)];
  const [base, slope] = [random.pick(['b', 0n, 1n, 2n, 100n, 100n]), random.pick([0n, 1n, 2n, 4n, 10n, 32n])];
  const loop = shape.loop(`r += ${base}${slope === 0n ? '' : ` + i * ${slope}`};`);
  const meaning = (a, b) => {
    const [first, trips] = shape.span(a);
    if (first + trips * shape.stride > MAX_WORD) return checked ? OVERFLOW : undefined;
    const total = trips * (base === 'b' ? b : base) + slope * (trips * first + shape.stride * trips * (trips - 1n) / 2n);
    return checked && total > MAX_WORD ? OVERFLOW : [wrap(total), after.value(a, b)];
  };
  return {
    body: `${checked ? loop : `unchecked { ${loop} }`} s = ${after.text};`, gas: GAS, meaning,
    calls: callsWith(random, counts(random)), innerArguments: (a, b) => `${a} % 16, ${b} % 16`,
  };
}

/** Work that has no closed form, on a multiple of the counter, which tempts a compiler to count in those. */
function churn(random) {
  const scale = random.pick([2, 2, 4, 32, 32, 10]);
  const body = random.pick([
    safely(`for { let i := 0 } lt(i, a) { i := add(i, 1) } { mstore(0, r) mstore(0x20, mul(i, ${scale})) r := keccak256(0, 0x40) }`),
    safely(`for { let i := 0 } lt(i, a) { i := add(i, 1) } { r := add(mul(r, r), calldataload(add(4, mul(i, ${scale})))) }`),
    `unchecked { ${someShape(random).loop(`r = (r * r + b + 1) ^ (i * ${scale});`)} }`,
  ]);
  return { body, gas: GAS, calls: callsWith(random, counts(random)), innerArguments: (a, b) => `${a} % 8 + (${a} << 255), ${b}` };
}

/** Loops that end at once for some arguments, and never for the rest. */
function endless(random) {
  const body = random.pick([
    'while (a > 5) {}',
    'while (a > 5) { s ^= b; }',
    'unchecked { for (uint8 i; i < a; i++) s += b; }',
    'unchecked { for (uint256 i; i != (a > 5 ? 7 : 6); i += 2) {} }',
    'unchecked { for (uint256 i = a; i >= 0 && a > 5; i--) s += 3; }',
    `unchecked { for (uint256 i; i <= (a > 5 ? type(uint256).max : a); i++) { ${random.pick(['', 's += 2;'])} } }`,
    `if (a > 5) { ${safely('for { let i := 0 } lt(i, not(b)) { i := add(i, 32) } { s := add(s, 1) }')} }`,
  ]);
  return { body: `${body} r = 1;`, gas: GAS, calls: callsWith(random, [BigInt(random.below(6)), random.pick([256n, MAX_WORD])]) };
}

/** Copies or clears words by a length from which too much may have been taken. */
function copy(random) {
  const source = random.pick(['mload(add(from, i))', 'mload(add(from, i))', 'calldataload(add(4, i))', '0']);
  const size = random.pick([6, 32, 70]);
  const loop = random.pick([
    `for { let i := 0 } lt(i, size) { i := add(i, 32) } { mstore(add(to, i), ${source}) }`,
    `for { let i := 0 } lt(i, size) { i := add(i, 32) } { mstore(add(to, i), ${source}) }`,
    `let i := 0 for {} 1 {} { mstore(add(to, i), ${source}) i := add(i, 32) if iszero(lt(i, size)) { break } }`,
  ]);
  const body = `bytes memory text = "${'abcdefg'.repeat(10).slice(0, size)}"; ` +
    safely(`let size := sub(mload(text), a) let from := add(text, 32) let to := mload(0x40) mstore(to, b) ${loop} r := mload(to)`);
  const cuts = [random.below(size), size + 1, size + random.between(2, 40)].map(BigInt);
  return { body, gas: GAS, calls: callsWith(random, cuts), innerArguments: (a, b) => `${a} % ${size + 9}, ${b}` };
}

export const LOOPS = [{ weight: 4, make: sum }, { weight: 2, make: churn }, { weight: 1.5, make: endless }, { weight: 2, make: copy }];
