/** How DEC's own MACRO reads signs, sums, origins, characters and the end of a body. See docs/reference/language.md. */

import { keyOf } from '../../emulator/fiodec.ts';
import { MINUS_ZERO, OPERAND_MASK, octalAddress } from '../../emulator/word.ts';
import { LineError, type Report } from '../diagnostics/report.ts';
import type { Place } from '../source/place.ts';
import { CHAR_POSITIONS, Encoder, noCode, skipToOperand } from './characters.ts';
import type { Macro } from './record.ts';
import type { Scanner } from './scanner.ts';
import { combine, negate, numberValue, type Value, ZERO } from './value.ts';

/** Warns of something that keeps our meaning, because DEC's MACRO makes nonsense of it with no message. */
export function noteNotDec(scanner: Scanner, report: Report, what: string, place: Place): void {
  if (scanner.dec) report.warn('dialect', `DEC's MACRO has no ${what}, and would punch another word`, place);
}

/** As any other sum, except that two minus zeros make plus zero. */
export function decSum(a: Value, b: Value): Value {
  const sum = combine('+', a, b);
  return a.word === MINUS_ZERO && b.word === MINUS_ZERO ? { ...sum, word: 0 } : sum;
}

/** Reads the signs before a term. `loose` counts the minuses that do not touch it. */
export function readDecSigns(scanner: Scanner, report: Report): { minus: boolean; loose: number } {
  const from = scanner.at;
  do scanner.skipSpaces();
  while (scanner.accept('+', 'operator') || scanner.accept('-', 'operator'));
  const signs = scanner.code.slice(from, scanner.at);
  const loose = signs.match(/-(?!$)/g)?.length ?? 0;
  if (loose > 0) report.warn('dialect', 'a minus counts only if it touches its term', scanner.since(from));
  return { minus: signs.endsWith('-'), loose };
}

/** Each loose minus is a term of its own, minus zero. */
export function addMinusZeros(term: Value, count: number): Value {
  let sum = term;
  for (let added = 0; added < count; added++) sum = decSum(sum, negate(ZERO));
  return sum;
}

/** An origin has 12 bits. */
export function decOrigin(origin: Value, place: Place, report: Report): Value {
  if (origin.word <= OPERAND_MASK) return origin;
  const address = origin.word & OPERAND_MASK;
  const hint = origin.mnemonic && 'put a tab before a comment';
  report.warn('dialect', `the slash after this sets the origin, to ${octalAddress(address)}`, place, hint);
  return numberValue(address, origin.traits);
}

/** `flexo` takes the next three codes and `char` the next one, even tabs and line ends. */
export function readDecCharacters(scanner: Scanner, word: 'flexo' | 'character'): number {
  skipToOperand(scanner, word === 'flexo' ? 'flexo abc' : 'char ra');
  const position = word === 'flexo' ? 0 : CHAR_POSITIONS[scanner.peek().toLowerCase()];
  if (position === undefined) throw new LineError('syntax', '"char" takes l, m or r first', scanner.here());
  if (word === 'character') scanner.at++;
  const count = word === 'flexo' ? 3 : 1;
  const place = scanner.here();
  const rest = scanner.rest();
  const following = scanner.lines
    .slice(scanner.nextIndex, scanner.nextIndex + count)
    .map(({ code }) => code.slice(0, 4));
  const ahead = `${[rest, ...following].join('\n')}\n\n\n\n`;
  const encoder = new Encoder();
  let taken = 0;
  // A typist shifts down as soon as a capital is typed, so that shift comes before a tab or a line end.
  for (; (/[\t\n]/.test(ahead[taken]) ? encoder.closed() : encoder.codes).length < count; taken++) {
    const key = keyOf(ahead[taken]);
    if (!key) throw noCode(ahead[taken], { ...place, column: place.column + taken });
    encoder.add(key);
  }
  const runsOn = /[^\t\n]/.test(ahead.slice(rest.length, taken + 1));
  if (runsOn || encoder.codes.length > count) {
    const message = runsOn ? 'this takes the line end, and so runs on into the next line' : 'a case shift does not fit';
    throw new LineError(
      'character',
      message,
      place,
      `DEC's MACRO takes exactly ${count === 1 ? 'one code' : 'three codes'}`,
    );
  }
  scanner.at += Math.min(taken, rest.length);
  return (
    encoder
      .closed()
      .slice(0, count)
      .reduce((codes, code) => (codes << 6) | code) << position
  );
}

/** A `terminate` or a `define` at the head of a statement. Only labels may come before it. */
const BOUNDARY = /\b(term\w*|define)(?![\w,=])(?<=(?:^|\t) *(?:[\w\\~]+, *)*\b\w+)/i;

/** Tabs and line ends are alike, so a body lies between any two. Moves the scanner to its `terminate`, or returns a hint. */
export function findDecBody(
  scanner: Scanner,
  work: { countWork(scanner: Scanner): void },
): Omit<Macro, 'name' | 'dummies'> | string {
  const { lines, at: from } = scanner;
  const first = scanner.nextIndex - 1;
  do {
    work.countWork(scanner);
    const found = BOUNDARY.exec(scanner.rest());
    if (!found) continue;
    if (/^define/i.test(found[0])) return `another "define" begins at line ${scanner.line.number}`;
    scanner.at += found.index;
    return { body: lines.slice(first, scanner.nextIndex), from, to: scanner.at };
  } while (scanner.nextLine());
  return 'end the body with `terminate`';
}
