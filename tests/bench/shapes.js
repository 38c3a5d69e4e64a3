// Programs that grow in one direction. Each shape has its `size` at 1x, and `make(n)` gives the runtime code as a listing.
// The EVM's stack of 1,024 words bounds the sizes of 90 and less. The values come from call data and go to
// storage, so that the optimiser can neither fold them nor drop them.
const times = (count, each) => Array.from({ length: count }, (_, index) => each(index)).join('\n');
const dup = (depth) => (depth <= 16 ? `dup${depth}` : `dupx(${depth})`);
const swap = (depth) => (depth <= 16 ? `swap${depth}` : `swapx(${depth})`);
const call = (callee, site, argument = '') => `back${site} ${argument} jump(${callee}) back${site}:`;
const loadValues = (count) => times(count, (i) => `sload(${i})`);
const storeValues = (count) => times(count, (i) => `${i} sstore`);

/** Replaces the top of the stack by something that depends on it and on `i`. */
const step = (i) => `dup1 ${i + 2} mul ${i} sload xor add`;

/** Keeps more values alive than the stack reaches, and leaves it as it was. */
const CROWD = `${loadValues(20)} ${times(20, (i) => `${dup(20)} ${i} sstore`)} ${storeValues(20)}`;

const allocate = (bytes) => `mload(0x40) dup1 ${bytes} add 0x40 mstore`;
const dispatch = (count) => `shr(224, calldataload(0))
  ${times(count, (i) => `dup1 ${Math.imul(i + 1, 0x9e3779b1) >>> 0} eq case${i} jumpi`)} revert(0, 0)`;

/** `depth` loops inside each other, with their counters in storage or on the stack. */
const nest = (depth, open, close) => `${times(depth, open)} ${times(depth, (i) => close(depth - 1 - i))} stop`;

