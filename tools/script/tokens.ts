/** Reads the tokens of one script line from left to right. A syntax error throws a `UsageError`. */

import { plainCharacters } from '../../asm/source/text.ts';
import { parseAddress, parseWord } from '../program/addresses.ts';
import type { Program } from '../program/program.ts';
import { quote, UsageError } from '../text/errors.ts';

/** About a year. The limit keeps every time in microseconds an exact integer. */
export const MAX_SECONDS = 30_000_000;
/** Accepts both the micro sign and the Greek mu, which look alike. */
const UNITS_US: Readonly<Record<string, number>> = { s: 1e6, ms: 1e3, us: 1, '\u00b5s': 1, '\u03bcs': 1 };
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\n', t: '\t', b: '\b', '"': '"', '\\': '\\' };
/** Text in straight quotes, or in a word processor's curly ones. */
const QUOTED = /["“”]((?:[^"“”\\]|\\.)*)["“”]/;
const BEFORE_COMMENT = new RegExp(`^(?:${QUOTED.source}|[^"“”#])*`);

/** Replaces a backslash and a key of `ESCAPES`. Any other backslash stands for itself. */
export function withEscapes(text: string): string {
  return text.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);
}

export interface FileUse {
  readonly use: 'tape' | 'picture' | 'screenshot';
  readonly path: string;
}

export class Tokens {
  /** The file that the line names, once `path` has read it. */
  file: FileUse | undefined;
  /** The line without its comment, as it was typed. */
  readonly #typed: string;
  /** What is left of it, with plain spaces and dashes. */
  #rest: string;

  constructor(
    line: string,
    readonly program: Program,
    private readonly memoryWords: number,
  ) {
    const plain = plainCharacters(line);
    this.#rest = BEFORE_COMMENT.exec(plain)?.[0] ?? '';
    if (/["“”]/.test(plain[this.#rest.length] ?? '')) throw new UsageError('the closing quotation mark is missing');
    this.#typed = line.slice(0, this.#rest.trimEnd().length);
    this.#rest = this.#rest.trim();
  }

  get atEnd(): boolean {
    return this.#rest === '';
  }

  /** Consumes the pattern if it matches at the start of the remaining text. */
  match(pattern: RegExp): RegExpExecArray | undefined {
    const found = pattern.exec(this.#rest);
    if (found?.index !== 0) return undefined;
    this.#rest = this.#rest.slice(found[0].length).trimStart();
    return found;
  }

  /** Like `match`, but throws if there is no match. `what` names the token in the message. */
  expect(what: string, pattern: RegExp): RegExpExecArray {
    return this.match(pattern) ?? this.#refuse(what);
  }

  /** Consumes a keyword if it comes next. */
  take(keyword: string): boolean {
    return this.#takeOneOf([keyword]) !== undefined;
  }

  oneOf<T extends string>(keywords: readonly T[]): T {
    return this.#takeOneOf(keywords) ?? this.#refuse(`one of ${keywords.join(', ')}`);
  }

  /** Consumes one of a table's keys, and returns its entry. */
  choose<T>(table: Readonly<Record<string, T>>): T {
    return table[this.oneOf(Object.keys(table))];
  }

  timeUs(): number {
    const [text, number, unit] = this.expect(
      'a time such as 2s, 40ms or 50us',
      /^(\d+\.?\d*|\.\d+)\s*([mMuU\u00b5\u03bc]?[sS])\b/,
    );
    const timeUs = Math.round(Number(number) * UNITS_US[unit.toLowerCase()]);
    if (!(timeUs <= MAX_SECONDS * 1e6)) throw new UsageError(`${quote(text)} is more than ${MAX_SECONDS} seconds`);
    return timeUs;
  }

  integer(what: string, least: number, most: number): number {
    const value = Number(this.expect(what, /^[-+]?\d+(?!\S)/)[0]);
    if (value < least || value > most) throw new UsageError(`${what} must be from ${least} to ${most}, not ${value}`);
    return value;
  }

  text(): string {
    return withEscapes(this.expect('text in quotation marks', QUOTED)[1]);
  }

  /** A file name, quoted or not, exactly as it was typed. Backslashes are kept, for Windows paths. */
  path(use: FileUse['use']): string {
    const typed = this.#typed.slice(-this.#rest.length);
    const [whole, quoted] = this.expect("a file's name", /^["“”]([^"“”]+)["“”]|^[^"“”]+/);
    this.file = { use, path: quoted ? typed.slice(1, 1 + quoted.length) : typed.slice(0, whole.length) };
    return this.file.path;
  }

  /** An expression without spaces. */
  address(): number {
    return parseAddress(this.program, this.expect('an address or a label', /^[^\s=<>!,]+/)[0], this.memoryWords);
  }

  /** An expression that runs to a comma or to the end of the line. */
  word(): number {
    return parseWord(this.program, this.expect('a value', /^[^,]+/)[0]);
  }

  end(): void {
    if (!this.atEnd) throw new UsageError(`${quote(this.#rest)} is left over at the end of the line`);
  }

  #takeOneOf<T extends string>(keywords: readonly T[]): T | undefined {
    const word = /^[\w-]*/.exec(this.#rest)?.[0].toLowerCase() as T;
    if (!keywords.includes(word)) return undefined;
    this.#rest = this.#rest.slice(word.length).trimStart();
    return word;
  }

  #refuse(what: string): never {
    throw new UsageError(this.atEnd ? `${what} is missing` : `expected ${what}, not ${quote(this.#rest)}`);
  }
}
