// What Solidity and its libraries write, and so what an optimiser looks for.
// `panic` and `fail` are blocks that every unit shares among all stack heights.
import { idiom } from './tree.js';

const words = (...sources) => sources.map((source) => idiom('word', source));
const effects = (...sources) => sources.map((source) => idiom('none', source));

/** Each takes two words, and may revert. */
export const CHECKED = words(
  'a b => sum = add(a, b); jumpi(panic, gt(a, sum)); sum',
  'a b => sum = add(a, b); jumpi(@ok, iszero(lt(sum, b))); revert(0, 0); @ok:; sum',
  'a b => jumpi(panic, gt(a, not(b))); add(a, b)',
  'a b => rest = sub(a, b); jumpi(panic, gt(rest, a)); rest',
  'a b => jumpi(fail, lt(a, b)); sub(a, b)',
  'a b => product = mul(a, b); jumpi(panic, iszero(or(iszero(a), eq(b, div(product, a))))); product',
  'a b => jumpi(panic, and(iszero(iszero(a)), gt(b, div(not(0), a)))); mul(a, b)',
  'a b => jumpi(panic, iszero(b)); div(a, b)',
  'a b => jumpi(@ok, b); jump(panic); @ok:; mod(a, b)',
  'a b => sum = add(a, b); jumpi(panic, or(and(iszero(slt(a, 0)), slt(sum, b)), and(slt(a, 0), iszero(slt(sum, b))))); sum',
  'a b => rest = sub(a, b); jumpi(panic, or(and(iszero(slt(b, 0)), sgt(rest, a)), and(slt(b, 0), slt(rest, a)))); rest',
  'a b => jumpi(panic, and(eq(a, shl(255, 1)), eq(b, not(0)))); sdiv(a, b)',
  'a b => sum = add(and(a, 0xff), and(b, 0xff)); jumpi(panic, gt(sum, 0xff)); sum',
  'a b => sum = add(signextend(1, a), signextend(1, b)); jumpi(panic, or(sgt(sum, 0x7fff), slt(sum, not(0x7fff)))); sum',
  'a b => product = mul(and(a, 0xffff), and(b, 0xffff)); jumpi(fail, iszero(eq(product, and(product, 0xffffffff)))); product',
  'a b => jumpi(panic, eq(a, not(0))); xor(add(a, 1), b)',
  'a b => jumpi(fail, iszero(eq(a, and(a, sub(shl(160, 1), 1))))); or(a, shl(160, b))',
  'i length => jumpi(panic, iszero(lt(i, length))); add(mul(i, 0x20), 0x20)',
  'at size => jumpi(fail, slt(sub(size, at), 0x20)); sub(size, at)',
  'a b => jumpi(fail, gt(a, 0xffffffffffffffff)); add(a, and(b, 0xffffffffffffffff))',
  'a b => far = shl(128, a); pop(mload(add(mload(0x40), far))); jumpi(fail, far); xor(a, b)',
  'a b => far = shl(128, shr(4, a)); pop(keccak256(mload(0x40), far)); add(b, iszero(far))',
  'a b => far = shl(128, a); p = add(mload(0x40), far); jumpi(fail, far); mstore(p, b); jumpi(fail, eq(b, 5)); mload(p)',
);

/** Each takes two words. */
export const PURE = words(
  'a b => and(add(a, 31), not(31))',
  'a b => mul(div(a, b), b)',
  'a b => xor(a, mul(xor(a, b), lt(b, a)))',
  'a b => sign = sar(255, a); xor(add(a, sign), sign)',
  'a b => shr(b, shl(b, a))',
  'a b => shl(b, shr(b, a))',
  'a b => and(div(a, exp(0x100, and(b, 31))), 0xff)',
  'a b => or(and(a, not(shl(64, 0xffffffff))), shl(64, and(b, 0xffffffff)))',
  'a b => sub(shl(b, 1), 1)',
  'a b => and(a, sub(a, 1))',
  'a b => iszero(sub(a, b))',
  'a b => sub(add(a, b), b)',
  'a b => lt(mod(a, b), b)',
  'a b => gt(add(a, b), a)',
  'a b => eq(a, iszero(iszero(a)))',
  'a b => eq(a, signextend(b, a))',
  'a b => or(lt(a, b), eq(a, b))',
  'key slot => mstore(0, key); mstore(0x20, slot); keccak256(0, 0x40)',
);

export const MAPPING_SLOTS = words(
  'key slot => mstore(0, and(key, 1)); mstore(0x20, and(slot, 1)); keccak256(0, 0x40)',
  'key slot => mstore(0x20, slot); mstore(0, key); add(keccak256(0, 0x40), 1)',
  'i slot => mstore(0, and(slot, 1)); add(keccak256(0, 0x20), and(i, 3))',
);

