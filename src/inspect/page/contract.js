// The view of one unit: reads its address, shows its totals and advice, and has each panel follow.
import { address, parseSpan } from './address.js';
import { fitZoom } from './axis.js';
import { listenToCharts, showCharts } from './charts.js';
import { listenToCounter, parseCounter, showCounter } from './counter.js';
import { overview, unitTitle } from './data.js';
import { showDetail } from './detail.js';
import { byId, element, fill, joined, showFigures, tableRow } from './dom.js';
import { addressOfUnit, link, placeLink, prose } from './links.js';
import { showMemory } from './memory.js';
import { stackText } from './overview.js';
import { listenToSource, showSource } from './source.js';
import { term } from './terms.js';
import { figure, printable } from './text.js';
import { openUnit } from './unit.js';
import { listenToValues, showValues } from './values.js';

/** @import { Child } from './dom.js' */
/** @import { Unit, View } from './unit.js' */

/** @type {View | undefined} What the panels show. */
let lastView;

/** @param {Unit} unit */
function showHeading(unit) {
  fill(byId('contract-name'), unit.name);
  fill(byId('codes'), overview.units.filter(({ contract }) => contract === unit.contract)
    .sort((a, b) => b.code.localeCompare(a.code)).map((other) => {
      const node = link(() => addressOfUnit(other), other.code);
      node.ariaCurrent = String(other.code === unit.code);
      return node;
    }));
  /** @type {[Child, Child | Child[]][]} */
  const saved = unit.region && unit.slots.size > 0 ? [[term('colouring', 'Colouring saved'), figure(unit.region.colouringSaved)],
    [term('overlay', 'Overlay saved'), figure(unit.region.overlaySaved)]] : [];
  showFigures('totals', [
    [term('placement', 'Placement'), unit.placement],
    [term('value', 'Values'), figure(unit.valueCount)],
    [term('slot', 'Slots'), figure(unit.slotCount)],
    [term('spill-gas', 'Spill gas'), figure(unit.spillGas)],
    [term('relocation-gas', 'Relocation gas'), figure(unit.relocationGas)],
    [term('bytes', 'Bytes'), `${figure(unit.bytes)} of ${figure(unit.size)}`],
    [term('stack', 'Stack'), stackText(unit)],
    ...saved,
  ]);
  fill(byId('proof'), unit.proof ? [
    element('b', {}, [term('proof', 'Proof'), ': ']), ...prose(`${unit.proof.text}.`, unit.proof.gaps.map(({ place }) => place)),
  ] : []);
  fill(byId('culprits'), unit.relocation ? [
    element('b', {}, [term('relocation', 'Relocated'), ': ']), ...prose(unit.explanation),
    unit.culprits.length > 0 && element('span', {}, [' See ', ...joined(unit.culprits.map((place) => placeLink(place)), ', '), '.']),
  ] : []);
}

/** @param {Unit} unit */
function showAdvice(unit) {
  const advice = [
    ...unit.advice.map((text) => element('li', { class: 'sentence' }, prose(text, unit.culprits))),
    ...unit.functions.flatMap(({ name, advice: texts, values }) => texts.map((text) => element('li', {}, [
      link(() => ({ ...addressOfUnit(unit), function: name }), element('b', {}, name), 'values'), ': ',
      ...prose(text, values.map(({ cause }) => cause?.place))]))),
  ];
  fill(byId('advice'), advice.length > 0 ? advice : element('li', {}, 'There is nothing to change.'));
}

/** @param {Unit} unit */
function showExternals({ externals, perLevel: recursion }) {
  fill(byId('externals'), externals.map(({ label, place, height, perLevel, maxDepth }) =>
    tableRow([element('code', {}, place ? placeLink(place, label) : label), ...[height, perLevel, maxDepth].map((cell) => String(cell ?? ''))])));
  byId('externals-panel').hidden = externals.length === 0;
  byId('externals-panel').classList.toggle('flat', recursion === undefined);
}

/**
 * Shows the unit at an index of the overview, as the address has it.
 * @param {number} index
 * @returns {string | undefined} What the address names and the unit lacks.
 */
export function showContract(index) {
  const previous = lastView;
  const unit = previous?.unit.index === index ? previous.unit : openUnit(index);
  const named = unit.values.find((value) => (address.value ? String(value.id) === address.value : value.function === address.function));
  lastView = {
    unit,
    value: named ?? unit.values[0],
    pc: parseCounter(unit, address.pc).pc,
    zoom: fitZoom(unit, parseSpan(address.zoom)),
    file: address.file,
    bytes: parseSpan(address.bytes),
    filter: address.filter ?? '',
  };
  document.title = printable(`${unitTitle(unit)} · Spill map`);
  if (unit !== previous?.unit) {
    for (const show of [showHeading, showAdvice, showExternals]) show(unit);
    fill(byId('provenance'), `${unit.contract}: ${unit.compiler} ${unit.options}. Keccak-256 of the code, with libraries and immutables as zeros: ${unit.keccak256}.`);
  }
  for (const show of [showValues, showDetail, showSource, showCharts, showCounter, showMemory]) show(lastView, previous);
  return named ? undefined : (address.value && `value ${address.value}`) || (address.function && `spilled value of ${address.function}`);
}

/** Hidden panels lose their scroll positions and sizes, so the next view starts afresh. */
export function leaveContract() {
  lastView = undefined;
}

export function startContract() {
  byId('home').replaceWith(link(() => ({}), 'Spill map'));
  for (const listen of [listenToValues, listenToSource, listenToCharts, listenToCounter]) listen();
}
