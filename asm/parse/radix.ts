/** The radix of numbers. It warns when a change made inside an expression reaches a later statement. */

import type { Report } from '../diagnostics/report.ts';
import { describePlace, type Place } from '../source/place.ts';
import type { Scanner } from './scanner.ts';

export class Radix {
  /** The base that was last set by a statement of its own. */
  private declared: number;
  /** The word inside an expression that set another base. */
  private changedAt: Place | undefined;

  constructor(public base = 8) {
    this.declared = base;
  }

  set(base: number, place: Place): void {
    this.base = base;
    this.changedAt = base === this.declared ? undefined : place;
  }

  /** Notes that the last `set` was a whole statement. */
  declare(): void {
    this.declared = this.base;
    this.changedAt = undefined;
  }

  /** Called with each number that has been read. One digit means the same in either radix. */
  check(digits: string, scanner: Scanner, report: Report): void {
    const place = this.changedAt;
    if (!place || Number(digits) < 10) return;
    const { line, at } = scanner;
    const sameLine = place.line === line.number && place.file === line.file;
    if (sameLine && !line.code.slice(place.column, at).includes('\t')) return;
    const [now, before] = this.base === 10 ? ['decimal', 'octal'] : ['octal', 'decimal'];
    const where = describePlace({ ...place, file: line.file, line: line.number }, place);
    const message = `the radix stays changed after this statement, so ${digits} at ${where} is ${now} too`;
    report.warn(
      'radix',
      message,
      place,
      `end the expression with \`${before}\`, or put \`${now}\` on a line of its own`,
    );
  }
}
