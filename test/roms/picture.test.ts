import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DotIndex } from '../../roms/kit/dot-index.ts';

test('a DotIndex finds what a search of every dot finds, with any slack and between whole units too', () => {
  const halves = (most) => fc.integer({ min: -2 * most, max: 2 * most }).map((n) => n / 2);
  const point = fc.record({ x: halves(300), y: halves(40) });
  const slack = fc.constantFrom(0, 0.5, 1, 2.5, 10, 127, 128, 200, Infinity);
  fc.assert(
    fc.property(fc.array(point, { maxLength: 80, size: 'max' }), point, slack, (dots, at, slack) => {
      const isNear = ({ x, y }) => Math.abs(x - at.x) <= slack && Math.abs(y - at.y) <= slack;
      expect(new DotIndex(dots).has(at, slack)).toBe(dots.some(isNear));
    }),
    { numRuns: 500 },
  );
});
