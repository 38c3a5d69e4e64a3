// The charts of slots and of the stack along the code. The pointer always stands for one program
// counter, and names only what the readout for that one would.
import { address, go } from './address.js';
import { Axis, Plot, setZoom } from './axis.js';
import { stepCounter, stepToChange } from './counter.js';
import { byId, element, onKeys } from './dom.js';
import { addressOfValue } from './links.js';
import { hideTip, showTip } from './terms.js';
import { clamp, greatest, hex, printable } from './text.js';
import { heldSpans, holdingsAt, overlap } from './unit.js';
import { stepValue } from './values.js';

/** @import { Value } from './data.js' */
/** @import { View } from './unit.js' */

const SLOT_ROW_REM = 1.25;
const SLOT_CHART_REM = 20; // rows get thinner rather than pass it
const DRAG_PIXELS = 4;
const TIP_HOLDINGS = 4;

/** @type {View} */
let charted;

/** @type {(plot: Plot, value: Value, middle: number, colour: string) => void} */
function nameBars(plot, { label, live }, middle, colour) {
  const PADDING = 6;
  const text = printable(label);
  const needed = plot.pen.measureText(text).width + 2 * PADDING;
  for (const { left, width } of live.map((span) => plot.pixels(span)))
    if (width >= needed) plot.label(text, left + PADDING, middle + 0.5, 'left', colour);
}

/** @type {(plot: Plot, value: Value, top: number, height: number) => void} */
function drawAccesses(plot, value, top, height) {
  const { axis, pen } = plot;
  const size = axis.rem / 4;
  plot.ink('text');
  for (const { accesses, y, side } of [{ accesses: value.stores, y: top + 2, side: -1 }, { accesses: value.loads, y: top + height - 2, side: 1 }])
    for (const { pc } of accesses.filter((access) => access.pc >= axis.zoom.from && access.pc < axis.zoom.to))
      pen.fill(new Path2D(`M${axis.x(pc + 0.5)} ${y}l${-size} ${1.5 * size * side}h${2 * size}z`));
}

/** @type {(view: View, axis: Axis) => void} */
function drawSlots({ unit, value: selected }, axis) {
  const plot = new Plot('slot-chart', axis);
  const row = plot.height / unit.slots.size;
  const gap = row > 4 ? Math.round(row / 7) : 0;
  const [height, hasRoomForNames] = [row - 2 * gap, row > 0.9 * axis.rem];
  for (const [index, [slot, values]] of [...unit.slots].entries()) {
    const top = index * row + gap;
    const isSelected = selected?.slot === slot;
    plot.ink('stripe');
    if (index % 2 === 0) plot.bars([axis.zoom], top - gap, row);
    if (index % Math.ceil(0.75 * axis.rem / row) === 0) plot.gutterLabel(hex(slot), Math.max(top + height / 2, axis.rem / 3));
    plot.hatch('range');
    plot.bars(heldSpans(unit, values), top + height / 5, height * 3 / 5);
    plot.hatch('accent');
    if (isSelected) plot.bars(heldSpans(unit, [selected]), top + height / 5, height * 3 / 5);
    for (const value of [...values.filter((other) => other !== selected), ...isSelected ? [selected] : []]) {
      plot.ink(value === selected ? 'accent' : 'range');
      plot.bars(value.live, top, height);
      if (hasRoomForNames) nameBars(plot, value, top + height / 2, 'on-accent');
    }
  }
  if (selected) drawAccesses(plot, selected, [...unit.slots.keys()].indexOf(selected.slot) * row + gap, height);
}

/** @type {(view: View, axis: Axis) => void} */
function drawStack({ unit, value }, axis) {
  const plot = new Plot('height-chart', axis);
  const [floor, ceiling] = [Math.round(plot.height - 1.2 * axis.rem), axis.rem / 2];
  const runs = unit.stack.filter((run) => overlap(run, axis.zoom));
  const peak = greatest(runs.map(({ words }) => words), 1);
  plot.ink('accent-soft');
  plot.bars(value?.live ?? [], 0, floor);
  plot.ink('stack');
  for (const run of runs) plot.bars([run], floor, -run.words / peak * (floor - ceiling));
  plot.ink('line');
  plot.bars([axis.zoom], floor, 1);
  if (runs.length > 0) plot.gutterLabel(String(peak), ceiling);
  plot.gutterLabel('stack', (floor + ceiling) / 2);
  for (const pc of axis.ticks()) {
    plot.label(String(pc), axis.x(pc + 0.5), floor + 0.75 * axis.rem, 'center');
    plot.pen.fillRect(Math.floor(axis.x(pc + 0.5)), floor, 1, 3);
  }
}

/** @type {(id: string, axis: Axis, pc?: number) => void} */
function placeRule(id, axis, pc = -1) {
  byId(id).hidden = pc < axis.zoom.from || pc >= axis.zoom.to;
  byId(id).style.left = `${axis.x(pc + 0.5)}px`;
}

/** @type {(view: View, previous?: View) => void} */
export function showCharts(view, previous) {
  const { unit, value, zoom } = view;
  charted = view;
  byId('slot-chart').style.height = `${Math.min(unit.slots.size * SLOT_ROW_REM, SLOT_CHART_REM)}rem`;
  const axis = new Axis(zoom);
  placeRule('counter-rule', axis, view.pc);
  if (unit === previous?.unit && value === previous.value && zoom.from === previous.zoom.from && zoom.to === previous.zoom.to) return;
  drawSlots(view, axis);
  drawStack(view, axis);
}

