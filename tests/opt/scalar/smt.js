// The EVM's arithmetic in SMT-LIB, in two theories. Each has a sort, a way to write a number, the
// bounds of a variable, and a definition of each opcode that it can express.
const range = (count) => Array.from({ length: count }, (_, index) => index);

export const MODULUS = 1n << 256n;
export const ONES = MODULUS - 1n;

/** An encoding has no way to say this. */
export class Inexpressible extends Error {
  raise() {
    throw this;
  }

  /** What `encode` gives, or undefined. */
  static attempt(encode) {
    try {
      return encode();
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      return undefined;
    }
  }
}

/** `bodies` holds the opcodes of one operand, then those of two, then those of three. */
const define = (sort, bodies) => new Map(bodies.flatMap((group, last) => Object.entries(group).map(([name, body]) =>
  [name, `(define-fun ${name} (${range(last + 1).map((index) => `(${'abc'[index]} ${sort})`).join(' ')}) ${sort} ${body})`])));

/** Every opcode, on words of any width that is a power of two from 8 up. SHL is a product if asked. */
export function bitVectors(width, shiftsMultiply = false) {
  const n = (value) => `(_ bv${value} ${width})`;
  const bit = (name, index) => `(= ((_ extract ${index} ${index}) ${name}) #b1)`;
  const truth = (condition) => `(ite ${condition} ${n(1)} ${n(0)})`;
  const divide = (operation) => `(ite (= b ${n(0)}) ${n(0)} (${operation} a b))`;
  const wide = (name) => `((_ zero_extend ${width}) ${name})`;
  const modular = (operation) =>
    `(ite (= c ${n(0)}) ${n(0)} ((_ extract ${width - 1} 0) (bvurem (${operation} ${wide('a')} ${wide('b')}) ${wide('c')})))`;
  const byByte = (choice, otherwise) =>
    range(width / 8).reduce((rest, index) => `(ite (= a ${n(index)}) ${choice(8 * index)} ${rest})`, otherwise);
  const bodies = [
    { ISZERO: truth(`(= a ${n(0)})`), NOT: '(bvnot a)',
      CLZ: range(width).reduce((rest, index) => `(ite ${bit('a', index)} ${n(width - 1 - index)} ${rest})`, n(width)) },
    { ADD: '(bvadd a b)', MUL: '(bvmul a b)', SUB: '(bvsub a b)',
      DIV: divide('bvudiv'), SDIV: divide('bvsdiv'), MOD: divide('bvurem'), SMOD: divide('bvsrem'),
      EXP: range(width).reduceRight((rest, index) =>
        `(let ((r ${rest})) (ite ${bit('b', index)} (bvmul (bvmul r r) a) (bvmul r r)))`, n(1)),
      SIGNEXTEND: byByte((low) => `((_ sign_extend ${width - low - 8}) ((_ extract ${low + 7} 0) b))`, 'b'),
      BYTE: byByte((high) => `((_ zero_extend ${width - 8}) ((_ extract ${width - high - 1} ${width - high - 8}) b))`, n(0)),
      LT: truth('(bvult a b)'), GT: truth('(bvugt a b)'), SLT: truth('(bvslt a b)'), SGT: truth('(bvsgt a b)'),
      EQ: truth('(= a b)'), AND: '(bvand a b)', OR: '(bvor a b)', XOR: '(bvxor a b)',
      SHL: shiftsMultiply ? `(bvmul b (bvshl ${n(1)} a))` : '(bvshl b a)', SHR: '(bvlshr b a)', SAR: '(bvashr b a)' },
    { ADDMOD: modular('bvadd'), MULMOD: modular('bvmul') },
  ];
  const sort = `(_ BitVec ${width})`;
  return { width, sort, number: n, bounds: () => 'true', definitions: define(sort, bodies) };
}

/** Sums, quotients and order on 256-bit words, which Z3 decides far sooner as integers. */
export function integers() {
  const modulus = MODULUS;
  const truth = (condition) => `(ite ${condition} 1 0)`;
  const signed = (name) => `(ite (< ${name} ${modulus / 2n}) ${name} (- ${name} ${modulus}))`;
  const bodies = [
    { ISZERO: truth('(= a 0)'), NOT: `(- ${modulus - 1n} a)` },
    { ADD: `(ite (< (+ a b) ${modulus}) (+ a b) (- (+ a b) ${modulus}))`, SUB: `(ite (< a b) (+ (- a b) ${modulus}) (- a b))`,
      DIV: '(ite (= b 0) 0 (div a b))', MOD: '(ite (= b 0) 0 (mod a b))',
      LT: truth('(< a b)'), GT: truth('(> a b)'), EQ: truth('(= a b)'),
      SLT: truth(`(< ${signed('a')} ${signed('b')})`), SGT: truth(`(> ${signed('a')} ${signed('b')})`) },
  ];
  return { width: 256, sort: 'Int', number: String, bounds: (name) => `(<= 0 ${name} ${modulus - 1n})`, definitions: define('Int', bodies) };
}

/** An expression is a number, the name of a variable or a constant, or [opcode, ...operands]. */
export function toSmt(expression, theory) {
  if (Array.isArray(expression)) return `(${expression[0]} ${expression.slice(1).map((each) => toSmt(each, theory)).join(' ')})`;
  if (expression === 'ONES') return theory.number((1n << BigInt(theory.width)) - 1n);
  if (expression === 'WIDTH') return theory.number(theory.width);
  return typeof expression === 'string' ? expression : theory.number(expression);
}
