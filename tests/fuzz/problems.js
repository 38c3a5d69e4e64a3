// What the fuzzers take for one problem, when they reduce a program or count failures.

/** Problems that differ only in their numbers, names and quoted lines are taken for one. */
export const kindOf = (problem) => (problem.startsWith('wrong code') ? 'wrong code' : problem.split('\n')[0].replace(/\S*[\d_]\S*/g, ''));
