// Takes programs from their seeds, along a route, through evmspill, to the oracle's verdict.
import { readFileSync } from 'node:fs';
import { play, ranOut } from '../../harness/chain.js';
import { compile, warningsOf } from '../../harness/compile.js';
import { disagreement } from '../../harness/oracle.js';
import { selector, wordHex } from '../../harness/words.js';
import { Random } from '../random.js';
import { randomSettings } from '../settings.js';
import { brokenLink, gapsOf } from '../verdicts.js';
import { DEEPEST } from './meters.js';
import { generate } from './program.js';
import { FILE, SOLC_VERSION } from './solc.js';
import { CONTRACT, POINTER_SLOTS, render } from './source.js';

export const BATCH = 10; // consecutive seeds share their options, and one run of the command

const ATTEMPTS = 2 ** 8; // the generator's seeds that belong to one of ours
const STACK_LIMIT = 1024;
const TOO_DEEP = /stack too deep|too deep in(side)? the stack/i;
const NOT_LIFTED = /code is not optimised/g;

/** What a cached result of the reference depends on, beside the program. */
const RECORDER = ['chain.js', 'bundler.js'].map((name) => readFileSync(new URL(`../../harness/${name}`, import.meta.url), 'utf8'));

const isPointerSlot = (line) => BigInt(line.match(/_(\w+)=/)[1]) < POINTER_SLOTS;

const stepOf = ({ signature, words, gas, unlimited }) =>
  ({ call: CONTRACT, data: selector(signature) + words.map(wordHex).join(''), gas, unlimited });

const stepsOf = (calls) => [{ deploy: CONTRACT }, ...calls.map(stepOf)];

async function run({ pointers, evmVersion }, calls, code, options) {
  const results = await play(stepsOf(calls), () => code, { ...options, evmVersion });
  return pointers.length === 0 ? results : results.map((result) => ({ ...result, storage: result.storage.filter((line) => !isPointerSlot(line)) }));
}

/** The call with a number in the place of DEEPEST, found by bisection. */
async function settle(program, call, reference) {
  if (call.words[0] !== DEEPEST) return call;
  const at = (depth) => ({ ...call, words: call.words.with(0, BigInt(depth)) });
  let [fits, overflows] = [0, STACK_LIMIT / 4];
  while (overflows - fits > 1) {
    const depth = (fits + overflows) >> 1;
    if (ranOut((await run(program, [at(depth)], reference)).at(-1))) overflows = depth;
    else fits = depth;
  }
  return at(fits);
}

export class Trials {
  /** `remember` is from openCache(); `flags` override those that a seed picks. */
  constructor(route, remember, flags) {
    Object.assign(this, { route, remember, flags });
  }

  /** Gives the program with its `source`, and either solc's `error`, or the route's products and the reference's results. */
  async prepare(program) {
    const source = render(program);
    const { route, remember } = this;
    const key = [route.name, SOLC_VERSION, source, program.choices];
    const { error, input, reference } = await remember(key, () => route.produce(source, program.choices));
    if (error !== undefined) return { ...program, source, error };
    const record = await remember([reference, program.evmVersion, program.calls, RECORDER], async () => {
      const calls = [];
      for (const call of program.calls) calls.push(await settle(program, call, reference));
      return { calls, before: await run(program, calls, reference) };
    });
    return { ...program, source, input: route.adapt?.(input, program.choices) ?? input, reference, ...record };
  }

  /** The prepared program of a seed: its first that is not too deep for solc. */
  async programOf(seed) {
    const { evmVersion, flags } = randomSettings(new Random(-1 - Math.floor(seed / BATCH)));
    const random = new Random(seed);
    const choices = {
      evmVersion: evmVersion === 'amsterdam' ? 'osaka' : evmVersion,
      optimizer: { enabled: random.chance(0.5), runs: random.pick([1, 200, 200, 1_000_000]) },
      marked: random.chance(0.7),
    };
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const { keepsPromises, ...program } = generate(ATTEMPTS * seed + attempt, evmVersion);
      const prepared = await this.prepare({ ...program, seed, evmVersion, flags: [...flags, ...this.flags], choices: { ...choices, keepsPromises } });
      if (prepared.error === undefined) return prepared;
      if (!TOO_DEEP.test(prepared.error)) throw new Error(`seed ${seed} gives invalid Solidity: ${prepared.error}${prepared.source}`);
    }
    throw new Error(`seed ${seed} gives no program that solc can compile`);
  }

  /**
   * For prepared programs with the same flags: `problems`, a text or undefined for each; `unlifted`, a count of units; and
   * `proofs`, the { seed, gaps } of each that compiled.
   */
  async judge(programs) {
    const { contracts, warnings, failure } = compile(inputOf(programs), ['--jobs=1', ...programs[0].flags]);
    if (failure !== undefined && programs.length === 1) return { problems: [failure], unlifted: 0, proofs: [] };
    if (failure !== undefined) {
      const verdicts = [];
      for (const program of programs) verdicts.push(await this.judge([program]));
      const problems = verdicts.flatMap((verdict) => verdict.problems);
      if (!problems.some(Boolean)) problems[0] = `only in its batch: ${failure}`;
      return { problems, unlifted: verdicts.reduce((sum, { unlifted }) => sum + unlifted, 0), proofs: verdicts.flatMap(({ proofs }) => proofs) };
    }
    const problems = [];
    const proofs = [];
    for (const program of programs) {
      const name = `${FILE}:${nameOf(program)}`;
      problems.push(await wrongnessOf(program, contracts.get(name)) ?? brokenLink(warningsOf(name, warnings)));
      proofs.push({ seed: program.seed, gaps: gapsOf(warningsOf(name, warnings)) });
    }
    return { problems, unlifted: warnings.match(NOT_LIFTED)?.length ?? 0, proofs };
  }
}

const nameOf = ({ seed }) => `${CONTRACT}${seed}`;

/** One standard-JSON output with all the programs. */
export const inputOf = (programs) =>
  `{"contracts":{"${FILE}":{${programs.map((program) => `"${nameOf(program)}":${program.input}`).join(',')}}}}`;

async function wrongnessOf(program, code) {
  const { calls, before, reference } = program;
  const replay = (options) => run(program, calls, reference, options);
  const found = await disagreement({ steps: stepsOf(calls), before, replay }, await run(program, calls, code));
  return found && `wrong code: ${found.replace(/^step (\d+)/, (step, index) => `${step}, ${calls[index - 1]?.signature.split('(')[0] ?? 'creation'}`)}`;
}
