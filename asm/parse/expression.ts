/** Reads and evaluates an expression, strictly from left to right. A space means plus. */

import { describeCharacter } from '../../emulator/fiodec.ts';
import { overbarHint } from '../diagnostics/hints.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import { LineError, type Report } from '../diagnostics/report.ts';
import type { Place } from '../types.ts';
import { readChar, readFlexo, readQuoted } from './characters.ts';
import { addMinusZeros, decSum, noteNotDec, readDecCharacters, readDecSigns } from './dec.ts';
import { binaryValue, readNumber } from './numbers.ts';
import type { Radix } from './radix.ts';
import type { Scanner } from './scanner.ts';
import {
  COMPUTED,
  circular,
  combine,
  negate,
  numberValue,
  type Operator,
  signed,
  truncate,
  UNSURE,
  type Value,
  ZERO,
} from './value.ts';
import { EXTRA_SYMBOLS, isFunction, type Name, type TermWord } from './vocabulary.ts';

/** An `extension` is a binary number, or an instruction that macro1 lacks. */
export type Meaning = Value | TermWord | 'extension';

/** What an expression needs from its surroundings. */
export interface Scope {
  readonly radix: Radix;
  readonly report: Report;
  /** The value of `.`, or of `-.` if `minus` is set. */
  dot(scanner: Scanner, minus: boolean): Value;
  /** Looks up the name that the scanner has just taken. */
  readonly names: { meaningOf(name: Name, scanner: Scanner): Meaning };
  /** The address of a literal with this value. */
  literal(value: Value, place: Place): Value;
  /** The address of a string, which is pooled like a literal. */
  string(characters: string, place: Place): Value;
  /** Notes that the program has these characters in a text, for `ifused`. */
  useCharacters(characters: string): void;
  cycles(scanner: Scanner, values: readonly Value[], place: Place): Value;
  /** False for a value that is not known yet, and so cannot be wrong. */
  isFinal(value: Value): boolean;
  /** Records what macro1 must be given in place of the text from index `from` to the cursor. */
  respell(scanner: Scanner, from: number, text: string): void;
  /** Records something that macro1 lacks, and that cannot be respelt for it. */
  noteExtension(what: string, place: Place): void;
  /** Counts one line, statement or term against `LIMITS.work`. */
  countWork(scanner: Scanner): void;
}

const MACRO1_OPERATORS: ReadonlySet<string> = new Set('+-!&*');

/** Hints for characters that mean something in other assemblers. */
const FOREIGN: Readonly<Record<string, string>> = {
  ';': 'a comment begins with a slash',
  '#': 'a comment begins with a slash, and `(5` is the address of a constant 5',
  ':': 'a label ends with a comma',
  _: 'a name has only letters and digits',
  '|': '`!` is inclusive or',
  '<': '`<<` shifts, and only `if` and `assert` compare',
  '>': '`>>` shifts, and only `if` and `assert` compare',
  "'": 'characters are written with `text`, `flexo` or `char`',
};

export function unexpected(scanner: Scanner, wanted?: string): LineError {
  const [character] = scanner.rest();
  const found = character === undefined ? 'end of line' : character === '\t' ? 'tab' : describeCharacter(character);
  const message = `unexpected ${found.replace(/(?<=^"[ -~]") .*/, '')}${wanted ? ` where ${wanted} should be` : ''}`;
  return new LineError('syntax', message, scanner.here(), FOREIGN[character]);
}

/** Leaves the scanner at the character that ends the expression. A slash divides only inside square brackets. */
export function readExpression(scanner: Scanner, scope: Scope, depth = 0, inBrackets = false): Value {
  if (depth > LIMITS.nesting)
    throw new LineError('limit', `brackets nest deeper than ${LIMITS.nesting}`, scanner.here());
  scanner.skipSpaces();
  const from = scanner.at;
  return finishExpression(scanner, scope, from, readSigned(scanner, scope, depth, inBrackets), depth, inBrackets);
}

