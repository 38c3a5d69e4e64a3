#!/usr/bin/env node
// Proves each algebraic rule with Z3 at 256 bits. A rule that passes Z3's resource limit there is
// proved on narrower words, and tried on EthereumJS with 256-bit edge values.
import assert from 'node:assert/strict';
import { evaluate } from '../evm/evaluate.js';
import { MAX_WORD as ONES } from '../evm/words.js';
import { ARITHMETIC, EDGES, SIGN, linesOf, probe, product } from './common.js';
import { bitVectors, integers, toSmt } from './smt.js';

const RESOURCE_LIMIT = Number(process.env.Z3_RLIMIT ?? 100000);
const NARROW_LIMIT = 50000000;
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

/** The rules that a tactic leaves unproved. One that it refutes fails the test. */
function unproved(rules, theory, tactic, limit) {
  const zero = theory.number(0);
  const verdicts = rules.length === 0 ? [] : z3([...theory.definitions.values(), ...rules.flatMap(({ holds, guards }) => [
    '(push)',
    ...variablesIn([holds]).map((name) => `(declare-const ${name} ${theory.sort}) (assert ${theory.bounds(name)})`),
    ...guards.map((guard) => `(assert (not (= ${toSmt(guard, theory)} ${zero})))`),
    `(assert (= ${toSmt(holds, theory)} ${zero}))`,
    `(set-option :rlimit ${limit})`, `(check-sat-using ${tactic})`, '(set-option :rlimit 0)', '(pop)',
  ])]);
  assert.equal(verdicts.length, rules.length, verdicts.join('\n'));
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
  if (!Array.isArray(expression)) return expression;
  if (variablesIn([expression]).length === 0) return (await valuesOf(expression, [{}]))[0];
  const [name, operands] = [expression[0], await mapInTurn(expression.slice(1), prepare)];
  const isLogical = (name === 'OR' || name === 'AND') && operands.every(isComparison);
  return isLogical ? ['LT', name === 'OR' ? 0 : 1, ['ADD', ...operands]] : [name, ...operands];
}

/** The proofs mean something only if Z3's opcodes are the EVM's. */
async function checkDefinitions(theory) {
  const operations = [...theory.definitions.keys()].flatMap((name) =>
    product(Array(ARITHMETIC[name][1]).fill([0n, 3n, 0x80ffn, SIGN, ONES])).map((row) => [name, ...row]));
  const answers = z3([...theory.definitions.values(), ...operations.map((operation) => `(simplify ${toSmt(operation, theory)})`)]);
  assert.deepEqual(answers.map((answer) => BigInt(answer.replace('#', '0'))), await evaluate(operations));
}

const [words, naturals] = [bitVectors(256), integers()];
await checkDefinitions(words);
await checkDefinitions(naturals);
const falsehood = readRule('{"pattern":["LT","X",["ADD","X",1]],"result":1,"guards":[]}');
assert.throws(() => unproved([falsehood], words, BIT_BLAST, NARROW_LIMIT), /false at 256 bits/);
assert.throws(() => unproved([falsehood], naturals, 'smt', NARROW_LIMIT), /false at 256 bits/);

const rules = probe('rules').map(readRule);
let left = await mapInTurn(rules, async (rule) =>
  ({ ...rule, rule, holds: await prepare(rule.holds), guards: await mapInTurn(rule.guards, prepare) }));
left = unprovedWithout((name) => name in ARITHMETIC && !naturals.definitions.has(name), left, naturals, 'smt', 15 * RESOURCE_LIMIT);
left = unproved(left, words, REWRITE, RESOURCE_LIMIT);
// Z3 does not count the building of a multiplier against its limit, so those are only rewritten.
left = unprovedWithout((name) => /MUL|DIV|MOD|EXP|SH[LR]|SAR|BYTE|SIGN|CLZ/.test(name), left, words, BIT_BLAST, 15 * RESOURCE_LIMIT);
left = unprovedWithout((name) => /MUL|DIV|MOD|EXP/.test(name), left, words, BIT_BLAST, RESOURCE_LIMIT);

const hard = left.map(({ rule }) => rule);
assert.deepEqual(unproved(hard, bitVectors(8), 'qfbv', NARROW_LIMIT).map(({ text }) => text), [], 'not proved at 8 bits');
const harder = unproved(hard, bitVectors(16), 'qfbv', RESOURCE_LIMIT);
for (const rule of hard) {
  await tryEdges(rule);
  console.log(`proved at ${harder.includes(rule) ? '8' : '8 and 16'} bits, tried at 256: ${rule.text}`);
}
console.log(`${rules.length - hard.length} of ${rules.length} rules proved at 256 bits`);
