// The line of a store or load. A map of version 1 gives it the place of the operation that it is emitted
// beside, which may have nothing to do with its value. There a place counts only where the text bears it out.
import { overview } from './data.js';
import { openFile } from './file.js';

/** @import { Access, Place, Value } from './data.js' */

/**
 * Where the lines of a place use a value, or for a store assign it, if they do.
 * @type {(value: Value, place: Place | undefined, kind: 'store' | 'load') => Place | undefined}
 */
function useWithin(value, place, kind) {
  const file = openFile(place?.file);
  if (!place || !file) return undefined;
  // The code that joins paths has the range of a whole block, which says nothing. That of a
  // parameter is its function, whose head declares it.
  const brace = file.text.slice(place.begin, place.end).indexOf('{');
  if (brace >= 0 && !(place === value.place && value.kind === 'parameter')) return undefined;
  const lines = { begin: file.starts[file.lineAt(place.begin)], end: brace >= 0 ? place.begin + brace : file.endOf(file.lineAt(place.end)) };

  const computed = value.place?.file === file.name && lines.begin <= value.place.begin && value.place.end <= lines.end && value.place;
  const use = value.variables.length === 0 ? computed : value.variables
    .flatMap(({ name, place: declaration }) => (declaration?.file === file.name ? file.findUses(name, declaration.begin, lines) : []))
    .find(({ assigns }) => assigns || kind === 'load');
  return use ? { file: file.name, begin: use.begin, end: use.end, label: `${file.shortName}:${file.lineAt(use.begin) + 1}` } : undefined;
}

/**
 * A place that spans a block says nothing.
 * @param {Place | undefined} place
 */
function onItsLine(place) {
  const file = openFile(place?.file);
  if (!place || !file || file.text.slice(place.begin, place.end).includes('{')) return undefined;
  return { ...place, label: `${file.shortName}:${file.lineAt(place.begin) + 1}` };
}

/**
 * The stores and loads of a value in the order of the code, each with a place that uses it, or none.
 * In version 1, a value with one store is stored where it is computed.
 * @param {Value} value
 * @returns {(Access & {kind: 'store' | 'load'})[]}
 */
export function accessesOf(value) {
  const definitions = value.stores.filter(({ recursion }) => !recursion);
  /** @param {'store' | 'load'} kind */
  const placed = (kind) => (kind === 'store' ? value.stores : value.loads).map((access) => {
    const isOnlyStore = definitions.length === 1 && access === definitions[0];
    const place = overview.version > 1 ? useWithin(value, access.place, kind) ?? onItsLine(access.place)
      : (isOnlyStore && useWithin(value, value.place, kind)) || useWithin(value, access.place, kind);
    return { ...access, kind, place };
  });
  return [...placed('store'), ...placed('load')].sort((a, b) => a.pc - b.pc);
}
