// The route by way of solc's `ir` output, as legacy.js describes a route. The reference is solc's own
// code from that Yul, without its optimiser, which moves loads across readings of the gas.
import { creationCode } from '../../harness/compile.js';
import { solc } from './solc.js';

function produce(source, { evmVersion }) {
  const { contract, error } = solc(source, { evmVersion, viaIR: true }, ['ir', 'evm.bytecode.object']);
  return error !== undefined ? { error } : { input: JSON.stringify({ ir: contract.ir }), reference: creationCode(contract) };
}

export const VIA_IR = { name: 'ir', produce };
