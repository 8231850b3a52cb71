/** The tokens of one file, for the language service. */

import { LineError } from '../diagnostics/report.ts';
import type { Statement, Token } from '../parse/record.ts';
import { Scanner } from '../parse/scanner.ts';
import { type Value, ZERO } from '../parse/value.ts';
import { keyOfName } from '../parse/vocabulary.ts';
import { noKnowledge } from '../pass/knowledge.ts';
import { Pass } from '../pass/pass.ts';
import { Sources } from '../source/files.ts';
import type { SourceLine } from '../source/place.ts';
import { splitLines } from '../source/text.ts';
import type { Assembly } from '../types.ts';

export interface FileToken extends Token {
  readonly statement: Statement;
  /** The assembly never read it, so its kind is a guess. */
  readonly skimmed: boolean;
}

/** A condition is read only if it has an end. */
const [ENDIF] = splitLines('', 'endif');

/** A throwaway pass for text that the assembly never read: an uncalled macro, say, or what follows an error. */
class Skim extends Pass {
  protected override statements: Statement[] = [];

  /** Does nothing, so the range of a `repeat` is read once, as ordinary statements. */
  override repeat(): void {}

  /** Takes any string, since the alphabet is not known. */
  override string(): Value {
    return ZERO;
  }

  tokensFrom(line: SourceLine, start: number): FileToken[] {
    const scanner = new Scanner(/^\s*if/.test(line.code) ? [line, ENDIF] : [line]);
    scanner.nextLine();
    for (let from = start; from < line.code.length && scanner.line === line; from = Math.max(scanner.at, from + 1)) {
      scanner.at = from;
      try {
        this.beginLine(scanner, line);
        this.readStatements(scanner);
      } catch (error) {
        if (!(error instanceof LineError)) throw error;
      }
    }
    // No macro is known here, so `copy a, b, c` reads as a check of the location and then a label, which `b` is not.
    let inArguments = false;
    return this.statements.flatMap((statement, index) => {
      const before = this.statements[index - 1];
      inArguments ||= before?.kind === 'check';
      inArguments &&= !line.code.slice(before.from, statement.from).includes('\t');
      return statement.tokens
        .filter((token) => token.line === line && token.to > token.from)
        .map((token) => {
          const kind = inArguments && token.kind === 'definition' ? 'forward' : token.kind;
          return { ...token, kind, statement, skimmed: true };
        });
    });
  }
}

/** A runaway program would record millions of statements, so it gives none. */
export function statementsOf({ record, diagnostics }: Assembly): readonly Statement[] {
  return diagnostics.some(({ code }) => code === 'limit') ? [] : record.statements();
}

/** The names that a file can use, so that a skim takes none of them for a pseudo-instruction. */
function ownNames({ record: { namespaces } }: Assembly, statements: readonly Statement[]): Set<string> {
  const module = statements.find(({ kind }) => kind === 'module')?.tokens[1].name?.spelling;
  const { shortened } = namespaces.modules.get(module ?? '') ?? namespaces.program;
  return new Set([...shortened, ...[...namespaces.exports.keys()].map(keyOfName)]);
}

/** In order, without overlaps. Text that was read more than once has the tokens of its first reading. */
export function tokensOf(assembly: Assembly, file: string, text: string, all = statementsOf(assembly)): FileToken[] {
  const statements = all.filter(({ reading }) => reading.line.file === file);
  const dec = statements[0]?.reading.line.dec;
  const lines = splitLines(file, text).map((line) => ({ ...line, dec }));
  const found = lines.map((): FileToken[] => []);
  const endOf = (tokens: readonly Token[]): number => tokens.at(-1)?.to ?? 0;
  for (const statement of statements) {
    for (const token of statement.tokens) {
      const ofLine = found[token.line.number - 1];
      if (!ofLine || token.to === token.from) continue;
      // The body of a one-line macro is read after its `terminate`, so a token may belong before the last.
      const next = token.from >= endOf(ofLine) ? ofLine.length : ofLine.findIndex(({ to }) => to > token.from);
      if (token.to <= (ofLine[next]?.from ?? token.to)) ofLine.splice(next, 0, { ...token, statement, skimmed: false });
    }
  }
  const symbolKeys = ownNames(assembly, statements);
  const skim = (line: SourceLine, from: number): FileToken[] =>
    line.code.slice(from).trim() === ''
      ? []
      : new Skim(new Sources({}), { dialect: dec ? 'dec' : 'macro1' }, { ...noKnowledge(), symbolKeys }).tokensFrom(
          line,
          from,
        );
  return lines.flatMap((line, index) =>
    // A gap before a token is the body of a one-line macro that nothing calls.
    [...found[index], undefined].flatMap((token, at) => {
      const gap = token ? { ...line, code: line.code.slice(0, token.from) } : line;
      return [...skim(gap, found[index][at - 1]?.to ?? 0), ...(token ? [token] : [])];
    }),
  );
}
