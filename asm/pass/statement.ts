/** Reads one statement: a label, an assignment, a macro call, a pseudo-instruction, an origin or a word. */

import { octalAddress, WORD_MASK } from '../../emulator/word.ts';
import { LineError } from '../diagnostics/report.ts';
import { readQuoted } from '../parse/characters.ts';
import { decOrigin } from '../parse/dec.ts';
import {
  finishExpression,
  readExpression,
  readNameTerm,
  readTermWord,
  type Scope,
  unexpected,
} from '../parse/expression.ts';
import { readArguments } from '../parse/macros.ts';
import type { Macro, Statement } from '../parse/record.ts';
import type { Scanner } from '../parse/scanner.ts';
import { COMPUTED, numberValue, OFFSET, UNSURE, type Value, ZERO } from '../parse/value.ts';
import { isExtension, isLocal, isTermWord, type Name } from '../parse/vocabulary.ts';
import { CONDITIONALS } from './conditionals.ts';
import type { DirectiveContext } from './context.ts';
import { DECLARATIONS } from './declarations.ts';
import { DIRECTIVES } from './directives.ts';
import { expand } from './expansion.ts';

type Kind = Statement['kind'];

const HANDLERS = { ...DIRECTIVES, ...CONDITIONALS, ...DECLARATIONS };

/** Carries out the statement at the cursor, fills in its record, and returns its kind. */
export function readStatement(context: DirectiveContext, scanner: Scanner, statement: Statement): Kind {
  const name = scanner.name();
  if (!name && scanner.peek() === '"') return string(context, scanner, statement);
  if (!name) return useExpression(context, scanner, statement, readExpression(scanner, context));
  const next = scanner.peekPastSpaces();
  if (next === '=') return assign(context, scanner, statement, name);
  const command = next === ',' && scanner.peek() === ',' ? undefined : context.names.commandOf(name, scanner);
  if (!command && next === ',') return label(context, scanner, name);
  if (typeof command === 'object') return call(context, scanner, statement, command);
  if (command && !isTermWord(command)) {
    HANDLERS[command](context, scanner, name.place, statement);
    if (isExtension(command)) endStatement(context, scanner);
    return command;
  }
  const first = command ? readTermWord(scanner, context, command, name) : readNameTerm(scanner, context, name);
  if ((command === 'decimal' || command === 'octal') && /^( *([\t/]|$)|[)\]])/.test(scanner.rest())) {
    endStatement(context, scanner);
    context.radix.declare();
    return 'radix';
  }
  return useExpression(context, scanner, statement, finishExpression(scanner, context, statement.from, first));
}

/** A string that is a statement is stored in place. */
function string(context: DirectiveContext, scanner: Scanner, { from }: Statement): 'string' {
  const characters = readQuoted(scanner);
  const place = scanner.since(from);
  context.useCharacters(characters);
  const words = context.alphabet.wordsOf(characters, place, context.report);
  for (const word of words) {
    context.countWork(scanner);
    context.emit(numberValue(word), place);
  }
  context.respell(scanner, from, words.map((word) => word.toString(context.radix.base)).join('\t'));
  endStatement(context, scanner);
  return 'string';
}

function label(context: DirectiveContext, scanner: Scanner, written: Name): 'label' {
  const { names, symbols, scopes, layout, report } = context;
  const isDummy = names.dummyKey(written) !== undefined;
  scanner.markName(isDummy ? 'dummy' : 'definition', written);
  scanner.acceptPastSpaces(',');
  if (isDummy) {
    const message = `"${written.spelling}" is a dummy, and as a label it defines nothing`;
    report.warn('macro-label', message, written.place, 'put the label on the line of the call');
    return 'label';
  }
  const name = names.defineSymbol(written, 'label');
  if (scanner.dec && name.barred && !symbols.mentions.has(name.key)) layout.addVariable(name, 1, true);
  const local = isLocal(name.spelling);
  const offset = (layout.location - context.expansionOrigin) & WORD_MASK;
  if (names.dummies && !local) symbols.define(name, 'offset', numberValue(offset, COMPUTED | OFFSET));
  else symbols.define(name, 'label', layout.here());
  if (!names.dummies && !local) scopes.enterLabel(name);
  return 'label';
}

function assign(context: DirectiveContext, scanner: Scanner, statement: Statement, name: Name): 'assignment' {
  const { names } = context;
  scanner.markName('definition', name);
  scanner.acceptPastSpaces('=');
  scanner.skipSpaces();
  const from = scanner.at;
  const value = readExpression(scanner, context);
  if (value.opcodes > 1) context.lint(value, scanner.since(from));
  statement.reading.value = value.word;
  if (scanner.tokens) statement.values = [value.word];
  // In DEC's dialect, a body makes a new dummy by assigning to it. At the definition every dummy counts as 0.
  const dummy = names.fixed && name.capital ? names.asDummy(name) : names.dummyKey(name);
  if (dummy === 'R' && scanner.dec)
    context.report.warn('dialect', "DEC's MACRO shares R among nested calls, and may punch other words", name.place);
  if (dummy) names.dummies?.set(dummy, names.fixed?.open ? ZERO : value);
  else if (context.defining) names.fixed?.release(context.scopes.keyOf(name.spelling));
  else context.symbols.define(names.defineSymbol(name, 'constant'), 'constant', value);
  endStatement(context, scanner);
  return 'assignment';
}

function call(context: DirectiveContext, scanner: Scanner, statement: Statement, macro: Macro): 'call' {
  const dummies = readArguments(scanner, context, macro);
  const place = scanner.since(statement.from);
  statement.macro = macro;
  if (scanner.tokens) statement.values = [...dummies.values()].map(({ word }) => word);
  endStatement(context, scanner);
  expand(context, scanner, macro, dummies, place);
  return 'call';
}

/** An expression is an origin if a slash touches it, a check of the location if a comma follows, and else a word. */
function useExpression(context: DirectiveContext, scanner: Scanner, statement: Statement, value: Value): Kind {
  const { layout } = context;
  const place = scanner.since(statement.from);
  const next = scanner.peek();
  if (next === '/' && (scanner.dec || !' \t'.includes(scanner.code[scanner.at - 1]))) {
    scanner.accept('/');
    layout.setOrigin(
      scanner.dec ? decOrigin(value, place, context.report) : value,
      place,
      scanner.code[statement.from] === '.',
    );
    statement.reading.address = layout.location;
    if (layout.bank > 0) context.noteExtension('an origin above 7777', place);
    return 'origin';
  }
  if (next === ',') {
    scanner.accept(',');
    // In DEC's dialect, a body's locations count from 0 too.
    const inBody = context.names.fixed && value.word === layout.location - context.expansionOrigin;
    if (value.word === layout.location || inBody || value.traits & UNSURE) return 'check';
    const message = `a comma after an expression checks the location, which is ${octalAddress(layout.location)}, not ${octalAddress(value.word)}`;
    const hint = value.mnemonic && 'the parts of an instruction are joined by spaces';
    throw new LineError('location', message, place, hint);
  }
  endStatement(context, scanner);
  context.lint(value, place);
  context.emit(value, place);
  return 'word';
}

/** Requires the statement to end here. A stray closing bracket also ends it, with a warning. */
function endStatement(context: Scope, scanner: Scanner): void {
  if (scanner.atStatementEnd()) return;
  const next = scanner.peek();
  if (next !== ')' && next !== ']') throw unexpected(scanner);
  context.report.warn('ignored-text', `this "${next}" closes nothing, and ends the statement`, scanner.here());
  scanner.accept(next, 'stray');
}
