// The first view: the contracts and functions of the whole map, ranked. A table shows its first
// rows and sums the others in one, so that what is on show always adds up to its total.
import { address, amend } from './address.js';
import { overview, unitTitle } from './data.js';
import { byId, element, fieldById, fill, joined, note, showFigures } from './dom.js';
import { addressOfUnit, link } from './links.js';
import { term } from './terms.js';
import { counted, figure, matcher, wordsOf } from './text.js';

/** @import { GroupSummary, UnitSummary, UnitTotals } from './data.js' */
/** @import { Child } from './dom.js' */

/**
 * @typedef {Record<string, any>} Figures By the keys of the columns.
 * @typedef {{figures: Figures, name: () => Child[]}} Row
 *
 * @typedef {object} Column
 * @property {string} key
 * @property {string} title
 * @property {string} term
 * @property {string} [rank] Its name in the address, if rows can be ranked by it.
 * @property {(figures: any) => string} [text] For a column that has no total.
 * @property {boolean} [minor] Gives way in a narrow window.
 */

const FIRST_ROWS = 25;
const MORE_ROWS_FACTOR = 8;
const NAMED_VARIABLES = 6;

/** @param {UnitTotals} unit */
export const stackText = ({ height, perLevel }) =>
  (height === undefined ? '–' : `${figure(height)}${perLevel === undefined ? '' : ` + ${perLevel}n`}`);

/** @type {Record<string, Column>} */
const COLUMNS = {
  spill: { key: 'spillGas', title: 'Spill gas', term: 'spill-gas', rank: 'spill' },
  relocation: { key: 'relocationGas', title: 'Relocation gas', term: 'relocation-gas', rank: 'relocation' },
  total: { key: 'gas', title: 'Total gas', term: 'total-gas', rank: 'total' },
  values: { key: 'valueCount', title: 'Values', term: 'value', rank: 'values', minor: true },
  slots: { key: 'slotCount', title: 'Slots', term: 'slot', rank: 'slots', minor: true },
  stack: { key: 'height', title: 'Stack', term: 'stack', rank: 'stack', minor: true, text: stackText },
  loop: { key: 'loopDepth', title: 'Loop', term: 'loop', minor: true, text: ({ loopDepth }) => (loopDepth ? String(loopDepth) : '') },
};
const CONTRACT_COLUMNS = [COLUMNS.stack, COLUMNS.slots, COLUMNS.values, COLUMNS.spill, COLUMNS.relocation, COLUMNS.total];
const FUNCTION_COLUMNS = [COLUMNS.loop, COLUMNS.values, COLUMNS.spill];
const RANKINGS = Object.values(COLUMNS).filter(({ rank }) => rank);

/** @type {(all: Figures[], key: string) => number} */
const sumOf = (all, key) => all.reduce((sum, figures) => sum + figures[key], 0);

/** @param {Figures[]} units */
const contractCount = (units) => new Set(units.map(({ contract }) => contract)).size;

/** @type {(unit: UnitSummary) => Row} */
const contractRow = (unit) => ({
  figures: unit,
  name: () => [link(() => addressOfUnit(unit), unitTitle(unit)),
    unit.placement === 'relocated' &&
      element('span', { class: 'badge' }, unit.unlifted ? term('expanded', 'expanded') : term('relocation', 'relocated')),
    unit.verdict && element('span', { class: 'badge' }, term('proof', unit.verdict))],
});

/** @type {(unit: UnitSummary, group: GroupSummary, words: string[]) => Child[]} */
function functionName(unit, group, words) {
  const found = group.variables.filter(({ name }) => words.some((word) => name.toLowerCase().includes(word)));
  const variables = found.filter(({ name }, index) => name !== found[index - 1]?.name).slice(0, NAMED_VARIABLES)
    .map(({ name, value }) => link(() => ({ ...addressOfUnit(unit), value: String(value) }), element('code', {}, name)));
  const elsewhere = !group.name.startsWith(`${unit.name}.`) || unit.code !== 'runtime';
  return [link(() => ({ ...addressOfUnit(unit), function: group.name }), group.name),
    element('small', {}, joined([elsewhere && `in ${unitTitle(unit)}`, ...variables], ' · '))];
}

/**
 * The rows that a filter leaves. A contract stays if it or one of its functions matches.
 * @param {string} filter
 */
