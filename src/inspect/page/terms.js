// The report's terms. Each is a button that explains itself on hover, focus or touch.
import { byId, element, fill } from './dom.js';

/** @type {Record<string, string>} */
const MEANINGS = {
  value: 'A word that was spilled: moved from the stack to memory, because the stack was too deep. It is a variable, or the result of an expression.',
  slot: 'A word of memory that is reserved for spills, named by its address. Values that are never live together share one.',
  'spill-gas': 'The gas of the stores and loads of slots, with the pushes of their addresses. Each counts once, however often it runs.',
  'relocation-gas': 'The gas that adds an offset to memory addresses, where the program’s memory is moved above the slots. Each address counts once. In code that is expanded in place, it includes the parking.',
  'total-gas': 'Spill gas plus relocation gas. It is a sum over the code, not the cost of any one call.',
  placement: 'Where the slots lie. Guard: below the heap, at no further cost. Relocated: at address 0, with all of the program’s memory moved up. None: nothing is spilled.',
  relocation: 'Code that is not memory-safe might write to any address. So the slots lie at 0, and every address that the program uses is moved up.',
  expanded: 'The code could not be optimised. So each access beyond reach parks the words above it in memory for a moment, and the program’s memory is moved up.',
  'memory-safe': 'Assembly that keeps to Solidity’s memory model, and says so with assembly ("memory-safe"). It cannot touch slots below the heap.',
  proof: 'Proved: for every call, the code gives the input’s result or runs out of gas, under the premises that are named. Unproved: the prover gave up at some step, which does not mean that the code is wrong.',
  bytes: 'The bytes of code that store and load slots, and the size of all the code.',
  stack: 'The most words that the stack holds on any path. The EVM allows 1,024. With recursion, n is its depth.',
  'per-level': 'The words that each unfinished recursive call adds to the stack.',
  levels: 'How many recursive calls, one inside the other, are sure to fit in 1,024 words.',
  loop: 'How many loops lie around the deepest store or load. An access in a loop is paid for on every turn.',
  colouring: 'The slots saved because values of one function take turns in a slot.',
  overlay: 'The slots saved because functions that never run at once use the same ones.',
  reach: 'An instruction can take only the top words of the stack, as a rule 16. Depth counts from the top, which is 1. A value that lies deeper is out of reach, so it or one above it is spilled.',
  candidates: 'The values from the one that was out of reach to the top of the stack. Spilling any of them makes way.',
  pc: 'The program counter: the offset of an instruction in the code, as a debugger or trace shows it. It stands for the moment before that instruction runs.',
  live: 'A value is live from its store for as long as it may yet be loaded.',
  held: 'The value stays in its slot while a function that was called runs. In that function’s code, it is there only if that call is the one in progress.',
  access: 'A store (MSTORE) puts a value in its slot, and a load (MLOAD) fetches it. A line is marked only where it uses the value, so some have no line.',
  code: 'Creation code runs once, to deploy the contract. Runtime code is what it deploys.',
  scratch: 'Two words that Solidity uses for hashing.',
  'free-pointer': 'The word that holds the address of the heap’s first free byte.',
  zero: 'A word that is always zero: Solidity’s empty array.',
  immutables: 'Memory that solc has reserved below the heap, as it does for immutables while the constructor runs.',
  heap: 'The memory that Solidity allocates. It grows upwards.',
};

/** The words by which evmspill-map's sentences use a term. */
export const TERM_PHRASES = new Map(Object.entries({
  'at depth': 'reach', 'out of reach': 'reach', 'beyond reach': 'reach', candidates: 'candidates', 'loop depth': 'loop',
  'memory-safe': 'memory-safe', 'the heap': 'heap', 'values live': 'live', 'free memory pointer': 'free-pointer',
  'expanded in place': 'expanded',
}));

/** @type {(key: string, label: string) => HTMLElement} */
export const term = (key, label) => element('button', { type: 'button', class: 'term', 'data-term': key }, label);

/**
 * Shows the page's one tooltip below a box of the window, or above it if there is no room.
 * @param {import('./dom.js').Child[]} content
 * @param {{left: number, top: number, bottom: number}} box
 */
export function showTip(content, { left, top, bottom }) {
  const GAP = 6;
  const tip = fill(byId('tip'), content);
  tip.hidden = false;
  tip.style.left = '0';
  const { clientWidth, clientHeight } = document.documentElement;
  const fitsBelow = bottom + GAP + tip.offsetHeight <= clientHeight || top < tip.offsetHeight + GAP;
  tip.style.top = `${scrollY + (fitsBelow ? bottom + GAP : top - GAP - tip.offsetHeight)}px`;
  tip.style.left = `${Math.max(Math.min(left, clientWidth - tip.offsetWidth - GAP), GAP)}px`;
}

export function hideTip() {
  byId('tip').hidden = true;
}

export function listenToTerms() {
  /** @param {Event} event */
  const explain = ({ target }) => {
    if (!(target instanceof HTMLElement) || target.dataset.term === undefined) return hideTip();
    target.setAttribute('aria-describedby', 'tip');
    return showTip([MEANINGS[target.dataset.term]], target.getBoundingClientRect());
  };
  for (const type of ['pointerover', 'focusin', 'click']) document.addEventListener(type, explain);
  document.addEventListener('keydown', ({ key }) => key === 'Escape' && hideTip());
}
