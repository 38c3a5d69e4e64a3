#!/usr/bin/env node
// The HTML report, in Chromium. With no Chromium this is skipped, or fails if CI is set.
/* global document, getComputedStyle, scrollTo */
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { after, afterEach, before, test } from 'node:test';
import { Browser, CHROMIUM } from './browser.js';
import { PROJECT, SMALL_POOLS } from './project.js';
import { compileWithMap, facts, fixture, inspect, save } from './tools.js';

const SKIPPED = 77;
const TOY = '#contract=Toy.sol:Toy';
const VAULT = '#contract=src/Vault.sol:Vault';

if (spawnSync(CHROMIUM, ['--version']).status !== 0) {
  console.error(`${CHROMIUM} does not run: install Chromium, or name it in $CHROMIUM`);
  process.exit(['', 'false', '0'].includes(process.env.CI ?? '') ? SKIPPED : 1);
}

const browser = new Browser();
before(() => browser.start(), { timeout: 120_000 });
afterEach(() => assert.deepEqual(browser.errors.splice(0), []));
after(() => browser.stop());

let reports = 0;
function report(map) {
  const page = save(`report-${reports++}.html`, '');
  assert.equal(inspect(['html', map, '-o', page]).status, 0);
  return page;
}

const projectMap = save('project.xml', PROJECT);
const project = report(projectMap);
const toy = report(fixture('toy.spill.xml'));

const texts = (selector) => browser.texts(selector);
const textOf = async (selector) => (await texts(selector)).join('|');
const focus = (selector) => browser.run((each) => document.querySelector(each).focus(), selector);
const linesOf = (selector) => browser.run((each) =>
  Array.from(document.querySelectorAll(each), (node) => node.closest('.line').dataset.line.trim()), selector);
const cellsOf = (selector) => browser.run((each) =>
  Array.from(document.querySelectorAll(each), (row) => Array.from(row.children, (cell) => cell.textContent)), selector);

/** Brings into the window the first element that a selector matches and that starts with a text, and gives a point in it. */
const pointOf = (selector, text = '') => browser.run((each, start) => {
  const node = Array.from(document.querySelectorAll(each)).find(({ textContent }) => textContent.startsWith(start));
  node.scrollIntoView({ block: 'nearest' });
  const { left, top, width, height } = node.getClientRects()[0];
  return { x: left + width / 2, y: top + height / 2 };
}, selector, text);

const clickOn = async (selector, text) => browser.click(await pointOf(selector, text));

/** Whether the reader can see the start of an element: it is in the window, and nothing clips it. */
const isInSight = (selector) => browser.run((each) => {
  const node = document.querySelector(each);
  const { left, top, height } = node.getClientRects()[0];
  return node.contains(document.elementFromPoint(left + 2, top + height / 2));
}, selector);

/** The box, in the window, of the pixels of a chart that have the colour of a style variable. */
const findColour = (id, name) => browser.run((canvasId, variable) => {
  const canvas = document.getElementById(canvasId);
  const colour = getComputedStyle(canvas).getPropertyValue(`--${variable}`).match(/\w\w/g).map((pair) => parseInt(pair, 16));
  const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const { left, top } = canvas.getBoundingClientRect();
  const [xs, ys] = [new Set(), new Set()];
  for (let i = 0; i < data.length / 4; i++)
    if (colour.every((part, k) => data[4 * i + k] === part)) {
      xs.add(left + i % width);
      ys.add(top + Math.floor(i / width));
    }
  return xs.size === 0 ? undefined : { left: Math.min(...xs), right: Math.max(...xs), y: (Math.min(...ys) + Math.max(...ys)) / 2 };
}, id, name);

/** The fragment, once the page's timer has written it. */
const settledAddress = () => browser.evaluate('new Promise((done) => setTimeout(() => done(location.hash), 250))');

