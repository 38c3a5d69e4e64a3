// Plays transactions on EthereumJS and records all that a compiler must keep.
import { watchTrace } from './bundler.js';
import { Account, SimpleStateManager, createAddressFromString, createEVM, rulesOf } from './ethereumjs.js';
import { DEEP_OPCODES } from './opcodes.js';
import { Grants } from './unlimited.js';
import { toBytes, toHex } from './words.js';

export const SENDER = '0x1212121212121212121212121212120000000012';
export const OUT_OF_GAS = 'out of gas';

const DEFAULT_GAS = 100_000_000n;
const COINBASE = createAddressFromString(`0x${'c0'.repeat(20)}`);

export const isExhaustion = (error = '') => /out of gas|stack overflow|value out of range/.test(error);

const blockAt = (number) => ({
  header: {
    number: BigInt(number), timestamp: BigInt(12 * number), slotNumber: BigInt(number), gasLimit: 30_000_000n,
    coinbase: COINBASE, difficulty: 5n, prevRandao: toBytes('5a'.repeat(32)), baseFeePerGas: 9n,
    getBlobGasPrice: () => 3n,
  },
});

function link({ object, libraries }, addresses) {
  let hex = object;
  for (const { name, start } of libraries)
    hex = hex.slice(0, 2 * start) + addresses.get(name).slice(2) + hex.slice(2 * start + 40);
  return hex;
}

/** The words of a store that are not zero, as sorted "address_0xslot=value" lines. */
const listWords = (entries) =>
  entries.map(([key, value]) => `${key}=${toHex(value).replace(/^0+/, '')}`).filter((line) => !line.endsWith('=')).sort();

/** Creation code is free to change, so only a call's data is recorded. */
function describeMessage(message) {
  const { depth, caller, to, value, data, isStatic, delegatecall } = message;
  if (to === undefined) return `${depth} ${caller} creates, value ${value}`;
  const kind = (isStatic ? 'static ' : '') + (delegatecall ? 'delegate ' : '');
  return `${depth} ${caller} ${kind}calls ${to} with code of ${message.codeAddress}, value ${value}, data ${toHex(data)}`;
}

/** One EVM, which is dear to make, and a state that each play() starts afresh. */
class Chain {
  constructor(evm) {
    const [runCall, runInterpreter] = [evm.runCall.bind(evm), evm.runInterpreter.bind(evm)];
    this.evm = evm;
    this.state = evm.stateManager;
    this.grants = new Grants(evm);
    evm.runCall = (options) => this.runMessage(options, () => runCall(options));
    evm.runInterpreter = (message, options) => this.runCode(message, () => runInterpreter(message, options));
    watchTrace(evm, (event) => { this.trace[event] = (this.trace[event] ?? 0) + 1; });
  }

  /** Frames are numbered as they start. One that halts, and so burns its gas, leaves no record of those within it. */
  async runMessage({ message, gasLimit = message.gasLimit }, run) {
    const frame = message ? this.calls.push(describeMessage(message)) : 0;
    const result = await run();
    const { error, spent } = result.execResult.exceptionError ?? {};
    if (error !== undefined && error !== 'revert') {
      this.calls.length = frame;
      this.halts = [...this.halts.filter((halt) => halt.frame < frame), { frame, error, limit: Number(gasLimit), spent }];
    }
    return result;
  }

  /** A frame that ran out in the followed run is made to. If it would have ended, its halt says what it `spent`. */
  async runCode(message, run) {
    if (this.followed === undefined || this.grants.active === false) return run();
    const halt = this.followed.halts.find(({ frame }) => frame === this.calls.length);
    const result = await this.grants.runFrame(message, halt === undefined, run);
    if (!isExhaustion(halt?.error) || (result.exceptionError?.error ?? 'revert') !== 'revert') return result;
    const exceptionError = { error: OUT_OF_GAS, spent: Number(result.executionGasUsed) };
    return { ...result, exceptionError, executionGasUsed: message.gasLimit, returnValue: new Uint8Array() };
  }

  async reset(steps) {
    for (const stack of [this.state.accountStack, this.state.codeStack, this.state.storageStack])
      stack.splice(0, stack.length, new Map());
    for (const from of new Set(steps.map((step) => step.from ?? SENDER)))
      await this.state.putAccount(createAddressFromString(from), new Account(0n, 1n << 100n));
  }

  observeState() {
    const transient = [...this.evm.transientStorage._storage].flatMap(([address, words]) =>
      [...words].map(([slot, value]) => [`${address}_${slot}`, value]));
    const funded = [...this.state.accountStack[0]].filter(([, account]) => account?.balance > 0n);
    return {
      storage: listWords([...this.state.storageStack[0]]),
      transient: listWords(transient),
      balances: funded.map(([address, { balance }]) => `${address}=${balance}`).sort(),
    };
  }

