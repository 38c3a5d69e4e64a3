// Yul for the execution tests, and npm's solc as its reference. That is loaded only when it is needed.
import { createRequire } from 'node:module';
import { byContract, creationCode } from './compile.js';

const require = createRequire(import.meta.url);

/** An object that deploys a block. */
export const withYulDeployer = (block) => `object "Test" {
  code { datacopy(0, dataoffset("Test_deployed"), datasize("Test_deployed")) return(0, datasize("Test_deployed")) }
  object "Test_deployed" { code ${block}
} }`;

/** solc's answer, as text, for one source. Throws its first error. */
export function solcAnswer(language, name, content, settings, outputs) {
  const answer = require('solc').compile(JSON.stringify({
    language, sources: { [name]: { content } }, settings: { ...settings, outputSelection: { '*': { '*': outputs } } },
  }));
  const error = JSON.parse(answer).errors?.find(({ severity }) => severity === 'error');
  if (error) throw new Error(error.formattedMessage);
  return answer;
}

/** The { object, libraries } that solc makes of an object. */
export function solcCode(text, evmVersion, enabled) {
  const answer = solcAnswer('Yul', 'test.yul', text, { evmVersion, optimizer: { enabled } }, ['evm.bytecode']);
  return creationCode(byContract(JSON.parse(answer).contracts).values().next().value);
}
