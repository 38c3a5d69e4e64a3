// Plays transactions on EthereumJS and records all that a compiler must keep.
import { Account, SimpleStateManager, createAddressFromString, createEVM, rulesOf } from './ethereumjs.js';
import { DEEP_OPCODES } from './opcodes.js';
import { toBytes, toHex } from './words.js';

export const SENDER = '0x1212121212121212121212121212120000000012';

const DEFAULT_GAS = 100_000_000n;
const COINBASE = createAddressFromString(`0x${'c0'.repeat(20)}`);
const EXHAUSTION = /out of gas|stack overflow|value out of range/;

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
    const runCall = evm.runCall.bind(evm);
    this.evm = evm;
    this.state = evm.stateManager;
    evm.runCall = async (options) => {
      if (options.message) this.calls.push(describeMessage(options.message));
      const result = await runCall(options);
      this.exhausted ||= EXHAUSTION.test(result.execResult.exceptionError?.error ?? '');
      return result;
    };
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

  async transact({ from = SENDER, value = 0n }, to, data, number, gasLimit) {
    const caller = createAddressFromString(from);
    this.calls = [];
    this.exhausted = false;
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
      exhausted: this.exhausted,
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
 * `onStep` gets EthereumJS's event before each instruction, which is slow; `onMessage`, each message before it runs.
 */
export async function play(steps, codeOf, { evmVersion = 'osaka', input = false, gas = DEFAULT_GAS, onStep, onMessage } = {}) {
  const chain = await chainFor(evmVersion, input);
  const addresses = new Map();
  const results = [];
  await chain.reset(steps);
  chain.evm.events.removeAllListeners();
  if (onMessage) chain.evm.events.on('beforeMessage', (message) => onMessage(message));
  if (onStep) chain.evm.events.on('step', (event) => onStep(event));
  for (const step of steps) {
    const to = step.deploy ? undefined : addresses.get(step.call) ?? step.call;
    const code = step.deploy ? link(codeOf(step.deploy), addresses) : '';
    results.push(await chain.transact(step, to, code + (step.data ?? ''), results.length + 1, BigInt(step.gas ?? gas)));
    if (step.deploy) addresses.set(step.deploy, results.at(-1).created);
  }
  return results;
}

const KEPT = ['ok', 'output', 'logs', 'calls', 'storage', 'transient', 'balances'];

function describeDifference(field, wanted, found) {
  const [a, b] = [wanted, found].map((value) => (field === 'output' ? value.match(/.{1,64}/g) ?? [] : [value].flat()));
  const index = [...a, undefined].findIndex((entry, i) => entry !== b[i]);
  return `${field}[${index}] is ${b[index] ?? 'missing'}, but the input gives ${a[index] ?? 'none'}`;
}

/**
 * The first difference between the results of an input and of its output, or undefined.
 * From a step in which the input ran out of gas or stack, the two may part, unless both failed.
 * `moved` has the results of the input with all that is free changed: what that alters is left out.
 */
export function difference(before, after, moved = before) {
  for (const [index, wanted] of before.entries()) {
    const found = after[index];
    const differs = (other, name) => other !== wanted && String(wanted[name]) !== String(other[name]);
    if (wanted.exhausted && !wanted.ok && !found.ok) continue;
    if (wanted.exhausted || differs(moved[index], 'ok')) break;
    const field = KEPT.find((name) => differs(found, name) && !differs(moved[index], name));
    if (field !== undefined)
      return `step ${index}: ${describeDifference(field, wanted[field], found[field])}${found.error ? ` (${found.error})` : ''}`;
  }
  return undefined;
}
