// Decides whether an output has kept the meaning of its input.
//
// Each frame of the output must give the result that the input has with unlimited gas and stack, or
// run out of gas. So where the two differ and one of them ran out, the input is played again: the
// frames in which the output ran out are made to fail, and all others get far more (unlimited.js).
// Then nothing may differ, and the output may not have run out where the input has plenty left.
import { brokenRule } from './bundler.js';
import { difference, isExhaustion, ranOut } from './chain.js';

const DEAREST_FACTOR = 10; // the output may take this many times the input's gas,
const DEAREST_EXTRA = 2000; // and this much more

const hasExhaustion = (results) => results.some(({ halts }) => halts.some(({ error }) => isExhaustion(error)));

/** No run can show the result of 2^255 trips, but a step may state it. To give it is as good as to run out. */
function withoutStated(steps, before, after) {
  return after.map((result, index) => {
    const { unlimited } = steps[index];
    return ranOut(before[index]) && unlimited?.ok === result.ok && unlimited.output === result.output ? before[index] : result;
  });
}

/** A frame in which the output ran out, though the input in `replayed` had plenty left. */
function needlessExhaustion(replayed, after) {
  for (const [index, { halts }] of replayed.entries()) {
    for (const { frame, spent } of halts.filter((halt) => halt.spent !== undefined)) {
      const { error, limit } = after[index].halts.find((halt) => halt.frame === frame);
      if (/stack/.test(error) || DEAREST_FACTOR * spent + DEAREST_EXTRA < limit)
        return `step ${index}: frame ${frame} ends in "${error}" with ${limit} gas, but the input ends on ${spent}`;
    }
  }
  return undefined;
}

/** A rule of the bundlers that only the output breaks. They reject a trace with a halt in any case. */
function rejection(before, after, moved = before) {
  for (const [index, { trace, halts }] of before.entries()) {
    const problem = halts.length === 0 && brokenRule(trace, after[index].trace);
    if (problem && !brokenRule(trace, moved[index].trace)) return `step ${index}: ${problem}`;
  }
  return undefined;
}

/**
 * What is wrong with the results `after` of an output, or undefined. `before` has those of the input,
 * and `replay(options)` plays the input again, with more options for play(). `moved` is as for difference().
 */
export async function disagreement({ steps, before, moved, replay }, after) {
  const found = withoutStated(steps, before, after);
  const problem = difference(before, found, moved);
  if (problem === undefined) return rejection(before, found, moved);
  if (!hasExhaustion(before) && !hasExhaustion(found)) return problem;
  const replayed = await replay({ following: found });
  const lasting = difference(replayed, found, moved && await replay({ following: found, moved: true }));
  return needlessExhaustion(replayed, found) ?? (lasting && `${lasting}, even with far more gas`);
}
