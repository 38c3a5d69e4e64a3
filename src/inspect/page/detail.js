// All that is known of the selected value.
import { accessesOf } from './accesses.js';
import { byId, element, fill, joined, note } from './dom.js';
import { pcLink, placeLink, prose, valueLink } from './links.js';
import { term } from './terms.js';
import { figure, hex } from './text.js';
import { anchorsOf, awaitedCalls } from './unit.js';

/** @import { Value } from './data.js' */
/** @import { Child } from './dom.js' */
/** @import { Unit, View } from './unit.js' */

const FIRST_ITEMS = 5;

/**
 * A list under a heading, whose later items are folded. Nothing if it is empty.
 * @param {Child[]} heading
 * @param {Child[][]} items
 */
function part(heading, items) {
  /** @param {Child[][]} some */
  const list = (some) => element('ul', {}, some.map((item) => element('li', {}, item)));
  const rest = items.length > FIRST_ITEMS + 1 ? items.slice(FIRST_ITEMS) : [];
  return items.length > 0 && element('div', { class: 'part' }, [
    element('h4', {}, heading), list(items.slice(0, items.length - rest.length)),
    rest.length > 0 && element('details', {}, [element('summary', {}, `${figure(rest.length)} more`), list(rest)]),
  ]);
}

/** @param {string} text */
const aside = (text) => element('span', { class: 'aside', title: text }, ` ${text}`);

/** @type {(unit: Unit, value: Value) => Child[]} */
function partsOf(unit, value) {
  const sharers = unit.slots.get(value.slot)?.filter((other) => other !== value) ?? [];
  const calls = awaitedCalls(unit, value);
  return [
    value.variables.length > 1 && part(['Known as'],
      value.variables.map(({ name, place }) => joined([element('code', {}, name), place && placeLink(place)], ' at '))),
    part(['Shares ', term('slot', `slot ${hex(value.slot)}`), ' with'],
      sharers.map((other) => [valueLink(other), other.function !== value.function && aside(`in ${other.function}`)])),
    part([term('held', 'Held across calls')], calls.map(({ pc, callee }) => ['at pc ', pcLink(pc), aside(`to ${unit.routines[callee].name}`)])),
    part([term('access', 'Stores and loads')], accessesOf(value).map(({ kind, pc, place, recursion }) =>
      [kind === 'store' ? '▼ store at pc ' : '▲ load at pc ', pcLink(pc), recursion && ', around recursion', place && ', ', place && placeLink(place)])),
  ];
}

/** @type {(view: View, previous?: View) => void} */
export function showDetail({ unit, value }, previous) {
  if (unit === previous?.unit && value === previous.value) return;
  const [anchor] = value && !value.origin ? anchorsOf(value) : [];
  byId('detail').scrollTop = 0;
  fill(byId('detail'), !value ? note('No value is selected.') : [
    element('h3', {}, value.label),
    element('p', { class: 'where' }, joined([value.function, anchor && placeLink(anchor)], ' · ')),
    element('p', {}, prose(value.cost)),
    value.why && element('p', {}, prose(value.why, [value.cause?.place])),
    value.origin && element('p', { class: 'sentence' }, prose(value.origin.text, value.origin.places)),
    ...partsOf(unit, value),
  ]);
}
