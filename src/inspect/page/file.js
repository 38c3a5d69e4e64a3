// The text of a source. Places count bytes, so it is kept as bytes and decoded piece by piece.
import { readSource, sources } from './data.js';
import { countUpTo } from './text.js';

/** @import { SourceSummary } from './data.js' */

const KEYWORDS = `contract library interface returns? if else for while assembly let unchecked emit revert struct mapping
  memory calldata storage external public internal private view pure address bool string bytes\\d* u?int\\d*`.split(/\s+/);
const TOKENS = new RegExp([
  /(\/\/[^\n]*|\/\*[^]*?(?:\*\/|$))/.source,
  /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/.source,
  `\\b((function|modifier|constructor)|${KEYWORDS.join('|')})\\b`,
].join('|'), 'g');
const ASSIGNMENT = /^\s*(([-+*/%&|^:]|<<|>>)?=(?!=)|\+\+|--)/;
const SYNTAX_CLASSES = ['', 'comment', 'keyword'];

const encoder = new TextEncoder();
const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
const bytewise = new TextDecoder('latin1');

export class SourceFile {
  /** @param {SourceSummary} source */
  constructor(source) {
    this.name = source.name;
    this.shortName = source.shortName;
    this.bytes = encoder.encode(readSource(source));
    /** One character for each byte. */
    this.text = bytewise.decode(this.bytes);
    /** Where each line starts. */
    this.starts = [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    /** @type {number[]} Where each function starts. */
    this.definitions = [];
    this.syntax = new Uint8Array(this.text.length);
    for (const { 0: token, 1: comment, 2: keyword, 3: definition, index } of this.text.matchAll(TOKENS)) {
      if (comment || keyword) this.syntax.fill(SYNTAX_CLASSES.indexOf(comment ? 'comment' : 'keyword'), index, index + token.length);
      if (definition) this.definitions.push(index);
    }
  }

  /** @param {number} offset */
  lineAt(offset) {
    return countUpTo(this.starts, offset) - 1;
  }

  /** @param {number} line Its end leaves out the line break. */
  endOf(line) {
    const end = (this.starts[line + 1] ?? this.text.length + 1) - 1;
    return this.text[end - 1] === '\r' ? end - 1 : end;
  }

  /** @param {number} offset */
  syntaxAt(offset) {
    return SYNTAX_CLASSES[this.syntax[offset]];
  }

  /** @param {number} begin @param {number} end */
  decode(begin, end) {
    return utf8.decode(this.bytes.subarray(begin, end));
  }

  /**
   * Each use of a variable between two offsets, in the function that declares it.
   * @param {string} name
   * @param {number} declared The offset of its declaration, which counts as an assignment.
   * @param {{begin: number, end: number}} range
   */
  findUses(name, declared, { begin, end }) {
    const word = bytewise.decode(encoder.encode(name));
    const from = Math.max(begin, declared);
    return [...this.text.slice(from, end).matchAll(/[\w$.\x80-\uffff]+/g)].flatMap(({ 0: token, index }) => {
      const at = from + index;
      if (token.split('.')[0] !== word || this.syntaxAt(at) || countUpTo(this.definitions, at) !== countUpTo(this.definitions, declared)) return [];
      const assigns = at === declared || ASSIGNMENT.test(this.text.slice(at + word.length, end)) || /(\+\+|--)$/.test(this.text.slice(begin, at));
      return [{ begin: at, end: at + word.length, assigns }];
    });
  }
}

/** @type {Map<string, SourceFile>} */
const openFiles = new Map();

/** @param {string | undefined} name */
export function openFile(name) {
  const source = sources.get(name ?? '');
  if (!source) return undefined;
  if (!openFiles.has(source.name)) openFiles.set(source.name, new SourceFile(source));
  return openFiles.get(source.name);
}
