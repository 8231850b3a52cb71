/** MACRO's pseudo-instructions that are statements, and `include`. */

import { BANK_WORDS, bankOf, OPERAND_MASK, octalWord, toSigned } from '../../emulator/word.ts';
import { LineError } from '../diagnostics/report.ts';
import { readString } from '../parse/characters.ts';
import { finishExpression, readExpression, readName, type Scope, unexpected } from '../parse/expression.ts';
import { readMacro } from '../parse/macros.ts';
import type { Scanner } from '../parse/scanner.ts';
import { numberValue } from '../parse/value.ts';
import type { Directive } from '../parse/vocabulary.ts';
import { describePlace, keyOfPlace } from '../source/place.ts';
import type { Handler } from './context.ts';
import { readAtDefinition } from './expansion.ts';

/** The highest repeat count, and the greatest length of an array. */
const MAX_COUNT = OPERAND_MASK;

/** In DEC's dialect, what follows is a statement of its own. */
function skipOperand({ report }: Scope, scanner: Scanner): void {
  if (scanner.dec || scanner.atStatementEnd()) return;
  scanner.skipSpaces();
  const from = scanner.at;
  while (!scanner.atStatementEnd()) scanner.at++;
  scanner.mark('ignored', from);
  report.warn('ignored-text', 'this takes no operand, and what follows it is ignored', scanner.since(from));
}

