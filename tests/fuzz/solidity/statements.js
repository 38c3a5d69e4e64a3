// Random statements and function bodies. Every loop here is short, and every cycle of calls burns `fuel`.
import { times } from '../random.js';
import { assemblyStatement, safely } from './assembly.js';
import { Expressions } from './expressions.js';
import { block } from './source.js';
import { BYTES, LIST, RECORD, REMOTE, WORD, wordsOf } from './types.js';

const MAX_NESTING = 2;
const MAX_HEIGHT = 9; // leaves stock solc room for the operands of any statement, nearly always

export class Statements extends Expressions {
  nesting = 0;
  inLoop = false;
  nameCount = 0;

  /** For the body of a function of this `type`. */
  constructor(style, type) {
    super(style);
    this.type = type;
    this.parameters = type.parameters.map((parameter) => this.declare(parameter)).join(', ');
    this.variables.push(...type.results.map((result) => ({ type: result })));
  }

  /** Brings a variable into scope, and returns its declaration. */
  declare(type, { fixed = false } = {}) {
    const name = `v${this.nameCount++}`;
    this.variables.push({ name, type, fixed });
    return `${type.text} ${name}`;
  }

  fits(types) {
    return this.height + wordsOf(types) <= MAX_HEIGHT;
  }

  /** What `make` gives for a word that may be assigned, if there is one. */
  withTarget(make) {
    const target = this.variable(WORD, ({ fixed }) => !fixed);
    return target && make(target);
  }

  /** What `make` gives, in a scope of its own. */
  nested(make) {
    if (this.nesting === MAX_NESTING) return undefined;
    const [count, { inLoop }] = [this.variables.length, this];
    this.nesting++;
    const made = make();
    this.nesting--;
    this.variables.length = count;
    this.inLoop = inLoop;
    return made;
  }

  /** A few statements, and one that lets their variables be seen. */
  innerBody() {
    const count = this.variables.length;
    const body = this.statements(this.random.between(1, 2));
    return this.variables.length > count ? [...body, `note(${this.summary()});`] : body;
  }

  statements(count) {
    return times(count, () => this.statement()).flat();
  }

  statement() {
    const { has } = this.style;
    return this.oneOf([
      [2, () => this.declaration()],
      [2, () => this.assignment()],
      [1, () => `note(${this.word()});`],
      [2, () => this.branch()],
      [1.2, () => this.loop()],
      [0.8, () => this.escape()],
      [0.3, () => `emit Seen(${this.leaf()}, ${this.word(1)});`],
      [has.pointers ? 9 : 2, () => this.internalCall()],
      [2 * has.pointers, () => this.pointerAssignment()],
      [3 * has.objects, () => this.objectWrite()],
      [3 * has.storage, () => this.storageWrite()],
      [7 * has.assembly, () => this.withTarget((target) => assemblyStatement(this, target))],
      [3 * has.calls, () => this.withTarget((target) => this.externalCall(target))],
    ]);
  }

  declaration() {
    const type = this.random.pick([WORD, ...this.style.types]);
    if (!this.fits([type])) return undefined;
    if (type.rank !== undefined && this.random.chance(0.3)) {
      const [condition, value] = [this.likely(), this.value(type)];
      return [`${this.declare(type)};`, `if (${condition}) ${this.variables.at(-1).name} = ${value};`];
    }
    return this.definition(type);
  }

  definition(type) {
    const value = this.value(type);
    return `${this.declare(type)} = ${value};`;
  }

  assignment() {
    return this.withTarget((target) => this.random.pick([
      `${target} ^= ${this.word()};`,
      `unchecked { ${target} = ${target} * ${this.leaf()} ${this.random.pick(['+', '-'])} ${this.word(1)}; }`,
      `unchecked { ${target} += ${this.word()}; }`,
    ]));
  }

  branch() {
    const branch = this.nested(() => block(`if (${this.condition()})`, this.innerBody()));
    return branch && this.random.chance(0.3) ? [branch, this.nested(() => block('else', this.innerBody()))] : branch;
  }

  loop() {
    if (!this.fits([WORD]) || this.inLoop) return undefined;
    return this.nested(() => {
      const count = `${this.leaf()} % 4`;
      const counter = this.declare(WORD, { fixed: true });
      const { name } = this.variables.at(-1);
      this.inLoop = true;
      return block(this.random.pick([
        `for (${counter}; ${name} < ${count}; ${name}++)`,
        `for (${counter} = ${count}; ${name} > 0; --${name})`,
        `for (${counter} = 1; ${name} != 7; ${name} += 2)`,
      ]), this.innerBody());
    });
  }