/** Memory-safe, although each overwrites the free memory pointer or the zero slot for a while. */
export const BORROWING = words(
  'a b => free = mload(0x40); mstore(0x20, a); mstore(0x40, b); hash = keccak256(0x20, 0x40); mstore(0x40, free); hash',
  'a b => mstore(0x14, a); mstore(0x34, b); hash = keccak256(0x14, 0x40); mstore(0x34, 0); hash',
  'a b => mstore(0x60, xor(a, b)); hash = keccak256(0x60, 0x20); mstore(0x60, 0); hash',
  'a b => mstore(0x1a, a); mstore(0x3a, b); word = mload(0x30); mstore(0x3a, 0); word',
  'a b => free = mload(0x40); mstore(free, and(a, 0x1f)); mstore(0x40, a); mstore(add(0x20, mload(free)), b); word = mload(0x40);' +
    'mstore(0x40, free); word',
  'a b => p = mload(0x40); mstore(p, and(a, 1)); mstore(0, a); mstore(0x20, a); mstore(add(0x60, shl(5, sub(mload(p), 3))), b);' +
    'sub(mload(0), mload(0x20))',
);

/** Each takes a word, and sees through a coarse threshold whether a cold read, which it uses, came between two readings of gas. */
export const METERS = words(
  'x => start = gas; held = balance(or(and(x, 1), 0xc01d0)); add(held, gt(sub(start, gas), 1800))',
  'x => held = extcodehash(or(and(x, 1), 0xc01d0)); start = gas; add(held, gt(sub(start, gas), 1800))',
  'x => start = gas; empty = iszero(extcodesize(0xc01d2)); dear = gt(sub(start, gas), 1800); xor(empty, dear)',
);

/** An object has OBJECT_BYTES of data, and then room for a link: a pointer to an object. */
export const OBJECT_BYTES = 0x80;
export const ALLOCATIONS = [
  'x => p = mload(0x40); mstore(0x40, add(p, 0xa0)); p',
  'x => p = mload(0x40); mstore(0x40, add(p, 0xa0)); mstore(p, x); mstore(add(p, 0x20), not(x));' +
    'mstore(add(p, 0x40), 0); mstore(add(p, 0x60), 7); p',
  'x => p = mload(0x40); end = add(p, 0xa0); jumpi(panic, or(gt(end, 0xffffffffffffffff), lt(end, p))); mstore(0x40, end);' +
    'mstore(p, 0); mstore(add(p, 0x20), 0); mstore(add(p, 0x40), 0); mstore(add(p, 0x60), 0); p',
  'x => p = mload(0x40); end = add(p, and(add(add(and(x, 0x3f), 0xa0), 31), not(31)));' +
    'jumpi(panic, or(gt(end, 0xffffffffffffffff), lt(end, p))); mstore(0x40, end); p',
  'x => p = mload(0x40); calldatacopy(p, calldatasize, 0x80); mstore(p, x); mstore(0x40, add(add(p, 0xa0), and(x, 7))); p',
].map((source) => idiom('object', source));
export const linkToItself = idiom('object', 'p => mstore(add(p, 0x80), p); p');
export const followLink = idiom('object', 'p => mload(add(p, 0x80))');
export const storeLink = idiom('none', 'p q => mstore(add(p, 0x80), q)');
export const sameObject = idiom('word', 'p q => eq(p, q)');

export const offsetAddress = idiom('address', 'p offset => add(p, offset)');
export const maskedAddress = idiom('address', 'x p => add(p, and(x, 0x1f))');
export const elementAddress = idiom('address', 'i p => j = and(i, 3); jumpi(panic, iszero(lt(j, 4))); add(p, mul(j, 0x20))');
export const freeAddress = idiom('address', 'offset => add(mload(0x40), offset)');
export const wildAddress = idiom('address', 'x => add(and(x, 0x1ff), 0x80)');
export const maskedSize = idiom('size', 'x mask => and(x, mask)');

export const load = idiom('word', 'at => mload(at)');
export const hash = idiom('word', 'size at => keccak256(at, size)');
export const store = idiom('none', 'value at => mstore(at, value)');
export const storeByte = idiom('none', 'value at => mstore8(at, value)');
export const copyMemory = idiom('none', 'size from to => mcopy(to, from, size)');
export const copyData = idiom('none', 'size from to => codecopy(to, from, size)');

/** Each takes a word, a size and an address. */
export const COPIES = effects(
  'x size at => calldatacopy(at, and(x, 0xff), size)',
  'x size at => calldatacopy(at, x, size)',
  'x size at => extcodecopy(4, at, x, size)',
  'x size at => jumpi(@short, lt(returndatasize, size)); returndatacopy(at, 0, size); @short:',
);

