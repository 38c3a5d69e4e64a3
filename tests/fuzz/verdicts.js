// Counts what --prove says of the fuzzers' programs.

const SHOWN_SEEDS = 3;

/** The steps at which the prover gave up, from the command's messages. */
export const gapsOf = (warnings) => [...new Set(warnings.match(/(?<=^ {2})[a-z-]+(?=[,: ])/gm))];

/** The prover may give up on a pass, but never on the two ends of a proof. */
export const brokenLink = (warnings = '') => warnings.match(/^ {2}(lift|assemble)\b.*/m)?.[0].replace(/^ +/, 'unproved: ');

export class Verdicts {
  proved = 0;
  unproved = 0;
  seedsByStep = new Map();

  add(seed, gaps) {
    this[gaps.length === 0 ? 'proved' : 'unproved']++;
    for (const step of gaps) this.seedsByStep.set(step, [...this.seedsByStep.get(step) ?? [], seed]);
  }

  toString() {
    const steps = [...this.seedsByStep].sort(([, a], [, b]) => b.length - a.length)
      .map(([step, seeds]) => `\n  ${step}: ${seeds.length}, such as seed ${seeds.slice(0, SHOWN_SEEDS).join(', ')}`);
    return `${this.proved} compiles proved, ${this.unproved} unproved${steps.join('')}`;
  }
}
