// EthereumJS, loaded with require() so that NODE_PATH can point to a build outside the tree.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export const { Common, Mainnet } = require('@ethereumjs/common');
export const { createEVM, getOpcodesForHF, paramsEVM } = require('@ethereumjs/evm');
export const { SimpleStateManager } = require('@ethereumjs/statemanager');
export const { Account, createAddressFromString } = require('@ethereumjs/util');
export const { keccak_256: keccak } = require('@noble/hashes/sha3.js');

export const EVM_VERSIONS = ['london', 'paris', 'shanghai', 'cancun', 'prague', 'osaka', 'amsterdam'];

/** The rules of an EVM version. Of Amsterdam, only the new opcodes are taken. */
export const rulesOf = (hardfork) =>
  new Common({ chain: Mainnet, hardfork, params: paramsEVM, customHardforks: { amsterdam: { eips: [7843, 8024] } } });