const SHAPES = {
  contracts: { size: 50, make: () => SHAPES.blocks.make(5), contracts: (n) => n },
  functions: {
    size: 150,
    make: (n) => `calldataload(0) ${times(2 * n, (i) => call(`f${i % n}`, i, 'swap1'))} 0 sstore stop
      ${times(n, (i) => `f${i}: ${times(4, (k) => step(i + k))} swap1 jump`)}`,
  },
  'spilling-functions': {
    size: 30,
    make: (n) => `${times(2 * n, (i) => call(`f${i % n}`, i))} stop
      ${times(n, (i) => `f${i}: sstore(${i}, caller) ${CROWD} jump`)}`,
  },
  blocks: {
    size: 300,
    make: (n) => `calldataload(0) ${times(n, (i) => `jumpi(else${i}, sload(${i})) ${step(i)} dup1 ${i} sstore jump(join${i})
      else${i}: ${step(i + 1)} join${i}:`)} 0 sstore stop`,
  },
  'nested-branches': {
    size: 300,
    make: (n) => `calldataload(0) ${times(n, (i) => `jumpi(join${i}, lt(calldataload(${i}), 9)) ${step(i)}`)}
      ${times(n, (i) => `join${n - 1 - i}: dup1 ${i} sstore`)} stop`,
  },
  'block-length': { size: 1000, make: (n) => `calldataload(0) ${times(n, step)} 0 sstore stop` },
  'stores-in-a-block': {
    size: 500,
    make: (n) => `${allocate(32 * n)} ${times(n, (i) => `calldataload(${i}) dup2 ${32 * i} add mstore sstore(${i}, caller)`)}
      ${32 * n} swap1 return`,
  },
  allocations: {
    size: 200,
    make: (n) => `${times(n, (i) => `${allocate(64)} sload(${i}) dup2 mstore caller dup2 32 add mstore
      jumpi(skip${i}, calldataload(${i})) 64 dup2 log0 skip${i}: mload ${i} sstore`)} stop`,
  },
  'live-values': {
    size: 90,
    make: (n) => `${loadValues(n)} ${times(n, (i) => `${dup(n)} ${dup(2 + ((7 * i) % n))} xor ${i} sstore`)} ${storeValues(n)} stop`,
  },
  'live-across-branches': {
    size: 90,
    make: (n) => `${loadValues(n)} ${times(100, (i) => `jumpi(skip${i}, calldataload(${i})) ${dup(1 + ((7 * i) % n))} ${i} sstore skip${i}:`)}
      ${storeValues(n)} stop`,
  },
  phis: {
    size: 90,
    make: (n) => `${loadValues(n)} head: jumpi(skip, sload(caller))
      ${times(n, (i) => `${dup(i + 1)} ${dup(2 + ((i + 1) % n))} add ${swap(i + 1)} pop`)}
      skip: jumpi(head, gas) ${storeValues(n)} stop`,
  },
  arguments: {
    size: 45,
    make: (n) => `${times(4, (i) => `${call('wide', i, loadValues(n))} ${storeValues(n)}`)} stop
      wide: ${times(n, (i) => `${dup(i + 1)} sload ${swap(i + 1)} pop`)}
      ${times(n, (i) => swap(i + 1))} jump`,
  },
  loops: {
    size: 150,
    make: (n) => `calldataload(0) ${times(n, (i) => `0 head${i}: dup1 calldataload(${i}) gt iszero done${i} jumpi
      swap1 ${step(i)} swap1 1 add jump(head${i}) done${i}: pop`)} 0 sstore stop`,
  },
  'loop-depth': {
    size: 200,
    make: (n) => nest(n, (i) => `head${i}: jumpi(done${i}, sload(${i}))`,
      (i) => `sstore(${i}, add(sload(${i}), calldataload(${i}))) jump(head${i}) done${i}:`),
  },
  'counted-loop-depth': {
    size: 30,
    make: (n) => nest(n, (i) => `0 head${i}: dup1 calldataload(${i}) gt iszero done${i} jumpi`,
      (i) => `dup1 ${i} sstore 1 add jump(head${i}) done${i}: pop`),
  },
  'call-depth': {
    size: 90,
    make: (n) => `${call('f0', 'main', 'calldataload(0)')} 0 sstore stop
      ${times(n, (i) => `f${i}: ${step(i)} ${call(`f${i + 1}`, `a${i}`, 'swap1')} ${call(`f${i + 1}`, `b${i}`, 'swap1')} swap1 jump`)}
      f${n}: sload swap1 jump`,
  },
  'inlined-chain': {
    size: 90,
    make: (n) => `${call('f0', 'main', 'calldataload(0)')} 0 sstore stop
      ${times(n, (i) => `f${i}: ${step(i)} dup1 ok${i} jumpi revert(0, 0) ok${i}: ${call(`f${i + 1}`, i, 'swap1')} ${step(i)} swap1 jump`)}
      f${n}: sload swap1 jump`,
  },
  'recursive-functions': {
    size: 200,
    make: (n) => `${call('f0', 'main', 'calldataload(0)')} 0 sstore stop
      ${times(n, (i) => `f${i}: dup1 iszero out${i} jumpi ${step(i)} ${call(`f${(i + 1) % n}`, `a${i}`, 'dup2')}
        ${call(`f${(7 * i) % n}`, `b${i}`, 'swap1')} add out${i}: swap1 jump`)}`,
  },
  'calls-to-one-helper': {
    size: 400,
    make: (n) => `calldataload(0) ${times(n, (i) => call('add_checked', i, `swap1 sload(${i})`))} 0 sstore stop
      add_checked: dup2 add dup1 swap2 gt overflow jumpi swap1 jump overflow: mstore(0, 0x11) revert(0, 32)`,
  },
  selector: {
    size: 200,
    make: (n) => `${dispatch(n)} ${times(n, (i) => `case${i}: jumpi(fail, callvalue) calldataload(4) ${step(i)} 0 mstore return(0, 32)`)}
      fail: revert(0, 0)`,
  },
  'one-revert': {
    size: 1000,
    make: (n) => `${times(n, (i) => `jumpi(fail, lt(sload(${i}), calldataload(${i})))`)} stop fail: revert(0, 0)`,
  },
  'bounds-on-one-value': {
    size: 500,
    make: (n) => `calldataload(0) ${times(n, (i) => `dup1 sload(${i}) lt fail jumpi dup1 ${i} add calldatasize lt fail jumpi`)}
      0 sstore stop fail: revert(0, 0)`,
  },
  'many-reverts': {
    size: 300,
    make: (n) => `${times(n, (i) => `jumpi(ok${i}, sload(${i})) mstore(0, shl(224, 0x08c379a0)) mstore(4, 32) mstore(36, 4)
      mstore(68, ${i}) revert(0, 100) ok${i}:`)} stop`,
  },
  'one-join': {
    size: 500,
    make: (n) => `0 0 ${times(n, (i) => `pop pop sload(${i}) ${i} dup2 calldataload(${i}) lt join jumpi`)} join: sstore stop`,
  },
  'function-pointers': {
    size: 200,
    make: (n) => `${times(n, (i) => `sstore(${i}, f${i})`)} calldataload(0)
      ${times(4, (i) => call(`sload(calldataload(${i}))`, i, 'swap1'))} 0 sstore stop
      ${times(n, (i) => `f${i}: ${step(i)} swap1 jump`)}`,
  },
  'equal-functions': {
    size: 400,
    make: (n) => `calldataload(0) ${times(n, (i) => call(`f${i}`, i, 'swap1'))} 0 sstore stop
      ${times(n, (i) => `f${i}: dup1 ok${i} jumpi revert(0, 0) ok${i}: ${step(1)} swap1 jump`)}`,
  },
  'constant-arguments': {
    size: 300,
    make: (n) => `${times(n, (i) => call('f', i, `${i} ${i % 7}`))} stop
      f: ${times(8, (i) => `dup1 ${i} eq skip${i} jumpi dup2 ${i} sstore skip${i}:`)} pop pop jump`,
  },
  'chain-of-sums': {
    size: 1500,
    make: (n) => `calldataload(0) ${times(n, (i) => `calldataload(${32 * i}) add ${i} add`)} 0 mstore return(0, 32)`,
  },
  'loads-after-stores': {
    size: 500,
    make: (n) => `${allocate(32 * n)} ${times(n, (i) => `sload(${i}) dup2 ${32 * i} add mstore`)}
      0 ${times(n, (i) => `dup2 ${32 * ((7 * i) % n)} add mload xor`)} sstore stop`,
  },
  mappings: {
    size: 300,
    make: (n) => `${times(n, (i) => `mstore(0, calldataload(${i % 50})) mstore(32, ${i % 31}) keccak256(0, 64)
      dup1 sload 1 add swap1 sstore`)} stop`,
  },
  'large-constants': {
    size: 400,
    make: (n) => `calldataload(0) ${times(2 * n, (i) => `0x${(i % n).toString(16).padStart(4, '9').repeat(16)} mul dup1 ${i} sstore`)} stop`,
  },
  'else-ifs': {
    size: 400,
    make: (n) => `calldataload(4) ${times(n, (i) => `dup1 ${3 * i} eq iszero next${i} jumpi sload(${i}) jump(join) next${i}:`)}
      0 join: sstore stop`,
  },
  'one-condition': {
    size: 400,
    make: (n) => `calldataload(0) 0 ${times(n, (i) => `dup2 skip${i} jumpi sload(${i}) add skip${i}:`)} sstore stop`,
  },
  'blocks-in-a-loop': {
    size: 300,
    make: (n) => `0 0 head: ${times(n, (i) => `dup2 ${i} add calldataload skip${i} jumpi calldataload(${i}) ${i} mul add
      dup1 head jumpi skip${i}:`)} swap1 1 add swap1 jumpi(head, gas) sstore stop`,
  },
  irreducible: {
    size: 300,
    make: (n) => `calldataload(0) ${times(n, (i) => `at${i}: ${step(i)} jumpi(at${(7 * i + 3) % n}, sload(${i}))`)} 0 sstore stop`,
  },
  immutables: {
    size: 300,
    make: (n) => `codecopy(0, dataOffset(runtime), dataSize(runtime)) ${times(n, (i) => `sload(${i}) 0 assignImmutable("v${i}")`)}
      return(0, dataSize(runtime)) runtime: assembly { ${times(n, (i) => `sstore(${i}, immutable("v${i}"))`)} stop }`,
  },
  'embedded-contracts': {
    size: 100,
    make: (n) => `${times(n, (i) => `codecopy(0, dataOffset(sub${i}), dataSize(sub${i})) sstore(${i}, create(0, 0, dataSize(sub${i})))`)}
      stop ${times(n, (i) => `sub${i}: assembly { calldataload(0) ${step(i)} 0 sstore stop }`)}`,
  },
  'live-function-pointers': {
    size: 50,
    make: (n) => `${times(n, (i) => `f${i} jumpi(keep${i}, sload(${i})) pop f${(i + 1) % n} keep${i}:`)}
      ${times(n, (i) => call('apply', i, 'swap1'))} stop apply: applied swap1 jump applied: jump
      ${times(n, (i) => `f${i}: sstore(${i}, caller) jump`)}`,
  },
};

/** An unsafe program also spills, so that its memory is relocated. */
const contract = (code, index, unsafe) => `======= shapes:Shape${index} =======
  mstore(0x40, memoryguard(0x80)) sstore(caller, ${index}) ${unsafe ? `unsafeasm ${CROWD}` : ''}
  ${code}\n`;

export const SHAPE_NAMES = Object.keys(SHAPES);

/** A listing of `copies` distinct contracts, each with the shape at `factor` times its size. */
export function listingOf(name, factor, copies, unsafe) {
  const { size, make, contracts = () => 1 } = SHAPES[name];
  const n = Math.ceil(size * factor);
  const code = make(n);
  return times(copies * contracts(n), (index) => contract(code, index, unsafe));
}
