#!/usr/bin/env node
// What ten times the input costs in CPU time and peak memory, in each direction, as a Markdown table.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { splitArguments } from './meter.js';
import { listingOf, SHAPE_NAMES } from './shapes.js';
import { megabytes, printHead, printRow, runBenchmark, seconds, timeCompiler } from './timing.js';

const USAGE = `usage: scaling.js [--only REGEX] [--scale FACTOR] [--repeats N] [--limit SECONDS] [--keep FOLDER] [-- EVMSPILL-OPTIONS]
--only is matched against rows such as "blocks -O2 unsafe map". --scale multiplies both sizes. --keep saves the inputs.
The shapes: ${SHAPE_NAMES.join(' ')}`;

const GROWTH = 10;
const GOAL = 15;
const LEAST_START_UPS = 8; // the run at 1x takes this many times as long as start-up
const MOST_COPIES = 50;

const VARIANTS = ['-O0', '-O2'].flatMap((level) => ['safe', 'unsafe'].flatMap((safety) => [[level, safety], [level, safety, 'map']]));

function main(scratch) {
  const { own, flags } = splitArguments(process.argv.slice(2));
  const { values } = parseArgs({
    args: own,
    options: {
      only: { type: 'string', default: '' },
      scale: { type: 'string', default: '1' },
      repeats: { type: 'string', default: '3' },
      limit: { type: 'string', default: '60' },
      keep: { type: 'string', default: scratch },
    },
  });
  const [scale, repeats, limit] = [values.scale, values.repeats, values.limit].map(Number);
  const rows = SHAPE_NAMES.flatMap((name) => VARIANTS.map((variant) => [name, ...variant]))
    .filter((row) => new RegExp(values.only).test(row.join(' ')));
  if (rows.length === 0 || !(scale > 0 && repeats >= 1 && limit >= 1)) throw new Error(USAGE);

  const time = ([name, level, safety, map], factor, copies) => {
    const file = path.join(values.keep, `${name}-${safety}-${factor}.asm`);
    const output = map === undefined ? [] : [`--map=${path.join(scratch, 'map.xml')}`];
    fs.writeFileSync(file, copies === 0 ? 'stop' : listingOf(name, scale * factor, copies, safety === 'unsafe'));
    return timeCompiler(file, ['--jobs=1', level, ...output, ...flags], { repeats, limit });
  };
  let missed = 0;
  fs.mkdirSync(values.keep, { recursive: true });
  printHead('Shape', 'Options', 'Copies', 'CPU at 1x', `at ${GROWTH}x`, 'Ratio', 'Memory at 1x', `at ${GROWTH}x`, 'Ratio');
  for (const row of rows) {
    const [startUp, single] = [time(row, 1, 0), time(row, 1, 1)];
    const each = Math.max(single.cpu - startUp.cpu, (LEAST_START_UPS * startUp.cpu) / MOST_COPIES);
    const copies = Math.max(1, Math.ceil(((LEAST_START_UPS - 1) * startUp.cpu) / each));
    const [small, large] = [copies === 1 ? single : time(row, 1, copies), time(row, GROWTH, copies)];
    const ratios = [large.cpu / small.cpu, large.peak / small.peak];
    const [cpu, peak] = ratios.map((ratio) => (ratio <= GOAL ? ratio.toFixed(1) : `**${ratio.toFixed(1)}**`));
    missed += !ratios.every((ratio) => ratio <= GOAL);
    printRow(row[0], row.slice(1).join(' '), copies, seconds(small.cpu), seconds(large.cpu), cpu,
      megabytes(small.peak), megabytes(large.peak), peak);
  }
  console.log(`\n${rows.length - missed} of ${rows.length} rows cost at most ${GOAL} times as much.`);
  console.log(`Each figure is the least of ${repeats} runs on one thread, start-up included. Both inputs repeat the shape
in as many contracts as make the run at 1x about ${LEAST_START_UPS} times as long as start-up.`);
  return missed === 0;
}

runBenchmark(main);