/** Reads the rest of an expression that began at index `from` with the term `first`. */
export function finishExpression(
  scanner: Scanner,
  scope: Scope,
  from: number,
  first: Value,
  depth = 0,
  inBrackets = false,
): Value {
  for (let value = first; ; ) {
    const next = scanner.skipSpaces();
    if (next === '' || next === '\t') return truncate(value);
    const operator = operatorAt(scanner, next, inBrackets);
    if (!operator && '/,=<>)]'.includes(next)) return truncate(value);
    if (!operator && next !== '(' && scanner.code[scanner.at - 1] !== ' ') throw missingOperator(scanner);
    if (operator && value.opcodes === 1 && operator !== '+' && operator !== '-' && operator !== '!')
      checkPrecedence(scanner, scope, from, value, operator);
    if (scanner.dec && (!operator || operator === '+' || operator === '-')) {
      value = decSum(value, readSigned(scanner, scope, depth, inBrackets));
      continue;
    }
    if (operator && scanner.dec) noteNotDec(scanner, scope.report, `"${operator}"`, scanner.here());
    if (operator) scanner.accept(operator, 'operator');
    const operand = readSigned(scanner, scope, depth, inBrackets);
    value = combine(operator ?? '+', value, operand);
    if (!operator || MACRO1_OPERATORS.has(operator)) continue;
    checkOperand(operator, operand, scope, scanner.since(from));
    computed(scanner, scope, from, value);
  }
}

function operatorAt(scanner: Scanner, next: string, inBrackets: boolean): Operator | undefined {
  if (next === '<' || next === '>')
    return scanner.code[scanner.at + 1] === next ? (`${next}${next}` as Operator) : undefined;
  return MACRO1_OPERATORS.has(next) || next === '%' || (next === '/' && inBrackets) ? (next as Operator) : undefined;
}

function checkOperand(operator: Operator, operand: Value, scope: Scope, place: Place): void {
  const divides = operator === '/' || operator === '%';
  if ((divides ? signed(operand) !== 0 : signed(operand) >= 0) || !scope.isFinal(operand)) return;
  scope.report.error('arithmetic', divides ? 'this divides by zero' : 'this shifts by a negative count', place);
}

/** Notes that macro1 could not work out the text from index `from` to the cursor, and must be given its value. */
function computed(scanner: Scanner, scope: Scope, from: number, value: Value): Value {
  scope.respell(scanner, from, (value.word >>> 0).toString(scope.radix.base));
  return value;
}

/** The error for a character that follows a term without a space or an operator. */
function missingOperator(scanner: Scanner): LineError {
  if (scanner.peek() !== '.' && scanner.peek() !== '[' && !scanner.atWord()) return unexpected(scanner);
  const { code, at } = scanner;
  const hint =
    /^\.\d+\b/.test(code.slice(at - 1)) && !/\w/.test(code[at - 2] ?? '')
      ? 'a fraction begins with `0.`'
      : overbarHint(code, at);
  return new LineError('syntax', 'a space or an operator is missing here', scanner.here(), hint);
}

function checkPrecedence(scanner: Scanner, scope: Scope, from: number, value: Value, operator: Operator): void {
  const { mnemonic, operand } = value;
  if (operand === 0 || !scanner.code.startsWith(`${mnemonic} `, from)) return;
  const message = `there is no precedence, so "${operator}" applies to "${mnemonic}" as well`;
  scope.report.warn('precedence', message, scanner.here(), `put the operand in brackets: \`${mnemonic} [...]\``);
}

function readSigned(scanner: Scanner, scope: Scope, depth: number, inBrackets: boolean): Value {
  if (scanner.dec) {
    const { minus, loose } = readDecSigns(scanner, scope.report);
    return addMinusZeros(readWithSign(scanner, scope, minus, depth, inBrackets), loose);
  }
  const sign = scanner.skipSpaces();
  if (sign === '-' || sign === '+') {
    scanner.accept(sign, 'operator');
    scanner.skipSpaces();
  }
  return readWithSign(scanner, scope, sign === '-', depth, inBrackets);
}

function readWithSign(scanner: Scanner, scope: Scope, minus: boolean, depth: number, inBrackets: boolean): Value {
  scope.countWork(scanner);
  const name = scanner.name();
  if (!name && scanner.accept('.', 'dot')) return scope.dot(scanner, minus);
  const value = name ? readNameTerm(scanner, scope, name, depth) : readTerm(scanner, scope, depth, inBrackets);
  return minus ? negate(value) : value;
}

