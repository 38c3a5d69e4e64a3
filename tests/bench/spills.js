#!/usr/bin/env node
// Slots and the gas spent on them, with and without weights and colouring, as a Markdown table.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findCases, measure, splitArguments } from './meter.js';

const USAGE = 'usage: spills.js FOLDER... [-- EVMSPILL-OPTIONS]';
const ACCESS_GAS = 6; // the push of the address, and the MLOAD or MSTORE
const VARIANTS = [['Both', []], ['No weights', ['--disable=weights']], ['No colouring', ['--disable=colouring']]];

const numberOf = (element, name) => Number(new RegExp(` ${name}="(\\d+)"`).exec(element)?.[1] ?? 0);

/** A runtime that ran is matched with its unit of the map by its size. */
async function addCase(totals, stem, flags, map) {
  const { codes } = await measure(stem, [...flags, `--map=${map}`]);
  for (const unit of fs.readFileSync(map, 'utf8').split('<unit').slice(1)) {
    const [head] = unit.split('>', 1);
    const ran = codes.find(({ code }) => head.includes('code="runtime"') && code.length === numberOf(head, 'size'));
    totals.slots += numberOf(head, 'slots');
    for (const [access] of unit.matchAll(/<(load|store) [^>]*>/g))
      totals.gas += ACCESS_GAS * (ran?.runs[numberOf(access, 'pc')] ?? 0);
  }
}

const { own: folders, flags } = splitArguments(process.argv.slice(2));
if (folders.length === 0) {
  console.error(USAGE);
  process.exit(2);
}
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'evmspill-spills-'));
try {
  console.log('| Set | With | Slots | Spill gas |\n|---|---|--:|--:|');
  for (const folder of folders)
    for (const [name, more] of VARIANTS) {
      const totals = { slots: 0, gas: 0 };
      for (const stem of findCases([folder])) await addCase(totals, stem, [...flags, ...more], path.join(scratch, 'map.xml'));
      console.log(`| ${path.basename(folder)} | ${name} | ${totals.slots} | ${totals.gas.toLocaleString('en')} |`);
    }
} finally {
  fs.rmSync(scratch, { recursive: true });
}
