/**
 * Converts between the assembler's columns and an editor's positions. They differ where the assembler drops a
 * character, such as a form feed, or ends a line where an editor does not.
 */

import { LINE_END, UNSEEN } from '../../asm/source/text.ts';
import { clamp } from '../../roms/kit/arithmetic.ts';

/** As in the Language Server Protocol: both count from 0, and a character is a UTF-16 unit. */
export type Position = { readonly line: number; readonly character: number };
export type Range = { readonly start: Position; readonly end: Position };
export type Location = { readonly file: string; readonly range: Range };
export type Edit = Location & { readonly newText: string };

/** One of the assembler's lines as the editor has it, as the assembler has `seen` it, and where it begins. */
type Row = Position & { readonly text: string; readonly seen: string };

const ANY_LINE_END = new RegExp(`(${LINE_END.source}|\\n)`);
const EDITOR_LINE_END = /\r\n|\r|\n/g;

const seen = (text: string): string => text.replace(UNSEEN, '');

const comparePositions = (a: Position, b: Position): number => a.line - b.line || a.character - b.character;

export const overlaps = (a: Range, b: Range): boolean =>
  comparePositions(a.start, b.end) <= 0 && comparePositions(b.start, a.end) <= 0;

export class Positions {
  /** The line end that the text uses. */
  readonly lineEnd: string;
  readonly #rows: Row[] = [];

  constructor(text: string) {
    this.lineEnd = text.match(EDITOR_LINE_END)?.[0] ?? '\n';
    const parts = text.split(ANY_LINE_END);
    for (let index = 0, line = 0, character = 0; index < parts.length; index += 2) {
      this.#rows.push({ line, character, text: parts[index], seen: seen(parts[index]) });
      const ends = parts[index + 1]?.match(EDITOR_LINE_END)?.length ?? 0;
      line += ends;
      character = ends > 0 ? 0 : character + parts[index].length + 1;
    }
  }

  get lineCount(): number {
    return this.#rows.length;
  }

  #row(line: number): Row {
    return this.#rows[clamp(line, 1, this.#rows.length) - 1];
  }

  /** The assembler's line of this number, from 1. */
  text(line: number): string {
    return this.#row(line).seen;
  }

  /** The range of a line's characters from index `from` up to `to`. */
  range(line: number, from: number, to = from): Range {
    const row = this.#row(line);
    const at = (offset = row.text.length): Position => ({
      line: row.line,
      character: row.character + clamp(offset, 0, row.text.length),
    });
    if (row.seen.length === row.text.length) return { start: at(from), end: at(to) };
    const offsets = row.text.split('').flatMap((character, offset) => (seen(character) ? [offset] : []));
    return { start: at(offsets[from]), end: at(to > from && to <= offsets.length ? offsets[to - 1] + 1 : offsets[to]) };
  }

  /** The assembler's line, from 1, and the index in it. */
  locate(position: Position): { line: number; index: number } {
    const line = this.#rows.findLastIndex((row) => comparePositions(row, position) <= 0) + 1 || 1;
    const row = this.#row(line);
    const before = position.line > row.line ? row.text : row.text.slice(0, position.character - row.character);
    return { line, index: seen(before).length };
  }
}

/** The edits must not overlap. A position past the end of its line, or of the text, stands for that end. */
export function applyEdits(text: string, edits: readonly Omit<Edit, 'file'>[]): string {
  const ends = [...text.matchAll(EDITOR_LINE_END)];
  const starts = [0, ...ends.map((end) => end.index + end[0].length)];
  const offsetOf = ({ line, character }: Position): number =>
    Math.min((starts[line] ?? text.length) + character, ends[line]?.index ?? text.length);
  let [result, done] = ['', 0];
  for (const { range, newText } of edits.toSorted((a, b) => comparePositions(a.range.start, b.range.start))) {
    result += text.slice(done, offsetOf(range.start)) + newText;
    done = offsetOf(range.end);
  }
  return result + text.slice(done);
}
