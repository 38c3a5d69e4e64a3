// Shrinks a failing program by edits that keep it valid, until none is left that keeps it failing.
import { lower } from './lower.js';
import { constant } from './tree.js';

/** Each edit is [array, start, count, ...replacements], as for splice(). */
function* editsOfStatements(block) {
  for (let size = block.length; size > 0; size >>= 1)
    for (let start = block.length - size; start >= 0; start -= size) yield [block, start, size];
  for (let index = block.length - 1; index >= 0; index--) {
    const statement = block[index];
    for (const inner of statement.blocks ?? []) if (block[index] === statement) yield [block, index, 1, ...inner];
    if (block[index] === statement) yield* editsOfNode(statement);
  }
}

function* editsOfArgument(args, index) {
  const node = args[index];
  const simpler = node.type === 'word' ? [constant(1), constant(0), ...(node.args ?? []).filter(({ type }) => type === 'word')] : [];
  if (node.outlined) simpler.push({ ...node, outlined: false });
  for (const replacement of simpler) if (args[index] === node) yield [args, index, 1, replacement];
  yield* editsOfNode(args[index]);
}

function* editsOfNode({ blocks = [], args = [], functions = new Map(), runtime, child }) {
  for (const block of blocks) yield* editsOfStatements(block);
  for (const index of args.keys()) yield* editsOfArgument(args, index);
  for (const part of [runtime, child, ...[...functions.values()].reverse()]) if (part !== undefined) yield* editsOfNode(part);
}

function* editsOf({ steps, contract }) {
  for (let index = steps.length - 1; index > 0; index--) yield [steps, index, 1];
  yield* editsOfNode(contract);
}

/** Changes `program` in place, until the `deadline` at most. `stillFails(program)` sees it with its `listing` up to date. */
export async function reduce(program, stillFails, deadline) {
  const sizeOf = () => program.listing.length + program.steps.length;
  for (let before = Infinity; sizeOf() < before;) {
    before = sizeOf();
    for (const [array, start, count, ...replacements] of editsOf(program)) {
      if (Date.now() > deadline) return;
      const [listing, size] = [program.listing, sizeOf()];
      const removed = array.splice(start, count, ...replacements);
      program.listing = lower(program);
      const unused = program.listing === listing && array !== program.steps;
      if (unused || (sizeOf() < size && await stillFails(program))) continue;
      array.splice(start, replacements.length, ...removed);
      program.listing = listing;
    }
  }
}
