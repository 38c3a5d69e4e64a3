// A word as a function from an index to a bit, so that a shift by any amount is a sum of integers.
// A variable that gives an amount is an integer instead. "The highest bit at which two words differ"
// defines order, equality and CLZ, and "the lowest" defines adding or taking 1. Those definitions
// speak of every index, and are stated at the indices that the question reads, which can only lose
// a proof.
import { Inexpressible, MODULUS, ONES, integers } from './smt.js';

const ROUNDS = 2;
const TAKES_AMOUNT = ['SHL', 'SHR', 'SAR', 'BYTE', 'SIGNEXTEND'];
const COMPARES = ['LT', 'GT', 'EQ', 'ISZERO'];
const numberOf = (term) => (typeof term === 'bigint' ? term : undefined);

// An index is a sum of names, as { name: factor }, with the name '1' for its constant.
const plus = (left, right, sign = 1) => Object.fromEntries([...new Set([...Object.keys(left), ...Object.keys(right)])].sort()
  .map((name) => [name, (left[name] ?? 0) + sign * (right[name] ?? 0)]).filter(([, factor]) => factor !== 0));
const spell = (index) => `(+ 0 0 ${Object.entries(index).map(([name, factor]) => `(* ${factor < 0 ? `(- ${-factor})` : factor} ${name})`).join(' ')})`;

function findAmounts(expression, isAmount, found) {
  if (!Array.isArray(expression)) return isAmount && typeof expression === 'string' ? found.add(expression) : found;
  const [name, ...operands] = expression;
  operands.forEach((operand, place) => findAmounts(operand, name !== 'CLZ' && (isAmount || (place === 0 && TAKES_AMOUNT.includes(name))), found));
  return found;
}

function bitOfNumber(number, at) {
  const digits = [...number.toString(2)].reverse().join('');
  return `(or false false ${[...digits.matchAll(/1+/g)].map(({ index, 0: run }) => `(<= ${index} ${at} ${index + run.length - 1})`).join(' ')})`;
}

class Encoder {
  lines = [...integers().definitions.values()];
  names = new Map();
  laws = []; // each gives what holds at an index
  reads = new Map();
  unknowns = new Map();

  constructor(amounts) {
    this.amounts = amounts;
    for (const name of amounts) this.lines.push(`(declare-const ${name} Int) (assert (<= 0 ${name} ${ONES}))`);
  }

  /** An integer that `define` constrains, made once for each key. */
  named(key, define) {
    if (!this.names.has(String(key))) {
      const name = `n${this.names.size}`;
      this.names.set(String(key), undefined);
      this.lines.push(`(declare-const ${name} Int)`);
      const definition = define(name);
      this.lines.push(`(assert ${definition})`);
      this.names.set(String(key), name);
    }
    return this.names.get(String(key)) ?? new Inexpressible().raise();
  }

  /** The highest index at which two words differ, or -1; or else the lowest, or 256. */
  difference(left, right, highest) {
    const differ = (index) => `(xor ${this.bit(left, index)} ${this.bit(right, index)})`;
    return this.named([highest, left, right], (name) => {
      const here = differ({ [name]: 1 });
      this.laws.push((index) => `(=> (<= 0 ${spell(index)} 255) (${highest ? '>' : '<'} ${spell(index)} ${name}) (not ${differ(index)}))`);
      return `(or (= ${name} ${highest ? '(- 1)' : 256}) (and (<= 0 ${name} 255) ${here}))`;
    });
  }

  isNumeric(expression) {
    if (!Array.isArray(expression)) return this.amounts.has(expression);
    const [name, ...operands] = expression;
    if (name === 'ADD' && operands.every((operand) => COMPARES.includes(operand[0]))) return true;
    return name === 'CLZ' || operands.slice(Number(TAKES_AMOUNT.includes(name))).some((operand) => this.isNumeric(operand));
  }

  number(expression) {
    if (typeof expression === 'bigint' || this.amounts.has(expression)) return String(expression);
    const [name, first, second] = Array.isArray(expression) ? expression : [];
    if (COMPARES.includes(name)) return `(ite ${this.truth(expression)} 1 0)`;
    if (name === 'CLZ') return `(- 255 ${this.difference(first, 0n, true)})`;
    if (name === 'ADD' || name === 'SUB') return `(${name} ${this.number(first)} ${this.number(second)})`;
    if (name === 'SHL' && numberOf(first) < 256n) return `(mod (* ${1n << first} ${this.number(second)}) ${MODULUS})`;
    if (name === 'SHR' && numberOf(first) < 256n) return `(div ${this.number(second)} ${1n << first})`;
    if (name === 'AND' && (numberOf(second) ?? 2n) + 1n === 1n << BigInt(second.toString(2).length)) return `(mod ${this.number(first)} ${second + 1n})`;
    return new Inexpressible().raise();
  }