/** Reads a term that is neither a name nor `.`. */
function readTerm(scanner: Scanner, scope: Scope, depth: number, inBrackets: boolean): Value {
  const from = scanner.at;
  const digits = scanner.word();
  if (digits !== '') {
    const hasPoint = scanner.peek() === '.';
    const value = readNumber(scanner, digits, scope.radix, scope.report);
    return hasPoint ? computed(scanner, scope, from, value) : value;
  }
  if (scanner.peek() === '"') return scope.string(readQuoted(scanner), scanner.since(from));
  if (scanner.accept('(', 'operator')) {
    const value = readExpression(scanner, scope, depth + 1, inBrackets);
    scanner.accept(')', 'close');
    return scope.literal(value, scanner.since(from));
  }
  if (!scanner.accept('[', 'operator')) throw unexpected(scanner, 'a name or a number');
  noteNotDec(scanner, scope.report, 'square brackets', scanner.since(from));
  const value = readExpression(scanner, scope, depth + 1, true);
  if (!scanner.accept(']', 'close')) throw unexpected(scanner, '"]"');
  return value;
}

/** Finishes a term that began with a name. */
export function readNameTerm(scanner: Scanner, scope: Scope, name: Name, depth = 0): Value {
  if (isFunction(name.spelling, scanner.peek())) return readFunction(scanner, scope, name, depth);
  const meaning = scope.names.meaningOf(name, scanner);
  if (meaning !== 'extension')
    return typeof meaning === 'string' ? readTermWord(scanner, scope, meaning, name) : meaning;
  const instruction = EXTRA_SYMBOLS.get(name.spelling);
  scanner.markName(instruction ? 'built-in' : 'number', name);
  const value = instruction ?? binaryValue(name.spelling, name.place, scope.report);
  return computed(scanner, scope, name.place.column - 1, value);
}

/** Finishes a term that began with a pseudo-instruction. `flexo` and `character` take characters after them. */
export function readTermWord(scanner: Scanner, scope: Scope, meaning: TermWord, { place }: Name): Value {
  if (meaning === 'decimal' || meaning === 'octal') {
    scope.radix.set(meaning === 'decimal' ? 10 : 8, place);
    return ZERO;
  }
  const from = scanner.at;
  const read = meaning === 'flexo' ? readFlexo : readChar;
  const codes = scanner.dec ? readDecCharacters(scanner, meaning) : read(scanner, scope.report);
  scanner.mark('characters', from);
  scope.useCharacters(scanner.code.slice(from, scanner.at));
  return numberValue(codes, COMPUTED);
}

/** Reads the arguments of `sin`, `cos` or `cycles`, from the bracket after the name. */
function readFunction(scanner: Scanner, scope: Scope, name: Name, depth: number): Value {
  const from = name.place.column - 1;
  scanner.markName('built-in', name);
  scanner.accept('[', 'operator');
  const values: Value[] = [];
  do values.push(readExpression(scanner, scope, depth + 1, true));
  while (scanner.accept(','));
  if (!scanner.accept(']', 'close')) throw unexpected(scanner, '"]"');
  const place = scanner.since(from);
  const isCycles = name.spelling === 'cycles';
  if (values.length > (isCycles ? 2 : 3)) {
    const form = isCycles ? 'from,to' : 'angle,radius,turn';
    throw new LineError('syntax', `the arguments are \`${name.spelling}[${form}]\``, place);
  }
  if (isCycles) return computed(scanner, scope, from, scope.cycles(scanner, values, place));
  if (values.length === 3) checkOperand('/', values[2], scope, place);
  const [angle, radius, turn] = values.map(signed);
  const traits = values.reduce((all, value) => all | (value.traits & UNSURE), COMPUTED);
  return computed(scanner, scope, from, numberValue(circular(name.spelling, angle, radius, turn), traits));
}

export function readName(scanner: Scanner, wanted: string): Name {
  scanner.skipSpaces();
  const name = scanner.name();
  if (!name) throw unexpected(scanner, wanted);
  return name;
}

/** Reads names with commas between them. */
export function readNames(scanner: Scanner): Name[] {
  const names: Name[] = [];
  do {
    const name = readName(scanner, 'a name');
    scanner.markName('symbol', name);
    names.push(name);
  } while (scanner.acceptPastSpaces(','));
  return names;
}