/** All that tells one view from another. */
const snapshot = () => browser.run(() => {
  const main = document.querySelector('main:not([hidden])');
  const all = (selector, read) => Array.from(main.querySelectorAll(selector), read);
  return {
    title: document.title,
    fields: all('input, select', ({ value }) => value),
    texts: all('h1, dd, tr, [aria-current="true"], [role="option"], #detail, #readout, #source mark', ({ textContent }) => textContent),
    marks: all('[aria-selected], #source .selected, #source .target', ({ textContent }) => textContent),
    charts: all('canvas', (canvas) => canvas.toDataURL().length),
  };
});

async function selection() {
  return {
    list: await texts('[aria-selected="true"] > :first-child'),
    source: await texts('#source .selected'),
    memory: await texts('#memory .selected'),
  };
}

async function assertTableAddsUp(id) {
  const number = (cell) => Number(cell.replaceAll(',', ''));
  const [rows, [total]] = [await cellsOf(`#${id} tbody tr`), await cellsOf(`#${id} tfoot tr`)];
  for (let column = 2; column < total.length; column++)
    assert.equal(rows.reduce((sum, row) => sum + number(row[column]), 0), number(total[column]));
  return total.slice(2).map(number);
}

test('the text of a map stays text, and nothing is fetched', async () => {
  await browser.open(toy, TOY);
  assert.match((await texts('.line'))[3], /<\/script><img src=x onerror=alert\(1\)> <!-- \ufffd/);
  assert.match((await texts('[role="option"]')).at(-1), /^local<b>&/);
  assert.deepEqual(await texts('img, #values b'), []);
  assert.equal(browser.requests.length, 1);

  const name = '<img src=x> & #=%41+é';
  await browser.open(report(save('odd.xml', PROJECT.replaceAll('Pool.sol:Pool', `Pool.sol:${name.replace('&', '&amp;').replace('<', '&lt;')}`))));
  await clickOn('#contracts a', name);
  await browser.reload();
  assert.deepEqual(await texts('#contract-name, img'), [name]);
});

test('the overview ranks the whole map, and its rows add up to what summary prints', async () => {
  const [{ units }] = facts('summary', projectMap);
  const sum = (key) => units.reduce((total, unit) => total + unit[key], 0);
  await browser.open(project);
  assert.deepEqual((await cellsOf('#contracts tbody tr')).slice(0, 2),
    [['Pool', '9', '1', '1', '120', '0', '120'], ['Vaultrelocated', '9', '2', '4', '66', '900', '966']]);
  assert.deepEqual((await texts('#functions tbody a')).slice(0, 2), ['Pool.swap', 'Vault.deposit']);
  assert.deepEqual(await assertTableAddsUp('contracts'), ['slotCount', 'valueCount', 'spillGas', 'relocationGas', 'gas'].map(sum));
  assert.deepEqual(await assertTableAddsUp('functions'), ['valueCount', 'spillGas'].map(sum));
  assert.deepEqual(await texts('[role="option"], .line'), [], 'no unit is built yet');

  await clickOn('#contracts a', '18 more');
  assert.equal((await texts('#contracts tbody tr')).length, SMALL_POOLS + 3);
  await clickOn('#rankings a', 'Total gas');
  assert.equal((await texts('#contracts tbody a'))[0], units[0].name);
  await clickOn('#functions a', 'copy_memory');
  assert.match(await textOf('#detail .where'), /^copy_memory/);
  assert.deepEqual(await cellsOf('#value-sums .row'), [['Relocation', '900'], ['Total', '966']]);
});

