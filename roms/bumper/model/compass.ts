/** Headings and turns on Bumper Cars' floor. */

export type Heading = 'north' | 'east' | 'south' | 'west';
export type Turn = 'left' | 'right' | 'straight';

/** Clockwise, as the program numbers them. */
export const HEADINGS: readonly Heading[] = ['north', 'east', 'south', 'west'];
export const TURNS: readonly Turn[] = ['straight', 'left', 'right'];

const QUARTER_TURNS = { straight: 0, right: 1, about: 2, left: 3 };
export const STRIDES = {
  north: { dx: 0, dy: 1 },
  east: { dx: 1, dy: 0 },
  south: { dx: 0, dy: -1 },
  west: { dx: -1, dy: 0 },
} as const;

/** `turn` may also be a number of quarter turns to the right. */
export function turned(heading: Heading, turn: Turn | 'about' | number): Heading {
  const quarters = typeof turn === 'number' ? turn : QUARTER_TURNS[turn];
  return HEADINGS[(HEADINGS.indexOf(heading) + quarters) % HEADINGS.length];
}

/** The point `distance` ahead of another. */
export function ahead(from: { x: number; y: number }, heading: Heading, distance = 1): { x: number; y: number } {
  const { dx, dy } = STRIDES[heading];
  return { x: from.x + dx * distance, y: from.y + dy * distance };
}
