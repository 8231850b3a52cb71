import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MediaError } from '../../roms/kit/media.ts';
import { convert } from '../../tools/art/convert.ts';
import { KINDS } from '../../tools/art/kinds.ts';
import { readDrawing } from '../../tools/art/read.ts';
import { cases, damaged } from '../support/fuzz.ts';

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><clipPath id="c"><circle cx="50" cy="50" r="45"/></clipPath>
<g transform="rotate(30 50 50) scale(1.2)" clip-path="url(#c)"><path id="p" d="M10 10 C 20 80 70 5 90 60 L 15 75 z"/></g>
<use href="#p" x="5"/><rect x="20" y="30" width="40" height="25" fill="none" stroke="red"/></svg>`;

/** Changes only digits, so that the SVG stays well formed. */
const renumbered = fc
  .array(fc.tuple(fc.nat(), fc.constantFrom('0', '-7', '.001', '1e9', '1e15', '1e-30')), { minLength: 1, maxLength: 4 })
  .map((changes) => {
    const parts = SVG.split(/(?<=[" (MC])(\d+)/);
    for (const [at, number] of changes) parts[2 * (at % (parts.length >> 1)) + 1] = number;
    return Buffer.from(parts.join(''));
  });

test('a damaged drawing is refused, or gives dots within reach', async () => {
  const drawings = fc.oneof(damaged(SVG, ' ## \t#\n#  +.#\n ####\n'), renumbered);
  const convertsOrIsRefused = async (bytes, as) => {
    try {
      const [{ dots }] = convert(await readDrawing('drawing', bytes), { as }).tables;
      // An outline's dots move to the nearest cell of its grid, which is at most 96 units wide.
      const reach = KINDS[as].reach + (as === 'outline' ? 48 : 0);
      expect(dots.filter(({ x, y }) => !(Math.abs(x) <= reach && Math.abs(y) <= reach))).toEqual([]);
    } catch (error) {
      if (!(error instanceof MediaError)) throw error;
    }
  };
  await fc.assert(fc.asyncProperty(drawings, fc.constantFrom(...Object.keys(KINDS)), convertsOrIsRefused), cases(12));
});
