/** Reads numbers: digits in the radix, decimal with a point, fractions and binary. */

import { octalWord, SIGN, WORD_MASK } from '../../emulator/word.ts';
import { LineError, type Report } from '../diagnostics/report.ts';
import type { Place } from '../types.ts';
import { noteNotDec } from './dec.ts';
import type { Radix } from './radix.ts';
import type { Scanner } from './scanner.ts';
import { numberValue, ONE, type Value } from './value.ts';
import { EXTRA_SYMBOLS } from './vocabulary.ts';

/** True for a name that has a value here and none in macro1. A binary number has a letter, so it is a name too. */
export const isExtraValue = (spelling: string): boolean => EXTRA_SYMBOLS.has(spelling) || /^0b[01]+$/.test(spelling);

export function binaryValue(spelling: string, place: Place, report: Report): Value {
  return wholeNumber(spelling.slice(2), 2, place, report);
}

/** As in macro1, the value keeps up to 32 bits until the end of its expression. */
function wholeNumber(digits: string, base: number, place: Place, report: Report): Value {
  let word = 0;
  let fits = true;
  for (let index = 0; index < digits.length; index++) {
    const digit = digits.charCodeAt(index) - 48;
    if (digit > 9) throw new LineError('syntax', 'an overbar belongs to a name', place);
    if (digit >= base) {
      const hint = `decimal ${digits} is octal ${Number(digits).toString(8)}; or write it with a point, as \`${digits}.\``;
      throw new LineError('syntax', `${digits} is not an octal number`, place, hint);
    }
    word = word * base + digit;
    fits &&= word <= WORD_MASK;
    word |= 0;
  }
  if (!fits) {
    const message = `${digits} does not fit in 18 bits, and alone would be ${octalWord(word & WORD_MASK)}`;
    report.warn('big-number', message, place);
  }
  return numberValue(word);
}

/** DEC's MACRO takes 8 and 9 in any radix, and adds what overflows back in at the low end. */
function decNumber(digits: string, base: number, place: Place, report: Report): Value {
  if (/\D/.test(digits)) throw new LineError('syntax', 'an overbar belongs to a name', place);
  let word = 0;
  let fits = true;
  for (const digit of digits) {
    word = word * base + Number(digit);
    fits &&= word <= WORD_MASK;
    word = word && (word % WORD_MASK || WORD_MASK);
  }
  if (!fits) report.warn('big-number', `${digits} does not fit in 18 bits, and makes ${octalWord(word)}`, place);
  else if (base === 8 && /[89]/.test(digits))
    report.warn('dialect', `${digits} is not an octal number, and makes ${word.toString(8)}`, place);
  return numberValue(word);
}

/** The binary point lies just after the sign, so 1.0 does not quite fit. It becomes the greatest fraction. */
function fraction(text: string, place: Place): Value {
  if (Number(text) <= 1) return numberValue(Math.min(Math.round(Number(text) * SIGN), ONE));
  throw new LineError('syntax', `${text} is no fraction from 0.0 to 1.0`, place, 'a whole number ends at its point');
}

/** Finishes a number whose first `digits` have just been taken. */
export function readNumber(scanner: Scanner, digits: string, radix: Radix, report: Report): Value {
  const from = scanner.at - digits.length;
  const hasPoint = scanner.peek() === '.';
  if (hasPoint) scanner.at++;
  const places = hasPoint ? scanner.word() : '';
  scanner.mark('number', from);
  const place = scanner.since(from);
  if (places !== '') noteNotDec(scanner, report, 'fractions', place);
  if (places !== '') return fraction(`${digits}.${places}`, place);
  if (!hasPoint) radix.check(digits, scanner, report);
  return (scanner.dec ? decNumber : wholeNumber)(digits, hasPoint ? 10 : radix.base, place, report);
}
