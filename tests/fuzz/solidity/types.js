// The types of a program's variables. `words` is what a value takes on the stack, and `digest` gives
// a uint256 that depends on the value, but not on where it lies in memory or in the code.

export const WORD = { text: 'uint256', words: 1, digest: (name) => name };
export const BYTES = { text: 'bytes memory', words: 1, digest: (name) => `uint256(keccak256(${name}))` };
export const LIST = { text: 'uint256[] memory', words: 1, digest: (name) => `sumOf(${name})` };
export const RECORD = { text: 'Record memory', words: 1, digest: (name) => `(${name}.size ^ ${name}.low ^ ${name}.high)` };
export const SLICE = { text: 'bytes calldata', words: 2, digest: (name) => `${name}.length` };
export const REMOTE = { text: 'function(uint256) external returns (uint256)', words: 2, digest: (name) => `uint32(${name}.selector)` };

export const wordsOf = (types) => types.reduce((sum, { words }) => sum + words, 0);

export const returnsClause = (results) => (results.length === 0 ? '' : ` returns (${results.map(({ text }) => text).join(', ')})`);

/**
 * The type of an internal function, and so of a pointer to one. `functions` names those of this type,
 * and `places` the state variables that hold one. A function calls those of a lower `rank` freely.
 */
export const signature = (rank, parameters, results) => ({
  text: `function(${parameters.map(({ text }) => text).join(', ')}) internal${returnsClause(results)}`,
  words: 1, rank, parameters, results, functions: [], places: [],
});
