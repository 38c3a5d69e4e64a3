#!/usr/bin/env node
// Proves each algebraic rule with Z3 at 256 bits: as integers or bit vectors, in the encodings of
// indexed.js and products.js, or case by case. A rule that none of these proves fails the test.
// With an argument, it proves only the rules whose text contains that.
import assert from 'node:assert/strict';
import { evaluate } from '../../harness/evaluate.js';
import { MAX_WORD as ONES } from '../../harness/words.js';
import { ARITHMETIC, EDGES, SIGN, linesOf, probe, product } from './common.js';
import { byIndex } from './indexed.js';
import { LEMMAS, byProducts } from './products.js';
import { Inexpressible, bitVectors, integers, toSmt } from './smt.js';

const RESOURCE_LIMIT = Number(process.env.Z3_RLIMIT ?? 100000);
const AMPLE_LIMIT = 50000000;
const REWRITE = '(then simplify propagate-values solve-eqs simplify)';
const BIT_BLAST = '(then simplify solve-eqs bit-blast sat)';

const namesIn = (expressions) => [...new Set(expressions.flat(Infinity).filter((term) => typeof term === 'string'))];
const variablesIn = (expressions) => namesIn(expressions).filter((name) => name.length === 1);
const z3 = (script) => linesOf('z3', ['-in'], script.join('\n'));

/** Adds `holds`, an expression that is 1 where the two sides agree. */
function readRule(line) {
  const rule = JSON.parse(line);
  const { pattern, result, guards, text } = rule;
  const bound = variablesIn([pattern]);
  assert.deepEqual(variablesIn([result, guards]).filter((name) => !bound.includes(name)), [], `unbound in ${text}`);
  const holds = pattern[0] === 'TEST' ? ['EQ', ['ISZERO', pattern[1]], ['ISZERO', result]] : ['EQ', pattern, result];
  return { ...rule, holds };
}

function verdictsOn(rules, theory, tactic, limit) {
  const zero = theory.number(0);
  const verdicts = rules.length === 0 ? [] : z3([...theory.definitions.values(), ...rules.flatMap(({ holds, guards }) => [
    '(push)',
    ...variablesIn([holds, guards]).map((name) => `(declare-const ${name} ${theory.sort}) (assert ${theory.bounds(name)})`),
    ...guards.map((guard) => `(assert (not (= ${toSmt(guard, theory)} ${zero})))`),
    `(assert (= ${toSmt(holds, theory)} ${zero}))`,
    `(set-option :rlimit ${limit})`, `(check-sat-using ${tactic})`, '(set-option :rlimit 0)', '(pop)',
  ])]);
  assert.equal(verdicts.length, rules.length, verdicts.join('\n'));
  return verdicts;
}

/** The rules that a tactic leaves unproved. One that it refutes fails the test. */
function unproved(rules, theory, tactic, limit) {
  const verdicts = verdictsOn(rules, theory, tactic, limit);
  assert.deepEqual(rules.filter((_, index) => verdicts[index] === 'sat').map(({ text }) => text), [], `false at ${theory.width} bits`);
  return rules.filter((_, index) => verdicts[index] !== 'unsat');
}

/** Tries those of the rules that name nothing excluded. */
function unprovedWithout(excluded, rules, theory, tactic, limit) {
  const fits = ({ holds, guards }) => namesIn([holds, guards]).every((name) => !excluded(name));
  const left = unproved(rules.filter(fits), theory, tactic, limit);
  return rules.filter((rule) => !fits(rule) || left.includes(rule));
}

/** EthereumJS runs one batch at a time. */
async function mapInTurn(list, change) {
  const changed = [];
  for (const each of list) changed.push(await change(each));
  return changed;
}

const results = new Map();

/** The value of an expression under each assignment, by EthereumJS. */
async function valuesOf(expression, assignments) {
  if (!Array.isArray(expression)) {
    return assignments.map((each) => ({ ONES, WIDTH: 256n })[expression] ?? each[expression] ?? BigInt(expression));
  }
  const operands = await mapInTurn(expression.slice(1), (operand) => valuesOf(operand, assignments));
  const operations = assignments.map((_, index) => [expression[0], ...operands.map((values) => values[index])]);
  const keys = operations.map((operation) => operation.map((part) => part.toString(16)).join());
  const missing = new Map(keys.map((key, index) => [key, operations[index]]).filter(([key]) => !results.has(key)));
  const found = await evaluate([...missing.values()]);
  [...missing.keys()].forEach((key, index) => results.set(key, found[index]));
  return keys.map((key) => results.get(key));
}

async function tryEdges({ pattern, holds, guards, text }) {
  const names = variablesIn([pattern]);
  let assignments = product(names.map(() => EDGES)).map((row) => Object.fromEntries(row.map((value, index) => [names[index], value])));
  for (const guard of guards) {
    const values = await valuesOf(guard, assignments);
    assignments = assignments.filter((_, index) => values[index] !== 0n);
  }
  assert(assignments.length > 0, `no edge value meets the guard of ${text}`);
  const values = await valuesOf(holds, assignments);
  assert.equal(assignments.find((_, index) => values[index] === 0n), undefined, `false on an edge value: ${text}`);
}

