/** Sums and formats decimal figures and tables, the same way in every locale. */

import { MINUS_ZERO, toSigned } from '../../emulator/word.ts';

export function sum<T>(items: readonly T[], of: (item: T) => number): number {
  return items.reduce((total, item) => total + of(item), 0);
}

/** Such as `1,234,567`. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** A word in signed decimal. The two zeros differ. */
export const signed = (word: number): string => (word === MINUS_ZERO ? '-0' : String(toSigned(word)));

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function microseconds(timeUs: number): string {
  return `${grouped(Math.round(timeUs))} us`;
}

export function seconds(timeUs: number): string {
  return `${(timeUs / 1e6).toFixed(6)} s`;
}

/** Aligns the first `leftColumns` to the left, and the rest to the right. */
export function table(rows: readonly (readonly string[])[], leftColumns = 1): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  const padded = (cell: string, at: number): string =>
    at < leftColumns ? cell.padEnd(widths[at]) : cell.padStart(widths[at]);
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}