  /** A statement after which the function's caller does not go on. */
  halt() {
    return this.random.pick([
      `revert Refused(${this.leaf()});`, `revert Refused(${this.leaf()});`, 'revert();', 'revert("never");',
      safely(`mstore(0, ${this.atom()}) return(0, 0x20)`),
    ]);
  }

  escape() {
    return this.oneOf([
      [2, () => `require(${this.likely()}${this.random.pick(['', '', ', "no"'])});`],
      [0.3, () => `assert(${this.likely()});`],
      [1, () => `if (!(${this.likely()})) { ${this.halt()} }`],
      [1, () => `if (${this.condition()}) ${this.exit()}`],
      [5 * this.inLoop, () => `if (${this.condition()}) ${this.random.pick(['break', 'continue'])};`],
    ]);
  }

  exit() {
    return this.type.results.length === 0 ? 'return;' : `return (${this.values(this.type.results)});`;
  }

  /** The results are dropped, or declared if there is room. */
  callOf(type, callee = this.style.has.pointers ? this.pointer(type) : this.random.pick(type.functions)) {
    const call = `${callee}(${this.values(type.parameters)});`;
    if (type.results.length === 0 || !this.fits(type.results) || this.random.chance(0.2)) return call;
    return `(${type.results.map((result) => this.declare(result)).join(', ')}) = ${call}`;
  }

  /** A call, at times through a variable that is declared for it. */
  preparedCall(type) {
    const prepares = this.style.has.pointers && this.fits([type]) && this.random.chance(0.5);
    return prepares ? [this.definition(type), this.callOf(type, this.variables.at(-1).name)] : [this.callOf(type)];
  }

  internalCall() {
    const type = this.random.pick(this.style.signatures);
    if (type === undefined) return undefined;
    if (type.rank < this.type.rank) return this.preparedCall(type);
    if (this.random.chance(0.6)) return undefined;
    return this.nested(() => block('if (fuel > 0 && fuel-- > 0)', [...this.preparedCall(type), `note(${this.summary()});`]));
  }

  pointerAssignment() {
    const type = this.random.pick(this.style.signatures);
    const place = this.random.pick([this.variable(type), ...type.places.filter((name) => !name.startsWith('fixed'))]);
    if (place === undefined) return undefined;
    const text = place.replace('[]', `[${this.leaf()} & 1]`);
    return this.random.chance(0.05) ? `delete ${text};` : `${text} = ${this.pointer(type)};`;
  }

  objectWrite() {
    const type = this.random.pick([BYTES, LIST, RECORD]);
    const name = this.variable(type);
    if (name === undefined) return undefined;
    if (this.random.chance(0.2)) return `${name} = ${this.value(type)};`;
    if (type === RECORD) return `${name}.high = uint192(${this.word(1)});`;
    const value = type === LIST ? this.word(1) : `bytes1(uint8(${this.word(1)}))`;
    return `if (${name}.length > 0) ${name}[${this.leaf()} % ${name}.length] = ${value};`;
  }

  storageWrite() {
    const { text, type } = this.stored();
    return this.random.pick([
      `${text} = ${type}(${this.word(1)});`,
      `${text} += ${type}(${this.leaf()} % 5);`,
      `unchecked { ${text} -= ${type}(${this.leaf()}); }`,
      `delete ${text};`,
      `if (history.length < 4) history.push(${this.word(1)}); else history.pop();`,
      `records[${this.key()}] = ${this.value(RECORD)};`,
    ]);
  }

  externalCall(target) {
    const argument = this.leaf();
    const attempt = (call, results, more = '') =>
      `try this.${call} returns (uint256 got${results}) { ${target} ^= got; }${more} catch { note(${this.number()}); }`;
    const kernel = this.random.pick(this.style.kernels.filter(({ innerArguments }) => innerArguments));
    return this.oneOf([
      [2, () => `${target} ^= ${this.value(REMOTE)}(${argument});`],
      [2, () => `this.poke(${argument});`],
      [1.5, () => attempt(`risky(${argument})`, '')],
      [0.3, () => attempt(`risky(${argument})`, '', ' catch Panic(uint256 code) { note(code); }')],
      [0.3, () => attempt(`risky(${argument})`, '', ' catch Error(string memory reason) { note(bytes(reason).length); }')],
      [0.7, () => `{ (bool ok, ) = address(this).call(abi.encodeCall(this.risky, (${argument}))); if (ok) note(2); }`],
      [0.5, () => `${target} ^= uint256(sha256(${this.value(BYTES)}));`],
      [0.5, () => `if (address(uint160(${argument})).code.length == 0) note(3);`],
      [this.inLoop ? 0 : 3, () => kernel && attempt(`${kernel.name}{gas: ${kernel.gas}}(${kernel.innerArguments(argument, this.leaf())})`, ', uint256')],
    ]);
  }
}
