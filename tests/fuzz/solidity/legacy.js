// The route from source to evmspill by way of solc's legacy assembly, whose own run is the reference.
//
// A route has a `name`, and produce(source, choices), which gives { error } or { input, reference }: a
// contract of a standard-JSON output for evmspill, and the creation code that its output is compared with.
// It may have adapt(input, choices), for a last change to the input that is too cheap to cache.
import { assemble } from '../../harness/reference.js';
import { imitateFork } from './fork.js';
import { solc } from './solc.js';

/** Stock solc has no markers, so they are put where the fork has them: on the first value of the free pointer. */
function mark(assembly, keepsPromises) {
  const code = assembly['.code'];
  const [, address, store] = code;
  const marker = (name) => ({ ...store, name });
  if (address.value === '40' && store.name === 'MSTORE') {
    if (!keepsPromises) code.splice(3, 0, marker('UNSAFEASM'));
    code.splice(1, 0, marker('MEMORYGUARD'));
  }
  for (const sub of Object.values(assembly['.data'] ?? {})) if (typeof sub !== 'string') mark(sub, keepsPromises);
}

function produce(source, { evmVersion, optimizer, marked, keepsPromises }) {
  const { contract, error } = solc(source, { evmVersion, optimizer }, ['evm.legacyAssembly']);
  if (error !== undefined) return { error };
  if (marked) mark(contract.evm.legacyAssembly, keepsPromises);
  return { input: JSON.stringify(contract), reference: assemble(contract.evm.legacyAssembly) };
}

function adapt(input, { optimizer, marked }) {
  if (optimizer.enabled || !marked) return input;
  const contract = JSON.parse(input);
  imitateFork(contract.evm.legacyAssembly);
  return JSON.stringify(contract);
}

export const LEGACY = { name: 'legacy', produce, adapt };
