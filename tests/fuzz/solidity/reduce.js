// Shrinks a failing program by dropping calls and nodes of its source, until none is left that can go.

/** Each place is [array, index]. Later nodes come first, so that a use goes before its declaration. */
function* placesIn(nodes) {
  for (let index = nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    yield [nodes, index];
    if (nodes[index] === node && node.body !== undefined) yield* placesIn(node.body);
  }
}

/** Changes `program` in place, until the `deadline` at most. `stillFails()` says no to a program that solc refuses. */
export async function reduce(program, stillFails, deadline) {
  for (let shrunk = true; shrunk;) {
    shrunk = false;
    for (const nodes of [program.calls, program.members]) {
      for (const [array, index] of placesIn(nodes)) {
        if (Date.now() > deadline) return;
        const removed = array.splice(index, 1);
        if (await stillFails()) shrunk = true;
        else array.splice(index, 0, ...removed);
      }
    }
  }
}
