// The blocks of JSON that html.c writes. Only the overview is parsed as the page loads.
import { byId } from './dom.js';

/**
 * @typedef {{from: number, to: number}} Span The numbers from `from` up to, but without, `to`.
 * @typedef {{file: string, begin: number, end: number, label: string}} Place Its range counts bytes.
 * @typedef {{pc: number, recursion?: boolean, place?: Place}} Access
 *
 * @typedef {object} Value
 * @property {number} id
 * @property {number} slot
 * @property {string} label
 * @property {string} kind
 * @property {string} function
 * @property {Place} [place] Where it is computed.
 * @property {{name: string, place?: Place}[]} variables
 * @property {number} gas
 * @property {number} loopDepth
 * @property {string} cost
 * @property {string} [why]
 * @property {{near: boolean, place?: Place}} [cause]
 * @property {{text: string, places: Place[]}} [origin] The user's code behind a value of solc's.
 * @property {Span[]} live
 * @property {Access[]} stores
 * @property {Access[]} loads
 *
 * @typedef {{name: string, slotCount: number, valueCount: number, gas: number, loopDepth: number}} GroupTotals
 * @typedef {GroupTotals & {advice: string[], values: Value[]}} Group A function of the source.
 *
 * @typedef {object} UnitTotals
 * @property {string} contract
 * @property {string} code
 * @property {string} name
 * @property {string} placement
 * @property {string} [unlifted] Why it was not optimised.
 * @property {string} [verdict] If it was compiled with --prove.
 * @property {number} size
 * @property {number} slotCount
 * @property {number} valueCount
 * @property {number} gas The sum of the next two.
 * @property {number} spillGas
 * @property {number} relocationGas
 * @property {number} bytes
 * @property {number} [height]
 * @property {number} [perLevel]
 *
 * @typedef {object} UnitDetails
 * @property {string} compiler
 * @property {string} options
 * @property {string} keccak256
 * @property {string} explanation
 * @property {{address: number, size: number, guard?: number, heap?: number, colouringSaved: number, overlaySaved: number}} [region]
 * @property {{offset: number}} [relocation]
 * @property {{text: string, gaps: {place?: Place}[]}} [proof]
 * @property {Place[]} culprits
 * @property {{label: string, height: number, perLevel?: number, maxDepth?: number, place?: Place}[]} externals
 * @property {string[]} advice
 * @property {Group[]} functions
 * @property {Routine[]} routines
 * @property {{pc: number, callee: number}[]} calls Those that return. The callee is a routine.
 * @property {Wait[]} waits
 * @property {string} [heights] Pairs of a program counter and a height.
 *
 * @typedef {object} Routine A function of the emitted code.
 * @property {string} name
 * @property {Span[]} code
 * @property {Span[]} extent What may run before a call of it returns, if a value waits for one.
 *
 * @typedef {{value: number, caller: number, calls: Span[]}} Wait
 * The indices of the calls across which a value is held. The caller is a routine.
 *
 * @typedef {GroupTotals & {variables: {name: string, value: number}[]}} GroupSummary
 * @typedef {UnitTotals & {externals: string[], functions: GroupSummary[]}} UnitSummary
 * @typedef {{id: number, name: string, shortName: string}} SourceSummary
 */

/** @type {(kind: string, index: number) => any} */
const readBlock = (kind, index) => JSON.parse(byId(`${kind}-${index}`).textContent ?? '');

/** @type {{version: number, compiler?: string, units: UnitSummary[], sources: SourceSummary[]}} */
export const overview = readBlock('overview', 0);

/** The sources whose text the page holds, by name. */
export const sources = new Map(overview.sources.map((source) => [source.name, source]));

/** @type {(index: number) => UnitTotals & UnitDetails} */
export const readUnit = (index) => readBlock('unit', index);

/** @type {(source: SourceSummary) => string} */
export const readSource = (source) => readBlock('source', source.id).text;

/**
 * @param {Place | undefined} place
 * @returns {place is Place}
 */
export const hasText = (place) => place !== undefined && sources.has(place.file);

/** @param {UnitTotals} unit */
export const unitTitle = ({ name, code }) => (code === 'creation' ? `${name} (creation)` : name);
