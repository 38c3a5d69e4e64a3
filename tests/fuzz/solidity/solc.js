// npm's solc, which is loaded only when it is needed.
import { createRequire } from 'node:module';
import { CONTRACT } from './source.js';

const require = createRequire(import.meta.url);

export const SOLC_VERSION = require('solc/package.json').version;
export const FILE = 'program.sol';

/**
 * Gives { contract }, with the `outputs` selected, or { error }. A request has one source, since the
 * numbering of nodes across sources shows in the code, and a seed must give the same code in any company.
 */
export function solc(source, settings, outputs) {
  const { contracts, errors = [] } = JSON.parse(require('solc').compile(JSON.stringify({
    language: 'Solidity',
    sources: { [FILE]: { content: source } },
    settings: { ...settings, metadata: { appendCBOR: false }, outputSelection: { [FILE]: { [CONTRACT]: outputs } } },
  })));
  const error = errors.find(({ severity }) => severity === 'error');
  return error ? { error: error.formattedMessage } : { contract: contracts[FILE][CONTRACT] };
}
