/** A spatial hash of dots. It tells quickly whether one of them is near a point. */

import type { Point } from './point.ts';

/** The screen is divided into squares of 4 units. Their dots go in a table of 16 by 16 lists, which wraps round. */
const SQUARE_BITS = 2;
const SIDE = 16;
const EMPTY_LISTS: readonly number[] = Array.from({ length: SIDE * SIDE }, () => -1);

const listAt = (column: number, row: number): number => (row & (SIDE - 1)) * SIDE + (column & (SIDE - 1));

export class DotIndex {
  /** The last dot of each list, and for each dot the one before it in its list. -1 is none. */
  readonly #last = EMPTY_LISTS.slice();
  readonly #earlier: number[];

  constructor(private readonly dots: readonly Point[]) {
    const last = this.#last;
    const earlier = new Array<number>(dots.length);
    for (let dot = 0; dot < dots.length; dot++) {
      const list = listAt(dots[dot].x >> SQUARE_BITS, dots[dot].y >> SQUARE_BITS);
      earlier[dot] = last[list];
      last[list] = dot;
    }
    this.#earlier = earlier;
  }

  /** True if a dot is within `slack` of the point, both across and up. */
  has({ x, y }: Point, slack: number): boolean {
    const { dots } = this;
    const earlier = this.#earlier;
    // The table wraps round, so a wider search would only visit the same lists again.
    const reach = Math.min(slack, SIDE << SQUARE_BITS);
    for (let row = (y - reach) >> SQUARE_BITS; row <= (y + reach) >> SQUARE_BITS; row++) {
      for (let column = (x - reach) >> SQUARE_BITS; column <= (x + reach) >> SQUARE_BITS; column++) {
        for (let at = this.#last[listAt(column, row)]; at >= 0; at = earlier[at]) {
          const dot = dots[at];
          if (dot.x - x <= slack && x - dot.x <= slack && dot.y - y <= slack && y - dot.y <= slack) return true;
        }
      }
    }
    return false;
  }
}
