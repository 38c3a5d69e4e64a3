// One unit, indexed for its views. What a slot holds is looked up in spans that html.c worked out.
import { readUnit } from './data.js';
import { greatest } from './text.js';

/** @import { Place, Span, Value } from './data.js' */

/**
 * @typedef {ReturnType<typeof openUnit>} Unit
 * @typedef {{value: Value, caller?: string, calls: number[]}} Holding
 * A value that a slot holds: for certain, or if `caller` waits in one of the `calls`.
 *
 * @typedef {object} View What an address shows of a unit.
 * @property {Unit} unit
 * @property {Value} [value]
 * @property {number} [pc]
 * @property {Span} zoom
 * @property {string} [file] Chosen by the reader, over that of the value.
 * @property {Span} [bytes] In that file.
 * @property {string} filter
 */

/** @type {(spans: Span[], pc: number) => boolean} */
const spansHold = (spans, pc) => spans.some(({ from, to }) => from <= pc && pc < to);

/** @type {(a: Span, b: Span) => boolean} */
export const overlap = (a, b) => a.from < b.to && b.from < a.to;

/**
 * Where a value is marked: at its variables, or else at what computes it.
 * @param {Value} value
 * @returns {Place[]}
 */
export const anchorsOf = (value) => (value.variables.length > 0 ? value.variables : [value]).flatMap(({ place }) => place ?? []);

/** @type {(heights: string | undefined, end: number) => (Span & {words: number})[]} */
function parseHeights(heights, end) {
  const numbers = heights?.trim().split(/\s+/).map(Number) ?? [];
  return Array.from({ length: numbers.length >> 1 }, (_, index) =>
    ({ from: numbers[2 * index], to: numbers[2 * index + 2] ?? end, words: numbers[2 * index + 1] }));
}

/** @param {number} index In the overview. */
export function openUnit(index) {
  const facts = readUnit(index);
  const values = facts.functions.flatMap((group) => group.values);
  /** Where the instructions end, and any embedded code and data begin. */
  const codeEnd = greatest(facts.routines.map(({ code }) => code.at(-1)?.to ?? 0)) || facts.size;
  /** @type {Map<number, Value[]>} The values of each slot, in the order of addresses. */
  const slots = new Map();
  for (const value of [...values].sort((a, b) => a.slot - b.slot || a.id - b.id)) {
    if (!slots.has(value.slot)) slots.set(value.slot, []);
    slots.get(value.slot)?.push(value);
  }
  return {
    ...facts, index, values, slots, codeEnd,
    stack: parseHeights(facts.heights, codeEnd),
    waitOf: new Map(facts.waits.map((wait) => [wait.value, wait])),
  };
}

/**
 * The calls across which a value is held.
 * @param {Unit} unit
 * @param {Value} value
 */
export const awaitedCalls = (unit, { id }) => unit.waitOf.get(id)?.calls.flatMap(({ from, to }) => unit.calls.slice(from, to)) ?? [];

/**
 * The code of the functions that run while one of some values waits in its slot. The spans may overlap.
 * @param {Unit} unit
 * @param {Value[]} values
 */
export function heldSpans(unit, values) {
  const callees = new Set(values.flatMap((value) => awaitedCalls(unit, value)).map(({ callee }) => callee));
  return [...callees].flatMap((callee) => unit.routines[callee].extent);
}

/**
 * What a slot holds when the instruction at `pc` is about to run.
 * @type {(unit: Unit, slot: number, pc: number) => Holding[]}
 */
export function holdingsAt(unit, slot, pc) {
  const values = unit.slots.get(slot) ?? [];
  const certain = values.filter(({ live }) => spansHold(live, pc));
  if (certain.length > 0) return certain.map((value) => ({ value, calls: [] }));
  return values.flatMap((value) => {
    const wait = unit.waitOf.get(value.id);
    const calls = awaitedCalls(unit, value).filter(({ callee }) => spansHold(unit.routines[callee].extent, pc));
    return wait && calls.length > 0 ? [{ value, caller: unit.routines[wait.caller].name, calls: calls.map((call) => call.pc) }] : [];
  });
}

/** @type {(unit: Unit, pc: number) => string[]} */
export const runningAt = (unit, pc) => unit.routines.filter(({ code }) => spansHold(code, pc)).map(({ name }) => name);
