/** The pseudo-instructions that macro1 lacks and that make no words: modules, fields, alphabets and assertions. */

import { OPERAND_MASK } from '../../emulator/word.ts';
import { LineError } from '../diagnostics/report.ts';
import { readQuoted } from '../parse/characters.ts';
import { readCondition } from '../parse/condition.ts';
import { readExpression, readName, readNames, unexpected } from '../parse/expression.ts';
import { Radix } from '../parse/radix.ts';
import type { Scanner } from '../parse/scanner.ts';
import { COMPUTED, combine, numberValue, type Value } from '../parse/value.ts';
import type { Declaration, Name } from '../parse/vocabulary.ts';
import { describePlace, type Place, type SourceLine } from '../source/place.ts';
import type { DirectiveContext, Handler } from './context.ts';

function exportNames({ scopes, report }: DirectiveContext, scanner: Scanner, place: Place, weak: boolean): void {
  const { namespace: home, namespaces } = scopes;
  const names = readNames(scanner);
  if (!home.module)
    throw new LineError('syntax', 'only a module exports names', place, 'begin the file with `module NAME`');
  for (const { spelling, place: where } of names) {
    const known = namespaces.exports.get(spelling);
    if (!known) namespaces.addExport({ home, spelling, weak });
    else if (known.home !== home && !(weak && known.weak)) {
      report.error('redefined', `the module ${known.home.module} exports "${spelling}" too`, where);
    } else if (!weak && !home.has(spelling)) {
      report.error('undefined-symbol', `"${spelling}" is not defined in this module`, where);
    }
  }
}

/** Unlike an assignment, a field may not be given a second value. Returns the assignment that macro1 needs. */
function defineField({ names, symbols, radix }: DirectiveContext, written: Name, value: Value): string {
  const name = names.defineSymbol(written);
  const before = symbols.definitions.get(name.key);
  if (before && before.value.word !== value.word) {
    const message = `"${name.spelling}" was given another value at ${describePlace(before.name.place, name.place)}`;
    throw new LineError('redefined', message, name.place);
  }
  symbols.checkBuiltIn(name, 'field');
  symbols.define(name, 'constant', value);
  return `${name.spelling}=${value.word.toString(radix.base)}`;
}

const sameLines = (a: readonly SourceLine[], b: readonly SourceLine[]): boolean =>
  a.length === b.length && a.every(({ code }, index) => code === b[index].code);

export const DECLARATIONS: Readonly<Record<Declaration, Handler>> = {
  module(context, scanner, place, { reading }) {
    const { scopes, modules } = context;
    const { lines } = scanner;
    const name = readName(scanner, 'the name of the module');
    scanner.markName('definition', name);
    const above = [
      ...lines.slice(0, scanner.nextIndex - 1).map(({ code }) => code),
      scanner.code.slice(0, place.column - 1),
    ];
    if (reading.calls.length > 0 || above.some((code) => /^[ \t]*[^ \t/]/.test(code))) {
      throw new LineError('syntax', '"module" must be the first statement of its file', place);
    }
    context.noteExtension('a module', place);
    scopes.noteInclude(name.spelling);
    const known = modules.get(name.spelling);
    if (!known) {
      modules.set(name.spelling, lines);
      scopes.enterModule(name.spelling);
      context.radix = new Radix();
      return;
    }
    scanner.nextIndex = lines.length;
    scanner.skipLine();
    // A module that needs another takes the program's own copy, if that came first.
    if (scopes.namespace.module || sameLines(known, lines)) return;
    const message = `a different module ${name.spelling} has already been read from ${known[0].file}`;
    throw new LineError('redefined', message, name.place, 'include this file first, or give it another name');
  },

  export(context, scanner, place) {
    exportNames(context, scanner, place, false);
  },

  weak(context, scanner, place) {
    exportNames(context, scanner, place, true);
  },

  longnames(context, _scanner, place) {
    context.scopes.namespaces.makeLong(context.scopes.namespace);
    context.noteExtension('long names', place);
  },

  fields(context, scanner, _place, { from }) {
    const size = readName(scanner, 'a name for the size of the record');
    scanner.markName('definition', size);
    if (!scanner.acceptPastSpaces('=')) throw unexpected(scanner, '"=" and the fields');
    const assignments: string[] = [];
    let offset = numberValue(0, COMPUTED);
    do {
      const name = readName(scanner, 'the name of a field');
      scanner.markName('definition', name);
      assignments.push(defineField(context, name, offset));
      const hasLength = scanner.acceptPastSpaces('(');
      const length = hasLength ? readExpression(scanner, context) : numberValue(1);
      if (hasLength && !scanner.accept(')')) throw unexpected(scanner, '")"');
      if (length.word > OPERAND_MASK) throw new LineError('location', 'a field has 0 to 7777 words', name.place);
      offset = combine('+', offset, length);
    } while (scanner.acceptPastSpaces(','));
    context.respell(scanner, from, [...assignments, defineField(context, size, offset)].join('\t'));
  },

  alphabet(context, scanner, place, { from }) {
    scanner.skipSpaces();
    if (scanner.peek() !== '"') throw unexpected(scanner, 'characters in double quotes');
    const characters = readQuoted(scanner);
    if (!scanner.acceptPastSpaces(',')) throw unexpected(scanner, 'a comma and a code');
    const code = readExpression(scanner, context);
    if (!context.isKnownEarly(code, scanner.line)) {
      throw new LineError('too-early', 'a code must use only names that are defined above it', place);
    }
    if ((code.word & 0o77) + [...characters].length > 0o100) {
      throw new LineError('character', 'the codes of these characters run past 77', place);
    }
    context.alphabet.add(characters, code.word);
    context.respell(scanner, from, '');
  },

  assert(context, scanner, _place, statement) {
    scanner.skipSpaces();
    const from = scanner.at;
    const { truth, text } = readCondition(scanner, context);
    const place = scanner.since(from);
    let message = `\`${scanner.code.slice(from, scanner.at).trim()}\` does not hold`;
    if (scanner.accept(',')) {
      scanner.skipSpaces();
      if (scanner.peek() !== '"') throw unexpected(scanner, 'a message in double quotes');
      message = readQuoted(scanner).replace(/\p{Cc}/gu, ' ');
    }
    context.respell(scanner, statement.from, '');
    if (truth.word === 0 && context.isFinal(truth))
      context.report.error('assert', message, place, `it comes to ${text}, in octal`);
  },
};
