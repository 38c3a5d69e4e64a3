// The tree of a generated program: a small structured language, which lower.js turns into a listing.
//
// Every node has a `kind`; its expressions are in `args` and its lists of statements in `blocks`.
// An expression has a `type`. Only a "word" may be observed, or be replaced by another: an "object"
// (a pointer to the heap), an "address", a "size" and a "function" hold what a compiler may change,
// or keep a promise. So the reducer can drop any statement and replace any word, and still have a
// valid program.

export const constant = (value, type = 'word') => ({ kind: 'constant', type, value: BigInt.asUintN(256, BigInt(value)) });
export const operation = (name, ...args) => ({ kind: 'operation', type: 'word', name, args });

/** An item or a label, as it is written. */
export const item = (text, type = 'word') => ({ kind: 'item', type, text });

const TOKEN = /[\w@]+|\S/g;

function parseTerm(tokens, names) {
  const token = tokens.shift();
  if (/^\d/.test(token)) return constant(token);
  if (names.includes(token)) return { kind: 'name', name: token };
  if (tokens[0] !== '(') return item(token);
  const args = [];
  while (tokens.shift() !== ')') args.push(parseTerm(tokens, names));
  return operation(token, ...args);
}

let idiomCount = 0;

/**
 * A fixed piece of code, and a function that makes a node of it from its arguments.
 *
 * `source` is "parameters => step; step; ...". A step is an expression, "name = expression", or a
 * local label "@name:". Unless `type` is "none", the last step gives the result.
 */
export function idiom(type, source) {
  const [head, body] = source.split('=>');
  const parameters = head.match(/\w+/g) ?? [];
  const names = [...parameters];
  const steps = body.split(';').map((text) => {
    const tokens = text.match(TOKEN);
    if (tokens[1] === ':') return { label: tokens[0] };
    const name = tokens[1] === '=' ? tokens.splice(0, 2)[0] : undefined;
    const value = parseTerm(tokens, names);
    names.push(name);
    return { name, value };
  });
  const definition = { name: `helper_${idiomCount++}`, type, parameters, steps, cost: body.match(/[\w@]+/g).length };
  return (...args) => ({ kind: 'idiom', type, definition, args });
}
