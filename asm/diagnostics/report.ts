/** Collects the diagnostics of one pass. */

import { keyOfPlace } from '../source/place.ts';
import type { AssembleOptions, Diagnostic, MacroCall, Place } from '../types.ts';
import type { ErrorCode, WarningCode } from './codes.ts';
import { LIMITS } from './limits.ts';

/** Thrown to abandon the rest of a line. It does not extend `Error`, because stack traces are slow and unused. */
export class LineError {
  constructor(
    readonly code: ErrorCode,
    readonly message: string,
    readonly place: Place,
    readonly hint?: string,
  ) {}
}

const identityOf = (code: string, place: Place): string => `${code} ${keyOfPlace(place)}`;

export class Report {
  readonly diagnostics: Diagnostic[] = [];
  /** The macro calls under way, innermost first. */
  calls: readonly MacroCall[] = [];
  errors = 0;
  /** There are so many errors that assembly should stop. */
  full = false;
  /** While this is set, diagnostics are dropped. */
  muted = false;
  private warnings = 0;
  private readonly seen = new Set<string>();

  constructor(
    private readonly texts: ReadonlyMap<string, readonly string[]>,
    private readonly levels: AssembleOptions['warnings'] = {},
  ) {}

  error(code: ErrorCode, message: string, place: Place, hint?: string): void {
    this.add({ severity: 'error', code, message, place }, hint);
  }

  caught({ code, message, place, hint }: LineError): void {
    this.error(code, message, place, hint);
  }

  warn(code: WarningCode, message: string, place: Place, hint?: string): void {
    const level = this.levels?.[code] ?? 'warning';
    if (level === 'off' || (level === 'warning' && this.warnings === LIMITS.diagnostics)) return;
    // A comment such as `/ allow overlap` silences that warning on its line, and in a macro called from its line.
    const allows = ({ file, line }: Place): boolean => !!this.texts.get(file)?.[line - 1]?.includes(`allow ${code}`);
    if (allows(place) || this.calls.some((call) => allows(call.place))) return;
    this.add({ severity: level, code, message, place }, hint);
  }

  /** Each code is reported once for a place, however often a macro or a repeat reads that place. */
  isNew(code: Diagnostic['code'], place: Place): boolean {
    return !this.seen.has(identityOf(code, place));
  }

  clear(): void {
    this.diagnostics.length = 0;
    this.errors = 0;
    this.full = false;
    this.seen.clear();
  }

  private add({ severity, code, message: text, place }: Omit<Diagnostic, 'calls'>, hint?: string): void {
    if (this.muted || !this.isNew(code, place)) return;
    this.seen.add(identityOf(code, place));
    if (severity === 'error') this.errors++;
    else this.warnings++;
    this.full = this.errors >= LIMITS.diagnostics;
    const last = severity === 'warning' && this.warnings === LIMITS.diagnostics;
    const message = last ? `${text} (further warnings are not shown)` : text;
    this.diagnostics.push({ severity, code, message, ...(hint && { hint }), place, calls: this.calls });
  }
}
