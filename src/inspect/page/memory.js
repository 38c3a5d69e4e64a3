// The layout of a unit's memory.
import { byId, element, fill } from './dom.js';
import { prose } from './links.js';
import { term } from './terms.js';
import { hex } from './text.js';
import { selectNextOf } from './values.js';

/** @import { Child } from './dom.js' */
/** @import { Unit, View } from './unit.js' */

const WORD = 32;
const NAMED_IN_SLOT = 8;

/** @type {(start: number, kind: string, content: Child | Child[]) => HTMLElement} */
const area = (start, kind, content) =>
  element('div', { class: `area ${kind}` }, [element('div', { class: 'address' }, hex(start)), element('div', { class: 'body' }, content)]);

/** @type {(from: number, to: number, kind: string, content: Child) => Child} */
const areaBetween = (from, to, kind, content) => to > from && area(from, kind, content);

/** @param {Unit} unit */
const slotCells = (unit) => [...unit.slots].map(([slot, values]) => {
  const names = [...values.slice(0, NAMED_IN_SLOT).map(({ label }) => label), ...values.length > NAMED_IN_SLOT ? ['…'] : []];
  const cell = element('div', { class: 'cell', 'data-slot': slot, title: `${hex(slot)}: ${names.join(', ')}` }, hex(slot));
  cell.addEventListener('click', () => selectNextOf(values));
  return cell;
});

/** @type {(unit: Unit) => Child[]} */
function areasOf(unit) {
  const { region, relocation } = unit;
  const fixed = [area(0, '', term('scratch', 'scratch')), area(2 * WORD, '', term('free-pointer', 'free pointer')),
    area(3 * WORD, '', term('zero', 'zero'))];
  if (!region) return [...fixed, area(4 * WORD, 'open', [term('heap', 'heap'), ', untouched →'])];
  const end = region.address + region.size;
  const slots = unit.slots.size > 0 ? area(region.address, 'region', slotCells(unit)) : area(region.address, '', term('expanded', 'parked words'));
  if (relocation)
    return [slots, areaBetween(end, relocation.offset, 'unused', 'unused'),
      area(relocation.offset, 'open', ['the program’s memory, ', term('relocation', `moved up by ${hex(relocation.offset)}`), ' →'])];
  const { guard = region.address, heap = end } = region;
  return [...fixed, areaBetween(4 * WORD, guard, '', term('immutables', 'immutables')), areaBetween(guard, region.address, 'unused', 'unused'),
    slots, areaBetween(end, heap, 'unused', 'unused'), area(heap, 'open', [term('heap', 'heap'), ' →'])];
}

/** @type {(view: View, previous?: View) => void} */
export function showMemory({ unit, value }, previous) {
  const box = byId('memory');
  if (unit !== previous?.unit) {
    fill(byId('placement'), prose(unit.explanation));
    fill(box, areasOf(unit));
  }
  box.querySelector('.selected')?.classList.remove('selected');
  box.querySelector(`[data-slot="${value?.slot}"]`)?.classList.add('selected');
}
