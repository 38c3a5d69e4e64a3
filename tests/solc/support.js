// What the tests of evmspill-solc and evmspill.mk share.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TOOL } from '../harness/compile.js';

export const EVMSPILL = resolve(TOOL);
export const DROP_IN = `${EVMSPILL}-solc`;

/** An environment in which no producer is set, or to be found. */
export const NO_COMPILERS = { EVMSPILL_PRODUCER: '', PATH: '' };

/** A contract in Yul that returns 7. */
export const SEVEN = `object "Seven" {
  code { datacopy(0, dataoffset("runtime"), datasize("runtime")) return(0, datasize("runtime")) }
  object "runtime" { code { mstore(0, 7) return(0, 32) } }
}
`;

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const installed = createRequire(import.meta.url).resolve;

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A folder with these files, which lasts as long as the test. */
export function scratchFolder(context, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'evmspill-test-'));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  return folder;
}

/** Runs a program with none of the caller's settings for evmspill, make or Foundry. */
export function run(program, words, { env, ...options }) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(EVMSPILL|MAKE|MFLAGS|FOUNDRY)/.test(name));
  const result = spawnSync(program, words, { encoding: 'utf8', timeout: 300_000, env: { ...Object.fromEntries(inherited), ...env }, ...options });
  if (result.error !== undefined) throw result.error;
  return result;
}
