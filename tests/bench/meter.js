// Compiles and runs a folder of cases, and meters the gas of every instruction.
//
// A case is NAME.input.json or NAME.input.json.gz, the producer's standard-JSON output, beside NAME.case.json:
// { "steps": [{ "deploy": "file:Name" }, { "call": "file:Name", "data": "hex" }, ...] }.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { play } from '../harness/chain.js';
import { byContract, creationCode, evmspill } from '../harness/compile.js';
import { OPCODES } from '../harness/opcodes.js';
import { toHex } from '../harness/words.js';

const require = createRequire(import.meta.url);
const { Interpreter } = require(path.join(path.dirname(require.resolve('@ethereumjs/evm')), 'interpreter.js'));

const CASE_SUFFIX = '.case.json';
const RETURN = OPCODES.get('RETURN');

// No code generator changes what these cost. The gas of all others is "compute gas".
const PRICED_BY_STATE = new Set(
  ('BALANCE EXTCODESIZE EXTCODECOPY EXTCODEHASH BLOCKHASH SLOAD SSTORE TLOAD TSTORE LOG0 LOG1 LOG2 LOG3 LOG4 ' +
    'CREATE CREATE2 CALL CALLCODE DELEGATECALL STATICCALL SELFDESTRUCT').split(' ').map((name) => OPCODES.get(name)));

/** The text of `file`, or of `file`.gz, or undefined. */
export function readText(file) {
  if (fs.existsSync(`${file}.gz`)) return gunzipSync(fs.readFileSync(`${file}.gz`)).toString();
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined;
}

/** The paths, less their suffixes, of the cases whose name matches `only`. */
export const findCases = (folders, only = '') =>
  folders.flatMap((folder) => fs.readdirSync(folder).sort()
    .filter((file) => file.endsWith(CASE_SUFFIX) && new RegExp(only).test(file))
    .map((file) => path.join(folder, file.slice(0, -CASE_SUFFIX.length))));

class Meter {
  constructor(steps) {
    this.steps = steps;
    this.size = 0;
    this.codes = new Map();
  }

  countsFor(code) {
    const hex = toHex(code);
    if (!this.codes.has(hex))
      this.codes.set(hex, { code, runs: new Float64Array(code.length + 1), gas: new Float64Array(code.length + 1) });
    return this.codes.get(hex);
  }

  record({ env, code, stack, programCounter }, opcode, gas) {
    if (opcode === RETURN && env.isCreate) this.size += Number(stack.peek(2)[1]);
    if (code !== this.code) {
      this.code = code;
      this.counts = this.countsFor(code);
    }
    if (this.steps[Number(env.block.header.number) - 1].deploy) return;
    this.counts.runs[programCounter]++;
    if (!PRICED_BY_STATE.has(opcode)) this.counts.gas[programCounter] += gas;
  }
}

// EthereumJS's step event would be ten times slower than listening to its gas meter.
async function metered(steps, codeOf) {
  const meter = new Meter(steps);
  const { useGas } = Interpreter.prototype;
  Interpreter.prototype.useGas = function (amount, context) {
    if (context?.code !== undefined && amount <= this._runState.gasLeft)
      meter.record(this._runState, context.code, Number(amount));
    return useGas.call(this, amount, context);
  };
  const results = await play(steps, codeOf).finally(() => { Interpreter.prototype.useGas = useGas; });
  return { meter, results };
}

/**
 * Gives the compute gas of a case's calls, the bytes that it deploys, the compiler's `output`, and for each
 * of the `codes` that ran, its bytes and the `runs` and compute `gas` at each program counter.
 */
export async function measure(stem, flags) {
  const { steps } = JSON.parse(readText(stem + CASE_SUFFIX));
  const { output: text, failure } = evmspill(readText(`${stem}.input.json`), ['--format=json', ...flags]);
  if (failure !== undefined) throw new Error(`${stem}: ${failure}`);
  const output = JSON.parse(text);
  const contracts = byContract(output.contracts);
  const { meter, results } = await metered(steps, (name) => creationCode(contracts.get(name)));
  const surprise = steps.findIndex(({ expect }, index) => expect?.ok === !results[index].ok);
  if (surprise >= 0) console.error(`${stem}: step ${surprise} ${results[surprise].ok ? 'succeeds' : 'fails'} against the record`);
  const codes = [...meter.codes.values()];
  const compute = codes.reduce((total, { gas }) => gas.reduce((sum, each) => sum + each, total), 0);
  return { compute, size: meter.size, output, codes };
}

/** Splits a command line at "--": what follows goes to evmspill. */
export function splitArguments(args) {
  const cut = args.includes('--') ? args.indexOf('--') : args.length;
  return { own: args.slice(0, cut), flags: args.slice(cut + 1) };
}
