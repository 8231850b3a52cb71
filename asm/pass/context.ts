/** What the handler of a pseudo-instruction is given. */

import type { Scope } from '../parse/expression.ts';
import type { Radix } from '../parse/radix.ts';
import type { Macro, Reading, Statement } from '../parse/record.ts';
import type { Scanner } from '../parse/scanner.ts';
import type { Value } from '../parse/value.ts';
import type { Place, SourceLine } from '../source/place.ts';
import type { Alphabet } from './alphabet.ts';
import type { Layout } from './layout.ts';
import type { Names } from './names.ts';
import type { Scopes } from './scopes.ts';
import type { Symbols } from './symbols.ts';

/** The part of a pass that a statement may use. */
export interface DirectiveContext extends Scope {
  radix: Radix;
  layout: Layout;
  readonly symbols: Symbols;
  readonly scopes: Scopes;
  readonly names: Names;
  readonly alphabet: Alphabet;
  /** The lines of each module that has been read, by its name. */
  readonly modules: Map<string, readonly SourceLine[]>;
  /** The next line that is not empty is a title. */
  titleDue: boolean;
  noLoader: boolean;
  /** The location at the start of the current macro expansion. */
  expansionOrigin: number;
  /** True while `readAtDefinition` runs. */
  defining: boolean;
  emit(value: Value, place: Place): void;
  /** Warns if an expression is likely to be a mistake. */
  lint(value: Value, place: Place): void;
  countWork(scanner: Scanner, amount?: number): void;
  /** Calls `read` one level deeper, counted against `LIMITS.nesting`. */
  nested(scanner: Scanner, read: () => void): void;
  /** Reads the lines of a macro's body, and comes back to the present line. */
  readBody(macro: Macro): void;
  /** Reads the rest of the line `count` times. */
  repeat(scanner: Scanner, statement: Statement, count: number): void;
  include(scanner: Scanner, path: string, place: Place): void;
  /** Reads some of the scanner's lines. */
  readBranch(scanner: Scanner, lines: readonly SourceLine[]): void;
  /** Records lines that a statement took, other than its first. */
  recordLines(scanner: Scanner, lines: readonly SourceLine[], role: Reading['role']): void;
  /** True if the condition on this line was known in pass 1. */
  isKnownEarly(condition: Value, line: SourceLine): boolean;
}

/** It is called with the scanner just after the directive's name, whose place is `place`. */
export type Handler = (context: DirectiveContext, scanner: Scanner, place: Place, statement: Statement) => void;
