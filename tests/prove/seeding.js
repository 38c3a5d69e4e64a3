// Reads faults.txt, and builds the command with one of its faults in a temporary folder.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

function parseFault(text) {
  const [title, ...lines] = text.split('\n');
  const field = (name, index = 0) => lines.filter((line) => line.startsWith(`${name}:`))[index]?.slice(name.length + 1).trim();
  const [test, ...flags] = field('shown')?.split(' ') ?? [];
  const edits = [];
  for (let index = 0; field('in', index) !== undefined; index++) {
    const [file, compiled = file] = field('in', index).split(' ');
    edits.push({ file, compiled, old: field('old', index), replacement: field('new', index) });
  }
  return { title, edits, test, flags };
}

export const readFaults = () =>
  readFileSync(join(ROOT, 'tests/prove/faults.txt'), 'utf8').replace(/^#.*\n/gm, '').trim().split(/\n{2,}/).map(parseFault);

/** The text of a file with an edit made. Throws unless the old text is there exactly once. */
export function seededText({ file, old, replacement }) {
  const pattern = new RegExp(old.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'));
  const parts = readFileSync(join(ROOT, 'src', file), 'utf8').split(pattern);
  if (parts.length !== 2) throw new Error(`src/${file} has "${old}" ${parts.length - 1} times`);
  return parts.join(replacement);
}

/** Runs the build's compiler, which `make seeded-faults` names, with its flags or its libraries. */
function compiler(before, variable, after) {
  const words = (name) => process.env[name].trim().split(/\s+/);
  const [command, ...options] = words('CC');
  execFileSync(command, [...options, ...before, ...words(variable), ...after], { stdio: 'inherit' });
}

function compileFile(folder, source) {
  const object = join(folder, `${basename(source)}.o`);
  compiler([`-I${folder}`], 'COMPILE_FLAGS', ['-w', '-O0', '-g0', '-c', source, '-o', object]);
  return object;
}

function compileEdit(folder, edit) {
  const copy = join(folder, edit.file);
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, seededText(edit));
  return compileFile(folder, edit.compiled === edit.file ? copy : join(ROOT, 'src', edit.compiled));
}

/** An object that comes first hides the one of the library that has the same symbols. */
function link(folder, name, first) {
  compiler(first, 'LINK_FLAGS', ['-s', '-o', join(folder, name)]);
  return join(folder, name);
}

/** Gives the seeded command as `checked`, and `unchecked()`, which builds it without the checks of every compile. */
export function buildSeeded(fault, folder) {
  const objects = fault.edits.map((edit) => compileEdit(folder, edit));
  return {
    checked: link(folder, 'checked', objects),
    unchecked: () => link(folder, 'unchecked', [
      ...objects, compileFile(folder, join(ROOT, 'tests/prove/unchecked.c')), '-Wl,--wrap=check_code,--wrap=replay_expansion',
    ]),
  };
}
