#!/usr/bin/env node
// What each pass is worth: the change in compute gas and in size when it is switched off, as a Markdown table.
import { parseArgs } from 'node:util';
import { evmspill } from '../harness/compile.js';
import { findCases, measure, splitArguments } from './meter.js';

const USAGE = `usage: passes.js [--passes NAME,NAME...] [--only REGEX] FOLDER... [-- EVMSPILL-OPTIONS]
Each figure is a geometric mean over the cases. The default is every pass in turn; A+B switches off both.`;

/** The command lists the names when it is given one that it does not know. */
const allPasses = () => /takes (.*), not/.exec(evmspill('', ['--disable=?']).failure)[1].split(/, | or /);

async function measureAll(stems, flags) {
  const figures = [];
  for (const stem of stems) {
    const { compute, size } = await measure(stem, flags);
    figures.push({ compute, size });
  }
  return figures;
}

function change(before, after, field) {
  const logs = before.map((figures, index) => Math.log(after[index][field] / figures[field])).filter(Number.isFinite);
  const percent = 100 * Math.expm1(logs.reduce((sum, each) => sum + each, 0) / logs.length);
  return `${percent < 0 ? '' : '+'}${percent.toFixed(2)}%`;
}

async function main() {
  const { own, flags } = splitArguments(process.argv.slice(2));
  const { values, positionals } = parseArgs({
    args: own, allowPositionals: true, options: { only: { type: 'string' }, passes: { type: 'string' } },
  });
  const stems = findCases(positionals, values.only);
  if (stems.length === 0) throw new Error(USAGE);
  const before = await measureAll(stems, flags);
  console.log('| Switched off | Compute gas | Size |\n|---|--:|--:|');
  for (const pass of values.passes?.split(',') ?? allPasses()) {
    const after = await measureAll(stems, [...flags, `--disable=${pass.replaceAll('+', ',')}`]);
    console.log(`| \`${pass}\` | ${change(before, after, 'compute')} | ${change(before, after, 'size')} |`);
  }
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
