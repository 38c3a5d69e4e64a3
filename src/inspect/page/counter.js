// The field for the program counter, and the readout of what `evmspill-map at` prints for it.
import { address, amend } from './address.js';
import { byId, element, fieldById, fill, joined, note, onKeys, tableRow } from './dom.js';
import { addressOfPc, pcLink, placeLink, valueLink } from './links.js';
import { term } from './terms.js';
import { clamp, counted, figure, hex } from './text.js';
import { anchorsOf, holdingsAt, runningAt } from './unit.js';

/** @import { Holding, Unit, View } from './unit.js' */

/** @type {View} */
let readOut;

/**
 * A program counter of a unit, from decimal or from hex after 0x.
 * @type {(unit: Unit, text?: string) => {pc?: number, problem?: string}}
 */
export function parseCounter(unit, text = '') {
  if (text.trim() === '') return {};
  if (!/^(\d+|0x[\da-f]+)$/i.test(text.trim())) return { problem: 'Give a program counter in decimal, or in hex after 0x.' };
  return Number(text) < unit.size ? { pc: Number(text) } : { problem: `pc ${text.trim()} lies past the ${figure(unit.size)} bytes of this code.` };
}

/** @param {Holding} holding */
function holdingRow({ value, caller, calls }) {
  const aliases = [...new Set(value.variables.map(({ name }) => name))].slice(1);
  const [place] = value.origin?.places ?? anchorsOf(value);
  const row = tableRow([
    element('code', {}, hex(value.slot)),
    [valueLink(value), aliases.length > 0 && ` (also ${aliases.join(', ')})`],
    place && [value.origin && 'solc’s code, for ', placeLink(place)],
    caller === undefined ? 'always' : [`if called by ${caller}, pc `, ...joined(calls.map(pcLink), ', ')],
  ]);
  row.dataset.value = String(value.id);
  return row;
}

/** @type {(unit: Unit, pc: number) => HTMLElement[]} */
function describeMoment(unit, pc) {
  const running = runningAt(unit, pc);
  const words = unit.stack.find(({ from, to }) => from <= pc && pc < to)?.words;
  const holdings = [...unit.slots.keys()].flatMap((slot) => holdingsAt(unit, slot, pc));
  const headings = [term('slot', 'Slot'), 'Holds', 'From', term('held', 'When')];
  return [
    element('p', { id: 'moment' }, [element('b', {}, `pc ${pc} (${hex(pc)})`),
      `: in ${running.length > 1 ? 'code shared by ' : ''}${running.join(', ') || 'no function'}`,
      words !== undefined && `, with at most ${counted(words, 'word')} on the stack`]),
    holdings.length === 0 ? note('No slot holds anything that will be loaded.') : element('table', {}, [
      element('thead', {}, element('tr', {}, headings.map((heading) => element('th', { scope: 'col' }, heading)))),
      element('tbody', {}, holdings.map(holdingRow)),
    ]),
  ];
}

/** @type {(view: View, previous?: View) => void} */
export function showCounter(view, previous) {
  const { pc, problem } = parseCounter(view.unit, address.pc);
  readOut = view;
  fieldById('pc').value = address.pc ?? '';
  byId('pc').ariaInvalid = String(problem !== undefined);
  if (pc === undefined) fill(byId('readout'), note(problem ?? 'Type a program counter, or click a chart, to see what the slots hold there.'));
  else if (view.unit !== previous?.unit || pc !== previous.pc) fill(byId('readout'), describeMoment(view.unit, pc));
}

/** @param {number} direction 1 or -1. */
export function stepCounter(direction) {
  const { unit, value, pc, zoom } = readOut;
  amend(addressOfPc(clamp(pc === undefined ? value?.live[0]?.from ?? zoom.from : pc + direction, 0, unit.size - 1)));
}

/**
 * Goes to the nearest program counter at which a value starts or stops being live.
 * @param {number} direction 1 or -1.
 */
export function stepToChange(direction) {
  const { unit, pc = direction > 0 ? -1 : unit.size } = readOut;
  const [next] = unit.values.flatMap(({ live }) => live.flatMap(({ from, to }) => [from, to]))
    .filter((edge) => (edge - pc) * direction > 0 && edge < unit.size).sort((a, b) => (a - b) * direction);
  if (next !== undefined) amend(addressOfPc(next));
}

export function listenToCounter() {
  byId('pc').addEventListener('input', () => {
    const text = fieldById('pc').value;
    const { pc } = parseCounter(readOut.unit, text);
    amend({ ...(pc === undefined ? address : addressOfPc(pc)), pc: text });
  });
  onKeys('pc', ({ key, shiftKey }) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[key];
    if (direction) (shiftKey ? stepToChange : stepCounter)(direction);
    return direction !== undefined;
  });
  byId('pc-back').addEventListener('click', () => stepToChange(-1));
  byId('pc-forward').addEventListener('click', () => stepToChange(1));
}
