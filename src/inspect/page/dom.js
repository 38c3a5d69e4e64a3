// Builds elements. A map is other people's text, so it enters the page here, as text nodes only.
import { printable } from './text.js';

/** @typedef {Node | string | false | undefined} Child The last two stand for nothing. */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Replaces what an element holds.
 * @param {HTMLElement} parent
 * @param {Child | Child[]} children
 */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of [children].flat()) if (child) parent.append(typeof child === 'string' ? printable(child) : child);
  return parent;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Child | Child[]} children
 */
export function element(tag, attributes = {}, children = []) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return fill(node, children);
}

/** @type {(children: Child[], separator: string) => Child[]} */
export const joined = (children, separator) =>
  children.filter(Boolean).flatMap((child, index) => (index > 0 ? [separator, child] : [child]));

/** @param {Child | Child[]} children */
export const note = (children) => element('p', { class: 'note' }, children);

/** @param {(Child | Child[])[]} cells */
export const tableRow = (cells) => element('tr', {}, cells.map((cell) => element('td', {}, cell)));

/**
 * Fills a description list with figures.
 * @param {string} id
 * @param {[name: Child, value: Child | Child[]][]} figures
 */
export function showFigures(id, figures) {
  fill(byId(id), figures.map(([name, value]) => element('div', {}, [element('dt', {}, name), element('dd', {}, value)])));
}

/**
 * @param {string} id
 * @param {(event: KeyboardEvent) => boolean} handle Says whether it took the key.
 */
export function onKeys(id, handle) {
  byId(id).addEventListener('keydown', (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && handle(event)) event.preventDefault();
  });
}

/** The size of the reader's text, in pixels. */
export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);
