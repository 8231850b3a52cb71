/** Conditional assembly: `if`, `ifdef`, `ifndef` and `ifused`, with their `else` and `endif`. */

import { LineError } from '../diagnostics/report.ts';
import { readQuoted } from '../parse/characters.ts';
import { readCondition } from '../parse/condition.ts';
import { readName, readNames, unexpected } from '../parse/expression.ts';
import type { Statement } from '../parse/record.ts';
import type { Scanner } from '../parse/scanner.ts';
import type { Conditional } from '../parse/vocabulary.ts';
import { type Place, wholeLine } from '../source/place.ts';
import type { DirectiveContext, Handler } from './context.ts';

const KEYWORD = /^[ \t]*(if|ifdef|ifndef|ifused|else|endif)(?![a-zA-Z0-9\\~]| *[,=])/;
const ONLY_COMMENT = /^[ \t]*(\/|$)/;

/** The indexes in the scanner's lines of the `endif` that matches this line, and of the `else` if there is one. */
function findEnd(context: DirectiveContext, scanner: Scanner, opening: Place): { middle?: number; end: number } {
  const { lines } = scanner;
  let middle: number | undefined;
  for (let index = scanner.nextIndex, depth = 0; index < lines.length; index++) {
    context.countWork(scanner);
    const found = KEYWORD.exec(lines[index].code);
    if (!found) continue;
    const [taken, word] = found;
    if (context.names.isOwn(word)) continue;
    if (word.startsWith('if')) depth++;
    else if (depth > 0) depth -= Number(word === 'endif');
    else if (!ONLY_COMMENT.test(lines[index].code.slice(taken.length))) {
      throw new LineError('unterminated', `"${word}" needs a line of its own`, wholeLine(lines[index]));
    } else if (word === 'endif') return { middle, end: index };
    else if (middle === undefined) middle = index;
    else throw new LineError('unterminated', 'this is a second "else"', wholeLine(lines[index]));
  }
  const hint = 'it must be on a line of its own, in the same file or macro';
  throw new LineError('unterminated', 'this has no "endif"', opening, hint);
}

/** Reads the lines up to `endif`, or skips them. `decide` reads the rest of the opening line. */
function branch(
  context: DirectiveContext,
  scanner: Scanner,
  place: Place,
  { reading }: Statement,
  decide: (hasElse: boolean) => boolean,
): void {
  const { lines, nextIndex: first } = scanner;
  if (!KEYWORD.test(scanner.code) || scanner.code.search(/[^ \t]/) !== place.column - 1) {
    throw new LineError('syntax', 'a condition needs a line of its own', place);
  }
  const { middle, end } = findEnd(context, scanner, place);
  let holds: boolean | undefined;
  try {
    holds = decide(middle !== undefined);
    scanner.skipBlanks();
    if (!ONLY_COMMENT.test(scanner.rest())) throw unexpected(scanner);
  } catch (error) {
    // Go on to the `endif`, which would otherwise give a second error.
    if (!(error instanceof LineError) || error.code === 'limit') throw error;
    context.report.caught(error);
  }
  reading.role = 'skipped';
  if (reading.calls.length > 0) context.noteExtension('a condition in a macro', place);
  const [from, to] = holds ? [first, middle ?? end] : [holds === false && middle !== undefined ? middle + 1 : end, end];
  context.recordLines(scanner, lines.slice(first, from), 'skipped');
  context.readBranch(scanner, lines.slice(from, to));
  context.recordLines(scanner, lines.slice(to, end + 1), 'skipped');
  scanner.nextIndex = end + 1;
  scanner.skipLine();
}

function isDefined({ names }: DirectiveContext, scanner: Scanner): boolean {
  const name = readName(scanner, 'a name');
  scanner.markName('symbol', name);
  return names.isDefinedAbove(name);
}

const stray: Handler = (_context, _scanner, place) => {
  throw new LineError('syntax', 'this belongs to no "if"', place, 'each needs a line of its own');
};

export const CONDITIONALS: Readonly<Record<Conditional, Handler>> = {
  if(context, scanner, place, statement) {
    branch(context, scanner, place, statement, () => {
      scanner.skipSpaces();
      const from = scanner.at;
      const { truth } = readCondition(scanner, context);
      if (context.isKnownEarly(truth, scanner.line)) return truth.word === 1;
      const hint = 'a condition must use only names that are defined above it';
      throw new LineError('too-early', 'this condition cannot be known yet', scanner.since(from), hint);
    });
  },

  ifdef(context, scanner, place, statement) {
    branch(context, scanner, place, statement, () => isDefined(context, scanner));
  },

  ifndef(context, scanner, place, statement) {
    branch(context, scanner, place, statement, () => !isDefined(context, scanner));
  },

  ifused(context, scanner, place, statement) {
    const { scopes } = context;
    const outer = scopes.section;
    try {
      branch(context, scanner, place, statement, (hasElse) => {
        if (hasElse) throw new LineError('syntax', '"ifused" takes no "else"', place);
        scopes.section = outer.child(scanner.line);
        scanner.skipSpaces();
        if (scanner.peek() === '"') scopes.section.named.addCharacters(readQuoted(scanner));
        const names = scanner.atStatementEnd() ? [] : readNames(scanner);
        for (const { spelling } of names) scopes.section.named.add(scopes.namespace, spelling);
        return scopes.section.live;
      });
    } finally {
      scopes.section = outer;
    }
  },

  else: stray,
  endif: stray,
};