  /** Whether a word is not zero. */
  truth(expression) {
    const [name, first, second] = Array.isArray(expression) ? expression : [];
    if (name === 'ISZERO') return `(not ${this.truth(first)})`;
    if (name === 'GT') return this.truth(['LT', second, first]);
    if (name !== 'LT' && name !== 'EQ') {
      return this.isNumeric(expression) ? `(> ${this.number(expression)} 0)` : `(>= ${this.difference(expression, 0n, true)} 0)`;
    }
    if ([first, second].some((operand) => this.isNumeric(operand) && !COMPARES.includes(operand[0]))) {
      return `(${name === 'LT' ? '<' : '='} ${this.number(first)} ${this.number(second)})`;
    }
    const highest = this.difference(first, second, true);
    return name === 'EQ' ? `(< ${highest} 0)` : `(and (>= ${highest} 0) ${this.bit(second, { [highest]: 1 })})`;
  }

  shiftedBit([name, amountGiven, word], index) {
    const amount = this.named(['amount', amountGiven], (own) => `(= ${own} ${this.number(amountGiven)})`);
    const [at, up] = [spell(index), plus(index, { [amount]: 1 })];
    if (name === 'SHL') return `(and (>= ${at} ${amount}) ${this.bit(word, plus(index, { [amount]: -1 }))})`;
    if (name === 'BYTE') return `(and (< ${at} 8) (< ${amount} 32) ${this.bit(word, plus(index, { 1: 248, [amount]: -8 }))})`;
    if (name === 'SIGNEXTEND') return `(ite (> ${at} (+ (* 8 ${amount}) 7)) ${this.bit(word, { 1: 7, [amount]: 8 })} ${this.bit(word, index)})`;
    return `(ite (< ${spell(up)} 256) ${this.bit(word, up)} ${name === 'SAR' ? this.bit(word, { 1: 255 }) : 'false'})`;
  }

  /** Any other operation gives a word of which nothing is known. */
  opaque(expression) {
    if (!this.unknowns.has(String(expression))) {
      this.unknowns.set(String(expression), `w${this.unknowns.size}`);
      this.lines.push(`(declare-fun ${this.unknowns.get(String(expression))} (Int) Bool)`);
    }
    return this.unknowns.get(String(expression));
  }

  /** It matters only for an index from 0 to 255. */
  bit(expression, index) {
    if (typeof expression === 'bigint') return bitOfNumber(expression, spell(index));
    if (this.amounts.has(expression)) new Inexpressible().raise();
    if (typeof expression === 'string') {
      this.reads.set(expression + spell(index), [expression, index]);
      return `(${expression} ${spell(index)})`;
    }
    const [name, first, second] = expression;
    if (TAKES_AMOUNT.includes(name)) return this.shiftedBit(expression, index);
    if (COMPARES.includes(name)) return `(and (= ${spell(index)} 0) ${this.truth(expression)})`;
    if (['NOT', 'AND', 'OR', 'XOR'].includes(name)) return `(${name.toLowerCase()} ${expression.slice(1).map((operand) => this.bit(operand, index)).join(' ')})`;
    if (name === 'SUB' && first === 0n) return this.bit(['NOT', ['SUB', second, 1n]], index);
    if ((name !== 'ADD' && name !== 'SUB') || second !== 1n) return this.bit(this.opaque(expression), index);
    return `(xor ${this.bit(first, index)} (<= ${spell(index)} ${this.difference(first, name === 'ADD' ? ONES : 0n, false)}))`;
  }

  /** States each law wherever that makes it read a bit that is read already. */
  instantiate() {
    const stated = new Set();
    for (let round = 0; round < ROUNDS; round++) {
      const known = this.reads;
      const indices = this.laws.map((law) => {
        this.reads = new Map();
        law({ any: 1 });
        const own = [...this.reads.values()].filter(([, index]) => index.any === 1);
        return own.flatMap(([word, index]) => [...known.values()].filter(([other]) => other === word)
          .map(([, read]) => plus(plus(read, index, -1), { any: 1 })));
      });
      this.reads = new Map(known);
      const witnesses = [...this.names].filter(([key, name]) => name && !key.startsWith('amount')).map(([, name]) => ({ [name]: 1 }));
      this.laws.forEach((law, place) => [...indices[place], ...witnesses, {}].forEach((index) => stated.add(`(assert ${law(index)})`)));
    }
    return [...stated];
  }
}

/** SMT-LIB that is unsatisfiable only if the rule holds. A guard that it cannot express is left out. */
export function byIndex({ holds, guards, variables }) {
  const encoder = new Encoder(findAmounts(['AND', holds, ...guards], false, new Set()));
  const words = variables.filter((name) => !encoder.amounts.has(name)).map((name) => `(declare-fun ${name} (Int) Bool)`);
  const truths = [`(not ${encoder.truth(holds)})`, ...guards.map((guard) => Inexpressible.attempt(() => encoder.truth(guard)) ?? 'true')];
  const laws = encoder.instantiate();
  return [...words, ...encoder.lines, ...laws, ...truths.map((truth) => `(assert ${truth})`)];
}
