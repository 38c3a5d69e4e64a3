// The report's views. Its data is what `evmspill-map show --json` prints, with the sources.
// All of that is other people's text, so it enters the page as text nodes only.
const map = JSON.parse(document.getElementById('map').textContent);

const STACK_LIMIT = 1024;
const WORD = 32;
const ROW_HEIGHT = 22;

const byId = (id) => document.getElementById(id);
const hex = (number) => `0x${number.toString(16)}`;
const figure = (number) => number.toLocaleString('en');
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
const clamp = (number, low, high) => Math.max(low, Math.min(high, number));
const greatest = (numbers, floor = 0) => numbers.reduce((a, b) => Math.max(a, b), floor);

function element(tag, attributes, children = []) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of [children].flat()) node.append(child);
  return node;
}

function fill(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

function describePlace(place) {
  if (!place) return '';
  const file = place.file.split('/').at(-1);
  return place.line ? `${file}:${place.line}:${place.column}` : `${file}, bytes ${place.begin} to ${place.end}`;
}

/** Where a value is marked: at its variables, or else at what computes it. */
const anchorsOf = (value) =>
  (value.variables.length > 0 ? value.variables.map((variable) => variable.place) : [value.place]).filter(Boolean);

const state = { unit: undefined, values: [], slots: [], selected: undefined };

// The list of values, and the details of the selected one.

const list = {
  rows: new Map(),

  show() {
    const wanted = byId('filter').value.trim().toLowerCase();
    const matches = (text) => text.toLowerCase().includes(wanted);
    this.rows.clear();
    const groups = state.unit.functions.flatMap((group) => {
      const values = group.values.filter((value) => matches(group.name) || matches(value.label) ||
        value.variables.some((variable) => matches(variable.name)));
      return values.length > 0 ? [this.group(group, values)] : [];
    });
    const excuse = state.values.length > 0 ? 'No value matches.' : 'This code spills nothing.';
    fill(byId('values'), groups.length > 0 ? groups : [element('p', { class: 'note' }, excuse)]);
  },

  group({ name, gas }, values) {
    const heading = element('div', { class: 'row group', 'aria-hidden': true, title: name },
      [element('span', {}, name), element('span', {}, figure(gas))]);
    const node = element('div', { role: 'group', 'aria-label': name }, [heading, ...values.map((value) => this.row(value))]);
    node.style.containIntrinsicHeight = `${(values.length + 1) * ROW_HEIGHT}px`;
    return node;
  },

  row(value) {
    const cells = [value.label, hex(value.slot), value.loopDepth || '', value.gas];
    const row = element('div', {
      id: `value-${this.rows.size}`, role: 'option', 'aria-selected': value === state.selected,
      class: value.variables.length > 0 ? 'row' : 'row unnamed',
    }, cells.map((cell) => element('span', {}, String(cell))));
    row.addEventListener('click', () => select(value));
    this.rows.set(value, row);
    return row;
  },

  highlight(previous) {
    const row = this.rows.get(state.selected);
    const box = byId('values');
    this.rows.get(previous)?.setAttribute('aria-selected', false);
    box.setAttribute('aria-activedescendant', row?.id ?? '');
    if (!row) return;
    row.setAttribute('aria-selected', true);
    const top = row.getBoundingClientRect().top - box.getBoundingClientRect().top;
    box.scrollTop += top - clamp(top, ROW_HEIGHT, box.clientHeight - ROW_HEIGHT);
  },

  /** Moves the selection for a key, and says whether the key was one of those. */
  step(key) {
    const values = [...this.rows.keys()];
    const page = Math.floor(byId('values').clientHeight / ROW_HEIGHT);
    const by = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[key];
    if (by === undefined || values.length === 0) return false;
    select(values[clamp(values.indexOf(state.selected) + by, 0, values.length - 1)]);
    return true;
  },
};

function showDetail() {
  const value = state.selected;
  if (!value) return fill(byId('detail'), []);
  const sharers = state.values.filter((other) => other.slot === value.slot).length - 1;
  const names = value.variables.map(({ name, place }) => `${name} (${describePlace(place)})`);
  const lines = [value.cost, value.why, names.length > 1 && `Known as ${names.join(', ')}`,
    sharers > 0 && `Takes turns in its slot with ${counted(sharers, 'other value')}`];
  return fill(byId('detail'), [
    element('h3', {}, value.label),
    element('p', { class: 'where' }, [value.function, describePlace(anchorsOf(value)[0])].filter(Boolean).join(' · ')),
    ...lines.filter(Boolean).map((line) => element('p', {}, `${line}.`)),
  ]);
}

// The source. Its ranges count bytes, so it is kept as bytes and decoded piece by piece.

const TOKENS = new RegExp([
  /(\/\/[^\n]*|\/\*[^]*?(?:\*\/|$))/, /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/,
  /\b(contract|library|interface|function|modifier|constructor|returns?|if|else|for|while|assembly|let|unchecked|emit|revert|struct|mapping|memory|calldata|storage|external|public|internal|private|view|pure|address|bool|string|bytes\d*|u?int\d*)\b/,
].map((pattern) => pattern.source).join('|'), 'g');
const LINE_HEIGHT = 19;
const CHUNK_LINES = 50; // the browser lays out only the chunks in view
const SYNTAX = ['', 'comment', 'keyword'];

const source = {
  texts: new Map(map.sources.filter(({ text }) => text).map(({ name, text }) => [name, text])),
  decoder: new TextDecoder('utf-8', { ignoreBOM: true }),
  file: undefined,

  listFiles() {
    const places = [...state.values.flatMap(anchorsOf), ...state.unit.culprits];
    const files = [...new Set(places.map((place) => place.file))].filter((file) => this.texts.has(file));
    fill(byId('file'), files.map((file) => element('option', { value: file }, file)));
    byId('file').hidden = files.length === 0;
    this.open(files[0]);
  },

  open(file) {
    this.file = file;
    this.lit = new Map();
    if (file === undefined) {
      fill(byId('source'), [element('p', { class: 'note' }, state.values.length > 0
        ? 'The map holds no source for this. Compile with --base-path, so that evmspill finds the files.'
        : 'Nothing is spilled, so there is nothing to mark.')]);
      return;
    }
    byId('file').value = file;
    this.bytes = new TextEncoder().encode(this.texts.get(file));
    this.scan();
    this.marks = this.gather(state.values.flatMap((value) => anchorsOf(value).map((place) =>
      ({ place, value, kind: value.variables.length > 0 ? 'spilled' : 'temporary' }))));
    this.lines = this.starts.slice(0, -1).map((_, index) => this.line(index));
    fill(byId('source'), Array.from({ length: Math.ceil(this.lines.length / CHUNK_LINES) }, (_, index) => {
      const chunk = element('div', { class: 'chunk' }, this.lines.slice(index * CHUNK_LINES, (index + 1) * CHUNK_LINES));
      chunk.style.containIntrinsicHeight = `${chunk.childElementCount * LINE_HEIGHT}px`;
      return chunk;
    }));
  },

  /** Finds the lines, comments and keywords, in a string that has one character for each byte. */
  scan() {
    const text = new TextDecoder('latin1').decode(this.bytes);
    this.starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1), text.length + 1];
    this.syntax = new Uint8Array(text.length);
    for (const { 0: token, 1: comment, 2: keyword, index } of text.matchAll(TOKENS))
      if (comment || keyword) this.syntax.fill(comment ? 1 : 2, index, index + token.length);
  },

  lineAt(offset) {
    let [low, high] = [0, this.starts.length - 2];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  },

  /** The marks of this file by line, longest first. Each ends with its first line. */
  gather(marks) {
    const byLine = new Map();
    const length = ({ place }) => place.end - place.begin;
    for (const mark of marks.filter(({ place }) => place?.file === this.file).sort((a, b) => length(b) - length(a))) {
      const line = this.lineAt(mark.place.begin);
      if (!byLine.has(line)) byLine.set(line, []);
      byLine.get(line).push(mark);
    }
    return byLine;
  },

  line(index) {
    const [begin, end] = [this.starts[index], this.starts[index + 1] - 1];
    const paint = (marks, into) => {
      for (const mark of marks ?? []) into.fill(mark, mark.place.begin - begin, mark.place.end - begin);
      return into;
    };
    const lit = (kind) => paint(this.lit.get(index)?.filter((mark) => mark.kind === kind), new Array(end - begin));
    const layers = [paint(this.marks.get(index), new Array(end - begin)),  lit('blocked'), lit('selected')];
    const has = (kind) => this.lit.get(index)?.some((mark) => mark.kind === kind);
    const arrows = `${has('store') ? '▼' : ''}${has('load') ? '▲' : ''}`;
    const node = element('div', { class: arrows ? 'line used' : 'line', 'data-line': `${arrows} ${index + 1}` });
    for (let from = begin, to = begin + 1; to <= end; to++) {
      const same = (layer) => layer[to - begin] === layer[from - begin];
      if (to < end && this.syntax[to] === this.syntax[from] && layers.every(same)) continue;
      node.append(this.piece(from, to, layers.map((layer) => layer[from - begin]), index));
      from = to;
    }
    return node;
  },

  piece(from, to, marks, line) {
    const text = this.decoder.decode(this.bytes.subarray(from, to)).replace(/\r$/, '')
      .replace(/[\r\u202a-\u202e\u2066-\u2069]/g, '\ufffd');
    const kinds = marks.filter(Boolean).map(({ kind }) => kind);
    if (kinds.length === 0) return this.syntax[from] ? element('span', { class: SYNTAX[this.syntax[from]] }, text) : text;
    const node = element('mark', { class: kinds.join(' ') }, text);
    if (marks[0]) {
      const { begin, end } = marks[0].place;
      node.dataset.mark = '';
      node.addEventListener('click', () => selectNextOf(this.marks.get(line)
        .filter(({ place }) => place.begin === begin && place.end === end).map(({ value }) => value)));
    }
    return node;
  },

  highlight() {
    const value = state.selected;
    const shown = value ? anchorsOf(value).filter((place) => this.texts.has(place.file)) : [];
    const [anchor] = shown;
    if (anchor && anchor.file !== this.file) this.open(anchor.file);
    if (this.file === undefined || !value) return;
    const stale = [...this.lit.keys()];
    this.lit = this.gather([
      ...shown.map((place) => ({ place, kind: 'selected' })),
      ...value.stores.map(({ place }) => ({ place, kind: 'store' })),
      ...value.loads.map(({ place }) => ({ place, kind: 'load' })),
      { place: value.cause?.near ? undefined : value.cause?.place, kind: 'blocked' },
    ]);
    for (const index of new Set([...stale, ...this.lit.keys()])) {
      const line = this.line(index);
      this.lines[index].replaceWith(line);
      this.lines[index] = line;
    }
    if (anchor) this.reveal(this.lineAt(anchor.begin));
  },

  reveal(index) {
    const box = byId('source');
    const top = index * LINE_HEIGHT - box.scrollTop;
    if (top < 0 || top > box.clientHeight - 2 * LINE_HEIGHT) box.scrollTop += top - box.clientHeight / 3;
    const left = this.lines[index].querySelector('.selected')?.offsetLeft ?? 0;
    if (left < box.scrollLeft || left > box.scrollLeft + 0.9 * box.clientWidth) box.scrollLeft = left - box.clientWidth / 2;
  },
};