function findRows(filter) {
  const [matches, words] = [matcher(filter), wordsOf(filter)];
  /** @type {{contracts: Row[], functions: Row[]}} */
  const rows = { contracts: [], functions: [] };
  for (const unit of overview.units) {
    const names = [unit.contract, unit.code, unit.placement, unit.verdict ?? ''];
    const groups = unit.functions.filter((group) => matches([...names, group.name, ...group.variables.map(({ name }) => name)]));
    if (groups.length > 0 || matches([...names, ...unit.externals])) rows.contracts.push(contractRow(unit));
    for (const group of groups)
      rows.functions.push({ figures: { ...group, spillGas: group.gas }, name: () => functionName(unit, group, words) });
  }
  return rows;
}

/**
 * How many rows to show. Those that score nothing wait behind the link to more, unless they are few or asked for.
 * @param {number[]} scores
 */
function rowLimit(scores) {
  const scoring = scores.filter((score) => score > 0).length;
  const folds = scoring > 0 && scores.length > FIRST_ROWS && !address.filter;
  return Math.max(Number(address.rows) || 0, folds ? Math.min(scoring, FIRST_ROWS) : FIRST_ROWS);
}

/** @type {(id: string, noun: string, rows: Row[], columns: Column[]) => void} */
function showTable(id, noun, rows, columns) {
  const ranked = columns.find(({ rank }) => rank !== undefined && rank === address.rank) ?? COLUMNS.spill;
  /** @param {Row} row */
  const score = (row) => row.figures[ranked.key] ?? 0;
  const scores = rows.sort((a, b) => score(b) - score(a)).map(score);
  const limit = rowLimit(scores);
  const rest = rows.slice(limit);

  /** @type {(tag: string, name: Child[], cell: (column: Column) => Child) => HTMLElement} */
  const line = (tag, name, cell) => element('tr', {}, [element('th', { scope: tag === 'th' ? 'col' : 'row' }, name),
    ...columns.map((column) => element(tag, { class: column === ranked ? 'ranked' : (column.minor && 'minor') || '' }, cell(column)))]);
  /** @type {(name: Child, summed: Row[]) => HTMLElement} */
  const sums = (name, summed) => line('td', [name], ({ key, text }) => !text && figure(sumOf(summed.map(({ figures }) => figures), key)));
  const body = rows.slice(0, limit).map((row) => {
    const node = line('td', row.name(), ({ key, text }) => text?.(row.figures) ?? figure(row.figures[key]));
    node.style.setProperty('--share', String(score(row) / Math.max(scores[0], 1)));
    node.classList.toggle('idle', score(row) === 0 && row.figures.gas === 0);
    return node;
  });
  const more = link(() => ({ ...address, rows: String(Math.max(limit, FIRST_ROWS) * MORE_ROWS_FACTOR) }), `${figure(rest.length)} more…`, id);

  fill(byId(id), rows.length === 0 ? note(address.filter ? 'Nothing matches the filter.' : 'Nothing is spilled.') : element('table', {}, [
    element('thead', {}, line('th', [noun], (column) => term(column.term, column.title))),
    element('tbody', {}, [...body, rest.length > 0 && sums(more, rest)]),
    element('tfoot', {}, sums(`Total of ${figure(rows.length)}`, rows)),
  ]));
}

export function showOverview() {
  const { contracts, functions } = findRows(address.filter ?? '');
  const ranking = RANKINGS.find(({ rank }) => rank === address.rank) ?? COLUMNS.spill;
  document.title = 'Spill map';
  fieldById('search').value = address.filter ?? '';
  for (const [index, node] of [...byId('rankings').children].entries()) node.ariaCurrent = String(RANKINGS[index] === ranking);
  showTable('contracts', 'Contract', contracts, CONTRACT_COLUMNS);
  showTable('functions', 'Function', functions, FUNCTION_COLUMNS);
  fill(byId('found'), address.filter &&
    `${counted(contractCount(contracts.map(({ figures }) => figures)), 'contract')} and ${counted(functions.length, 'function')} match`);
}

export function startOverview() {
  const { units, compiler } = overview;
  const spilling = units.filter(({ placement }) => placement !== 'none');
  showFigures('map-totals', [
    ['Contracts that spill', `${figure(contractCount(spilling))} of ${figure(contractCount(units))}`],
    ...[COLUMNS.values, COLUMNS.spill, COLUMNS.relocation, COLUMNS.total]
      .map((column) => /** @type {[Child, Child]} */ ([term(column.term, column.title), figure(sumOf(units, column.key))])),
  ]);
  fill(byId('rankings'), RANKINGS.map(({ rank, title }) => link(() => ({ ...address, rank }), title)));
  fill(byId('compiler'), compiler && `Written by ${compiler}.`);
  byId('search').addEventListener('input', () => amend({ ...address, filter: fieldById('search').value, rows: undefined }));
}
