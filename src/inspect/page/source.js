// The source, with its marks. It shows the place in the address, or else that of the selected value,
// or else nothing: a file never stays on show for a value that has no part in it.
import { accessesOf } from './accesses.js';
import { address, go } from './address.js';
import { hasText, sources } from './data.js';
import { byId, element, fieldById, fill, note } from './dom.js';
import { openFile } from './file.js';
import { prose } from './links.js';
import { anchorsOf } from './unit.js';
import { selectNextOf } from './values.js';

/** @import { Place, Value } from './data.js' */
/** @import { SourceFile } from './file.js' */
/** @import { View } from './unit.js' */

/**
 * @typedef {Pick<Place, 'file' | 'begin' | 'end'>} Range
 * @typedef {{kind: string, place?: Range, value?: Value}} Mark Its kind is its class in the style.
 * @typedef {Map<number, (Mark & {place: Range})[]>} MarksByLine
 * @typedef {{file: SourceFile, lines: HTMLElement[], fixed: MarksByLine, lit: MarksByLine}} Sheet
 * A file on show, with the marks of the unit and those of the view.
 */

const CHUNK_LINES = 50; // the browser lays out only the chunks in view

/** @type {Sheet | undefined} */
let sheet;

/** @type {(file: SourceFile, marks: Mark[]) => MarksByLine} */
function gatherMarks(file, marks) {
  /** @type {MarksByLine} */
  const byLine = new Map();
  const here = marks.flatMap(({ place, ...mark }) => (place?.file === file.name ? [{ place, ...mark }] : []));
  for (const mark of here.sort((a, b) => (b.place.end - b.place.begin) - (a.place.end - a.place.begin))) {
    const first = file.lineAt(mark.place.begin);
    const last = mark.kind === 'culprit' ? file.lineAt(mark.place.end - 1) : first;
    for (let line = first; line <= last; line++) {
      if (!byLine.has(line)) byLine.set(line, []);
      byLine.get(line)?.push(mark);
    }
  }
  return byLine;
}

/**
 * A stretch of a line over which no mark begins or ends.
 * @type {(file: SourceFile, from: number, to: number, marks: (Mark & {place: Range})[]) => HTMLElement | string}
 */
function buildPiece(file, from, to, marks) {
  const text = file.decode(from, to);
  const over = marks.filter(({ place }) => place.begin <= from && from < place.end);
  if (over.length === 0) return file.syntaxAt(from) ? element('span', { class: file.syntaxAt(from) }, text) : text;
  const node = element('mark', { class: [...new Set(over.map(({ kind }) => kind))].join(' ') }, text);
  const inner = over.findLast(({ value }) => value)?.place;
  if (inner)
    node.addEventListener('click', () => selectNextOf(over.flatMap(({ place, value }) =>
      (value && place.begin === inner.begin && place.end === inner.end ? [value] : []))));
  return node;
}

/** @type {(sheet: Sheet, index: number) => HTMLElement} */
function buildLine({ file, fixed, lit }, index) {
  const [begin, end] = [file.starts[index], file.endOf(index)];
  const all = [...fixed.get(index) ?? [], ...lit.get(index) ?? []];
  const kinds = new Set(all.map(({ kind }) => kind));
  const marks = all.filter(({ kind }) => !['culprit', 'store', 'load'].includes(kind));
  const cuts = new Set(marks.flatMap(({ place }) => [place.begin, place.end]));
  const pieces = [];
  for (let from = begin, to = begin + 1; to <= end; to++) {
    if (to < end && !cuts.has(to) && file.syntax[to] === file.syntax[from]) continue;
    pieces.push(buildPiece(file, from, to, marks));
    from = to;
  }
  const arrows = `${kinds.has('store') ? '▼' : ''}${kinds.has('load') ? '▲' : ''}`;
  const node = element('div', { class: 'line', 'data-line': `${arrows} ${index + 1}` }, pieces);
  node.classList.toggle('used', arrows !== '');
  node.classList.toggle('culprit', kinds.has('culprit'));
  node.classList.toggle('opens', all.some(({ kind, place }) => kind === 'culprit' && place.begin >= begin));
  return node;
}

