// The axis of program counters that the charts share, and a canvas to draw along it.
import { address, amend, formatSpan } from './address.js';
import { byId, rem } from './dom.js';
import { clamp } from './text.js';

/** @import { Span } from './data.js' */
/** @import { Unit } from './unit.js' */

const MIN_ZOOM_SPAN = 32;
const GUTTER_REM = 3.25;
const MARGIN_REM = 0.75;

/**
 * The nearest zoom that a unit's code allows. With none, all of its instructions.
 * @type {(unit: Unit, wanted?: Span) => Span}
 */
export function fitZoom(unit, wanted = { from: 0, to: unit.codeEnd }) {
  const size = Math.max(unit.codeEnd, 1);
  const span = Math.round(clamp(wanted.to - wanted.from, Math.min(MIN_ZOOM_SPAN, size), size));
  const from = Math.round(clamp((wanted.from + wanted.to - span) / 2, 0, size - span));
  return { from, to: from + span };
}

/** @type {(unit: Unit, wanted?: Span) => void} */
export function setZoom(unit, wanted) {
  const zoom = fitZoom(unit, wanted);
  amend({ ...address, zoom: zoom.to - zoom.from < unit.codeEnd ? formatSpan(zoom) : undefined });
}

export class Axis {
  /** @param {Span} zoom */
  constructor(zoom) {
    this.zoom = zoom;
    this.rem = rem();
    this.left = Math.round(GUTTER_REM * this.rem);
    this.width = Math.max(byId('slot-chart').clientWidth - this.left - MARGIN_REM * this.rem, 1);
    this.pcsPerPixel = (zoom.to - zoom.from) / this.width;
  }

  /** @param {number} pc Its left edge. */
  x(pc) {
    return this.left + (pc - this.zoom.from) / this.pcsPerPixel;
  }

  /** @param {number} x */
  pcAt(x) {
    return clamp(Math.floor(this.zoom.from + (x - this.left) * this.pcsPerPixel), this.zoom.from, this.zoom.to - 1);
  }

  /** Round program counters, far enough apart for their labels. */
  ticks() {
    const least = Math.max(this.pcsPerPixel * 4 * this.rem, 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    const first = Math.ceil(this.zoom.from / step);
    return Array.from({ length: Math.ceil(this.zoom.to / step) - first }, (_, index) => (first + index) * step);
  }
}

/** A cleared canvas. Its colours are named by the style's variables. */
export class Plot {
  /** @param {string} id @param {Axis} axis */
  constructor(id, axis) {
    const canvas = /** @type {HTMLCanvasElement} */ (byId(id));
    this.axis = axis;
    this.style = getComputedStyle(canvas);
    this.height = canvas.clientHeight;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = `${0.6875 * axis.rem}px ${this.style.getPropertyValue('--mono')}`;
    this.pen.textBaseline = 'middle';
  }

  /** @param {string} colour */
  ink(colour) {
    this.pen.fillStyle = this.style.getPropertyValue(`--${colour}`);
  }

  /** @param {string} colour */
  hatch(colour) {
    const tile = new OffscreenCanvas(4, 4);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext('2d'));
    pen.fillStyle = this.style.getPropertyValue(`--${colour}-soft`);
    pen.fillRect(0, 0, tile.width, tile.height);
    pen.fillStyle = this.style.getPropertyValue(`--${colour}`);
    for (let i = 0; i < tile.width; i++) pen.fillRect(i, tile.height - 1 - i, 1, 1);
    this.pen.fillStyle = /** @type {CanvasPattern} */ (this.pen.createPattern(tile, 'repeat'));
  }

  /** @param {string} text @param {number} x @param {number} y @param {CanvasTextAlign} align */
  label(text, x, y, align, colour = 'muted') {
    this.ink(colour);
    this.pen.textAlign = align;
    this.pen.fillText(text, x, y);
  }

  /** @param {string} text @param {number} y */
  gutterLabel(text, y) {
    this.label(text, this.axis.left - this.axis.rem / 3, y, 'right');
  }

  /**
   * The pixels of what is in view of a span: at least one, unless it is out of view.
   * @param {Span} span
   */
  pixels({ from, to }) {
    const { axis } = this;
    const left = Math.round(axis.x(Math.max(from, axis.zoom.from)));
    const visible = from < axis.zoom.to && to > axis.zoom.from;
    return { left, width: visible ? Math.max(Math.round(axis.x(Math.min(to, axis.zoom.to))) - left, 1) : 0 };
  }

  /** @param {Span[]} spans @param {number} top @param {number} height */
  bars(spans, top, height) {
    for (const { left, width } of spans.map((span) => this.pixels(span))) if (width > 0) this.pen.fillRect(left, top, width, height);
  }
}
