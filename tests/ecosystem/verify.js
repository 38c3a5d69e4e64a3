#!/usr/bin/env node
// evmspill-solc --verify, on code that has been built and then deployed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DROP_IN, installed, run, scratchFolder } from '../solc/support.js';
import { build, FILE, PIPELINES, produce, requestOf } from './support.js';

const SOURCE = `
library Sums { function add(uint[] storage a) external { a.push(1); } }
contract Vault {
  uint immutable limit = block.number;
  uint[] list;
  function grow() external returns (uint) { Sums.add(list); return limit; }
  function fits(uint a) external view returns (bool) { return a < limit; }
}`;
const env = { EVMSPILL_PRODUCER: installed('solc/solc.js'), EVMSPILL_FLAGS: '-O0 --reach=5' };

const patched = (code, start, digits) => code.slice(0, 2 * start) + digits + code.slice(2 * start + digits.length);

/** With its holes filled, as deploying and linking would. */
function deployed({ evm: { deployedBytecode: { object, immutableReferences } } }) {
  const linked = object.replaceAll(/__\$.{34}\$__/g, 'ab'.repeat(20)).replace(/^730{40}/, `73${'ef'.repeat(20)}`);
  return Object.values(immutableReferences).flat().reduce((code, { start }) => patched(code, start, 'cd'.repeat(32)), linked);
}

function verify(context, code, json, files = {}) {
  const cwd = scratchFolder(context, { ...files, 'in.json': typeof json === 'string' ? json : JSON.stringify(json), 'code.hex': `0x${code}\r\n` });
  const { status, stdout, stderr } = run(DROP_IN, ['--verify=code.hex', 'in.json'], { cwd, env });
  return `${status} ${stdout}${stderr}`;
}

const request = requestOf(SOURCE, {}, []);
const sources = { [FILE]: request.sources[FILE].content };
const plain = build(produce(SOURCE, {}), []);
const code = deployed(plain.Vault);

for (const [pipeline, settings] of Object.entries(PIPELINES)) {
  await test(`${pipeline}: the mark and the metadata suffice`, (context) => {
    const { Vault } = build(produce(SOURCE, settings), ['-Os', '--reach=8', '--disable=sink']);
    assert.match(verify(context, deployed(Vault), Vault.metadata, sources),
      /^0 match: a.sol:Vault\n {2}options: -Os .*--reach=8 --disable=sink\n {2}immutable \d+ = 0x(cd){32}\n {2}library a.sol:Sums = 0x(ab){20}\n$/);
  });
}

await test('a request finds its contract, here a library', (context) => {
  assert.match(verify(context, deployed(plain.Sums), { input: request }), /^0 match: a.sol:Sums\n.*its own address = 0x(ef){20}\n$/s);
});

await test('an immutable must have one value everywhere', (context) => {
  const [[, { start }]] = Object.values(plain.Vault.evm.deployedBytecode.immutableReferences);
  assert.match(verify(context, patched(code, start, '00'), request), new RegExp(`^4 no match: a.sol:Vault\n.*at byte ${start}: .* 0x00, .* 0xcd`, 's'));
});

await test('a comment changes only the metadata', (context) => {
  assert.match(verify(context, code, requestOf(`${SOURCE} // later`, {}, [])), /^6 match but for the metadata: a.sol:Vault/);
  assert.match(verify(context, code, plain.Vault.metadata, { [FILE]: `${sources[FILE]}\n` }), /^1 .*a.sol has another hash/);
  assert.match(verify(context, code, plain.Vault.metadata), /^1 .*the source a.sol is neither/);
});

await test('other compilers are named', (context) => {
  assert.match(verify(context, code.replace(/.{6}(73706ca264)/, '090807$1'), request), /^5 .*made by evmspill 9\.8\.7/);
  assert.match(verify(context, code.replace(/.{6}0033$/, '0008140033'), request), /^5 .*made with solc 0\.8\.20/);
  assert.match(verify(context, code.replace('73706ca264', '000000a264'), request), /^4 .*not evmspill's mark/);
});

await test('a request made of metadata optimises, though solc leaves out `enabled`', () => {
  const ask = (settings) => JSON.parse(run(DROP_IN, ['--standard-json'], {
    input: JSON.stringify(requestOf(SOURCE, settings, ['metadata', 'evm.deployedBytecode.object'])), env: { ...env, EVMSPILL_FLAGS: '' },
  }).stdout).contracts[FILE].Vault;
  const first = ask({ optimizer: { enabled: true, details: { peephole: false } } });
  const { optimizer } = JSON.parse(first.metadata).settings;
  assert.equal(optimizer.enabled, undefined);
  assert.deepEqual(ask({ optimizer }), first);
});
