// A seeded source of random choices (the sfc32 generator).
export class Random {
  constructor(seed) {
    this.state = Int32Array.of(0x9e3779b9, Math.floor(seed / 2 ** 32), seed, 1);
    for (let i = 0; i < 15; i++) this.next();
  }

  /** A number from 0 up to, but not including, 1. */
  next() {
    const s = this.state;
    const result = (s[0] + s[1] + s[3]++) | 0;
    s[0] = s[1] ^ (s[1] >>> 9);
    s[1] = s[2] + (s[2] << 3);
    s[2] = ((s[2] << 21) | (s[2] >>> 11)) + result;
    return (result >>> 0) / 2 ** 32;
  }

  below(limit) {
    return Math.floor(this.next() * limit);
  }

  /** Both ends included. */
  between(low, high) {
    return low + this.below(high - low + 1);
  }

  chance(probability) {
    return this.next() < probability;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** One of the choices, each as likely as its `weight`. */
  weighted(choices) {
    let rest = this.next() * choices.reduce((sum, { weight }) => sum + weight, 0);
    return choices.find(({ weight }) => (rest -= weight) < 0);
  }

  bits(count) {
    let value = 0n;
    for (let i = 0; i < count; i += 32) value = (value << 32n) | BigInt(this.below(2 ** 32));
    return BigInt.asUintN(count, value);
  }
}

/** An array of `count` results of `make(index)`. */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
