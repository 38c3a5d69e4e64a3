// The options with which the fuzzers compile.
import { EVM_VERSIONS } from '../harness/ethereumjs.js';

/** Gives { evmVersion, flags }. `evmVersions` are those that the input allows. */
export function randomSettings(random, evmVersions = [...EVM_VERSIONS, 'osaka', 'osaka']) {
  const evmVersion = random.pick(evmVersions);
  const flags = [random.pick(['-O0', '-O2', '-O2', '-O2', '-Os']), `--evm-version=${evmVersion}`];
  if (random.chance(0.6)) flags.push(`--reach=${random.pick([4, 4, 5, 6, 8, random.between(4, 16)])}`);
  if (random.chance(0.3)) flags.push(`--runs=${random.pick([1, 10_000, 1_000_000])}`);
  if (random.chance(0.2)) flags.push('--verify');
  return { evmVersion, flags };
}
