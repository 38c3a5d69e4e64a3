// The line of a store or load. The map gives it the place of the operation that it is emitted
// beside, which may have nothing to do with its value. So a place counts only where the text bears it out.
import { openFile } from './file.js';

/** @import { Access, Place, Value } from './data.js' */

/**
 * Where the lines of a place use a value, if they do.
 * @type {(value: Value, place: Place | undefined, isEntry: boolean) => Place | undefined}
 */
function useWithin(value, place, isEntry) {
  const file = openFile(place?.file);
  if (!place || !file) return undefined;
  // The code that joins paths has the range of a whole block, and so says nothing.
  const brace = file.text.slice(place.begin, place.end).indexOf('{');
  if (brace >= 0 && !isEntry) return undefined;
  const begin = file.starts[file.lineAt(place.begin)];
  const end = brace >= 0 ? place.begin + brace : file.endOf(file.lineAt(place.end));

  const computed = value.place?.file === file.name && begin <= value.place.begin && value.place.end <= end && value.place;
  const use = value.variables.length === 0 ? computed : value.variables
    .map(({ name, place: declaration }) => declaration?.file === file.name && file.findUse({ name, declared: declaration.begin }, begin, end))
    .find(Boolean);
  return use ? { file: file.name, begin: use.begin, end: use.end, label: `${file.shortName}:${file.lineAt(use.begin) + 1}` } : undefined;
}

/**
 * The stores and loads of a value in the order of the code, each with a place that is sure to use it, or none.
 * @param {Value} value
 * @returns {(Access & {kind: 'store' | 'load'})[]}
 */
export function accessesOf(value) {
  const definitions = value.stores.filter(({ recursion }) => !recursion);
  const stores = value.stores.map((store) => {
    const defines = definitions.length === 1 && store === definitions[0];
    const place = (defines && useWithin(value, value.place, value.kind === 'parameter')) || useWithin(value, store.place, false);
    return { ...store, place, kind: /** @type {const} */ ('store') };
  });
  const loads = value.loads.map((load) => ({ ...load, place: useWithin(value, load.place, false), kind: /** @type {const} */ ('load') }));
  return [...stores, ...loads].sort((a, b) => a.pc - b.pc);
}
