// The source of a program as a tree, from which any node may be dropped without making it invalid
// in a way that solc would miss. A node is a line, or a { head, body } that stands for `head { body }`.

export const CONTRACT = 'Program';

/** The storage slots below this hold internal function pointers, whose values are free to change. */
export const POINTER_SLOTS = 16;

export const block = (head, body) => ({ head, body });

/** Declarations that a program gets if it names them. One may name only those after it. */
const SUPPORT = {
  counted: 'modifier counted(uint256 step) { note(step); _; note(1); }',
  limited: 'modifier limited(uint256 x) { require(x % 11 != 3, "limit"); _; }',
  twice: 'modifier twice(uint256) { _; _; }',
  echo: 'function echo(uint256 x) external pure returns (uint256) { return ~x; }',
  peek: 'function peek(uint256 x) external view returns (uint256) { return x ^ total; }',
  poke: 'function poke(uint256 x) external { note(x); }',
  risky: 'function risky(uint256 x) external returns (uint256) { note(x); require(x % 4 != 1, "risky"); return 100 / (x % 4); }',
  note: 'function note(uint256 x) internal { unchecked { total = total * 31 + x + 1; } }',
  sumOf: 'function sumOf(uint256[] memory list) internal pure returns (uint256 sum) {' +
    ' for (uint256 i; i < list.length; i++) sum = (sum >> 3) ^ list[i] ^ (i + 1); }',
  Refused: 'error Refused(uint256 code);',
  Seen: 'event Seen(uint256 indexed key, uint256 value);',
  total: 'uint256 total;',
  fuel: 'uint256 fuel;',
  cursor: 'uint256 cursor;',
  packed: 'uint8 packedByte; int24 packedSigned; uint128 packedHalf;',
  balances: 'mapping(uint256 => uint256) balances;',
  allowed: 'mapping(address => mapping(uint256 => uint256)) allowed;',
  records: 'mapping(uint256 => Record) records;',
  history: 'uint256[] history;',
  Record: 'struct Record { uint256 size; uint64 low; uint192 high; }',
};

function linesOf(node, indent) {
  if (typeof node === 'string') return [indent + node];
  return [`${indent}${node.head} {`, ...node.body.flatMap((inner) => linesOf(inner, `${indent}  `)), `${indent}}`];
}

/** The text of a contract with the state variables `pointers`, and then `members`. */
export function render({ pointers, members }) {
  const lines = members.flatMap((member) => linesOf(member, '  '));
  for (const [name, declaration] of Object.entries(SUPPORT))
    if (lines.some((line) => line.includes(name))) lines.push(`  ${declaration}`);
  const padded = pointers.length > 0 ? [...pointers, `uint256[${POINTER_SLOTS}] padding;`] : [];
  return `${linesOf(block(`contract ${CONTRACT}`, [...padded, ...lines.map((line) => line.slice(2))]), '').join('\n')}\n`;
}