  async transact({ from = SENDER, value = 0n }, to, data, number, gasLimit, followed) {
    const caller = createAddressFromString(from);
    this.calls = [];
    this.halts = [];
    this.trace = {};
    this.followed = followed;
    const { createdAddress, execResult } = await this.evm.runCall({
      caller, to: to && createAddressFromString(to), data: toBytes(data), value: BigInt(value),
      gasLimit, gasPrice: 11n, block: blockAt(number), blobVersionedHashes: [`0x01${'b1'.repeat(31)}`],
    });
    const ok = execResult.exceptionError === undefined;
    const result = {
      ok,
      output: ok && to === undefined ? '' : toHex(execResult.returnValue),
      logs: (execResult.logs ?? []).map(([address, topics, bytes]) => [address, ...topics, bytes].map(toHex).join(' ')),
      calls: this.calls,
      ...this.observeState(),
      error: execResult.exceptionError?.error,
      halts: this.halts,
      trace: this.trace,
      gas: Number(execResult.executionGasUsed),
      created: createdAddress?.toString(),
    };
    await this.evm.journal.cleanup();
    this.evm.transientStorage.clear();
    this.state.originalStorageCache.clear();
    return result;
  }
}

const chains = new Map();

async function chainFor(version, input) {
  const key = `${version} ${input}`;
  if (!chains.has(key)) {
    const common = rulesOf(version);
    const active = new Set(common._activatedEIPsCache);
    common.isActivatedEIP = (eip) => active.has(eip); // asked several times for each instruction
    chains.set(key, new Chain(await createEVM({
      common, stateManager: new SimpleStateManager(), customOpcodes: input ? DEEP_OPCODES : undefined,
      allowUnlimitedContractSize: true, allowUnlimitedInitCodeSize: true,
    })));
  }
  return chains.get(key);
}

/**
 * Runs `steps` on an empty chain, one play at a time, and returns a result for each.
 *
 * A step is { deploy: name } or { call: name or address }, with optional `data` (hex), `value`, `from` and `gas`.
 * `codeOf(name)` gives { object, libraries }. With `input`, DUPX and SWAPX are opcodes.
 * With `following`, the results of another play, exactly the frames that ran out there do so here, as far as can be.
 * `onStep` gets EthereumJS's event before each instruction, which is slow; `onMessage`, each message before it runs.
 */
export async function play(steps, codeOf, options = {}) {
  const { evmVersion = 'osaka', input = false, gas = DEFAULT_GAS, following, onStep, onMessage } = options;
  const chain = await chainFor(evmVersion, input);
  const addresses = new Map();
  const results = [];
  await chain.reset(steps);
  chain.evm.events.removeAllListeners();
  if (onMessage) chain.evm.events.on('beforeMessage', (message) => onMessage(message));
  if (onStep) chain.evm.events.on('step', (event) => onStep(event));
  for (const [index, step] of steps.entries()) {
    const to = step.deploy ? undefined : addresses.get(step.call) ?? step.call;
    const code = step.deploy ? link(codeOf(step.deploy), addresses) : '';
    results.push(await chain.transact(step, to, code + (step.data ?? ''), index + 1, BigInt(step.gas ?? gas), following?.[index]));
    if (step.deploy) addresses.set(step.deploy, results.at(-1).created);
  }
  return results;
}

/** Whether the transaction as a whole ran out of gas or stack. */
export const ranOut = ({ error }) => isExhaustion(error);

const KEPT = ['ok', 'output', 'logs', 'calls', 'storage', 'transient', 'balances', 'halts'];

const keptOf = (result, field) => (field === 'halts' ? result.halts.map(({ frame }) => `a halt of frame ${frame}`) : result[field]);

function describeDifference(field, wanted, found) {
  const [a, b] = [wanted, found].map((result) =>
    (field === 'output' ? result.output.match(/.{1,64}/g) ?? [] : [keptOf(result, field)].flat()));
  const index = [...a, undefined].findIndex((entry, i) => entry !== b[i]);
  const cause = ({ error }) => (error ? ` (${error})` : '');
  return `${field}[${index}] is ${b[index] ?? 'missing'}${cause(found)}, but the input gives ${a[index] ?? 'none'}${cause(wanted)}`;
}

/**
 * The first difference between the results of an input and of its output, or undefined. It makes no
 * allowance for running out of gas: oracle.js does.
 * `moved` has the results of the input with all that is free changed: what that alters is left out.
 */
export function difference(before, after, moved = before) {
  for (const [index, wanted] of before.entries()) {
    const differs = (other, field) => other !== wanted && String(keptOf(wanted, field)) !== String(keptOf(other, field));
    if (differs(moved[index], 'ok')) break;
    const field = KEPT.find((name) => differs(after[index], name) && !differs(moved[index], name));
    if (field !== undefined) return `step ${index}: ${describeDifference(field, wanted, after[index])}`;
  }
  return undefined;
}
