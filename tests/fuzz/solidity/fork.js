// Rewrites stock solc's unoptimised assembly in the two places where the fork's control flow differs: the call
// through a pointer, and `try`. The result behaves the same, so it has the same reference.

const LABEL = 'PUSH [tag]';
const SUB_SHIFT = 64n; // a label of a sub-assembly has the number of that above this bit
const PACKING = new Set(['PUSH', 'AND', 'OR', 'SHL', 'SHR', 'SWAP1']);

const startsWith = (code, index, names) => names.every((name, offset) => code[index + offset]?.name === name);

/** Whether the word on top before `index` is a label that was just pushed, and at most masked or shifted. */
function isDirect(code, index) {
  while (PACKING.has(code[index - 1].name)) index--;
  return code[index - 1].name === LABEL;
}

const isCall = (item) => item.jumpType === '[in]';

/** The labels that are pushed, here or by the creation code, other than to be jumped or returned to. */
function pointeesOf(code, outer) {
  const returns = new Set(code.filter((_, index) => index > 0 && isCall(code[index - 1])).map(({ value }) => value));
  const jumpsAt = (index) => (PACKING.has(code[index].name) ? jumpsAt(index + 1) : /^JUMPI?$/.test(code[index].name));
  const pushed = code.filter(({ name }, index) => name === LABEL && !jumpsAt(index + 1)).map(({ value }) => value);
  const named = outer.filter(({ name, value }) => name === LABEL && BigInt(value) >> SUB_SHIFT).map(({ value }) => String(BigInt.asUintN(64, BigInt(value))));
  const defined = new Set(code.filter(({ name }) => name === 'tag').map(({ value }) => value));
  return [...new Set([...pushed, ...named])].filter((label) => defined.has(label) && !returns.has(label));
}

/** Whether `1 join:` at `index` is the end of a success, which only a failure's 0 joins. */
function endsSuccess(code, index) {
  if (!startsWith(code, index, ['PUSH', 'tag', 'JUMPDEST']) || code[index].value !== '1') return false;
  const uses = code.flatMap(({ name, value }, at) => (name === LABEL && value === code[index + 1].value ? [at] : []));
  return uses.length === 1 && startsWith(code, uses[0] - 2, ['DUP1', 'ISZERO', LABEL, 'JUMPI']);
}

/** Compares a pointer with more functions than the fork would: with all, whatever their parameters. */
export function imitateFork(assembly, outer = []) {
  const code = assembly['.code'];
  const pointees = pointeesOf(code, outer);
  let labels = Math.max(0, ...code.filter(({ name }) => name === 'tag').map(({ value }) => Number(value)));
  const output = [];
  for (let index = 0; index < code.length; index++) {
    const { source, begin, end } = code[index];
    const put = (...names) => output.push(...names.map((name) => ({ name, source, begin, end })));
    const push = (value, ...names) => output.push({ name: LABEL, value: String(value), source, begin, end }) && put(...names);
    const place = (value, ...names) => output.push({ name: 'tag', value: String(value), source, begin, end }) && put('JUMPDEST', ...names);
    if (isCall(code[index]) && !isDirect(code, index)) {
      const arms = pointees.map((pointee) => ({ pointee, label: ++labels }));
      for (const { pointee, label } of arms) {
        put('DUP1');
        push(pointee, 'EQ');
        push(label, 'JUMPI');
      }
      put('INVALID');
      for (const { pointee, label } of arms) {
        place(label, 'POP');
        push(pointee, 'JUMP');
      }
    } else if (endsSuccess(code, index) && startsWith(code, index + 3, [LABEL, 'JUMPI'])) {
      push(code[index + 3].value, 'JUMP');
      place(code[index + 1].value, 'POP');
      index += 4;
    } else if (endsSuccess(code, index) && startsWith(code, index + 3, ['ISZERO', LABEL, 'JUMPI'])) {
      push(++labels, 'JUMP');
      place(code[index + 1].value, 'POP');
      push(code[index + 4].value, 'JUMP');
      place(labels);
      index += 5;
    } else {
      output.push(code[index]);
    }
  }
  assembly['.code'] = output;
  for (const sub of Object.values(assembly['.data'] ?? {})) if (typeof sub !== 'string') imitateFork(sub, code);
}
