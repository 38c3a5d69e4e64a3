// Runs a WebAssembly build of solc as a native one runs. evmspill-solc holds this text, and gives it to Node:
//
//   node --input-type=module --eval TEXT -- SOLJSON (--version | [PATH OPTION]... --standard-json)
//
// npm's own command, solcjs, passes the request on the compiler's stack, which a large one overruns. It also parses the
// whole answer to look for SMT queries, knows no --allow-paths, and loads the compiler only to print its version.
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve, sep } from 'node:path';

const [STDIN, STDOUT, STDERR] = [0, 1, 2];
const [file, ...words] = process.argv.slice(1);
const soljson = resolve(file);

const valuesOf = (option) => words.filter((_, index) => words[index - 1] === option);
const load = () => createRequire(soljson)(soljson);

function version() {
  const manifest = join(dirname(soljson), 'package.json');
  const { name, version: released } = existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')) : {};
  if (name === 'solc' && basename(soljson) === 'soljson.js') return released;
  return /-v(\d.*)\.js$/.exec(basename(soljson))?.[1] ?? load().cwrap('solidity_version', 'string', [])();
}

/** The bytes of an import, by solc's rules. */
function readSource(name) {
  if (words.includes('--no-import-callback')) throw new Error('No import callback.');
  const [base = ''] = valuesOf('--base-path');
  const folders = [base, ...valuesOf('--include-path')];
  const found = folders.map((folder) => join(folder, name.replace(/^file:\/\//, ''))).filter(existsSync);
  if (found.length === 0) throw new Error(`File not found. Searched the following locations: ${folders.map((folder) => `"${folder}"`).join(', ')}.`);
  if (found.length > 1) throw new Error(`Ambiguous import. Multiple matching files found inside base path and/or include paths: ${found.join(', ')}.`);
  const listed = valuesOf('--allow-paths').flatMap((list) => list.split(',')).filter(existsSync);
  const allowed = [base || '.', ...folders.slice(1), ...listed].filter(existsSync).map((path) => realpathSync(path));
  const real = realpathSync(found[0]);
  if (!allowed.some((path) => real === path || real.startsWith(join(path, sep))))
    throw new Error(`File outside of allowed directories. The following are allowed: ${allowed.join(', ')}.`);
  return readFileSync(real);
}

/** Any call into the compiler may grow its memory, which replaces HEAPU8. */
function compile(solc, request) {
  const bytesAt = (address) => Buffer.from(solc.HEAPU8.buffer, address >>> 0, solc.HEAPU8.indexOf(0, address >>> 0) - (address >>> 0));
  const store = (bytes) => {
    const address = solc._solidity_alloc(bytes.length + 1) >>> 0;
    if (address === 0) throw new RangeError('out of memory');
    solc.HEAPU8.set(bytes, address);
    solc.HEAPU8[address + bytes.length] = 0;
    return address;
  };
  const give = (pointer, bytes) => {
    const address = store(bytes);
    new DataView(solc.HEAPU8.buffer).setUint32(pointer >>> 0, address, true);
  };
  const callback = solc.addFunction((_context, kind, name, contents, error) => {
    try {
      if (String(bytesAt(kind)) !== 'source') throw new Error('SMT solver callback not supported');
      give(contents, readSource(String(bytesAt(name))));
    } catch ({ message }) {
      give(error, Buffer.from(message));
    }
  }, 'viiiii');
  return bytesAt(solc._solidity_compile(store(request), callback, 0));
}

/** Each call that may throw looks its target up in the module's one table, and that would take a quarter of the time. */
function cacheTableLookups() {
  const { get, set } = WebAssembly.Table.prototype;
  const cache = [];
  Object.assign(WebAssembly.Table.prototype, {
    get(index) {
      while (cache.length <= index) cache.push(undefined);
      return (cache[index] ??= get.call(this, index));
    },
    set(index, value) {
      if (index < cache.length) cache[index] = undefined;
      set.call(this, index, value);
    },
  });
}

function describe(error) {
  const message = String(error?.message ?? error).split('\n', 1)[0];
  const lacking = /call stack/.test(message) ? 'stack' : /memory|OOM/.test(message) && 'memory';
  if (!lacking) return message;
  return `This WebAssembly build of solc ran out of ${lacking} (${message}). Use a native solc of the same version, or a later release, or compile fewer files at once.`;
}

try {
  cacheTableLookups();
  writeFileSync(STDOUT, words.includes('--version') ? `soljson ${version()}\n` : compile(load(), readFileSync(STDIN)));
} catch (error) {
  writeFileSync(STDERR, `${describe(error)}\n`);
  process.exit(1);
}
process.exit(0); // at once, though Node may still be optimising the compiler's code