// The charts, which share the axis of program counters.

const GUTTER = 56;
const MARGIN = 12;
const AXIS = 18;
const MIN_SPAN = 32;

/** A round distance between the ticks of an axis, of at least `least`. */
function tickStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}

const charts = {
  from: 0,
  to: 1,
  width: 1,

  x(pc) {
    return GUTTER + (pc - this.from) / (this.to - this.from) * this.width;
  },
  pcAt(x) {
    return this.from + (x - GUTTER) / this.width * (this.to - this.from);
  },

  view(from, to) {
    const size = state.unit.codeEnd || state.unit.size || 1;
    const span = clamp(to - from, Math.min(MIN_SPAN, size), size);
    this.from = clamp((from + to - span) / 2, 0, size - span);
    this.to = this.from + span;
    this.draw();
  },
  zoom(factor, around = (this.from + this.to) / 2) {
    this.view(around - (around - this.from) * factor, around + (this.to - around) * factor);
  },
  pan(share) {
    const by = (this.to - this.from) * share;
    this.view(this.from + by, this.to + by);
  },
  fitAll() {
    this.view(0, state.unit.size);
  },
  fitValue() {
    const live = state.selected?.live ?? [];
    if (live.length === 0) return;
    const room = (live.at(-1).to - live[0].from) / 4;
    this.view(live[0].from - room, live.at(-1).to + room);
  },

  /** Keeps the scale, but brings the selected value into view. */
  highlight() {
    const live = state.selected?.live ?? [];
    if (live.length === 0 || live.some(({ from, to }) => from < this.to && to > this.from)) this.draw();
    else this.pan((live[0].from - this.from) / (this.to - this.from) - 0.25);
  },

  prepare(id) {
    const canvas = byId(id);
    const style = getComputedStyle(canvas);
    this.width = Math.max(canvas.clientWidth - GUTTER - MARGIN, 1);
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext('2d');
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = `10px ${style.getPropertyValue('--mono')}`;
    pen.textBaseline = 'middle';
    const ink = (name) => {
      pen.fillStyle = style.getPropertyValue(`--${name}`);
    };
    const label = (text, x, y, align) => {
      ink('muted');
      pen.textAlign = align;
      pen.fillText(text, x, y);
    };
    const bar = ({ from, to }, top, height, least = 1) => {
      if (to <= this.from || from >= this.to) return;
      const left = Math.round(this.x(Math.max(from, this.from)));
      pen.fillRect(left, top, Math.max(Math.round(this.x(Math.min(to, this.to))) - left, least), height);
    };
    return { pen, ink, label, bar, height: canvas.clientHeight };
  },

  rowHeight() {
    return Math.min((byId('slot-chart').clientHeight - 8) / Math.max(state.slots.length, 1), 30);
  },

  drawSlots() {
    const { pen, ink, label, bar, height } = this.prepare('slot-chart');
    const row = this.rowHeight();
    const gap = row > 4 ? row / 5 : 0;
    const top = (slot) => 4 + state.rowOf.get(slot) * row;
    if (state.slots.length === 0) label('no slots', GUTTER + this.width / 2, height / 2, 'center');
    for (const [index, slot] of state.slots.entries()) {
      ink('stripe');
      if (index % 2 === 0) pen.fillRect(GUTTER, top(slot), this.width, row);
      if (index % Math.ceil(11 / row) === 0) label(hex(slot), GUTTER - 6, top(slot) + row / 2, 'right');
    }
    ink('range');
    for (const value of state.values)
      for (const span of value.live) bar(span, top(value.slot) + gap, row - 2 * gap);
    if (!state.selected) return;

    const thickness = Math.max(row - 2 * gap, 4);
    const middle = top(state.selected.slot) + row / 2;
    ink('accent');
    for (const span of state.selected.live) bar(span, middle - thickness / 2, thickness, 3);
    ink('text');
    for (const [accesses, side] of [[state.selected.stores, -1], [state.selected.loads, 1]])
      for (const { pc } of accesses.filter((access) => access.pc >= this.from && access.pc < this.to)) {
        const [x, y] = [this.x(pc + 1), middle + side * (thickness / 2 - 2)];
        pen.fill(new Path2D(`M${x} ${y}l-3.5 ${6 * side}h7z`));
      }
  },

  drawHeights() {
    const { pen, ink, label, bar, height } = this.prepare('height-chart');
    const [floor, ceiling] = [height - AXIS, 8];
    const visible = state.heights.filter(({ from, to }) => from < this.to && to > this.from);
    const peak = greatest(visible.map(({ words }) => words), 1);
    const y = (words) => floor - words / peak * (floor - ceiling);
    ink('accent-soft');
    for (const span of state.selected?.live ?? []) bar(span, ceiling - 4, floor - ceiling + 4, 3);
    ink('range');
    for (const run of visible) bar(run, y(run.words), floor - y(run.words));
    ink('accent');
    for (const span of state.selected?.live ?? [])
      for (const { from, to, words } of visible.filter((run) => run.from < span.to && run.to > span.from))
        bar({ from: Math.max(from, span.from), to: Math.min(to, span.to) }, y(words), floor - y(words));
    ink('line');
    pen.fillRect(GUTTER, floor, this.width, 1);
    label(String(peak), GUTTER - 6, ceiling, 'right');
    label('stack', GUTTER - 6, (floor + ceiling) / 2, 'right');
    label('0', GUTTER - 6, floor - 3, 'right');
    label('pc', GUTTER - 24, floor + 11, 'right');
    const step = tickStep((this.to - this.from) * 70 / this.width);
    for (let pc = Math.ceil(this.from / step) * step; pc <= this.to; pc += step) {
      label(String(pc), this.x(pc), floor + 11, 'center');
      pen.fillRect(this.x(pc), floor, 1, 4);
    }
  },

  draw() {
    this.drawSlots();
    this.drawHeights();
  },

  valueAt({ offsetX, offsetY }) {
    const slot = state.slots[Math.floor((offsetY - 4) / this.rowHeight())];
    const near = (slack) => state.values.find((value) => value.slot === slot &&
      value.live.some(({ from, to }) => from <= this.pcAt(offsetX + slack) && to >= this.pcAt(offsetX - slack)));
    return near(0) ?? near(3);
  },

  press(key) {
    const action = {
      ArrowLeft: () => this.pan(-0.2), ArrowRight: () => this.pan(0.2), '+': () => this.zoom(0.5),
      '=': () => this.zoom(0.5), '-': () => this.zoom(2), 0: () => this.fitAll(), Enter: () => this.fitValue(),
    }[key];
    action?.();
    return action !== undefined || list.step(key);
  },
};

