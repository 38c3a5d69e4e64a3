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
const LEAST_SECONDS = 0.004; // of work at 1x, beyond start-up
const MOST_COPIES = 20;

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

  const time = ([name, level, safety, map], factor, copies, runs) => {
    const file = path.join(values.keep, `${name}-${safety}-${factor}.asm`);
    const output = map === undefined ? [] : [`--map=${path.join(scratch, 'map.xml')}`];
    fs.writeFileSync(file, copies === 0 ? 'stop' : listingOf(name, scale * factor, copies, safety === 'unsafe'));
    return timeCompiler(file, ['--jobs=1', level, ...output, ...flags], { repeats: runs, limit });
  };
  fs.mkdirSync(values.keep, { recursive: true });
  const startUp = time(rows[0], 1, 0, 10).cpu;
  const work = (row, factor, copies, runs) => {
    const { cpu, peak } = time(row, factor, copies, runs);
    return { cpu: Math.max(cpu - startUp, LEAST_SECONDS / MOST_COPIES), peak };
  };
  let missed = 0;
  printHead('Shape', 'Options', 'Copies', 'CPU at 1x', `at ${GROWTH}x`, 'Ratio', 'Memory at 1x', `at ${GROWTH}x`, 'Ratio');
  for (const row of rows) {
    const single = work(row, 1, 1, 2);
    const copies = Math.ceil(LEAST_SECONDS / single.cpu);
    const small = copies === 1 ? single : work(row, 1, copies, 2);
    let large = work(row, GROWTH, copies, 1);
    for (let run = 1; run < repeats && large.cpu > GOAL * small.cpu && large.cpu < 2 * GOAL * small.cpu; run++) {
      const again = work(row, GROWTH, copies, 1);
      if (again.cpu < large.cpu) large = again;
    }
    const ratios = [large.cpu / small.cpu, large.peak / small.peak];
    const [cpu, peak] = ratios.map((ratio) => (ratio <= GOAL ? ratio.toFixed(1) : `**${ratio.toFixed(1)}**`));
    missed += !ratios.every((ratio) => ratio <= GOAL);
    printRow(row[0], row.slice(1).join(' '), copies, seconds(small.cpu), seconds(large.cpu), cpu,
      megabytes(small.peak), megabytes(large.peak), peak);
  }
  console.log(`\n${rows.length - missed} of ${rows.length} rows cost at most ${GOAL} times as much.`);
  console.log(`Times are of the processor, on one thread, less ${seconds(startUp)} of start-up. A row that narrowly misses gets the
best of ${repeats} runs. Both inputs repeat the shape in as many contracts as make ${seconds(LEAST_SECONDS)} of work at 1x.`);
  return missed === 0;
}

runBenchmark(main);
