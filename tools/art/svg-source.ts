/**
 * Simplifies an SVG with resvg, which applies its styles, units and references, and turns every shape into a path.
 * resvg drops what it cannot use without a word, so the source is first searched for such things.
 */

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { DOMParser, type Element } from '@xmldom/xmldom';
import svgpath from 'svgpath';
import { MediaError } from '../../roms/kit/media.ts';
import { messageOf, quote } from '../text/errors.ts';

const resvgLoaded = initWasm(readFileSync(createRequire(import.meta.url).resolve('@resvg/resvg-wasm/index_bg.wasm')));

/** A curve becomes this many segments. Each then turns too little to be taken for a corner. */
export const CURVE_SEGMENTS = 16;
const MAX_POINTS = 500_000;
const CONVERT_TEXT = 'is left out. Convert it to paths in your editor';
const ANIMATION = 'is ignored: the drawing is taken as it stands before any animation';
const UNUSABLE: ReadonlyMap<string, string> = new Map([
  ['text', CONVERT_TEXT],
  ['flowRoot', CONVERT_TEXT],
  ['image', 'is left out. Give the picture to `type30 art` as a PNG'],
  ['foreignObject', 'is left out'],
  ['script', 'is not run'],
  ...['animate', 'animateMotion', 'animateTransform', 'set'].map((name) => [name, ANIMATION] as const),
]);
/** The attributes without which a shape has no size. */
const SIZES: ReadonlyMap<string, readonly string[]> = new Map([
  ['rect', ['width', 'height']],
  ['circle', ['r']],
  ['ellipse', ['rx', 'ry']],
  ['polygon', ['points']],
  ['polyline', ['points']],
]);

function rootOf(text: string): Element {
  // resvg is the judge of what is well formed. This parser would also object to the entities of Illustrator's files.
  return new DOMParser({ onError: () => {} }).parseFromString(text, 'text/xml').documentElement as Element;
}

export const descendants = (element: Element, name = '*'): Element[] => [...element.getElementsByTagName(name)];

function problemWith(element: Element, ids: ReadonlySet<string | null>): string | undefined {
  const name = element.localName ?? '';
  const target = element.getAttribute('href') ?? element.getAttribute('xlink:href') ?? '';
  if (name === 'use' && target !== '' && !(target.startsWith('#') && ids.has(target.slice(1)))) {
    return `is left out, since ${quote(target)} is not in this file`;
  }
  const mistake = name === 'path' && svgpath(element.getAttribute('d') ?? '').err;
  if (mistake) return `is drawn only up to a mistake: ${mistake.replace('SvgPath: ', '')}`;
  const lacking = SIZES.get(name)?.find((size) => !/^[^-]*\d|^-.*[\s,]/.test(element.getAttribute(size) ?? ''));
  return lacking ? `is left out, since it has no valid ${lacking}` : UNUSABLE.get(name);
}

/** One warning for each kind of problem, at the first element that has it. `skippedLines` were cut from the file's top. */
function problemsIn(elements: readonly Element[], skippedLines: number): string[] {
  const ids = new Set(elements.map((element) => element.getAttribute('id')));
  const found = new Map<string, { first: Element; problem: string; others: number }>();
  for (const element of elements) {
    const problem = problemWith(element, ids);
    if (!problem) continue;
    const same = found.get(element.localName + problem);
    if (same) same.others++;
    else found.set(element.localName + problem, { first: element, problem, others: 0 });
  }
  return [...found.values()].map(({ first, problem, others }) => {
    const more = others > 0 ? `, like ${others} more,` : '';
    return `the <${first.localName}> on line ${skippedLines + (first.lineNumber ?? 1)}${more} ${problem}`;
  });
}

/** Counts the points of every path, clip paths included, before anything is built from them. */
function hasTooManyPoints(simplified: string): boolean {
  let points = 0;
  for (const [, command] of simplified.matchAll(/[" ]([MLQC]) /g)) {
    points += command === 'M' || command === 'L' ? 1 : CURVE_SEGMENTS;
    if (points > MAX_POINTS) return true;
  }
  return false;
}

/** The simplified SVG has only groups and paths, whose segments are absolute and are lines or Bézier curves. */
export async function simplifySvg(text: string): Promise<{ root: Element; warnings: string[] }> {
  await resvgLoaded;
  // An SVG copied out of a web page often lacks its namespace.
  const whole = text
    .trimStart()
    .replace(/<svg(?=[\s>])(?![^>]*\sxmlns\s*=)/, '<svg xmlns="http://www.w3.org/2000/svg"');
  try {
    const simplified = new Resvg(whole).toString();
    if (hasTooManyPoints(simplified)) {
      throw new MediaError('it has too many curves. Simplify it in your editor, or export it as a PNG');
    }
    const root = rootOf(simplified);
    const elements = descendants(rootOf(text.trimStart()));
    const blankLines = text.slice(0, text.indexOf('<')).split('\n').length - 1;
    return { root, warnings: problemsIn(elements, blankLines) };
  } catch (error) {
    if (error instanceof MediaError) throw error;
    throw new MediaError(`it is not a valid SVG: ${messageOf(error).replace(/^SVG data parsing failed cause /, '')}`);
  }
}