test('only the overview is parsed at first', async () => {
  const broken = fs.readFileSync(project, 'utf8').replace(/(<script id="(unit|source)-\d+"[^>]*>)/g, '$1?');
  assert.match(broken, />\?\{/);
  await browser.open(save('broken.html', broken));
  assert.equal((await texts('#contracts tbody a'))[0], 'Pool');
});

test('the filter searches contracts, files, functions, variables and selectors', async () => {
  for (const [filter, contracts, functions] of [
    ['small39', ['Small39'], ['Small39.swap']],
    ['src/vault.sol COPY', ['Vault'], ['copy_memory']],
    ['0xb6b55f25', ['Vault'], []],
    ['nowhere', [], []],
    ['base', ['Vault'], ['Vault.deposit']],
  ]) {
    await browser.open(project);
    await browser.press('/', ...filter);
    assert.deepEqual([await texts('#contracts th > a'), await texts('#functions th > a')], [contracts, functions], filter);
  }
  await assertTableAddsUp('functions');
  await clickOn('#functions small a', 'base');
  assert.deepEqual(await texts('#contract-name, #detail h3'), ['Vault', 'base']);
});

test('every view survives Back, Forward, reload and sharing', async () => {
  const views = [];
  await browser.open(project);
  for (const step of [
    () => browser.press('/', ...'vault'),
    () => clickOn('#contracts a', 'Vault'),
    () => clickOn('[role="option"]', 'base').then(() => browser.press('p', ...'0x4b')).then(() => clickOn('#zoom-in')),
    () => clickOn('#culprits a').then(() => browser.press('/', ...'dep')),
    () => clickOn('#codes a', 'creation'),
    () => clickOn('#title a', 'Spill map'),
    () => clickOn('#contracts a', 'Pool'),
  ]) {
    await step();
    views.push({ address: await settledAddress(), shown: await snapshot() });
  }
  assert.equal(new Set(views.map(({ shown }) => JSON.stringify(shown))).size, views.length);
  assert.equal(views[2].address, `${VAULT}&value=1&pc=0x4b&zoom=38-188`);
  for (const [direction, expected] of [[-1, views.slice(0, -1).reverse()], [1, views.slice(1)]])
    for (const { address, shown } of expected) {
      await browser.travel(direction);
      assert.deepEqual(await snapshot(), shown, address);
    }
  await browser.travel(-3);
  await browser.reload();
  assert.deepEqual(await snapshot(), views[3].shown);
  for (const { address, shown } of views) {
    await browser.open(project, address);
    assert.deepEqual(await snapshot(), shown, address);
  }
});

test('Back returns to the same row of the overview', async () => {
  await browser.open(project, '#rows=200');
  await browser.run(() => scrollTo(0, 400));
  await clickOn('#contracts a', 'Small30');
  assert.equal(await browser.evaluate('scrollY'), 0);
  await browser.travel(-1);
  assert.equal(await browser.evaluate('scrollY'), 400);
});

test('an address that leads nowhere says so', async () => {
  await browser.open(project, '#contract=Gone.sol:Gone');
  assert.match(await textOf('#notice'), /has no runtime code of Gone.sol:Gone/);
  assert.ok(await isInSight('#contracts a'));
  await browser.open(project, `${VAULT}&value=99&zoom=9999-5&pc=x&file=%E0&bytes=7`);
  assert.match(await textOf('#notice, #source, #readout'), /has no value 99.*does not hold the text.*in decimal/);
  await browser.open(project, `${VAULT}&file=src/Vault.sol&bytes=99999-5`);
  assert.deepEqual(await texts('#notice, .target'), ['']);
});

test('the readout agrees with `at` all along the code', async () => {
  const ledger = compileWithMap(fs.readFileSync(fixture('cases/ledger.input.json')), ['-O0', '--reach=4'], 'ledger.xml').file;
  for (const [map, contract, stride] of [[projectMap, 'src/Vault.sol:Vault', 1], [ledger, 'ledger.sol:Ledger', 7]]) {
    const { size } = facts('summary', map, `--contract=${contract}`)[0].units.find(({ code }) => code === 'runtime');
    const pcs = Array.from({ length: Math.ceil(size / stride) }, (_, index) => index * stride);
    const answers = facts('at', map, `--contract=${contract}`, ...pcs.map((pc) => `--pc=${pc}`));
    assert.ok(answers.some(({ candidates }) => candidates.length > 0));
    await browser.open(report(map), `#contract=${contract}`);
    const readouts = await browser.run((all) => all.map((pc) => {
      const field = document.getElementById('pc');
      field.value = pc;
      field.dispatchEvent(new Event('input'));
      return [/: in (?:code shared by )?(.*?)(, with at most.*)?$/.exec(document.getElementById('moment').textContent)[1],
        ...Array.from(document.querySelectorAll('#readout tbody tr'), ({ dataset, cells }) => `${cells[0].textContent} ${dataset.value} ${cells[3].textContent}`)];
    }), pcs);
    assert.deepEqual(readouts, answers.map(({ running, slots, candidates }) => [running.join(', ') || 'no function',
      ...[...slots, ...candidates].sort((a, b) => a.slot - b.slot).map(({ slot, id, caller, calls }) =>
        `0x${slot.toString(16)} ${id} ${caller ? `if called by ${caller}, pc ${calls.join(', ')}` : 'always'}`)]));
  }
});

test('the keyboard moves the program counter', async () => {
  const readAfter = async (...keys) => {
    await browser.press(...keys);
    return textOf('#moment b, #readout tbody a code, #readout .note');
  };
  await browser.open(toy, TOY);
  assert.equal(await readAfter('p', ...'0x50'), 'pc 80 (0x50)|kept|later');
  assert.equal(await readAfter('ArrowUp'), 'pc 81 (0x51)|kept');
  assert.equal(await readAfter('0'), 'pc 810 lies past the 200 bytes of this code.');
  await focus('#charts');
  assert.equal(await readAfter('ArrowRight'), 'pc 31 (0x1f)|kept');
  assert.equal(await readAfter('ArrowLeft'), 'pc 30 (0x1e)|No slot holds anything that will be loaded.');
  assert.equal(await readAfter('Shift+ArrowRight', 'Shift+ArrowRight'), 'pc 71 (0x47)|kept|later');
});

test('the pointer names a value only where `at` does, up to the edges of its bar', async () => {
  await browser.open(toy, `${TOY}&value=1`);
  const { left, right, y } = await findColour('slot-chart', 'accent');
  const tips = [];
  for (const x of [left - 2, left + 1, right - 1, right + 2]) {
    await browser.hover({ x, y });
    tips.push(await textOf('#tip > *'));
  }
  const later = '0x120 holds later of Toy.outer';
  assert.deepEqual(tips, ['pc 70 (0x46)', `pc 71 (0x47)|${later}`, `pc 80 (0x50)|${later}`, 'pc 81 (0x51)']);
});

test('a value names those that share its slot, and is drawn through the calls that it is held across', async () => {
  await browser.open(toy, TOY);
  assert.match(await textOf('#detail .part'), /Held across callsat pc 60 to Toy.inner/);
  const held = await findColour('slot-chart', 'accent-soft');
  await browser.hover({ x: held.left + 1, y: held.y });
  assert.equal(await textOf('#tip > *'), 'pc 150 (0x96)|0x100 holds kept, if called by Toy.outer');
  await clickOn('[role="option"]', 'later');
  assert.equal(await findColour('slot-chart', 'accent-soft'), undefined);
  assert.match(await textOf('#detail .part'), /^Shares slot 0x120 with`kept \* 2`local<b>&.. in Toy.inner/);
  await clickOn('#detail .part a');
  assert.deepEqual(await texts('#detail h3'), ['`kept * 2`']);
});

test('the keyboard selects a value in every view', async () => {
  await browser.open(toy);
  await focus('#contracts a');
  await browser.press('Enter');
  assert.deepEqual(await selection(), { list: ['kept'], source: ['kept', 'a'], memory: ['0x100'] });
  await focus('#values');
  await browser.press('ArrowDown');
  assert.deepEqual(await selection(), { list: ['later'], source: ['later'], memory: ['0x120'] });
  const early = await findColour('slot-chart', 'accent');
  assert.ok(Math.abs(early.left - (await findColour('height-chart', 'accent-soft')).left) < 3, 'the charts share their axis');
  await browser.press('End');
  assert.ok((await findColour('slot-chart', 'accent')).left > early.left + 100);

  await browser.press('/', ...'lat');
  assert.deepEqual(await texts('[role="option"] > :first-child, #detail h3'), ['later', 'later']);
  assert.deepEqual(await cellsOf('#value-sums .row'), [['Not listed', '42'], ['Total', '54']]);
  await focus('#charts');
  await browser.press('Enter');
  assert.equal(await settledAddress(), `${TOY}&value=1&zoom=60-92&filter=lat`);
  await browser.press('0');
  assert.deepEqual(await findColour('slot-chart', 'accent'), early);
});

test('a click selects in the chart, the source and the memory, and a drag pans', async () => {
  await browser.open(toy, `${TOY}&value=2`);
  const { left, y } = await findColour('slot-chart', 'accent');
  await clickOn('#source .spilled');
  assert.deepEqual((await selection()).list, ['kept']);
  await browser.click({ x: left + 1, y });
  assert.equal(await settledAddress(), `${TOY}&value=2&pc=111`);
  await clickOn('.cell:first-child');
  assert.deepEqual((await selection()).list, ['kept']);
  await browser.open(toy, `${TOY}&zoom=50-100`);
  await browser.click({ x: left, y }, { x: left - 200, y });
  assert.match(await settledAddress(), /Toy&zoom=6\d-11\d$/);
});

test('the assembly that caused relocation is marked, and each place leads to its file', async () => {
  for (const [from, label, file, line] of [
    ['#culprits a', 'Bits.sol:123:9', 'lib/Bits.sol', '123'],
    ['#advice a', 'Bits.sol:123:9', 'lib/Bits.sol', '123'],
    ['#advice a', 'Bits.sol:124:13', 'lib/Bits.sol', '124'],
    ['#externals a', 'deposit(uint256)', 'src/Vault.sol', '2'],
    ['#detail a', 'Bits.sol:124:13', 'lib/Bits.sol', '124'],
  ]) {
    await browser.open(project, `${VAULT}&pc=220`);
    await clickOn(from, label);
    await browser.settle();
    assert.deepEqual([await browser.evaluate('document.getElementById("file").value'), (await linesOf('.target'))[0]], [file, line]);
    assert.ok(await isInSight('.target'), label);
  }
  assert.deepEqual([await linesOf('.culprit'), await linesOf('.opens')], [['123', '124', '125'], ['123']]);
  const unlinked = await browser.run(() => {
    const copy = document.getElementById('contract').cloneNode(true);
    for (const node of copy.querySelectorAll('a')) node.remove();
    return copy.textContent.match(/\w+\.sol:\d+/g);
  });
  assert.equal(unlinked, null);
});

test('a store or load is marked only on a line that uses its value', async () => {
  await browser.open(project, VAULT);
  assert.deepEqual(await linesOf('.used'), ['▼ 4', '▲ 6']);
  assert.deepEqual(await texts('#detail .part:last-child li'), ['▼ store at pc 30, Vault.sol:4',
    '▲ load at pc 50', '▲ load at pc 70', '▲ load at pc 90', '▲ load at pc 139, Vault.sol:6']);
  await clickOn('#value-1');
  assert.deepEqual(await linesOf('.used'), ['▼ 6'], 'a line that only reads a variable has no store of it');
});

test('a value of one of solc’s helpers shows its caller, or no source', async () => {
  await browser.open(project, `${VAULT}&file=lib/Bits.sol`);
  await clickOn('#value-2');
  assert.match(await textOf('#origin'), /solc wrote, called from Vault.deposit at Vault.sol:2:5/);
  assert.match((await texts('.target')).join(''), /^function deposit/);
  await clickOn('#value-3');
  assert.deepEqual(await texts('#origin, #source'), ['', 'The map ties this value to no line of your source.']);
});

test('each term explains itself to the keyboard and the pointer', async () => {
  for (const address of ['', VAULT, '#contract=src/Pool.sol:Pool&pc=9']) {
    await browser.open(project, address);
    const meanings = await browser.run(() => Array.from(document.querySelectorAll('.term'), (node) => {
      node.click();
      return [node.textContent, document.getElementById('tip').textContent];
    }));
    assert.deepEqual(meanings.filter(([, meaning]) => !meaning.endsWith('.')), []);
  }
  await focus('#totals .term');
  assert.match(await textOf('#tip:not([hidden])'), /^Where the slots lie/);
  await browser.press('Escape');
  assert.deepEqual(await texts('#tip:not([hidden])'), []);
  await browser.hover(await pointOf('#totals .term', 'Overlay'));
  assert.match(await textOf('#tip:not([hidden])'), /functions that never run at once/);
});

test('text has the contrast of WCAG AA, in light and in dark', async () => {
  const luminance = (colour) => colour.match(/\w\w/g).map((pair) => parseInt(pair, 16) / 255)
    .reduce((sum, part, i) => sum + [0.2126, 0.7152, 0.0722][i] * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4), 0.05);
  const of = async (name) => luminance(await browser.evaluate(`getComputedStyle(document.body).getPropertyValue('--${name}')`));
  await browser.open(toy, TOY);
  for (const scheme of ['dark', 'light']) {
    await browser.useScheme(scheme);
    assert.equal(await of('panel') < await of('text'), scheme === 'dark');
    assert.ok(await findColour('slot-chart', 'accent'), 'the chart is drawn again');
    for (const pair of ['text range-soft', 'text accent-soft', 'text target', 'muted page', 'muted stripe', 'keyword panel', 'accent panel',
      'on-accent accent', 'on-accent range', 'link page', 'link danger-soft', 'danger danger-soft']) {
      const [a, b] = await Promise.all(pair.split(' ').map(of));
      assert.ok(Math.max(a / b, b / a) >= 4.5, `${pair} in ${scheme}`);
    }
  }
});

