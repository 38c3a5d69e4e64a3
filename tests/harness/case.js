// An execution test: a listing, or Yul, whose comments give its calls and what they must do.
// docs/internals/testing.md describes the directives.
import { OUT_OF_GAS, play, ranOut } from './chain.js';
import { parseListing, withDeployer } from './listing.js';
import { assemble } from './reference.js';
import { encode, parseNumber, wordHex, wordsOf } from './words.js';
import { solcCode, withYulDeployer } from './yul.js';

const NAME = 'contract';
const GAS_TO_BURN = 500_000; // for a step that is to run out, so that a loop does so soon
const DIRECTIVE = /^\s*\/\/ (deploy|call|storage|logs|evm|flags|solc|emits|omits):(.*)$/gm;

const itemsOf = (text) => text.trim().split(/\s+/).filter((item) => item !== '');

function parseResult(text) {
  const items = itemsOf(text);
  const ok = items[0] !== 'revert';
  return { ok, output: items.slice(ok ? 0 : 1).map(encode).join('') };
}

function parseStep(kind, text) {
  const [given, result = kind === 'deploy' ? '' : undefined] = text.split('->');
  const setting = (name) => given.match(new RegExp(`\\b${name}=(\\w+)`))?.[1];
  const data = itemsOf(given).filter((item) => !item.includes('=')).map(encode).join('');
  const step = { [kind]: NAME, data, value: BigInt(setting('value') ?? 0), gas: setting('gas'), expected: {} };
  if (result === undefined) return step;
  const [runsOut, otherwise] = result.match(/^\s*out of gas(?: or\b(.*)|\s*)$/) ?? [];
  if (runsOut === undefined) return { ...step, expected: parseResult(result) };
  const unlimited = otherwise === undefined ? undefined : parseResult(otherwise);
  return { ...step, gas: step.gas ?? GAS_TO_BURN, unlimited, expected: { runsOut: true } };
}

/** A slot and its value, as they end a line of a result's `storage`. */
function storageLine(pair) {
  const [slot, value] = pair.split('=').map((number) => wordHex(parseNumber(number)));
  return `0x${slot}=${value.replace(/^0+/, '')}`;
}

/** Gives { listing, isYul, steps, evmVersion, flags, solc, emits, omits }. */
export function parseCase(text, isYul = false) {
  const test = { listing: text, isYul, steps: [], evmVersion: 'osaka', flags: [], emits: [], omits: [] };
  for (const [, kind, rest] of text.matchAll(DIRECTIVE)) {
    if (kind === 'deploy' || kind === 'call') test.steps.push(parseStep(kind, rest));
    else if (kind === 'storage') test.steps.at(-1).expected.storage = itemsOf(rest).map(storageLine).sort();
    else if (kind === 'logs') test.steps.at(-1).expected.logs = Number(rest);
    else if (kind === 'evm') test.evmVersion = rest.trim();
    else if (kind === 'solc') test.solc = rest.trim();
    else if (kind === 'flags') test.flags = itemsOf(rest);
    else test[kind].push(new RegExp(rest.trim(), 'i'));
  }
  if (test.steps.length === 0) throw new Error('the test has no "// call:" or "// deploy:" line');
  if (test.steps[0].deploy === undefined) {
    test.listing = isYul ? withYulDeployer(text) : withDeployer(text);
    test.steps.unshift(parseStep('deploy', ''));
  }
  return test;
}

/** The results of the listing itself, or of solc's code for Yul. */
export function playInput({ listing, isYul, steps, evmVersion, solc }, { moved, ...options } = {}) {
  const code = isYul ? solcCode(listing, evmVersion, solc === 'optimised') : assemble(parseListing(listing), { moved });
  return play(steps, () => code, { ...options, evmVersion, input: true });
}

/** A result as it is written after "->". */
export function formatResult({ ok, output, error }) {
  if (error === OUT_OF_GAS) return error;
  const data = output.length % 64 === 0 ? wordsOf(output).map((word) => `0x${word.toString(16)}`) : [`hex"${output}"`];
  return [...(ok ? [] : ['revert']), ...data].join(' ');
}

/** The first expectation of the steps that the results do not meet, or undefined. */
export function unmet(steps, results) {
  for (const [index, { expected, unlimited }] of steps.entries()) {
    const result = results[index];
    const storage = result.storage.map((line) => line.split('_')[1]).sort();
    const gives = (wanted) => result.ok === wanted?.ok && result.output === wanted.output;
    const wrong = (wanted) => `step ${index} gives "${formatResult(result)}" (${result.error ?? 'success'}), not "${wanted}"`;
    if (expected.runsOut && !ranOut(result) && !gives(unlimited))
      return wrong(OUT_OF_GAS + (unlimited ? ` or ${formatResult(unlimited)}` : ''));
    if (expected.ok !== undefined && !gives(expected)) return wrong(formatResult(expected));
    if (expected.storage !== undefined && String(storage) !== String(expected.storage))
      return `step ${index} leaves the storage ${storage.join(' ')}`;
    if (expected.logs !== undefined && result.logs.length !== expected.logs)
      return `step ${index} makes ${result.logs.length} logs, not ${expected.logs}`;
  }
  return undefined;
}

function formatStep({ deploy, data, value, gas }, result) {
  const head = data.slice(0, data.length % 64);
  const words = wordsOf(data.slice(head.length)).map((word) => `0x${word.toString(16)}`);
  const given = [...(head ? [`hex"${head}"`] : []), ...words, ...(value > 0n ? [`value=${value}`] : []), ...(gas ? [`gas=${gas}`] : [])];
  return `${['//', deploy ? 'deploy:' : 'call:', ...given, '->', formatResult(result)].join(' ').trim()}\n`;
}

/** The text of a test that expects `results`. Its level is left out, since every level is run. */
export function formatCase({ listing, steps, evmVersion, flags }, results) {
  const kept = flags.filter((flag) => !/^-O|^--(verify|evm-version|reach=4$)/.test(flag));
  return (evmVersion === 'osaka' ? '' : `// evm: ${evmVersion}\n`) +
    (kept.length === 0 ? '' : `// flags: ${kept.join(' ')}\n`) +
    steps.map((step, index) => formatStep(step, results[index])).join('') + listing;
}
