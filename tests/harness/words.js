// 256-bit words and bytes as hex without a prefix.
import { keccak } from './ethereumjs.js';

export const MAX_WORD = (1n << 256n) - 1n;

export const toBytes = (hex) => Buffer.from(hex, 'hex');
export const toHex = (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('hex');
export const wordHex = (value) => BigInt.asUintN(256, BigInt(value)).toString(16).padStart(64, '0');
export const wordsOf = (hex) => (hex.match(/.{1,64}/g) ?? []).map((word) => BigInt(`0x${word}`));
export const selector = (signature) => toHex(keccak(Buffer.from(signature))).slice(0, 8);

/** A decimal or 0x number, which may be negative. */
export const parseNumber = (text) => (text.startsWith('-') ? -BigInt(text.slice(1)) : BigInt(text));

/** The bytes of one item of data: a number (one word), hex"1234", or a signature (its selector). */
export function encode(item) {
  if (item.startsWith('hex"')) return item.slice(4, -1);
  return item.endsWith(')') ? selector(item) : wordHex(parseNumber(item));
}

/** The values at which operations change behaviour. */
export const EDGE_WORDS = [
  0n, 1n, 2n, 3n, 7n, 8n, 30n, 31n, 32n, 33n, 127n, 128n, 255n, 256n, 257n,
  ...[16n, 32n, 64n, 128n, 160n, 248n, 255n].flatMap((bits) => [(1n << bits) - 1n, 1n << bits, (1n << bits) + 1n]),
  MAX_WORD - 255n, MAX_WORD - 31n, MAX_WORD - 1n, MAX_WORD,
];
