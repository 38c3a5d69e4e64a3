// The address of the view, in the fragment of the URL. It is the page's only state: a control
// changes the address, and the page shows what that says. So history, reload and sharing all agree.

/** @import { Span } from './data.js' */

const ADDRESS_KEYS = /** @type {const} */ (['contract', 'code', 'function', 'value', 'file', 'bytes', 'pc', 'zoom', 'filter', 'rank', 'rows']);

/** Browsers refuse a page that rewrites its history over ten times a second. */
const REWRITE_INTERVAL_MS = 200;

/** @typedef {Partial<Record<typeof ADDRESS_KEYS[number], string>>} Address */

/** @type {Address} */
export let address = {};

/** @type {(followed: boolean) => void} */
let showAddress;
/** @type {number | undefined} */
let rewriteTimer;

/** @param {Address} target */
export function hrefOf(target) {
  /** @param {string} text */
  const encode = (text) => encodeURIComponent(text).replace(/%(2F|3A|40)/g, decodeURIComponent);
  return `#${ADDRESS_KEYS.flatMap((key) => (target[key] ? `${key}=${encode(target[key])}` : [])).join('&')}`;
}

/** @type {(span: Span) => string} */
export const formatSpan = ({ from, to }) => `${Math.round(from)}-${Math.round(to)}`;

/** @type {(text: string | undefined) => Span | undefined} */
export function parseSpan(text) {
  const match = /^(\d{1,10})-(\d{1,10})$/.exec(text ?? '');
  return match ? { from: Number(match[1]), to: Number(match[2]) } : undefined;
}

/** Writes the address over the present entry of the history, and then again at intervals while it changes. */
function rewrite() {
  const stale = hrefOf(address) !== (location.hash || '#');
  clearTimeout(rewriteTimer);
  if (stale) history.replaceState(null, '', hrefOf(address));
  rewriteTimer = stale ? setTimeout(rewrite, REWRITE_INTERVAL_MS) : undefined;
}

/**
 * Goes to a view that Back returns from.
 * @param {Address} target
 */
export function go(target) {
  rewrite();
  if (hrefOf(target) !== hrefOf(address)) history.pushState(null, '', hrefOf(target));
  address = target;
  showAddress(true);
}

/**
 * Changes the present view, for what comes in runs: keys, typing and dragging.
 * @param {Address} target
 */
export function amend(target) {
  address = target;
  if (rewriteTimer === undefined) rewrite();
  showAddress(false);
}

/** @param {(followed: boolean) => void} show Is told whether the reader has just followed a link. */
export function watchAddress(show) {
  const read = () => {
    clearTimeout(rewriteTimer);
    rewriteTimer = undefined;
    address = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    show(false);
  };
  showAddress = show;
  window.addEventListener('popstate', read);
  read();
}
