#!/usr/bin/env node
// The HTML report, in Chromium. Exits with 77, for a skip, where there is no Chromium.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { after, before, test } from 'node:test';
import { Browser, CHROMIUM } from './browser.js';
import { fixture, inspect, save } from './tools.js';

if (spawnSync(CHROMIUM, ['--version']).error) process.exit(77);

const browser = new Browser();
before(() => browser.start(), { timeout: 120_000 });
after(() => browser.stop());

async function open(map) {
  const page = save(`${map}.html`, '');
  assert.equal(inspect(['html', fixture(map), '-o', page]).status, 0);
  await browser.open(page);
}

/** The middle of the pixels of a chart that have the colour of a style variable, in the window. */
const findColour = (id, name) => browser.evaluate(`(() => {
  const canvas = document.getElementById('${id}');
  const colour = getComputedStyle(canvas).getPropertyValue('--${name}').match(/\\w\\w/g).map((pair) => parseInt(pair, 16));
  const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const hits = [];
  for (let i = 0; i < data.length; i += 4) if (colour.every((part, k) => data[i + k] === part)) hits.push(i / 4);
  const { left, top } = canvas.getBoundingClientRect();
  const hit = hits.sort((a, b) => a % width - b % width || a - b)[hits.length >> 1];
  return hits.length === 0 ? undefined : { x: left + hit % width, y: top + Math.floor(hit / width) };
})()`);

const middleOf = (selector) => browser.evaluate(`(({ left, top, width, height }) => ({ x: left + width / 2, y: top + height / 2 }))(
  document.querySelector('${selector}').getBoundingClientRect())`);

async function selection() {
  return {
    list: await browser.texts('[aria-selected="true"] > :first-child'),
    source: await browser.texts('#source .selected'),
    memory: await browser.texts('#memory .selected'),
  };
}

test('the text of a map stays text, and nothing is fetched', async () => {
  await open('toy.spill.xml');
  assert.match((await browser.texts('.line'))[3], /<\/script><img src=x onerror=alert\(1\)> <!-- \ufffd/);
  assert.match((await browser.texts('[role="option"]')).at(-1), /^local<b>&/);
  assert.deepEqual(await browser.texts('img, #values b'), []);
  assert.equal(browser.requests.length, 1);
});

test('the keyboard selects a value in every view', async () => {
  await open('toy.spill.xml');
  assert.deepEqual(await selection(), { list: ['kept'], source: ['kept', 'a'], memory: ['0x100'] });
  assert.deepEqual(await browser.evaluate('Array.from(document.querySelectorAll(".used"), (line) => line.dataset.line)'), ['▲ 3', '▲ 4']);
  await browser.press('Tab', 'Tab', 'Tab', 'ArrowDown');
  assert.deepEqual(await selection(), { list: ['later'], source: ['later'], memory: ['0x120'] });
  const early = [await findColour('slot-chart', 'accent'), await findColour('height-chart', 'accent')];
  await browser.press('End');
  const late = [await findColour('slot-chart', 'accent'), await findColour('height-chart', 'accent')];
  for (const chart of [0, 1]) assert.ok(late[chart].x > early[chart].x + 100);
  assert.ok(Math.abs(late[0].x - late[1].x) < 3, 'the charts share their axis');

  await browser.press('/', 'l', 'a', 't');
  assert.deepEqual(await browser.texts('[role="option"] > :first-child'), ['later']);
  assert.deepEqual(await browser.texts('#detail h3'), ['later']);

  await browser.evaluate('document.getElementById("charts").focus()');
  await browser.press('Enter');
  assert.ok((await findColour('slot-chart', 'accent')).x > early[0].x + 50, 'the value is now in the middle');
  await browser.press('0');
  assert.deepEqual(await findColour('slot-chart', 'accent'), early[0]);
});

test('a click selects in the source, the chart and the memory', async () => {
  await open('toy.spill.xml');
  await browser.click(await findColour('slot-chart', 'range'));
  assert.deepEqual((await selection()).list, ['`kept * 2`']);
  await browser.click(await middleOf('#source .spilled'));
  assert.deepEqual((await selection()).list, ['kept']);
  await browser.click(await middleOf('.cell:last-child'));
  assert.deepEqual((await selection()).list, ['later']);
});

test('text has the contrast of WCAG AA, in light and in dark', async () => {
  const luminance = (colour) => colour.match(/\w\w/g).map((pair) => parseInt(pair, 16) / 255)
    .reduce((sum, part, i) => sum + [0.2126, 0.7152, 0.0722][i] * (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4), 0.05);
  const of = async (name) => luminance(await browser.evaluate(`getComputedStyle(document.body).getPropertyValue('--${name}')`));
  for (const scheme of ['dark', 'light']) {
    await browser.useScheme(scheme);
    assert.equal(await of('panel') < await of('text'), scheme === 'dark');
    assert.ok(await findColour('slot-chart', 'accent'), 'the chart is drawn again');
    for (const pair of ['text range-soft', 'text accent-soft', 'muted page', 'muted stripe', 'keyword panel', 'accent panel', 'on-accent accent']) {
      const [a, b] = await Promise.all(pair.split(' ').map(of));
      assert.ok(Math.max(a / b, b / a) >= 4.5, `${pair} in ${scheme}`);
    }
  }
});

test('a real map shows relocation, and a unit with no spills says so', async () => {
  await open('version-1.spill.xml');
  assert.match((await browser.texts('#memory')).join(), /moved up by/);
  assert.match((await browser.texts('#advice')).join(), /mark the assembly at ledger.sol/);
  await browser.press('Tab', 'ArrowDown');
  assert.deepEqual(await browser.texts('#values'), ['This code spills nothing.']);
  await browser.resize(400, 700);
  await browser.settle();
  assert.ok(await browser.evaluate('document.documentElement.scrollWidth <= 400'), 'it fits a narrow window');
  assert.deepEqual(browser.errors, []);
});
