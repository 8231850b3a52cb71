/** A cursor over lines. There is no separate lexer, since a name's meaning decides how the text after it is read. */

import type { Place, SourceLine } from '../source/place.ts';
import type { Token, TokenKind } from './record.ts';
import { keyOfName, type Name } from './vocabulary.ts';

const NO_LINE: SourceLine = { file: '', number: 0, text: '', code: '' };

/** Letters, digits and overbars. */
const IN_WORD = /[a-zA-Z0-9\\~]/;
const WORD = /[a-zA-Z0-9\\~]*/y;
const NAME = /\.?[0-9\\~]*[a-zA-Z][a-zA-Z0-9\\~]*/y;
const OVERBAR = /[\\~]/;

/** The name at each index of a line, or null for none, once a scanner has looked. Every pass and call rereads a line. */
const NAMES_FOUND = new WeakMap<SourceLine, (Name | null)[]>();

/**
 * Most assemblies end before V8 has optimised them, and until then every call and every read of a field takes time. So
 * the methods here call each other little, and leave loops over characters to regular expressions.
 */
export class Scanner {
  line = NO_LINE;
  /** A copy of `line.code`. */
  code = '';
  /** True if the line is in DEC's dialect. */
  dec = false;
  /** The index in the line of the next character. */
  at = 0;
  /** The index in `lines` of the next line. */
  nextIndex = 0;
  /** Where `mark` records tokens, if they are wanted. */
  tokens: Token[] | undefined;
  private names: (Name | null)[] | undefined;

  /** Reading begins at index `from` of the first line, and ends at index `to` of the last. */
  constructor(
    readonly lines: readonly SourceLine[],
    private readonly from = 0,
    private readonly to?: number,
  ) {}

  nextLine(): boolean {
    const { lines, nextIndex, to } = this;
    if (nextIndex >= lines.length) return false;
    const line = lines[nextIndex];
    this.line = line;
    this.code = to !== undefined && nextIndex === lines.length - 1 ? line.code.slice(0, to) : line.code;
    this.dec = line.dec === true;
    this.at = nextIndex === 0 ? this.from : 0;
    this.nextIndex = nextIndex + 1;
    this.names = undefined;
    return true;
  }

  /** The next character, or '' at the end of the line. */
  peek(): string {
    return this.code[this.at] ?? '';
  }

  /** The next character that is not a space. */
  peekPastSpaces(): string {
    let { code, at } = this;
    let next = code[at];
    while (next === ' ') next = code[++at];
    return next ?? '';
  }

  /** Takes the next characters as a token, if they are the given ones. */
  accept(text: string, kind: TokenKind = 'separator'): boolean {
    const { code, at } = this;
    if (!code.startsWith(text, at)) return false;
    this.at = at + text.length;
    if (this.tokens) this.mark(kind, at);
    return true;
  }

  acceptPastSpaces(character: string): boolean {
    if (this.peekPastSpaces() !== character) return false;
    this.skipSpaces();
    return this.accept(character);
  }

  /** Returns the character after them. */
  skipSpaces(): string {
    let next = this.code[this.at];
    while (next === ' ') next = this.code[++this.at];
    return next ?? '';
  }

  /** Skips spaces and tabs, and returns the character after them. */
  skipBlanks(): string {
    let next = this.code[this.at];
    while (next === '\t' || next === ' ') next = this.code[++this.at];
    return next ?? '';
  }

  skipLine(): void {
    this.at = this.code.length;
  }

  /** A comment runs to the end of its line, or in DEC's dialect to the next tab. */
  skipComment(): void {
    const tab = this.dec ? this.code.indexOf('\t', this.at) : -1;
    this.at = tab < 0 ? this.code.length : tab;
  }

  rest(): string {
    return this.code.slice(this.at);
  }

  /** True when only spaces lie before a tab, a slash or the end of the line. */
  atStatementEnd(): boolean {
    const next = this.peekPastSpaces();
    return next === '' || next === '\t' || next === '/';
  }

  /** True at a letter, a digit or an overbar. */
  atWord(): boolean {
    return IN_WORD.test(this.peek());
  }

  /** Takes a run of letters, digits and overbars. */
  word(): string {
    const { code, at: from } = this;
    WORD.lastIndex = from;
    if (WORD.test(code)) this.at = WORD.lastIndex;
    return code.slice(from, this.at);
  }

  /** Takes a name, or nothing if the next word has no letter. A local name begins with a dot. */
  name(): Name | undefined {
    const { at } = this;
    const names = this.names ?? this.recallNames();
    const name = names[at];
    if (name === undefined) {
      const found = this.findName();
      names[at] = found ?? null;
      return found;
    }
    if (name === null) return undefined;
    this.at = at + name.place.length;
    return name;
  }

  private recallNames(): (Name | null)[] {
    this.names = NAMES_FOUND.get(this.line);
    if (!this.names) {
      this.names = [];
      NAMES_FOUND.set(this.line, this.names);
    }
    return this.names;
  }

  private findName(): Name | undefined {
    const { code, at: from } = this;
    NAME.lastIndex = from;
    if (!NAME.test(code)) return undefined;
    const to = NAME.lastIndex;
    this.at = to;
    const written = code.slice(from, to);
    const barred = OVERBAR.test(written);
    const unbarred = barred ? written.replace(/[\\~]/g, '') : written;
    const spelling = this.dec ? unbarred.toLowerCase() : unbarred;
    const key = keyOfName(spelling);
    // The same fields as `withKey` gives.
    return {
      spelling,
      key,
      barred,
      capital: spelling !== unbarred,
      place: this.since(from),
      listed: undefined,
      long: undefined,
    };
  }

  /** Records the text from an earlier index to the cursor as a token. */
  mark(kind: TokenKind, from: number, name?: Name, fullName?: string): void {
    this.tokens?.push({ kind, line: this.line, from, to: this.at, name, fullName });
  }

  /** Records the name that was just taken. */
  markName(kind: TokenKind, name: Name, fullName?: string): void {
    if (this.tokens) this.mark(kind, name.place.column - 1, name, fullName);
  }

  /** The place of the text from an earlier index to the cursor. */
  since(from: number): Place {
    const { file, number } = this.line;
    return { file, line: number, column: from + 1, length: this.at - from };
  }

  /** The place of the next character. */
  here(): Place {
    return { ...this.since(this.at), length: 1 };
  }
}
