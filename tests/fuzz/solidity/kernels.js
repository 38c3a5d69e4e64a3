// A kernel is a function from `a` and `b` to `r` and `s` that aims at one promise of the compiler,
// with the calls that put it to the test. Its maker gives:
//
//   body            its statements, as one line, since only the whole is sure to be valid
//   state           other members of the contract that it needs
//   gas, calls      the gas that a call gets, and pairs of arguments
//   meaning         if known, its result with unlimited gas: [r, s], OVERFLOW, or undefined for none
//   innerArguments  if other code may call it: makes two expressions into arguments that need no `meaning`
//   breaksPromise   whether it has assembly that is not memory-safe
import { selector, wordHex } from '../../harness/words.js';
import { CHECKS } from './checks.js';
import { LOOPS, OVERFLOW } from './loops.js';
import { METERS } from './meters.js';
import { block } from './source.js';

const PANIC_OVERFLOW = selector('Panic(uint256)') + wordHex(0x11);

const headOf = (name, visibility) => `function ${name}(uint256 a, uint256 b) ${visibility} returns (uint256 r, uint256 s)`;

function resultOf(meaning) {
  if (meaning === undefined) return undefined;
  return meaning === OVERFLOW ? { ok: false, output: PANIC_OVERFLOW } : { ok: true, output: meaning.map(wordHex).join('') };
}

/** Adds to what the maker gives: its `name`, the `members` that define it, and its `calls` in the form of program.js. */
export function makeKernel(random, index) {
  const { make } = random.weighted([...LOOPS, ...CHECKS, ...METERS]);
  const name = `${make.name || 'meter'}${index}`;
  const kernel = make(random, name);
  const members = random.chance(0.6) ? [block(headOf(name, 'external'), [kernel.body])]
    : [block(headOf(name, 'external'), [`return ${name}Inner(a, b);`]), block(headOf(`${name}Inner`, 'internal'), [kernel.body])];
  const calls = kernel.calls.map((words) =>
    ({ signature: `${name}(uint256,uint256)`, words, gas: kernel.gas, unlimited: resultOf(kernel.meaning?.(...words)) }));
  return { ...kernel, name, members: kernel.state ? [kernel.state, ...members] : members, calls };
}
