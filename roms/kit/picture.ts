/** Checks the dots of one frame against what a model expects. Glyphs and sprites come from text art, never from core. */

import { DotIndex } from './dot-index.ts';
import type { Point } from './point.ts';

export type { Point };

export interface Dot extends Point {
  /** As in the `dpy` instruction. */
  readonly intensity: number;
}

/** A line of text. `x` and `y` are the pen's position, as text.mac takes it. */
export interface Line extends Point {
  /** The distance between a character's dots. */
  readonly pitch: number;
  /** How many characters to read. The default is to the edge of the screen. */
  readonly length?: number;
  /** Read only the dots of this intensity. */
  readonly intensity?: number;
}

export interface Difference {
  readonly field: string;
  readonly model: unknown;
  readonly program: unknown;
}

/** The intensity of each of pace.mac's inks. */
export const INK = { dimmer: 5, dim: 6, soft: 7, plain: 0, strong: 1, bright: 2, glare: 3 } as const;
/** The pitch of each of text.mac's sizes. */
export const PITCH = { small: 2, medium: 4, large: 8, huge: 16 } as const;
/** A character's cell, in dots. */
const CELL = { columns: 6, rows: 8 };

/** Text has only even y, but `show` may draw a recorded dot one unit further from the centre. */
const toEven = (y: number): number => (y < 0 ? y + 1 : y) & ~1;

/** Reads text art. `[name]` begins a sprite, `#` is a dot, `+` its origin and `@` both. A line of `/` is a comment. */
export function parseSprites(text: string): Map<string, Point[]> {
  const sections = text.replace(/^\/.*/gm, '').matchAll(/^\[(.*)\]([^[]*)/gm);
  return new Map(
    [...sections].map(([, name, art]) => {
      const cells = art.split(/\r\n?|\n/).flatMap((line, y) => [...line].map((mark, x) => ({ mark, x, y })));
      const origin = cells.find(({ mark }) => '+@'.includes(mark));
      if (!origin) throw new Error(`the sprite [${name}] has no + or @ for its origin`);
      const dots = cells.filter(({ mark }) => '#@'.includes(mark));
      return [name, dots.map(({ x, y }) => ({ x: x - origin.x, y: origin.y - y }))];
    }),
  );
}

/** A line of text is kept as its columns, from the left. Each has one bit for each of its lit rows. */
type Columns = number[];

function light(columns: Columns, column: number, row: number): void {
  while (columns.length <= column) columns.push(0);
  columns[column] |= 1 << row;
}

/** Each character's columns, as the digits of one number. */
function glyphsOf(columns: Columns): number[] {
  const glyphs: number[] = [];
  for (let first = 0; first < columns.length; first += CELL.columns) {
    let glyph = 0;
    for (let at = Math.min(first + CELL.columns, columns.length) - 1; at >= first; at--) {
      glyph = glyph * (1 << CELL.rows) + columns[at];
    }
    glyphs.push(glyph);
  }
  return glyphs;
}

/** Reads font.txt, into the character for each glyph. */
export function parseFont(text: string): Map<number, string> {
  const font = new Map<number, string>();
  for (const [name, points] of parseSprites(text)) {
    const columns: Columns = [];
    for (const { x, y } of points) light(columns, x, y);
    for (const [at, glyph] of glyphsOf(columns).entries()) font.set(glyph, name[at]);
  }
  return font;
}

export interface Art {
  readonly font: ReadonlyMap<number, string>;
  readonly sprites: ReadonlyMap<string, readonly Point[]>;
}

function sortByInk(dots: readonly Dot[]): Dot[][] {
  const byInk: Dot[][] = [[], [], [], [], [], [], [], []];
  for (let at = 0; at < dots.length; at++) {
    const same = byInk[dots[at].intensity];
    // Node 20 does this several times faster than `push`.
    same[same.length] = dots[at];
  }
  return byInk;
}

export class PictureCheck<State = unknown> {
  /** The first expectation that failed. */
  difference: Difference | undefined;
  #byInk: Dot[][] | undefined;

  constructor(
    private readonly art: Art,
    /** The model's state after this frame. */
    readonly state: State,
    /** In the order in which they were drawn. */
    readonly dots: readonly Dot[],
    /** All that the program has typed in this trial. */
    readonly typed = '',
    /** The frame before. The chain goes back four frames at most. */
    public previous?: PictureCheck<State>,
  ) {}

  /** The dots of one intensity. */
  ink(intensity: number): readonly Dot[] {
    this.#byInk ??= sortByInk(this.dots);
    return this.#byInk[intensity] ?? [];
  }

  /** A sprite's dots, in characters from its origin. */
  sprite(name: string): readonly Point[] {
    const points = this.art.sprites.get(name);
    if (!points) throw new Error(`the text art has no sprite [${name}]`);
    return points;
  }

  /** In capitals, without trailing spaces. Dots off the line's grid are ignored, and a misshapen character is `?`. */
  readText({ x, y, pitch, length = Infinity, intensity }: Line): string {
    const dots = intensity === undefined ? this.dots : this.ink(intensity);
    const columns: Columns = [];
    const foot = toEven(y);
    const top = foot + pitch * CELL.rows;
    const width = length * CELL.columns * pitch;
    for (let at = 0; at < dots.length; at++) {
      const dot = dots[at];
      const across = dot.x - x;
      if (dot.y < foot - 1 || dot.y > top || across < 0 || across >= width) continue;
      const row = (toEven(dot.y) - foot) / pitch;
      const column = across / pitch;
      if (row >= 0 && row < CELL.rows && row === (row | 0) && column === (column | 0))
        light(columns, column | 0, row | 0);
    }
    let text = '';
    for (const glyph of glyphsOf(columns)) text += glyph ? (this.art.font.get(glyph) ?? '?') : ' ';
    return text;
  }

  expect(name: string, model: unknown, program: unknown): void {
    if (model !== program) this.difference ??= { field: `picture: ${name}`, model, program };
  }

  expectText(text: string, line: Line): void {
    const wanted = text.toUpperCase();
    const read = this.readText(line);
    if (read !== wanted) this.expect(`text at ${line.x}, ${line.y}`, wanted, read);
  }

  /** Expects a dot within `slack` of each point. Other dots are allowed. */
  expectDots(name: string, points: readonly Point[], drawn: readonly Point[] | DotIndex = this.dots, slack = 0): void {
    const index = drawn instanceof DotIndex ? drawn : new DotIndex(drawn);
    const missing = points.find((point) => !index.has(point, slack));
    if (missing) this.expect(name, `a dot at ${missing.x}, ${missing.y}`, 'none there');
  }
}
