import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DotIndex } from '../../roms/kit/dot-index.ts';

test('a DotIndex finds what a search of every dot finds, with any slack and between whole units too', () => {
  const halves = (most) => fc.integer({ min: -2 * most, max: 2 * most }).map((n) => n / 2);
  // Points must often be close together, and sometimes far enough apart for the table to wrap round.
  const point = fc.record({ x: fc.oneof(halves(4), halves(300)), y: fc.oneof(halves(2), halves(40)) });
  const slack = fc.constantFrom(0, 0.5, 1, 2.5, 10, 127, 128, 200, Infinity);
  fc.assert(
    fc.property(fc.array(point, { maxLength: 80, size: 'max' }), point, slack, (dots, at, slack) => {
      const isNear = ({ x, y }) => Math.abs(x - at.x) <= slack && Math.abs(y - at.y) <= slack;
      expect(new DotIndex(dots).has(at, slack)).toBe(dots.some(isNear));
    }),
    { numRuns: 500 },
  );
});
