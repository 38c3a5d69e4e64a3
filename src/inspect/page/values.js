// The list of a unit's values, by function.
import { address, amend, go } from './address.js';
import { byId, element, fieldById, fill, note, onKeys } from './dom.js';
import { addressOfValue } from './links.js';
import { term } from './terms.js';
import { clamp, figure, hex, matcher } from './text.js';

/** @import { Value } from './data.js' */
/** @import { Child } from './dom.js' */
/** @import { Unit, View } from './unit.js' */

/** @type {Map<Value, HTMLElement>} */
const valueRows = new Map();
/** @type {View} */
let listed;

/**
 * The functions of a unit, with only the values that match a filter.
 * @param {Unit} unit
 * @param {string} filter
 */
export function filteredGroups(unit, filter) {
  const matches = matcher(filter);
  return unit.functions.map(({ name, values }) => ({
    name, values: values.filter((value) => matches([name, value.label, hex(value.slot), ...value.variables.map((each) => each.name)])),
  })).filter(({ values }) => values.length > 0);
}

/** @param {Value[]} values */
const gasOf = (values) => values.reduce((sum, { gas }) => sum + gas, 0);

/** @type {(name: Child, gas: number) => HTMLElement} */
const sumRow = (name, gas) => element('div', { class: 'row sum' }, [element('span', {}, name), element('span', {}, figure(gas))]);

/** @param {Value} value */
function valueRow(value) {
  const cells = [value.label, hex(value.slot), String(value.loopDepth || ''), figure(value.gas)];
  const row = element('div', { id: `value-${value.id}`, role: 'option', class: value.variables.length > 0 ? 'row' : 'row unnamed' },
    cells.map((cell) => element('span', {}, cell)));
  row.addEventListener('click', () => go(addressOfValue(value)));
  valueRows.set(value, row);
  return row;
}

/** @param {View} view */
function buildList({ unit, filter }) {
  const groups = filteredGroups(unit, filter);
  const shownGas = gasOf(groups.flatMap(({ values }) => values));
  valueRows.clear();
  fieldById('filter').value = filter;
  fill(byId('values'), groups.length === 0 ? note(unit.values.length > 0 ? 'No value matches.' : 'This code spills no value.')
    : groups.map(({ name, values }) => element('div', { role: 'group', 'aria-label': name, style: `--rows: ${values.length + 1}` },
      [element('div', { 'aria-hidden': true, title: name }, sumRow(name, gasOf(values))), ...values.map(valueRow)])));
  fill(byId('value-sums'), [
    shownGas !== unit.spillGas && sumRow('Not listed', unit.spillGas - shownGas),
    unit.relocation && sumRow(term('relocation-gas', 'Relocation'), unit.relocationGas),
    sumRow(term('total-gas', 'Total'), unit.gas),
  ]);
}

/** @type {(view: View, previous?: View) => void} */
export function showValues(view, previous) {
  const rebuilt = view.unit !== previous?.unit || view.filter !== previous.filter;
  const box = byId('values');
  listed = view;
  if (rebuilt) buildList(view);
  else if (view.value === previous.value) return;

  const row = view.value && valueRows.get(view.value);
  box.querySelector('[aria-selected]')?.removeAttribute('aria-selected');
  box.setAttribute('aria-activedescendant', row?.id ?? '');
  if (!row) return;
  row.setAttribute('aria-selected', 'true');
  const top = row.getBoundingClientRect().top - box.getBoundingClientRect().top;
  box.scrollTop += top - clamp(top, row.offsetHeight, rebuilt && top > box.clientHeight / 2 ? 0 : box.clientHeight - row.offsetHeight);
}

/**
 * Moves the selection for a key, and says whether the key was one of those.
 * @param {string} key
 */
export function stepValue(key) {
  const PAGE_ROWS = 10;
  const values = [...valueRows.keys()];
  const by = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS, End: Infinity, Home: -Infinity }[key];
  if (by === undefined || values.length === 0) return false;
  amend(addressOfValue(values[clamp(values.findIndex((value) => value === listed.value) + by, 0, values.length - 1)]));
  return true;
}

/**
 * Selects the first of some values, or the one after the selected one.
 * @param {Value[]} values
 */
export function selectNextOf(values) {
  go(addressOfValue(values[(values.findIndex((value) => value === listed.value) + 1) % values.length]));
}

export function listenToValues() {
  onKeys('values', ({ key }) => stepValue(key));
  onKeys('filter', ({ key }) => key.startsWith('Arrow') && stepValue(key));
  byId('filter').addEventListener('input', () => {
    const filter = fieldById('filter').value;
    const values = filteredGroups(listed.unit, filter).flatMap((group) => group.values);
    const value = values.find((each) => each === listed.value) ?? values[0] ?? listed.value;
    amend({ ...(value ? addressOfValue(value) : address), filter });
  });
}
