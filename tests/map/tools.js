// Runs evmspill and evmspill-map ($EVMSPILL_MAP, or the one beside evmspill) for the map's tests.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { evmspill } from '../harness/compile.js';

export const INSPECTOR = process.env.EVMSPILL_MAP ?? `${process.env.EVMSPILL ?? './evmspill'}-map`;

export const fixture = (name) => fileURLToPath(new URL(name, import.meta.url));

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'evmspill-map-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

/** Writes a file under the scratch folder, and returns its path. */
export function save(name, content) {
  const file = path.join(scratch, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

export function inspect(args, environment = {}) {
  const { status, stdout, stderr, error } = spawnSync(INSPECTOR, args, {
    encoding: 'utf8', maxBuffer: 1 << 30, env: { ...process.env, COLUMNS: '', ...environment },
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

/** What a subcommand prints with --json: a document for each line. */
export function facts(...args) {
  const { stdout, stderr } = inspect([...args, '--json']);
  if (stderr !== '') throw new Error(stderr);
  return stdout.trim().split('\n').map((line) => JSON.parse(line));
}

/** Compiles an input. Returns the map's path and text, and the output. */
export function compileWithMap(input, flags, name = 'map.xml') {
  const file = path.join(scratch, name);
  const { output, failure } = evmspill(input, ['--format=json', `--map=${file}`, ...flags]);
  if (failure !== undefined) throw new Error(failure);
  return { file, xml: fs.readFileSync(file, 'utf8'), output: JSON.parse(output) };
}

/** The elements of evmspill's XML, read independently of evmspill-map: attributes by name, and children in `all`. */
export function elementsOf(xml) {
  const open = [{ all: {} }];
  for (const [, closes, name, attributes, empty, text] of xml.matchAll(/<(\/?)([\w-]+)([^>]*?)(\/?)>([^<]*)/g)) {
    if (closes) {
      open.pop();
      continue;
    }
    const node = { all: {}, text };
    for (const [, key, value] of attributes.matchAll(/([\w-]+)="([^"]*)"/g)) node[key] = /^\d+$/.test(value) ? Number(value) : value;
    (open.at(-1).all[name] ??= []).push(node);
    if (!empty) open.push(node);
  }
  return open[0].all['spill-map'][0];
}

/** The elements that a path of names leads to. */
export const below = (node, ...names) =>
  names.reduce((nodes, name) => nodes.flatMap((each) => each.all[name] ?? []), [node]);