function heightsOf({ heights, codeEnd }) {
  const numbers = heights?.trim().split(/\s+/).map(Number) ?? [];
  return Array.from({ length: numbers.length >> 1 }, (_, index) =>
    ({ from: numbers[2 * index], to: numbers[2 * index + 2] ?? codeEnd, words: numbers[2 * index + 1] }));
}

// The layout of memory.

const memory = {
  cells: new Map(),

  area(address, kind, content) {
    return element('div', { class: `area ${kind}` },
      [element('div', { class: 'address' }, hex(address)), element('div', { class: 'body' }, content)]);
  },

  region({ address }) {
    return this.area(address, 'region', state.slots.map((slot) => {
      const cell = element('div', { class: 'cell', title: `slot ${hex(slot)}` });
      cell.addEventListener('click', () => selectNextOf(state.values.filter((value) => value.slot === slot)));
      this.cells.set(slot, cell);
      return cell;
    }));
  },

  areas({ region, relocation }) {
    const base = relocation?.offset ?? 0;
    const gap = (from, to, kind, text) => (to > from ? [this.area(from, kind, text)] : []);
    const fixed = [this.area(base, '', 'scratch'), this.area(base + 2 * WORD, '', 'free pointer'), this.area(base + 3 * WORD, '', 'zero')];
    if (!region) return [...fixed, this.area(4 * WORD, 'open', 'heap, untouched →')];
    const end = region.address + region.size;
    if (relocation)
      return [this.region(region), ...gap(end, base, 'unused', 'unused'),
        this.area(base, 'open', `all of the program’s memory, moved up by ${hex(base)} →`)];
    return [...fixed, ...gap(4 * WORD, region.guard, '', 'immutables'), ...gap(region.guard, region.address, 'unused', 'unused'),
      this.region(region), ...gap(end, region.heap, 'unused', 'unused'), this.area(region.heap ?? end, 'open', 'heap →')];
  },

  show() {
    this.cells.clear();
    byId('placement').textContent = state.unit.explanation;
    fill(byId('memory'), this.areas(state.unit));
  },

  highlight(previous) {
    for (const [value, on] of [[previous, false], [state.selected, true]]) {
      const cell = this.cells.get(value?.slot);
      cell?.classList.toggle('selected', on);
      cell?.replaceChildren(on ? hex(value.slot) : '');
    }
  },
};