const isComparison = (expression) => Array.isArray(expression) && /^(S?[LG]T|EQ|ISZERO)$/.test(expression[0]);

/** Brings more within the theory of integers: folds what has no variable, and counts true comparisons. */
async function prepare(expression) {
  if (variablesIn([expression]).length === 0) return (await valuesOf(expression, [{}]))[0];
  if (!Array.isArray(expression)) return expression;
  const [name, operands] = [expression[0], await mapInTurn(expression.slice(1), prepare)];
  if (name === 'XOR' && operands.every(isComparison)) return ['ISZERO', ['EQ', ...operands]];
  const isLogical = (name === 'OR' || name === 'AND') && operands.every(isComparison);
  return isLogical ? ['LT', name === 'OR' ? 0n : 1n, ['ADD', ...operands]] : [name, ...operands];
}

/** The proofs mean something only if Z3's opcodes are the EVM's. */
async function checkDefinitions(theory) {
  const operations = [...theory.definitions.keys()].flatMap((name) =>
    product(Array(ARITHMETIC[name][1]).fill([0n, 3n, 0x80ffn, SIGN, ONES])).map((row) => [name, ...row]));
  const answers = z3([...theory.definitions.values(), ...operations.map((operation) => `(simplify ${toSmt(operation, theory)})`)]);
  assert.deepEqual(answers.map((answer) => BigInt(answer.replace('#', '0'))), await evaluate(operations));
}

const ask = (scripts, limit) => (scripts.length === 0 ? [] : z3(scripts.flatMap((lines) =>
  ['(push)', ...lines, `(set-option :rlimit ${limit})`, '(check-sat-using (then simplify propagate-values smt))', '(set-option :rlimit 0)', '(pop)'])));

/** The rules that an encoding leaves unproved. It says less than is true, so "sat" refutes nothing. */
function unprovedBy(encode, rules) {
  const scripts = rules.map((rule) => Inexpressible.attempt(() => encode({ ...rule, variables: variablesIn([rule.holds, rule.guards]) })) ?? []);
  const verdicts = ask(scripts, 50 * RESOURCE_LIMIT);
  assert.equal(verdicts.length, rules.length, verdicts.join('\n'));
  return rules.filter((_, index) => verdicts[index] !== 'unsat');
}

/** An encoding must allow what EthereumJS computes. */
async function checkEncoding(encode, names) {
  const operations = names.flatMap((name) => product(Array(ARITHMETIC[name][1]).fill([0n, 2n, 31n, SIGN + 0x80ffn, ONES])).map((row) => [name, ...row]));
  const values = await evaluate(operations);
  const denials = operations.map(([name, ...row], index) => ({
    holds: ['ISZERO', ['EQ', [name, ...row.map((value, place) => (name === 'EXP' && place === 0 ? value : 'XYZ'[place]))], values[index]]],
    guards: row.map((value, place) => ['EQ', 'XYZ'[place], value]),
  }));
  assert.equal(unprovedBy(encode, denials).length, denials.length);
}

function checkLemmas() {
  const naturals = [...'abcd'].map((name) => `(declare-const ${name} Int) (assert (>= ${name} 0))`);
  const products = [['a', 'b', '(* a b)'], ['c', 'd', '(* c d)']];
  assert.deepEqual(ask(Object.values(LEMMAS).map((lemma) => [...naturals, `(assert (not ${lemma(...products)}))`]), AMPLE_LIMIT), ['unsat', 'unsat']);
}

const exponents = Array.from({ length: 256 }, (_, index) => BigInt(index));
const FAMILIES = [[ONES - 31n], exponents.map((bits) => 1n << bits), [...exponents, 256n].map((bits) => (1n << bits) - 1n), exponents];

/** An expression for each value of a variable, with what that decides folded. */
async function casesOf(expression, name, values) {
  if (variablesIn([expression]).every((other) => other === name)) return valuesOf(expression, values.map((value) => ({ [name]: value })));
  if (!Array.isArray(expression)) return values.map(() => expression);
  const operands = await mapInTurn(expression.slice(1), (operand) => casesOf(operand, name, values));
  return values.map((_, index) => [expression[0], ...operands.map((cases) => cases[index])]);
}

const confinements = new Map();

/** Whether the guards on a variable alone confine it to some values. Edge values spare Z3 most attempts. */
async function isConfined(guards, name, values) {
  const own = guards.filter((guard) => String(variablesIn([guard])) === name);
  const strays = EDGES.filter((value) => !values.includes(value)).map((value) => ({ [name]: value }));
  const meets = await mapInTurn(own, (guard) => valuesOf(guard, strays));
  if (strays.some((_, index) => meets.every((each) => each[index] !== 0n))) return false;
  const key = String([own, values]);
  const holds = values.map((value) => ['EQ', name, value]).reduce((left, right) => ['OR', left, right]);
  if (!confinements.has(key)) confinements.set(key, verdictsOn([{ holds, guards: own }], words, BIT_BLAST, AMPLE_LIMIT)[0] === 'unsat');
  return confinements.get(key);
}