/** Each takes a word and an object. Neighbouring stores may become one copy, if nothing comes between. */
export const STORE_RUNS = effects(
  'x p => mstore(p, 0); mstore(add(p, 0x20), 0); mstore(add(p, 0x40), 0); mstore(add(p, 0x60), 0)',
  'x p => mstore(add(p, 0x40), 0); mstore(p, 0); mstore(add(p, and(x, 0x60)), x); mstore(add(p, 0x20), 0); mstore(add(p, 0x60), 0)',
  'x p => mstore(p, 0); mstore(add(p, 0x20), 0); sstore(2, mload(add(p, 0x31))); mstore(add(p, 0x40), 0); mstore(add(p, 0x5f), 0)',
  'x p => mstore(p, calldataload(4)); mstore(add(p, 0x20), calldataload(0x24)); mstore(add(p, 0x40), calldataload(0x44))',
  'x p => mstore(p, calldataload(x)); mstore(add(p, 0x20), calldataload(add(x, 0x20))); mstore(add(p, 0x40), calldataload(add(x, 0x40)))',
  'x p => mstore(add(p, 0x20), mload(p)); mstore(add(p, 0x40), mload(add(p, 0x20))); mstore(add(p, 0x60), mload(add(p, 0x40)))',
);

/** Each takes two words, a size and an address. */
export const LOGS = effects(
  'a b size at => log0(at, size)',
  'a b size at => log1(at, size, a)',
  'a b size at => log2(at, size, a, b)',
  'a b size at => log3(at, size, a, 7, b)',
  'a b size at => log4(at, size, a, b, a, caller)',
);

/** An access of no bytes succeeds at any address. */
export const EMPTY_ACCESSES = effects(
  'at => calldatacopy(at, 0, 0)',
  'at => log1(at, 0, keccak256(at, 0))',
  'at => pop(staticcall(gas, 4, at, 0, at, 0))',
);

/** Each takes two words, a size and an address, and ends the call. */
export const HALTS = effects(
  'a b size at => return(at, size)',
  'a b size at => revert(at, size)',
  'a b size at => mstore(0, shl(224, 0x4e487b71)); mstore(4, a); revert(0, 0x24)',
  'a b size at => p = mload(0x40); mstore(p, shl(229, 0x461bcd)); mstore(add(p, 4), a); mstore(add(p, 0x24), b);' +
    'q = mload(0x40); revert(q, sub(add(p, 0x44), q))',
  'a b size at => p = mload(0x40); mstore(p, a); return(p, 0x40)',
  'a b size at => mstore(0, a); mstore(0x20, b); mstore(0x40, xor(a, b)); mstore(0x60, a); mstore(0x80, b);' +
    'mstore(0xa0, not(a)); revert(0, 0xc0)',
  'a b size at => returndatacopy(0, 0, returndatasize); revert(0, returndatasize)',
  'a b size at => p = mload(0x40); mstore(p, shl(229, 0x461bcd)); mstore(add(p, 4), 0x20); mstore(add(p, 0x24), 5);' +
    'mstore(add(p, 0x44), b); revert(p, 0x64)',
  'a b size at => stop',
  'a b size at => invalid',
  'a b size at => selfdestruct(or(and(a, 1), 0xbee0))',
);

/** A call with this much data goes to the contract's callback, which makes no calls. */
export const CALLBACK_BYTES = 37;

/** Each takes a word, an address for CALLBACK_BYTES of input, and an area for the output. */
export const CALLS = words(
  'x input size output => call(1000000, address, 0, input, 37, output, size)',
  'x input size output => staticcall(1000000, address, input, 37, output, size)',
  'x input size output => delegatecall(1000000, address, input, 37, output, size)',
  'x input size output => callcode(1000000, address, and(x, 1), input, 37, output, size)',
  'x input size output => call(gas, or(and(x, 1), 0xbee0), and(shr(1, x), 3), input, 37, output, size)',
  'x input size output => staticcall(gas, 4, input, and(x, 0x1f), output, size)',
  'x input size output => staticcall(gas, 2, input, 37, output, size)',
);

/** The child's code is free to change, so it is wiped from memory. */
export const createAndCall = idiom('word',
  'x size code => p = mload(0x40); codecopy(p, code, size); child = create(and(x, 1), p, size);' +
  'calldatacopy(p, calldatasize, 0x2000); mstore(0, x); pop(call(1000000, child, 0, 0, 0x20, 0, 0x20)); xor(child, mload(0))');

/** Each takes a slot and a value. */
export const STORAGE_WRITES = effects(
  'slot value => sstore(slot, value)',
  'slot value => sstore(slot, value)',
  'slot value => sstore(slot, add(sload(slot), value))',
  'slot value => sstore(slot, or(and(sload(slot), not(0xff00)), shl(8, and(value, 0xff))))',
  'slot value => old = sload(slot); sstore(slot, value); sstore(xor(slot, 1), sload(0)); sstore(slot, old)',
);