// The page as a whole.

function select(value) {
  const previous = state.selected;
  state.selected = value;
  showDetail();
  for (const view of [list, source, charts, memory]) view.highlight(previous);
}

const selectNextOf = (values) => select(values[(values.indexOf(state.selected) + 1) % values.length]);

function showTotals(unit) {
  const height = unit.height === undefined ? 'unknown'
    : `${figure(unit.height)}${unit.perLevel === undefined ? '' : ` + ${unit.perLevel} a level`}`;
  const totals = {
    Placement: unit.placement, Slots: figure(unit.slotCount), Values: figure(unit.valueCount), 'Static gas': figure(unit.gas),
    Bytes: `${figure(unit.bytes)} of ${figure(unit.size)}`, [`Stack, of ${figure(STACK_LIMIT)}`]: height,
  };
  if (unit.region) totals['Slots saved'] = `${unit.region.colouringSaved} colouring, ${unit.region.overlaySaved} overlay`;
  fill(byId('totals'), Object.entries(totals).map(([name, text]) =>
    element('div', {}, [element('dt', {}, name), element('dd', {}, text)])));
}

function showMore(unit) {
  const advice = [...unit.advice.map((text) => ['', text]),
    ...unit.functions.flatMap(({ name, advice: texts }) => texts.map((text) => [`${name}: `, text]))];
  fill(byId('advice'), advice.length === 0 ? [element('li', {}, 'There is nothing to change.')]
    : advice.map(([subject, text]) => element('li', {}, [element('b', {}, subject), `${text}.`])));
  fill(byId('externals'), unit.externals.map(({ label, height, perLevel, maxDepth }) =>
    element('tr', {}, [label, height, perLevel ?? '', maxDepth ?? ''].map((cell) => element('td', {}, String(cell))))));
  byId('externals').closest('section').hidden = unit.externals.length === 0;
  byId('provenance').textContent = `${unit.contract}: ${unit.compiler} ${unit.options}. Keccak-256 of the code, without its holes: ${unit.keccak256}.`;
}