/**
 * The program counter under the pointer, and what the slot there holds at it. A pixel may cover
 * many: then it is one at which a value is live, so that the thinnest bar can be hit.
 * @param {MouseEvent} event
 */
function pointedAt({ clientX, clientY }) {
  const { unit, zoom } = charted;
  const axis = new Axis(zoom);
  const box = byId('slot-chart').getBoundingClientRect();
  const slot = [...unit.slots.keys()][Math.floor((clientY - box.top) / box.height * unit.slots.size)];
  const x = clientX - box.left;
  const pixel = { from: axis.pcAt(x - 0.5), to: axis.pcAt(x + 0.5) + 1 };
  const bar = axis.pcsPerPixel > 1 && unit.slots.get(slot)?.flatMap(({ live }) => live).find((span) => overlap(span, pixel));
  const pc = bar ? clamp(axis.pcAt(x), bar.from, bar.to - 1) : axis.pcAt(x);
  return { axis, pc, holdings: holdingsAt(unit, slot, pc) };
}

/** @param {PointerEvent} event */
function describePointed(event) {
  const { axis, pc, holdings } = pointedAt(event);
  const lines = holdings.slice(0, TIP_HOLDINGS).map(({ value, caller }) =>
    `${hex(value.slot)} holds ${value.label}${caller ? `, if called by ${caller}` : ` of ${value.function}`}`);
  if (holdings.length > TIP_HOLDINGS) lines.push(`or one of ${holdings.length - TIP_HOLDINGS} more`);
  placeRule('pointer-rule', axis, pc);
  showTip([element('b', {}, `pc ${pc} (${hex(pc)})`), ...lines.map((line) => element('div', {}, line))],
    { left: event.clientX + axis.rem / 2, top: event.clientY - axis.rem / 2, bottom: event.clientY + axis.rem });
}

/** @param {MouseEvent} event */
function choosePointed(event) {
  const { pc, holdings } = pointedAt(event);
  const value = (holdings.find((holding) => holding.value === charted.value) ?? holdings[0])?.value;
  go({ ...(value ? addressOfValue(value) : address), pc: String(pc), zoom: address.zoom });
}

/** @type {(factor: number, around?: number) => void} */
function zoomBy(factor, around = charted.pc) {
  const { from, to } = charted.zoom;
  const middle = around !== undefined && around >= from && around < to ? around : (from + to) / 2;
  setZoom(charted.unit, { from: middle - (middle - from) * factor, to: middle + (to - middle) * factor });
}

function zoomToValue() {
  const live = charted.value?.live ?? [];
  if (live.length === 0) return;
  const [from, to] = [live[0].from, live[live.length - 1].to];
  setZoom(charted.unit, { from: from - (to - from) / 4, to: to + (to - from) / 4 });
}

/** @param {KeyboardEvent} event */
function pressOnCharts({ key, shiftKey }) {
  const step = shiftKey ? stepToChange : stepCounter;
  const action = {
    ArrowLeft: () => step(-1), ArrowRight: () => step(1), '+': () => zoomBy(0.5), '=': () => zoomBy(0.5),
    '-': () => zoomBy(2), 0: () => setZoom(charted.unit), Enter: zoomToValue,
  }[key];
  action?.();
  return action !== undefined || stepValue(key);
}

function listenToPointer() {
  const charts = byId('charts');
  let grip = { x: 0, zoom: { from: 0, to: 0 }, dragged: false };
  charts.addEventListener('pointerdown', ({ clientX, pointerId }) => {
    grip = { x: clientX, zoom: charted.zoom, dragged: false };
    charts.setPointerCapture(pointerId);
  });
  charts.addEventListener('pointermove', (event) => {
    if (!charts.hasPointerCapture(event.pointerId)) return describePointed(event);
    const by = (grip.x - event.clientX) * new Axis(grip.zoom).pcsPerPixel;
    grip.dragged ||= Math.abs(grip.x - event.clientX) > DRAG_PIXELS;
    return grip.dragged && setZoom(charted.unit, { from: grip.zoom.from + by, to: grip.zoom.to + by });
  });
  charts.addEventListener('pointerleave', () => {
    byId('pointer-rule').hidden = true;
    hideTip();
  });
  charts.addEventListener('click', (event) => grip.dragged || choosePointed(event));
  charts.addEventListener('wheel', (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(event.deltaY > 0 ? 1.25 : 0.8, pointedAt(event).pc);
  }, { passive: false });
}

export function listenToCharts() {
  const redraw = () => byId('charts').clientWidth > 0 && showCharts(charted);
  onKeys('charts', pressOnCharts);
  byId('zoom-in').addEventListener('click', () => zoomBy(0.5));
  byId('zoom-out').addEventListener('click', () => zoomBy(2));
  byId('zoom-value').addEventListener('click', zoomToValue);
  byId('zoom-all').addEventListener('click', () => setZoom(charted.unit));
  listenToPointer();
  new ResizeObserver(redraw).observe(byId('height-chart'));
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
}
