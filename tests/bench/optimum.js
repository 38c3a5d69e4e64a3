#!/usr/bin/env node
// How far the stack code of loops is from the optimum, with the beam alone and with A* too, as a
// Markdown table. Each loop counts once, by the gas of the DUPs, SWAPs and POPs on its likeliest way
// round. Where A* runs out of its budget, its lower bound stands for the optimum.
import path from 'node:path';
import { evmspill } from '../harness/compile.js';
import { findCases, readText, splitArguments } from './meter.js';

const USAGE = 'usage: optimum.js FOLDER... [-- EVMSPILL-OPTIONS]';
const VARIANTS = [['Beam', ['--disable=astar']], ['Beam and A*', []]];
const LOOP = /^\/\/ f\d+ b\d+: (?:no bound|stack code of (\S+) gas a trip; the optimum is (at least )?(\S+))$/gm;

function loopsOf(stem, flags) {
  const { warnings: dump, failure } = evmspill(readText(`${stem}.input.json`), ['--format=json', '--dump=astar', ...flags]);
  if (failure !== undefined) throw new Error(`${stem}: ${failure}`);
  return [...dump.matchAll(LOOP)].map(([, gas, unsettled, least]) => ({ gas: Number(gas), least: Number(least), settled: !unsettled }));
}

function excess(loops) {
  const sum = (field) => loops.reduce((total, loop) => total + loop[field], 0);
  return sum('least') > 0 ? `${(100 * (sum('gas') / sum('least') - 1)).toFixed(1)}%` : '';
}

const { own: folders, flags } = splitArguments(process.argv.slice(2));
if (folders.length === 0) {
  console.error(USAGE);
  process.exit(2);
}
console.log('| Set | With | Loops | Bounded | Solved | Optimal | Excess where solved | Excess at most |\n|---|---|--:|--:|--:|--:|--:|--:|');
for (const folder of folders)
  for (const [name, more] of VARIANTS) {
    const loops = findCases([folder]).flatMap((stem) => loopsOf(stem, [...flags, ...more]));
    const bounded = loops.filter(({ gas }) => !Number.isNaN(gas));
    const solved = bounded.filter(({ settled }) => settled);
    const counts = [loops, bounded, solved, solved.filter(({ gas, least }) => gas === least)].map(({ length }) => length);
    console.log(`| ${[path.basename(folder), name, ...counts, excess(solved), excess(bounded)].join(' | ')} |`);
  }
