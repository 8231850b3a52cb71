/** A cursor over a run of lines. What a name means decides how the text after it is read, so there are no tokens. */

import type { SourceLine } from './source-text.ts';
import type { Place } from './types.ts';

export interface Name {
  /** Without overbars. */
  readonly spelling: string;
  /** The first six characters, which alone tell names apart. */
  readonly key: string;
  readonly barred: boolean;
  readonly place: Place;
}

const NO_LINE: SourceLine = { file: '', number: 0, text: '', code: '' };

export const keyOfName = (spelling: string): string => spelling.slice(0, 6);

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const isOverbar = (code: number): boolean => code === 92 || code === 126;

export class Scanner {
  line = NO_LINE;
  /** The index in the line of the next character. */
  at = 0;
  /** The index in `lines` of the next line. */
  nextIndex = 0;

  constructor(readonly lines: readonly SourceLine[]) {}

  nextLine(): boolean {
    if (this.nextIndex >= this.lines.length) return false;
    this.line = this.lines[this.nextIndex++];
    this.at = 0;
    return true;
  }

  /** The next character, or '' at the end of the line. */
  peek(): string {
    return this.line.code.charAt(this.at);
  }

  /** The next character that is not a space. */
  peekPastSpaces(): string {
    let at = this.at;
    while (this.line.code.charAt(at) === ' ') at++;
    return this.line.code.charAt(at);
  }

  accept(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  acceptPastSpaces(character: string): boolean {
    if (this.peekPastSpaces() !== character) return false;
    this.skipSpaces();
    return this.accept(character);
  }

  skipSpaces(): void {
    while (this.peek() === ' ') this.at++;
  }

  /** Passes over spaces and tabs. */
  skipBlanks(): void {
    while (this.peek() === ' ' || this.peek() === '\t') this.at++;
  }

  skipLine(): void {
    this.at = this.line.code.length;
  }

  rest(): string {
    return this.line.code.slice(this.at);
  }

  afterSpace(): boolean {
    return this.line.code.charAt(this.at - 1) === ' ';
  }

  /** True when only spaces lie before a tab, a slash or the end of the line. */
  atStatementEnd(): boolean {
    const next = this.peekPastSpaces();
    return next === '' || next === '\t' || next === '/';
  }

  /** True at a letter, a digit or an overbar. */
  atWord(): boolean {
    if (this.at >= this.line.code.length) return false;
    const code = this.line.code.charCodeAt(this.at);
    return isLetter(code) || isDigit(code) || isOverbar(code);
  }

  /** Takes a run of letters, digits and overbars. */
  word(): string {
    const from = this.at;
    while (this.atWord()) this.at++;
    return this.line.code.slice(from, this.at);
  }

  /** Takes a name, or nothing if the next word has no letter. */
  name(): Name | undefined {
    const text = this.line.code;
    const from = this.at;
    let letters = false;
    let barred = false;
    let at = from;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (isLetter(code)) letters = true;
      else if (isOverbar(code)) barred = true;
      else if (!isDigit(code)) break;
    }
    if (!letters) return undefined;
    this.at = at;
    const spelling = barred ? text.slice(from, at).replace(/[\\~]/g, '') : text.slice(from, at);
    return { spelling, key: keyOfName(spelling), barred, place: this.since(from) };
  }

  /** The place of what lies between an earlier index and the cursor. */
  since(from: number): Place {
    return { file: this.line.file, line: this.line.number, column: from + 1, length: this.at - from };
  }

  /** The place of the next character. */
  here(): Place {
    return { ...this.since(this.at), length: 1 };
  }
}
