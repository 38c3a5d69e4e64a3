// Memory-safe inline assembly that does all that Solidity's documentation allows: it borrows the
// scratch space, the free pointer and the zero slot at computed addresses, and moves the free pointer.
// Each piece is one line, with the test that makes it safe. None reads memory that it has not written,
// or lets the address of an object be seen.
import { BYTES, LIST, RECORD } from './types.js';

export const safely = (code) => `assembly ("memory-safe") { ${code} }`;

/** A small number that the compiler cannot know, as { setup, high, low }: its names in Solidity and in assembly. */
function index(maker, target) {
  const loadedFrom = (type, field) => {
    const name = maker.variable(type);
    return name && { high: `${name}.${field}`, low: `mload(${name})` };
  };
  return maker.oneOf([
    [4, () => loadedFrom(LIST, 'length')],
    [4, () => loadedFrom(BYTES, 'length')],
    [3, () => loadedFrom(RECORD, 'size')],
    [0.3, () => ({ setup: `cursor = ${maker.leaf()} % 3;`, high: 'cursor', low: 'sload(cursor.slot)' })],
    [0.5, () => ({ setup: `${target} %= 4;`, high: target, low: target })],
  ]);
}

/** Gives `use(address)` for an address from 0 to `last`, under the test that keeps it so. */
function atComputedAddress(maker, target, last, use) {
  const { random } = maker;
  const { setup = '', high, low } = index(maker, target);
  const base = 32 * random.below(last / 32);
  const scaled = (count) => random.pick([`shl(5, ${count})`, `mul(${count}, 32)`]);
  const back = random.between(2, 3);
  const [address, most] = random.pick([
    [`add(${base}, ${low})`, last - base],
    [`add(${base}, ${scaled(low)})`, (last - base) / 32],
    [`sub(${last}, ${scaled(low)})`, last / 32],
    [`add(${last - 0x20}, ${low})`, 0x20],
    [`add(0x60, sub(${low}, ${32 * back}))`, 32 * back - 0x60 + last],
    [`add(0x60, ${scaled(`sub(${low}, ${back})`)})`, back - 3 + last / 32],
  ]);
  return `${setup} if (${high} <= ${most}) { ${use(address)} }`.trim();
}

const fill = (maker, addresses) => addresses.map((address) => `mstore(${address}, ${maker.atom()})`).join(' ');

/** A store at a computed address is seen at constant ones, or the other way round. */
function borrowScratch(maker, target) {
  return atComputedAddress(maker, target, 0x20, (address) => safely(`let at := ${address} ${fill(maker, [0, 0x20])} ${maker.random.pick([
    `mstore(at, not(${maker.atom()})) ${target} := add(mul(mload(0), 3), mload(0x20))`,
    `mstore(at, not(${maker.atom()})) ${target} := keccak256(0, 0x40)`,
    `mstore8(at, 0xa5) ${target} := sub(mload(0), mload(0x20))`,
    `${target} := mload(at) ${fill(maker, [0, 0x20])}`,
  ])}`));
}

/** The same across the free pointer and the zero slot, which are then put back. */
function borrowReserved(maker, target) {
  const last = maker.random.pick([0x40, 0x40, 0x60]);
  const filled = () => fill(maker, [0, 0x20, 0x40, 0x60].filter((address) => address <= last));
  const restore = `mstore(0x40, free)${last === 0x60 ? ' mstore(0x60, 0)' : ''}`;
  return atComputedAddress(maker, target, last, (address) => safely(`let at := ${address} let free := mload(0x40) ${maker.random.pick([
    `mstore(at, not(${maker.atom()})) ${target} := shr(64, mload(0x40))`,
    `${filled()} mstore(at, not(${maker.atom()})) ${target} := add(mload(0x40), mload(${last - 0x20}))`,
    `${filled()} mstore(at, not(${maker.atom()})) ${target} := keccak256(0, ${last + 0x20})`,
    `${filled()} ${target} := mload(at)`,
  ])} ${restore}`));
}

/** An allocation that takes effect only if a computed address is 0x40. */
function allocateIndirectly(maker, target) {
  const { setup = '', high, low } = index(maker, target);
  const [address, most] = maker.random.pick([[`shl(5, ${low})`, 2], [`add(0x20, mul(${low}, 32))`, 1], [`sub(0x40, shl(5, ${low}))`, 2]]);
  return `${setup} if (${high} <= ${most}) { ${safely(`let first := mload(0x40) mstore(${address}, add(first, 0x40)) ` +
    `let second := mload(0x40) mstore(first, ${maker.atom()}) mstore(second, 7) ${target} := add(mload(first), sub(second, first))`)} }`.trim();
}

/** Words at the free pointer, which stays, or moves by a whole number of words or not. */
function useFreeMemory(maker, target) {
  const move = maker.random.pick(['', 'mstore(0x40, add(p, 0x40))', `mstore(0x40, add(p, add(0x40, and(${maker.atom()}, 0x3f))))`]);
  const overwrite = maker.random.pick([
    '', `mstore(add(p, and(${maker.atom()}, 0x1f)), ${maker.atom()})`, `calldatacopy(p, 4, and(${maker.atom()}, 0x3f))`,
    ...(maker.style.since('cancun') ? [`mcopy(add(p, 7), p, and(${maker.atom()}, 0x1f))`] : []),
  ]);
  return safely(`let p := mload(0x40) ${move} ${fill(maker, ['p', 'add(p, 0x20)'])} ${overwrite} ${target} := keccak256(p, 0x40)`);
}

/** Changes an object, or takes the place of one with a new one. */
function touchObject(maker, target) {
  const name = maker.variable(LIST);
  return name && safely(maker.random.pick([
    `if mload(${name}) { mstore(add(${name}, shl(5, mload(${name}))), ${maker.atom()}) }`,
    `if mload(${name}) { mstore(${name}, sub(mload(${name}), 1)) }`,
    `${target} := keccak256(${name}, shl(5, add(mload(${name}), 1)))`,
    `${name} := mload(0x40) mstore(0x40, add(${name}, 0x40)) mstore(${name}, 1) mstore(add(${name}, 0x20), ${maker.atom()})`,
  ]));
}

const loadInVain = (maker) => safely(`pop(${maker.random.pick(['mload(', 'keccak256(0, '])}and(${maker.atom()}, 0x1f)))`);

/** A statement that may assign to the word `target`. */
export const assemblyStatement = (maker, target) => maker.oneOf([
  [3, () => borrowScratch(maker, target)],
  [4, () => borrowReserved(maker, target)],
  [2, () => allocateIndirectly(maker, target)],
  [2, () => useFreeMemory(maker, target)],
  [2, () => touchObject(maker, target)],
  [0.5, () => loadInVain(maker)],
  [maker.style.since('cancun') / 2, () => safely(`tstore(and(${maker.atom()}, 1), ${maker.atom()}) ${target} := tload(0)`)],
]);