/** Puts for a variable the number that a guard says it equals. */
function withEquals({ holds, guards, text }) {
  const equals = guards.filter((guard) => guard[0] === 'EQ' && typeof guard[2] === 'bigint');
  const put = (expression) => (Array.isArray(expression) ? expression.map(put) : equals.find(([, name]) => name === expression)?.[2] ?? expression);
  return { holds: put(holds), guards: guards.map(put), text };
}

/** Undefined if the guards leave no variable with few values. */
async function splitIntoCases({ holds, guards, text }) {
  for (const [name, values] of product([variablesIn([holds]), FAMILIES])) {
    if (!await isConfined(guards, name, values)) continue;
    const [claims, ...conditions] = await mapInTurn([holds, ...guards], (expression) => casesOf(expression, name, values));
    return claims.map((claim, index) => ({ text, holds: claim, guards: conditions.map((each) => each[index]) }))
      .filter((each) => !each.guards.includes(0n)).map(withEquals);
  }
  return undefined;
}

const SUM = ['ADD', 'X', 'Y'];

/** For a rule that needs two encodings: a lemma, which is proved under its guards and then joins them. */
const STEPPING_STONES = {
  'AND(ONCE(ADD(ONCE(AND(X, B)), Y)), A) => AND(ADD(X, Y), A)':
    ['EQ', ['AND', ['ADD', ['AND', 'X', 'B'], 'Y'], 'B'], ['AND', SUM, 'B']],
  'OR(ONCE(LT(A, ADD(X, Y))), ONCE(LT(ADD(X, Y), X))) => LT(A, OR(ADD(X, Y), X))':
    ['EQ', ['LT', 'A', ['OR', SUM, 'X']], ['LT', 0n, ['ADD', ['LT', 'A', SUM], ['LT', 'A', 'X']]]],
};

async function isProved(rule) {
  const stone = STEPPING_STONES[rule.text];
  if (stone !== undefined) {
    const steps = [{ holds: stone, guards: rule.guards }, { holds: rule.holds, guards: [...rule.guards, stone] }];
    return (await mapInTurn(unprovedBy(byIndex, steps), isProved)).every(Boolean);
  }
  const cases = await splitIntoCases(rule);
  const open = cases === undefined ? [rule] : unprovedWithout((name) => name === 'EXP', cases, words, REWRITE, RESOURCE_LIMIT);
  const rest = unprovedBy(byProducts, open);
  return unprovedWithout((name) => /MUL|DIV|MOD|EXP/.test(name), rest, words, BIT_BLAST, 15 * RESOURCE_LIMIT).length === 0;
}

const [words, naturals] = [bitVectors(256), integers()];
await checkDefinitions(words);
await checkDefinitions(naturals);
await checkDefinitions(bitVectors(256, true));
await checkEncoding(byIndex, ['SHL', 'SHR', 'SAR', 'BYTE', 'SIGNEXTEND', 'LT', 'CLZ', 'XOR']);
await checkEncoding(byProducts, ['MUL', 'DIV', 'MOD', 'SDIV', 'SMOD', 'ADDMOD', 'MULMOD', 'SHL', 'SHR', 'EXP', 'CLZ']);
checkLemmas();
const falsehood = readRule('{"pattern":["LT","X",["ADD","X",1]],"result":1,"guards":[]}');
assert.throws(() => unproved([falsehood], words, BIT_BLAST, AMPLE_LIMIT), /false at 256 bits/);
assert.throws(() => unproved([falsehood], naturals, 'smt', AMPLE_LIMIT), /false at 256 bits/);

const rules = probe('rules').map(readRule).filter(({ text }) => text.includes(process.argv[2] ?? ''));
let left = await mapInTurn(rules, async (rule) =>
  ({ ...rule, rule, holds: await prepare(rule.holds), guards: await mapInTurn(rule.guards, prepare) }));
left = unprovedWithout((name) => name in ARITHMETIC && !naturals.definitions.has(name), left, naturals, 'smt', 15 * RESOURCE_LIMIT);
left = unproved(left, words, REWRITE, RESOURCE_LIMIT);
// Z3 does not count the building of a multiplier against its limit, so those are only rewritten.
left = unprovedWithout((name) => /MUL|DIV|MOD|EXP|SH[LR]|SAR|BYTE|SIGN|CLZ/.test(name), left, words, BIT_BLAST, 15 * RESOURCE_LIMIT);
left = unprovedWithout((name) => /MUL|DIV|MOD|EXP/.test(name), left, words, BIT_BLAST, RESOURCE_LIMIT);

left = unproved(left, bitVectors(256, true), REWRITE, RESOURCE_LIMIT);
for (const { rule } of left) await tryEdges(rule);
const failed = [];
for (const rule of unprovedBy(byIndex, left)) if (!await isProved(rule)) failed.push(rule.text);

assert.deepEqual(failed, [], 'not proved');
console.log(`${rules.length} rules proved at 256 bits`);
