// Words as integers, where the product of two unknowns is any integer that obeys LEMMAS. So Z3 needs
// only linear arithmetic. A shift multiplies or divides by a power of two, of which little is said.
import { MODULUS, ONES, integers } from './smt.js';

const HALF = MODULUS / 2n;
const LINEAR = integers().definitions;
const range = (count) => Array.from({ length: count }, (_, index) => BigInt(index));
const isNumber = (term) => /^\d+$/.test(term);
const bitLength = (number) => BigInt(number.toString(2).length);

/** Only by a low mask or a high one. */
function masked(term, mask) {
  const isLow = (bits) => (bits & (bits + 1n)) === 0n;
  if (isLow(mask)) return `(mod ${term} ${mask + 1n})`;
  return isLow(ONES - mask) ? `(- ${term} (mod ${term} ${MODULUS - mask}))` : undefined;
}

/** What holds of natural numbers, where p = a * b and q = c * d. */
export const LEMMAS = {
  alone: ([a, b, p]) => `(and (=> (= ${a} 0) (= ${p} 0)) (=> (= ${a} 1) (= ${p} ${b})) (=> (> ${a} 1) (>= ${p} (* 2 ${b}))) (>= ${p} 0))`,
  paired: ([a, b, p], [c, d, q]) => `(=> (<= ${a} ${c}) (and (=> (<= ${b} ${d}) (<= ${p} ${q})) (=> (< ${b} ${d}) (<= (+ ${p} ${c}) ${q}))))`,
};

class Encoder {
  lines = [...LINEAR.values(), '(declare-fun power (Int) Int) (assert (= (power 0) 1))',
    `(define-fun magnitude ((a Int)) Int (ite (< a ${HALF}) a (- ${MODULUS} a)))`];

  names = new Map();
  products = [];
  lengths = false;
  residues = false;

  /** With `signed`, a product is taken of magnitudes, which is the same modulo 2^256. */
  constructor(signed) {
    this.signed = signed;
  }

  named(key, define) {
    if (!this.names.has(key)) {
      const name = `n${this.names.size}`;
      this.names.set(key, name);
      this.lines.push(`(declare-const ${name} Int)`);
      const definition = define(name);
      this.lines.push(`(assert ${definition})`);
    }
    return this.names.get(key);
  }

  product(a, b) {
    if (isNumber(a) || isNumber(b)) return `(* ${a} ${b})`;
    return this.named(`* ${[a, b].sort()}`, (name) => {
      this.products.push([a, b, name], [b, a, name]);
      return 'true';
    });
  }

  quotient(a, b) {
    if (isNumber(b)) return b === '0' ? '0' : `(div ${a} ${b})`;
    return this.named(`/ ${a} ${b}`, (name) => `(and (>= ${name} 0) ${this.regrouped(name, b)}
      (ite (= ${b} 0) (= ${name} 0) (<= 0 (- ${a} ${this.product(name, b)}) (- ${b} 1))))`);
  }

  /** Where `b` is a product that has not wrapped, a * (x * y) = (a * y) * x, and likewise for a + 1. */
  regrouped(a, b) {
    const [x, y, whole] = this.products.find(([, , name]) => this.names.get(`% ${name}`) === b) ?? [];
    if (whole === undefined) return 'true';
    const [all, part] = [this.product(a, b), this.product(a, y)];
    return `(=> (= ${b} ${whole}) (and (= ${all} ${this.product(part, x)}) (= (+ ${all} ${b}) ${this.product(`(+ ${part} ${y})`, x)})))`;
  }

  remainder(a, b) {
    return `(ite (= ${b} 0) 0 (- ${a} ${this.product(this.quotient(a, b), b)}))`;
  }

  /** Modulo 2^256 - 1, a product is the sum of its two words. */
  residue(product) {
    this.residues = true;
    const sum = `(+ (div ${product} ${MODULUS}) ${this.wrap(product)})`;
    return `(ite (< ${sum} ${ONES}) ${sum} (- ${sum} ${ONES}))`;
  }

  wrap(integer) {
    return this.named(`% ${integer}`, (name) => `(= ${name} (mod ${integer} ${MODULUS}))`);
  }

  withSign(isNegative, magnitude) {
    return this.wrap(`(ite ${isNegative} (- ${magnitude}) ${magnitude})`);
  }

