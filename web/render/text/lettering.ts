// Sets words with the browser's own fonts, which shape every script, and measures how far each pixel is from them.

import { Align, Font } from '../../generated/dw/view.ts';
import { required } from '../device/support.ts';

/** Of an em, unless the whole would then pass one of the two limits. */
const EM_PIXELS = 72;
const MAX_SIDE_PIXELS = 4096;
const MAX_PIXELS = 1 << 20;
const LINE_EMS = 1.25;
/** Distances are kept this far to either side of an edge. The margin also holds accents that overshoot their line. */
export const REACH_EMS = 0.16;
const MARGIN_EMS = 0.35;
const FAMILIES = {
  [Font.Sans]: 'system-ui, sans-serif',
  [Font.Serif]: 'Georgia, serif',
  [Font.Mono]: 'ui-monospace, monospace',
};
const RIGHT_TO_LEFT = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
const FAR = 1e20;

export interface Setting {
  words: string;
  /** Ems at which lines wrap; 0 for never. */
  width: number;
  font: Font;
  bold: boolean;
  align: Align;
}

export interface Lettering {
  /** RGBA, from the top row down. Alpha is 0.5 on an edge, and 1 well inside. */
  pixels: Uint8Array;
  width: number;
  height: number;
  emPixels: number;
  /** RGB is then its colours, as of an emoji. Otherwise it is how much of the pixel is covered. */
  hasColors: boolean;
}

interface Line {
  text: string;
  direction: 'ltr' | 'rtl';
}

function pieces(text: string, granularity: 'word' | 'grapheme'): string[] {
  const found: string[] = [];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity }).segment(text)) {
    // Punctuation stays with the word that it opens or closes.
    const before = found.at(-1);
    const joins =
      granularity === 'word' &&
      before &&
      (/^[\s\p{Pe}\p{Pf}\p{Po}\p{Pd}]/u.test(segment) || /[\p{Ps}\p{Pi}\p{Sc}]$/u.test(before));
    if (joins) found[found.length - 1] += segment;
    else found.push(segment);
  }
  return found;
}

function wrap(paragraph: string, fits: (line: string) => boolean): string[] {
  if (fits(paragraph)) return [paragraph];
  const lines = [''];
  for (const piece of pieces(paragraph, 'word').flatMap((word) =>
    fits(word.trimEnd()) ? [word] : pieces(word, 'grapheme'),
  )) {
    const line = lines.at(-1) ?? '';
    if (line === '' || fits((line + piece).trimEnd())) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/** Felzenszwalb and Huttenlocher's transform, along each of `lines` runs of a grid of squared distances. */
function sweep(grid: Float32Array, lines: number, lineStep: number, length: number, step: number): void {
  const values = new Float64Array(length);
  const roots = new Int32Array(length);
  const bounds = new Float64Array(length + 1);
  const at = (array: Float64Array | Int32Array, index: number): number => array[index] as number;
  for (let line = 0; line < lines; line++) {
    for (let i = 0; i < length; i++) values[i] = grid[line * lineStep + i * step] as number;
    bounds[0] = -FAR;
    bounds[1] = FAR;
    for (let i = 1, last = 0; i < length; i++) {
      let crossing: number;
      do {
        const root = at(roots, last);
        crossing = (at(values, i) - at(values, root) + i * i - root * root) / (2 * (i - root));
      } while (crossing <= at(bounds, last) && --last >= 0);
      roots[++last] = i;
      bounds[last] = crossing;
      bounds[last + 1] = FAR;
    }
    for (let i = 0, nearest = 0; i < length; i++) {
      while (at(bounds, nearest + 1) < i) nearest++;
      grid[line * lineStep + i * step] = at(values, at(roots, nearest)) + (i - at(roots, nearest)) ** 2;
    }
    roots[0] = 0;
  }
}

/** To the nearest pixel on one side of the edge. A pixel that is partly covered says where in it the edge lies. */
function distancesTo(side: 1 | -1, { data, width, height }: ImageData): Float32Array {
  const grid = new Float32Array(width * height);
  for (let pixel = 0; pixel < grid.length; pixel++) {
    const short = side * (0.5 - (data[4 * pixel + 3] as number) / 255);
    grid[pixel] = short >= 0.5 ? FAR : Math.max(short, 0) ** 2;
  }
  sweep(grid, width, 1, height, width);
  sweep(grid, height, width, width, 1);
  return grid;
}

function measure(image: ImageData, emPixels: number): Lettering {
  const { data, width, height } = image;
  const [outside, inside] = [distancesTo(1, image), distancesTo(-1, image)];
  let hasColors = false;
  for (let at = 0; at < data.length && !hasColors; at += 4)
    hasColors =
      data[at + 3] === 255 && Math.min(data[at] as number, data[at + 1] as number, data[at + 2] as number) < 200;
  for (let pixel = 0, at = 0; at < data.length; pixel++, at += 4) {
    const cover = data[at + 3] as number;
    if (!hasColors || cover === 0) data.fill(hasColors ? 255 : cover, at, at + 3);
    const depth = Math.sqrt(inside[pixel] as number) - Math.sqrt(outside[pixel] as number);
    data[at + 3] = 255 * (0.5 + depth / (2 * REACH_EMS * emPixels));
  }
  return { pixels: new Uint8Array(data.buffer), width, height, emPixels, hasColors };
}

export function letter({ words, width, font, bold, align }: Setting): Lettering {
  const canvas = new OffscreenCanvas(1, 1);
  const pen = required(canvas.getContext('2d', { willReadFrequently: true }), 'a canvas for text');
  const fontOf = (pixels: number): string => `${bold ? 700 : 400} ${pixels}px ${FAMILIES[font]}`;
  pen.font = fontOf(EM_PIXELS);
  const emsOf = (text: string): number => pen.measureText(text).width / EM_PIXELS;
  const lines = words.split('\n').flatMap((paragraph): Line[] => {
    const direction = RIGHT_TO_LEFT.test(paragraph) ? 'rtl' : 'ltr';
    return wrap(paragraph, (line) => width === 0 || emsOf(line) <= width).map((text) => ({ text, direction }));
  });

  const widest = Math.max(...lines.map(({ text }) => emsOf(text)), align === Align.Center ? 0 : width);
  const [across, down] = [widest + 2 * MARGIN_EMS, lines.length * LINE_EMS + 2 * MARGIN_EMS];
  const em = Math.min(EM_PIXELS, MAX_SIDE_PIXELS / Math.max(across, down), Math.sqrt(MAX_PIXELS / (across * down)));
  canvas.width = Math.max(Math.floor(across * em), 1);
  canvas.height = Math.max(Math.floor(down * em), 1);
  const textAlign = (['left', 'center', 'right'] as const)[align];
  Object.assign(pen, { font: fontOf(em), fillStyle: 'white', textBaseline: 'middle', textAlign });
  for (const [index, { text, direction }] of lines.entries()) {
    pen.direction = direction;
    pen.fillText(text, (MARGIN_EMS + (widest * align) / 2) * em, (MARGIN_EMS + (index + 0.5) * LINE_EMS) * em);
  }
  return measure(pen.getImageData(0, 0, canvas.width, canvas.height), em);
}