function showUnit(unit) {
  const values = unit.functions.flatMap((group) => group.values);
  const slots = [...new Set(values.map((value) => value.slot))].sort((a, b) => a - b);
  Object.assign(state, {
    unit, values, slots, rowOf: new Map(slots.map((slot, index) => [slot, index])), heights: heightsOf(unit), selected: undefined,
  });
  document.title = `Spill map of ${unit.name}`;
  byId('filter').value = '';
  showTotals(unit);
  showMore(unit);
  list.show();
  source.listFiles();
  memory.show();
  charts.fitAll();
  select(values[0]);
}

function onKeys(id, handle) {
  byId(id).addEventListener('keydown', (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && handle(event.key)) event.preventDefault();
  });
}

function listenToCharts() {
  const slotChart = byId('slot-chart');
  let dragged = 0;
  onKeys('charts', (key) => charts.press(key));
  byId('zoom-in').addEventListener('click', () => charts.zoom(0.5));
  byId('zoom-out').addEventListener('click', () => charts.zoom(2));
  byId('zoom-value').addEventListener('click', () => charts.fitValue());
  byId('zoom-all').addEventListener('click', () => charts.fitAll());
  byId('charts').addEventListener('pointerdown', () => {
    dragged = 0;
  });
  byId('charts').addEventListener('pointermove', (event) => {
    if (event.buttons !== 1) return;
    dragged += Math.abs(event.movementX);
    charts.pan(-event.movementX / charts.width);
  });
  byId('charts').addEventListener('wheel', (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    charts.zoom(event.deltaY > 0 ? 1.25 : 0.8, charts.pcAt(event.offsetX));
  }, { passive: false });
  slotChart.addEventListener('click', (event) => {
    const value = charts.valueAt(event);
    if (value && dragged < 4) select(value);
  });
  slotChart.addEventListener('pointermove', (event) => {
    const value = charts.valueAt(event);
    slotChart.title = value ? `${value.label} in ${value.function}` : '';
    slotChart.style.cursor = value ? 'pointer' : 'grab';
  });
  new ResizeObserver(() => charts.draw()).observe(byId('charts'));
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => charts.draw());
}

function listen() {
  byId('unit').addEventListener('change', ({ target }) => showUnit(map.units[target.selectedIndex]));
  byId('file').addEventListener('change', ({ target }) => source.open(target.value));
  byId('filter').addEventListener('input', () => {
    list.show();
    select(list.rows.has(state.selected) ? state.selected : list.rows.keys().next().value ?? state.selected);
  });
  onKeys('values', (key) => list.step(key));
  onKeys('filter', (key) => key.startsWith('Arrow') && list.step(key));
  document.addEventListener('keydown', (event) => {
    if (event.key !== '/' || event.target === byId('filter')) return;
    event.preventDefault();
    byId('filter').focus();
  });
  listenToCharts();
}

if (map.units.length === 0) {
  fill(document.body, [element('p', { class: 'note' }, 'This map describes no code.')]);
} else {
  fill(byId('unit'), map.units.map(({ name, code, valueCount, gas }) =>
    element('option', {}, `${name}${code === 'creation' ? ' (creation)' : ''} —  ${valueCount > 0 ? `${counted(valueCount, 'value')}, ${figure(gas)} gas` : 'no spills'}`)));
  showUnit(map.units[0]);
  listen();
}
