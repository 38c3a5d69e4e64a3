// Links within the report. Each is a true link, so it can be copied or opened in a new tab.
import { address, formatSpan, go, hrefOf, parseSpan } from './address.js';
import { hasText } from './data.js';
import { byId, element } from './dom.js';
import { TERM_PHRASES, term } from './terms.js';
import { overlap } from './unit.js';

/** @import { Address } from './address.js' */
/** @import { Place, Span, UnitTotals, Value } from './data.js' */
/** @import { Child } from './dom.js' */

/**
 * The zoom of the charts, moved if it shows none of some spans.
 * @param {Span[]} spans
 */
function zoomShowing(spans) {
  const zoom = parseSpan(address.zoom);
  if (!zoom || spans.length === 0 || spans.some((span) => overlap(span, zoom))) return address.zoom;
  const from = Math.max(spans[0].from - (zoom.to - zoom.from) / 4, 0);
  return formatSpan({ from, to: from + zoom.to - zoom.from });
}

/** @type {(unit: UnitTotals) => Address} */
export const addressOfUnit = ({ contract, code }) => ({ contract, code: code === 'runtime' ? undefined : code });

/** @type {(value: Value) => Address} */
export const addressOfValue = ({ id, live }) =>
  ({ ...address, value: String(id), function: undefined, file: undefined, bytes: undefined, zoom: zoomShowing(live) });

/** @type {(pc: number) => Address} */
export const addressOfPc = (pc) => ({ ...address, pc: String(pc), zoom: zoomShowing([{ from: pc, to: pc + 1 }]) });

/**
 * @param {() => Address} target Is asked again when the link is used, since the view may have changed.
 * @param {Child | Child[]} children
 * @param {string} [panel] The ID of what to bring into the window then.
 */
export function link(target, children, panel) {
  const node = element('a', { href: hrefOf(target()) }, children);
  for (const type of ['pointerdown', 'focus']) node.addEventListener(type, () => node.setAttribute('href', hrefOf(target())));
  node.addEventListener('click', (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(target());
    if (panel === undefined) return;
    byId(panel).closest('section')?.scrollIntoView({ block: 'nearest' });
    byId(panel).focus({ preventScroll: true });
  });
  return node;
}

/** @type {(value: Value) => HTMLElement} */
export const valueLink = (value) => link(() => addressOfValue(value), element('code', {}, value.label), 'detail');

/** @type {(pc: number) => HTMLElement} */
export const pcLink = (pc) => link(() => addressOfPc(pc), String(pc), 'charts');

/** @type {(place: Place, label?: string) => HTMLElement} */
export function placeLink(place, label = place.label) {
  const { file, begin, end } = place;
  if (!hasText(place)) return element('span', { title: `The map does not hold the text of ${file}` }, label);
  return link(() => ({ ...address, file, bytes: formatSpan({ from: begin, to: end }) }), label, 'source');
}

/**
 * A sentence of evmspill-map's, with its places as links and its terms explained.
 * @param {string} sentence
 * @param {(Place | undefined)[]} places Those that it may name.
 * @returns {Child[]}
 */
export function prose(sentence, places = []) {
  const named = new Map(places.flatMap((place) => (place && sentence.includes(place.label) ? [[place.label, place]] : [])));
  const phrases = [...named.keys(), ...TERM_PHRASES.keys()].map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return `${sentence}.`.split(new RegExp(`(?<!\\w)(${phrases.join('|')})(?!\\w)`)).map((part, index) => {
    if (index % 2 === 0) return part;
    const place = named.get(part);
    return place ? placeLink(place) : term(TERM_PHRASES.get(part) ?? '', part);
  });
}
