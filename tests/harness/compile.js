// Runs the command under test: $EVMSPILL, or ./evmspill in the current folder.
import { spawnSync } from 'node:child_process';

export const TOOL = process.env.EVMSPILL ?? './evmspill';
const SECONDS_PER_MB = 10;
const LEAST_SECONDS = 15;
const PROOF_SLOWDOWN = 100;
const UNPROVED = 3; // the outputs are written, and a warning says where the prover gave up

export const TIMED_OUT = 'no answer in time';

/** Gives `input` to the command, and returns { output, warnings } or { failure }. */
export function evmspill(input, flags, tool = TOOL) {
  const seconds = (LEAST_SECONDS + SECONDS_PER_MB * (input.length >> 20)) * (flags.includes('--prove') ? PROOF_SLOWDOWN : 1);
  const { status, signal, error, stdout, stderr } = spawnSync(tool, [...flags, '-'], {
    input, encoding: 'utf8', maxBuffer: 1 << 30, timeout: 1000 * seconds,
  });
  if (error?.code === 'ENOENT') throw new Error(`${tool} does not exist: build it, or set EVMSPILL`);
  if (error?.code === 'ETIMEDOUT') return { failure: TIMED_OUT };
  return status === 0 || status === UNPROVED ? { output: stdout, warnings: stderr } : { failure: `exit ${signal ?? status}: ${stderr.trim()}` };
}

/** The values of a { file: { Name: value } } object by "file:Name". */
export const byContract = (files = {}) =>
  new Map(Object.entries(files).flatMap(([file, names]) =>
    Object.entries(names).map(([name, value]) => [`${file}:${name}`, value])));

/** The { object, libraries } of one contract of a standard-JSON output. */
export function creationCode({ evm }) {
  const libraries = [...byContract(evm?.bytecode?.linkReferences)].flatMap(([library, places]) =>
    places.map(({ start }) => ({ name: library, start })));
  return { object: evm?.bytecode?.object, libraries };
}

/** Compiles any input: { contracts, warnings }, with { object, libraries } by "file:Name", or { failure }. */
export function compile(input, flags, tool) {
  const { output, warnings, failure } = evmspill(input, ['--format=json', ...flags], tool);
  if (failure !== undefined) return { failure };
  const contracts = new Map([...byContract(JSON.parse(output).contracts)].map(([name, each]) => [name, creationCode(each)]));
  return { contracts, warnings };
}

/** Those of the command's messages that are about one contract. */
export const warningsOf = (name, warnings) => warnings.split(/^(?=evmspill: )/m).filter((text) => text.includes(` ${name}: `)).join('');

/** Compiles many listings in one run, halving a batch that fails: { code, warnings } or { failure } for each. */
export function compileListings(listings, flags) {
  const alone = listings.length === 1;
  const input = alone ? listings[0] : listings.map((text, index) => `======= batch:P${index} =======\n${text}\n`).join('');
  const { contracts, warnings, failure } = compile(input, flags);
  if (alone) return [{ code: contracts?.values().next().value, warnings, failure }];
  if (failure === undefined)
    return listings.map((_, index) => ({ code: contracts.get(`batch:P${index}`), warnings: warningsOf(`batch:P${index}`, warnings) }));
  const half = listings.length >> 1;
  return [...compileListings(listings.slice(0, half), flags), ...compileListings(listings.slice(half), flags)];
}