test('a map of version 1 opens whole, as do one with no code and one that was not optimised', async () => {
  await browser.open(report(fixture('version-1.spill.xml')));
  await clickOn('#contracts a', 'Scratch');
  assert.deepEqual(await texts('[role="option"] > :first-child'), ['tag33', 'tag32']);
  assert.match(await textOf('#memory, #advice'), /moved up by 0x40.*mark the assembly at ledger.sol/);
  await clickOn('#codes a', 'creation');
  assert.deepEqual(await texts('#values, .line'), ['This code spills no value.']);

  await browser.open(report(save('empty.xml', '<spill-map version="1" compiler="evmspill 0.1.0"/>')));
  assert.deepEqual(await texts('#contracts'), ['Nothing is spilled.']);
  await browser.open(report(compileWithMap('pc dupx(18) mload mstore(0, 1)', []).file));
  await clickOn('#contracts a');
  assert.match(await textOf('#culprits, #memory'), /expanded in place.*parked words/);
});

test('it fits 390 pixels, and follows the reader’s size of text', async () => {
  for (const [width, size] of [[390, 16], [390, 32], [1280, 32]]) {
    await browser.resize(width, 800);
    for (const address of ['', `${VAULT}&pc=220`]) {
      await browser.open(project, address);
      await browser.setTextSize(size);
      await browser.settle();
      const { overflow, clipped, smallest } = await browser.run(() => {
        const shown = (selector) => Array.from(document.querySelectorAll(selector)).filter((node) => node.offsetWidth > 0);
        return {
          overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
          clipped: shown('section').filter((node) => node.scrollWidth > node.clientWidth || node.scrollHeight > node.clientHeight).map(({ id }) => id),
          smallest: Math.min(...shown('main *').map((node) => parseFloat(getComputedStyle(node).fontSize))),
        };
      });
      assert.deepEqual({ overflow, clipped, smallest }, { overflow: 0, clipped: [], smallest: size * 11 / 16 }, `${width} ${size} ${address}`);
    }
    await clickOn('#culprits a');
    await browser.settle();
    assert.ok(await isInSight('.target'), `${width} ${size}`);
  }
});