/** @type {(file: SourceFile, view: View) => Sheet} */
function buildSheet(file, { unit }) {
  const fixed = gatherMarks(file, [
    ...unit.values.flatMap((value) => anchorsOf(value).map((place) =>
      ({ place, value, kind: value.variables.length > 0 ? 'spilled' : 'temporary' }))),
    ...unit.culprits.map((place) => ({ place, kind: 'culprit' })),
  ]);
  /** @type {Sheet} */
  const built = { file, fixed, lit: new Map(), lines: [] };
  built.lines = file.starts.map((_, index) => buildLine(built, index));
  fill(byId('source'), Array.from({ length: Math.ceil(built.lines.length / CHUNK_LINES) }, (_, index) => {
    const lines = built.lines.slice(index * CHUNK_LINES, (index + 1) * CHUNK_LINES);
    return element('div', { class: 'chunk', style: `--rows: ${lines.length}` }, lines);
  }));
  return built;
}

/** @type {(sheet: Sheet, marks: Mark[]) => void} */
function light(shown, marks) {
  const stale = [...shown.lit.keys()];
  shown.lit = gatherMarks(shown.file, marks);
  for (const index of new Set([...stale, ...shown.lit.keys()])) {
    const line = buildLine(shown, index);
    shown.lines[index].replaceWith(line);
    shown.lines[index] = line;
  }
}

/** @type {(value: Value) => Mark[]} */
const marksOfValue = (value) => [
  ...anchorsOf(value).map((place) => ({ place, kind: 'selected' })),
  ...accessesOf(value).map(({ place, kind }) => ({ place, kind })),
  { place: value.cause?.near ? undefined : value.cause?.place, kind: 'blocked' },
];

/** @type {(sheet: Sheet, offset: number) => void} */
function reveal({ file, lines }, offset) {
  const box = byId('source');
  const line = lines[file.lineAt(offset)];
  const { top, height } = line.getBoundingClientRect();
  const below = top - box.getBoundingClientRect().top;
  if (below < 0 || below > box.clientHeight - 4 * height) box.scrollTop += below - box.clientHeight / 3;
  const mark = line.querySelector('.target') ?? line.querySelector('.selected');
  const left = mark instanceof HTMLElement ? mark.offsetLeft : 0;
  box.scrollLeft = left < 0.7 * box.clientWidth ? 0 : left - box.clientWidth / 3;
}

/**
 * The place to show, and whether it needs a mark of its own.
 * @param {View} view
 * @returns {{place?: Range, isTarget: boolean}}
 */
function focusOf({ unit, value, file, bytes }) {
  if (file !== undefined) return { place: { file, begin: bytes?.from ?? 0, end: bytes?.to ?? 0 }, isTarget: true };
  const anchor = value && anchorsOf(value).find(hasText);
  return { place: anchor ?? (value ? value.origin?.places : unit.culprits)?.find(hasText), isTarget: !anchor };
}

/** @param {View} view */
function excuse({ value, file }) {
  if (file !== undefined) return `The report does not hold the text of ${file}.`;
  if (!value) return 'No value is spilled, so there is nothing to mark.';
  const [place] = value.origin?.places ?? anchorsOf(value);
  if (!place || place.file.startsWith('#')) return 'The map ties this value to no line of your source.';
  return `The map does not hold the text of ${place.file}.${value.origin ? '' : ' Compile with --base-path, so that evmspill finds it.'}`;
}

/** @type {(view: View, file?: SourceFile) => void} */
function listFiles({ unit }, file) {
  const places = [...unit.values.flatMap((value) => [...anchorsOf(value), ...value.origin?.places ?? []]), ...unit.culprits];
  const names = new Set([...places.filter(hasText).map((place) => place.file), ...file ? [file.name] : []]);
  fill(byId('file'), [...names].sort().map((name) => element('option', { value: name }, sources.get(name)?.shortName)));
  byId('file').hidden = names.size === 0;
  byId('file').title = fieldById('file').value = file?.name ?? '';
}

/** @type {(view: View, previous?: View) => void} */
export function showSource(view, previous) {
  const { unit, value, bytes } = view;
  const sameUnit = unit === previous?.unit;
  if (sameUnit && value === previous.value && view.file === previous.file && bytes?.from === previous.bytes?.from && bytes?.to === previous.bytes?.to)
    return;
  const { place, isTarget } = focusOf(view);
  const file = openFile(place?.file);
  if (!sameUnit || file !== sheet?.file) {
    listFiles(view, file);
    sheet = file && buildSheet(file, view);
  }
  fill(byId('origin'), value?.origin ? prose(value.origin.text, value.origin.places) : []);
  if (!sheet || !place) {
    fill(byId('source'), note(excuse(view)));
    return;
  }
  light(sheet, [...value ? marksOfValue(value) : [], { place: isTarget ? place : undefined, kind: 'target' }]);
  reveal(sheet, place.begin);
}

export function listenToSource() {
  byId('file').addEventListener('change', () => go({ ...address, file: fieldById('file').value, bytes: undefined }));
}