  power(exponent) {
    if (isNumber(exponent)) return BigInt(exponent) < 256n ? String(1n << BigInt(exponent)) : '0';
    return this.named(`^ ${exponent}`, (name) => `(ite (< ${exponent} 256) (and (= ${name} (power ${exponent})) (<= 1 ${name} ${HALF})) (= ${name} 0))`);
  }

  /** Only of 0, or of a power of two. */
  exponential(base, exponent) {
    if (base === '0') return `(ISZERO ${exponent})`;
    if (!isNumber(base) || BigInt(base) !== 1n << (bitLength(BigInt(base)) - 1n)) return undefined;
    return this.power(`(* ${bitLength(BigInt(base)) - 1n} ${exponent})`);
  }

  leadingZeros(a) {
    this.lengths = true;
    return this.named(`clz ${a}`, (name) => `(and (<= 0 ${name} 256) ${range(257).map((bits) => `(= (< ${a} ${1n << bits}) (>= ${name} ${256n - bits}))`).join(' ')})`);
  }

  operation(name, [a, b, c]) {
    const [size, otherSize, signsDiffer] = [`(magnitude ${a})`, `(magnitude ${b})`, `(xor (< ${a} ${HALF}) (< ${b} ${HALF}))`];
    const operations = {
      MUL: () => (this.signed ? this.withSign(signsDiffer, this.product(size, otherSize)) : this.wrap(this.product(a, b))),
      DIV: () => this.quotient(a, b),
      MOD: () => this.remainder(a, b),
      SDIV: () => this.withSign(signsDiffer, this.quotient(size, otherSize)),
      SMOD: () => this.withSign(`(>= ${a} ${HALF})`, this.remainder(size, otherSize)),
      ADDMOD: () => this.remainder(`(+ ${a} ${b})`, c),
      MULMOD: () => (c === String(ONES) ? this.residue(this.product(a, b)) : this.remainder(this.product(a, b), c)),
      SHL: () => this.operation('MUL', [b, this.power(a)]),
      SHR: () => this.quotient(b, this.power(a)),
      EXP: () => this.exponential(a, b),
      CLZ: () => this.leadingZeros(a),
      AND: () => (isNumber(b) ? masked(a, BigInt(b)) : undefined),
      XOR: () => this.named(`xor ${a} ${b}`, (own) => `(and (<= 0 ${own} ${ONES}) (= (= ${own} 0) (= ${a} ${b})))`),
    };
    if (!(name in operations) && LINEAR.has(name)) return `(${name} ${a} ${b ?? ''})`;
    return operations[name]?.() ?? this.named(`${name} ${a} ${b}`, (any) => `(<= 0 ${any} ${ONES})`);
  }

  value(expression) {
    return Array.isArray(expression) ? this.operation(expression[0], expression.slice(1).map((each) => this.value(each))) : String(expression);
  }

  lemmas() {
    const bounds = this.lengths ? range(257).map((bits) => [(1n << bits) - 1n, (1n << (256n - bits)) - 1n]) : [];
    if (this.residues) bounds.push([ONES, ONES]);
    if (this.signed) bounds.push([1n << 127n, 1n << 127n]);
    const others = [...this.products, ...bounds.map(([c, d]) => [c, d, c * d])];
    const square = (root) => [root, root, root * root];
    const ofSquare = (product) => [LEMMAS.paired(product, square((1n << 128n) - 1n)), LEMMAS.paired(square(1n << 128n), product)];
    return this.products.flatMap((product) =>
      [LEMMAS.alone(product), ...others.map((other) => LEMMAS.paired(product, other)), ...(product[0] === product[1] ? ofSquare(product) : [])]);
  }
}

/** SMT-LIB that is unsatisfiable only if the rule holds. An operation that it cannot express gives any word. */
export function byProducts({ holds, guards, variables }) {
  const encoder = new Encoder(/SDIV/.test(holds));
  const truths = [`(= ${encoder.value(holds)} 0)`, ...guards.map((guard) => `(> ${encoder.value(guard)} 0)`)];
  return [...variables.map((name) => `(declare-const ${name} Int) (assert (<= 0 ${name} ${ONES}))`), ...encoder.lines,
    ...[...encoder.lemmas(), ...truths].map((truth) => `(assert ${truth})`)];
}
