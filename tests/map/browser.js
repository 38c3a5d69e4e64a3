// Drives a headless Chromium over the DevTools protocol, on a pipe.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

export const CHROMIUM = process.env.CHROMIUM ?? 'chromium';

const FLAGS = ['--headless', '--disable-gpu', '--remote-debugging-pipe', '--no-first-run',
  '--disable-background-networking', '--disable-component-update', '--host-resolver-rules=MAP * ~NOTFOUND',
  ...process.getuid?.() === 0 ? ['--no-sandbox'] : []];
const SHIFT = 8;
const KEY_CODES = { Tab: 9, Enter: 13, Escape: 27, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 };

export class Browser {
  /** Uncaught exceptions, and what the browser logs as errors, such as a blocked request. */
  errors = [];
  requests = [];
  #waiting = new Map();
  #nextId = 1;

  async start(width = 1280, height = 860) {
    this.profile = fs.mkdtempSync(path.join(os.tmpdir(), 'evmspill-browser-'));
    this.child = spawn(CHROMIUM, [...FLAGS, `--user-data-dir=${this.profile}`],
      { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    let pending = '';
    this.child.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (pending + text).split('\0');
      pending = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    const { targetId } = await this.send('Target.createTarget', { url: 'about:blank' });
    ({ sessionId: this.session } = await this.send('Target.attachToTarget', { targetId, flatten: true }));
    for (const domain of ['Page', 'Runtime', 'Log', 'Network']) await this.send(`${domain}.enable`);
    await this.resize(width, height);
  }

  #receive({ id, method, params, result, error }) {
    if (method === 'Runtime.exceptionThrown') this.errors.push(params.exceptionDetails.exception.description);
    if (method === 'Log.entryAdded' && params.entry.level === 'error') this.errors.push(params.entry.text);
    if (method === 'Network.requestWillBeSent') this.requests.push(params.request.url);
    this.#waiting.get(id ?? method)?.(error, result);
    this.#waiting.delete(id ?? method);
  }

  #answer(key) {
    return new Promise((resolve, reject) => {
      this.#waiting.set(key, (error, result) => (error ? reject(new Error(error.message)) : resolve(result)));
    });
  }

  send(method, params = {}) {
    const id = this.#nextId++;
    this.child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.session })}\0`);
    return this.#answer(id);
  }

  async #load(method, params) {
    this.requests = [];
    await Promise.all([this.#answer('Page.loadEventFired'), this.send(method, params)]);
    await this.settle();
  }

  /** Loads a file afresh, as one who is sent a link does. */
  async open(file, fragment = '') {
    await this.#load('Page.navigate', { url: 'about:blank' });
    await this.#load('Page.navigate', { url: pathToFileURL(file).href + fragment });
  }

  reload() {
    return this.#load('Page.reload');
  }

  /** Back for -1, and Forward for 1, within the document. */
  async travel(steps) {
    await this.evaluate(`new Promise((done) => { addEventListener('popstate', () => done(), { once: true }); history.go(${steps}); })`);
    await this.settle();
  }

  /** Runs a function in the page, with arguments that JSON can hold. */
  run(work, ...args) {
    return this.evaluate(`(${work})(...${JSON.stringify(args)})`);
  }

  async evaluate(expression) {
    const { result, exceptionDetails } = await this.send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  settle() {
    return this.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  }

  /** The text of each element that a selector matches. */
  texts(selector) {
    return this.evaluate(`Array.from(document.querySelectorAll(${JSON.stringify(selector)}), (node) => node.textContent)`);
  }

  /** Each key is a character or a name, with or without `Shift+` before it. */
  async press(...keys) {
    for (const stroke of keys) {
      const key = stroke.replace(/^Shift\+/, '');
      for (const type of ['keyDown', 'keyUp'])
        await this.send('Input.dispatchKeyEvent', {
          type, key, windowsVirtualKeyCode: KEY_CODES[key], modifiers: key === stroke ? 0 : SHIFT,
          text: key === 'Enter' ? '\r' : (key.length === 1 && key) || undefined,
        });
    }
  }

  async hover({ x, y }) {
    await this.send('Input.dispatchMouseEvent', { type: 'mouseMoved', x, y });
  }

  /** Presses the mouse button at one point, and lets it go at another or the same. */
  async click(from, to = from) {
    const send = (type, { x, y }) => this.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
    await send('mousePressed', from);
    if (to !== from) await send('mouseMoved', to);
    await send('mouseReleased', to);
  }

  /** The reader's setting for the size of text, in pixels. */
  setTextSize(standard) {
    return this.send('Page.setFontSizes', { fontSizes: { standard } });
  }

  resize(width, height) {
    return this.send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false });
  }

  async useScheme(value) {
    await this.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value }] });
    await this.settle();
  }

  async screenshot(file) {
    await this.settle();
    fs.writeFileSync(file, (await this.send('Page.captureScreenshot')).data, 'base64');
  }

  async stop() {
    this.session = undefined;
    this.send('Browser.close');
    await once(this.child, 'exit');
    fs.rmSync(this.profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
