// A map of several contracts and files, for the report's tests. It describes no real code.
const FILES = {
  'src/Vault.sol': `contract Vault {
    function deposit(uint seed) external {
        uint base = seed + 1;
        uint share = base * 2;
        seed = Bits.mix(base); // the share is not used here
        base += share;
    }
    function other(uint share) external { share++; }
}
`,
  'lib/Bits.sol': `${'\n'.repeat(120)}library Bits {
    function mix(uint word) internal returns (uint) {
        assembly {
            mstore(word, 1)
        }
    }
}
`,
  '#utility.yul': '',
  'src/Pool.sol': 'contract Pool {\n    function swap() external { uint reserve = 1; reserve++; } // only in Pool\n}\n',
};
const [VAULT, BITS, HELPERS, POOL] = Object.keys(FILES);

/** The attributes of the place of the first text in a file that a pattern matches. */
function place(file, pattern) {
  const { 0: text, index } = pattern.exec(FILES[file]);
  const lines = FILES[file].slice(0, index).split('\n');
  return `source="${Object.keys(FILES).indexOf(file)}" begin="${index}" end="${index + text.length}" line="${lines.length}" column="${lines.at(-1).length + 1}"`;
}

const unit = (contract, code, placement, { slots = 0, values = 0, gas = 0 }, body = '') =>
  `<unit contract="${contract}" code="${code}" placement="${placement}" ${placement === 'relocated' ? 'reason="unsafe-assembly"' : ''} size="300"
    keccak256="0x${'ab'.repeat(32)}" height="9" slots="${slots}" values="${values}" stores="0" loads="0" gas="${gas}" bytes="0">
   <options level="2" runs="200" reach="16" evm-version="osaka"/>${body}</unit>`;

const routine = (id, name, where, from, to, calls = '') =>
  `<function id="${id}" name="${name}" height="4" total-height="4" below="0" ${where}><code from="${from}" to="${to}"/>${calls}</function>`;

const value = (id, owner, within, gas, where, body) =>
  `<value id="${id}" function="${owner}" kind="local" within="${within}" gas="${gas}" bytes="0" loop-depth="0" ${where}>${body}</value>`;

const inHelper = `source="${Object.keys(FILES).indexOf(HELPERS)}" begin="10" end="20"`;

const vault = unit(`${VAULT}:Vault`, 'runtime', 'relocated', { slots: 2, values: 4, gas: 66 }, `
  <region address="0" size="64" colouring-saved="0" overlay-saved="2"/>
  <relocation offset="64" folded="0" small="0" general="50" gas="900"/>
  <culprit ${place(BITS, /assembly \{[^}]*\}/)}/>
  <external selector="0xb6b55f25" name="deposit(uint256)" height="9" ${place(VAULT, /function deposit[^}]*\}/)}/>
  ${routine(0, '(dispatch)', place(VAULT, /contract[^]*/), 0, 20, '<call pc="10" callee="1"/>')}
  ${routine(1, 'Vault.deposit', place(VAULT, /function deposit[^}]*\}/), 20, 150, '<call pc="60" callee="2"/>')}
  ${routine(2, 'abi_encode', inHelper, 150, 200, '<call pc="190" callee="3"/>')}
  ${routine(3, 'copy_memory', inHelper, 200, 250)}
  ${routine(4, 'stray_helper', inHelper, 250, 300)}
  <slot address="0">${value(0, 1, 'Vault.deposit', 30, place(VAULT, /base \* 2/), `
    <variable name="share" ${place(VAULT, /share/)}/>
    <cause kind="reach" blocked="word" depth="17" candidates="3" weight="1" ${place(BITS, /mstore\(word, 1\)/)}/>
    <live from="31" to="140"/>
    <store pc="30" slot="0" ${place(VAULT, /seed \+ 1/)}/>
    <load pc="50" slot="0" ${place(VAULT, /Bits.mix\(base\)/)}/>
    <load pc="70" slot="0" ${place(VAULT, /function deposit[^}]*\}/)}/>
    <load pc="90" slot="0" ${place(VAULT, /share\+\+/)}/>
    <load pc="139" slot="0" ${place(VAULT, /base \+= share/)}/>`)}</slot>
  <slot address="32">
   ${value(1, 1, 'Vault.deposit', 12, place(VAULT, /seed \+ 1/), `<variable name="base" ${place(VAULT, /base/)}/><live from="71" to="81"/>
    <store pc="70" slot="32" ${place(VAULT, /base \* 2/)}/><store pc="75" slot="32" ${place(VAULT, /base \+= share/)}/>`)}
   ${value(2, 3, 'copy_memory', 12, inHelper, '<live from="211" to="221"/>')}
   ${value(3, 4, 'stray_helper', 12, inHelper, '<live from="261" to="271"/>')}
  </slot>`);

const pool = (name, gas) => unit(`${POOL}:${name}`, 'runtime', 'guard', { slots: 1, values: 1, gas }, `
  <region address="128" size="32" guard="128" heap="160" colouring-saved="0" overlay-saved="0"/>
  ${routine(0, '(dispatch)', place(POOL, /contract[^]*/), 0, 300)}
  <slot address="128">${value(0, 0, `${name}.swap`, gas, '', `<variable name="reserve" ${place(POOL, /reserve/)}/><live from="9" to="99"/>`)}</slot>`);

export const SMALL_POOLS = 40;

/** Pool spills most, and Vault costs most with its relocation. Each small pool spills for 6 gas. */
export const PROJECT = `<spill-map version="1" compiler="evmspill 0.1.0">
 ${vault}${unit(`${VAULT}:Vault`, 'creation', 'none', {})}${pool('Pool', 120)}
 ${Array.from({ length: SMALL_POOLS }, (_, index) => pool(`Small${index}`, 6)).join('')}
 ${Object.entries(FILES).map(([name, text], id) => `<source id="${id}" name="${name}">${text}</source>`).join('')}
</spill-map>`;