export const DIRECTIVES: Readonly<Record<Directive, Handler>> = {
  constants(context, scanner, _place, statement) {
    const { layout } = context;
    const { reading } = statement;
    reading.address = layout.location;
    for (const word of layout.placeLiterals()) reading.words.push(word);
    statement.values = [layout.location - reading.address];
    skipOperand(context, scanner);
  },

  variables(context, scanner, place, { reading }) {
    const { layout, report } = context;
    reading.address = layout.location;
    if (layout.needsSecondBlock()) {
      const message = 'this second block of variables works here, but macro1 puts variables on top of code';
      report.warn('no-variables', message, place, 'have one line `variables`, just before `start`');
    }
    if (!context.defining) layout.placeVariables();
    skipOperand(context, scanner);
  },

  dimension(context, scanner) {
    const { layout, symbols, scopes, names } = context;
    if (scanner.dec) scanner.skipBlanks();
    do {
      const name = scopes.define(readName(scanner, 'the name of an array'));
      scanner.markName('definition', name);
      if (!scanner.acceptPastSpaces('(')) throw unexpected(scanner, '"(" and the length of the array');
      const from = scanner.at;
      const length = readExpression(scanner, context);
      layout.dependOn(length, scanner.since(from));
      if (length.word > MAX_COUNT) throw new LineError('location', 'an array has 0 to 7777 words', scanner.since(from));
      if (!scanner.accept(')')) throw unexpected(scanner, '")"');
      const before = (symbols.definitions.get(name.key) ?? symbols.variables.get(name.key))?.name.place;
      // In DEC's dialect, a macro's array was declared at its definition.
      if (names.fixed && before && keyOfPlace(before) === keyOfPlace(name.place)) continue;
      if (before) throw new LineError('redefined', `"${name.spelling}" is already in use`, name.place);
      symbols.mention(name);
      layout.addVariable(name, length.word, scanner.dec);
    } while (scanner.acceptPastSpaces(','));
  },

  define(context, scanner, place, statement) {
    const { names, symbols, scopes } = context;
    const { nextIndex } = scanner;
    const macro = readMacro(scanner, context, place);
    context.recordLines(scanner, scanner.lines.slice(nextIndex, scanner.nextIndex), 'body');
    const name = scopes.define(macro.name);
    const dummies = macro.dummies.map((dummy) => ({ ...dummy, key: names.asDummy(dummy) }));
    statement.macro = { ...macro, name, dummies };
    const before = names.macros.get(name.key)?.name ?? symbols.definitions.get(name.key)?.name;
    if (before) {
      const other = before.spelling === name.spelling ? '' : `, as "${before.spelling}",`;
      const message = `"${name.spelling}" was defined${other} at ${describePlace(before.place, place)}`;
      const twice = before.place.file === place.file && before.place.line === name.place.line;
      const hint = other
        ? 'only six characters count, unless the source says `longnames`'
        : twice
          ? 'is this file included twice?'
          : undefined;
      throw new LineError('redefined', message, name.place, hint);
    }
    symbols.checkBuiltIn(name, 'macro');
    const { base } = context.radix;
    names.addMacro(
      statement.macro,
      base,
      scanner.dec ? readAtDefinition(context, scanner, statement.macro) : undefined,
    );
  },

  repeat(context, scanner, _place, statement) {
    if (scanner.dec) scanner.skipBlanks();
    scanner.skipSpaces();
    const from = scanner.at;
    const given = readExpression(scanner, context);
    const place = scanner.since(from);
    const value = context.names.fixed?.count(place, given) ?? given;
    const count = toSigned(value.word);
    if (count !== toSigned(given.word))
      context.report.warn('dialect', `a dummy counts as 0 here, so the count is ${count.toString(8)}`, place);
    context.layout.dependOn(value, place);
    if (count < 0) throw new LineError('repeat', `the count is negative: -${(-count).toString(8)}`, place);
    if (count > MAX_COUNT) throw new LineError('repeat', `the count ${octalWord(count)} is above 7777`, place);
    if (!scanner.accept(',') && scanner.peek() !== '\t') throw unexpected(scanner, 'a comma');
    statement.values = [value.word];
    context.repeat(scanner, statement, count);
  },

  start(context, scanner, _place, { reading }) {
    context.titleDue ||= reading.calls.length === 0;
    reading.role = 'start';
    if (scanner.atStatementEnd()) return;
    scanner.skipSpaces();
    const from = scanner.at;
    const { word, mnemonic, banks } = readExpression(scanner, context);
    const address = mnemonic === 'jmp' ? banks * BANK_WORDS + (word & OPERAND_MASK) : word;
    const inProgram = context.layout.hasBank(bankOf(address));
    if (!inProgram) {
      const message = `${octalWord(word)} is in no bank of the program, so only its last four digits count`;
      context.report.warn('address-range', message, scanner.since(from));
    }
    reading.value = inProgram ? address : word & OPERAND_MASK;
    context.layout.start ??= reading.value;
  },

  text(context, scanner, place, { repeat }) {
    const { line, nextIndex } = scanner;
    const { characters, words, full } = readString(scanner, context.report);
    context.useCharacters(characters);
    if (scanner.line !== line && repeat) throw new LineError('repeat', 'a repeated text must end on its line', place);
    for (const [index, word] of words.entries()) {
      context.countWork(scanner);
      // In DEC's dialect, a last word that is not full is the first term of an expression.
      const goesOn = scanner.dec && !full && index === words.length - 1;
      context.emit(
        goesOn ? finishExpression(scanner, context, scanner.at, numberValue(word)) : numberValue(word),
        place,
      );
    }
    context.recordLines(scanner, scanner.lines.slice(nextIndex, scanner.nextIndex), 'continued');
  },

  include(context, scanner, place, { reading }) {
    const match = /^[ \t]*["“]([^"”]+)["”](?=[ \t]*(\/|$))/.exec(scanner.rest());
    if (!match || scanner.code.slice(0, place.column - 1).trim() !== '' || reading.calls.length > 0) {
      throw new LineError('syntax', '`include "path"` needs a line of its own, outside any macro', place);
    }
    const from = scanner.at + match[0].search(/["“]/);
    scanner.at += match[0].length;
    scanner.mark('string', from);
    reading.role = 'include';
    context.include(scanner, scanner.line.text.slice(from + 1, scanner.at - 1), scanner.since(from));
    scanner.skipLine();
  },

  noinput(context, scanner) {
    context.noLoader = true;
    skipOperand(context, scanner);
  },

  expunge(_context, scanner, place) {
    // DEC's MACRO forgets the built-in names, so that a program may use them for its own. Here it may anyway.
    if (scanner.dec) return;
    const hint = 'leave it out: `=` may give a built-in name a new value';
    throw new LineError('syntax', '"expunge" is not supported, as it is not by macro1', place, hint);
  },
};
