/** Reads an SVG as strokes: the edge of each filled shape, and the middle of each line. */

import type { Element } from '@xmldom/xmldom';
import svgpath from 'svgpath';
import { MediaError } from '../../roms/kit/media.ts';
import type { Point } from '../../roms/kit/picture.ts';
import { clip, type Region } from './clip.ts';
import { type Box, between, boundsOf, type Drawing, longerSide, type Stroke } from './drawing.ts';
import { spaceDots } from './spacing.ts';
import { CURVE_SEGMENTS, descendants, simplifySvg } from './svg-source.ts';

/** What dots cannot show, by the attribute that asks for it. */
const EFFECTS: Readonly<Record<string, string>> = {
  mask: 'a mask is ignored, so what it hides is drawn',
  filter: 'a filter, such as a blur or a shadow, is ignored',
  'stroke-dasharray': 'a dashed line is drawn unbroken',
};

interface Shape {
  readonly strokes: Stroke[];
  readonly stroked: boolean;
  /** Only what lies inside all of these shows. */
  readonly clips: readonly Region[];
}

/** De Casteljau's construction, for a curve of any degree. */
function onCurve(controls: readonly Point[], share: number): Point {
  if (controls.length === 1) return controls[0];
  return onCurve(
    controls.slice(1).map((point, at) => between(controls[at], point, share)),
    share,
  );
}

/** The transforms of an element and the groups around it, outermost first. */
function transformOf(element: Element): string {
  const outer = element.parentElement ? transformOf(element.parentElement) : '';
  return `${outer} ${element.getAttribute('transform') ?? ''}`;
}

function strokesOf(path: Element, closed: boolean, outerTransform = ''): Stroke[] {
  const strokes: Point[][] = [];
  const flipped = `scale(1 -1) ${outerTransform} ${transformOf(path)}`;
  svgpath(path.getAttribute('d') ?? '')
    .transform(flipped)
    .iterate(([command, ...numbers]) => {
      const points = numbers.flatMap((x, at) => (at % 2 === 0 ? [{ x, y: numbers[at + 1] }] : []));
      const stroke = strokes[strokes.length - 1];
      if (command === 'M') strokes.push(points);
      else if (command === 'L') stroke.push(points[0]);
      else if (command === 'Z') stroke.push(stroke[0]);
      else {
        const controls = [stroke[stroke.length - 1], ...points];
        for (let step = 1; step < CURVE_SEGMENTS; step++) stroke.push(onCurve(controls, step / CURVE_SEGMENTS));
        stroke.push(controls[controls.length - 1]);
      }
    });
  return strokes.filter(({ length }) => length > 1).map((stroke) => (closed ? [...stroke, stroke[0]] : stroke));
}

/** Collects the visible shapes, and names the effects that they ask for. */
function shapesIn(root: Element, warnings: Set<string>): Shape[] {
  const definitions = new Map(descendants(root.children[0]).map((each) => [`url(#${each.getAttribute('id')})`, each]));
  const visit = (element: Element, outerClips: readonly Region[]): Shape[] => {
    const attribute = (name: string): string => element.getAttribute(name) ?? '';
    if (attribute('opacity') === '0' || attribute('visibility') !== '') return [];
    for (const [name, warning] of Object.entries(EFFECTS)) if (attribute(name)) warnings.add(warning);
    if (definitions.get(attribute('fill'))?.tagName === 'pattern') warnings.add('a pattern is drawn only by its edge');
    const clips = [...outerClips];
    for (let owner: Element | undefined = element; owner; ) {
      owner = definitions.get(owner.getAttribute('clip-path') ?? '');
      if (owner) clips.push(descendants(owner, 'path').map((path) => strokesOf(path, true, transformOf(element))));
    }
    if (element.tagName === 'g') return [...element.children].flatMap((child) => visit(child, clips));
    const [filled, stroked] = ['fill', 'stroke'].map(
      (paint) => attribute(paint) !== 'none' && attribute(`${paint}-opacity`) !== '0',
    );
    if (element.tagName !== 'path' || !(filled || stroked)) return [];
    return [{ strokes: strokesOf(element, !stroked), stroked, clips }];
  };
  return [...root.children].flatMap((child) => visit(child, []));
}

/** True for a plain rectangle that covers the page, such as Figma puts behind a frame. */
function isBackground({ strokes, stroked }: Shape, page: Box): boolean {
  if (stroked || strokes.length !== 1) return false;
  const slack = longerSide(page) / 200;
  const beyond = (value: number, least: number, most: number): boolean => value < least + slack || value > most - slack;
  const { left, right, bottom, top } = boundsOf(strokes[0]);
  return (
    Math.max(left - page.left, page.right - right, bottom - page.bottom, page.top - top) < slack &&
    strokes[0].length <= 6 &&
    new Set(strokes[0].map(({ x, y }) => `${x},${y}`)).size === 4 &&
    strokes[0].every(({ x, y }) => beyond(x, page.left, page.right) && beyond(y, page.bottom, page.top))
  );
}

export async function readSvg(text: string): Promise<Drawing> {
  const { root, warnings: omissions } = await simplifySvg(text);
  const warnings = new Set(omissions);
  const [x, y, width, height] = (root.getAttribute('viewBox') ?? '').split(' ').map(Number);
  const frame = { left: x, right: x + width, bottom: -y - height, top: -y };
  const corners = [0, 1, 3, 2, 0].map((bits) => ({ x: x + (bits & 1) * width, y: -y - (bits >> 1) * height }));
  const shapes = shapesIn(root, warnings);
  while (shapes.length > 1 && isBackground(shapes[0], frame)) {
    shapes.shift();
    warnings.add('the rectangle that fills the page is taken for a background, and left out');
  }
  const strokes = shapes.flatMap((shape) => {
    const visible = clip(shape.strokes, shape.clips, longerSide(frame));
    // Clipping what is already clipped would cut each piece of a very long segment into as many again.
    const onPage = clip(shape.strokes, [[[corners]], ...shape.clips], longerSide(frame));
    const isCut = visible === shape.strokes ? onPage !== visible : onPage.flat().length < visible.flat().length;
    if (isCut) warnings.add('what lies outside the page (the viewBox) is left out');
    return onPage;
  });
  if (strokes.length === 0) throw new MediaError(['it has nothing to draw', ...warnings].join('; '));
  return {
    bounds: boundsOf(strokes.flat()),
    frame,
    warnings: [...warnings],
    dots: (most, spacing) => spaceDots(strokes, most, spacing),
  };
}
