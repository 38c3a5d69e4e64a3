// Numbers and words, as the page writes and searches them.

/** @param {number} number */
export const hex = (number) => `0x${number.toString(16)}`;

export const figure = new Intl.NumberFormat('en').format;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @type {(number: number, low: number, high: number) => number} */
export const clamp = (number, low, high) => Math.max(low, Math.min(high, number));

/** @type {(numbers: number[], floor?: number) => number} */
export const greatest = (numbers, floor = 0) => numbers.reduce((a, b) => Math.max(a, b), floor);

/**
 * How many of some ascending numbers are at most `key`.
 * @param {number[]} numbers
 * @param {number} key
 */
export function countUpTo(numbers, key) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Shows a character that controls the direction of writing, or is no glyph, as a replacement.
 * @param {string} text
 */
export const printable = (text) => text.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, '\ufffd');

/**
 * A test that each word of a filter is in one of some names, in any letter case.
 * @param {string} filter
 * @returns {(names: string[]) => boolean}
 */
export function matcher(filter) {
  const words = wordsOf(filter);
  return (names) => words.every((word) => names.some((name) => name.toLowerCase().includes(word)));
}

/** @param {string} filter */
export const wordsOf = (filter) => filter.toLowerCase().split(/\s+/).filter(Boolean);
