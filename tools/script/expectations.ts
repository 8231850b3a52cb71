/** Parses a script's `expect`, which checks a word, a register, typed text, the picture or a halt. */

import { octalWord } from '../../emulator/word.ts';
import { type Cell, COMPARISONS, CPU_REGISTERS, readCell } from '../debugger/registers.ts';
import { describeAddress, mapOf } from '../program/addresses.ts';
import { quote } from '../text/errors.ts';
import { signed } from '../text/format.ts';
import type { Action } from './script.ts';
import type { Tokens } from './tokens.ts';
import { findTyped } from './waits.ts';

const showWord = (word: number): string => `${octalWord(word)} (decimal ${signed(word)})`;

function parseComparison(tokens: Tokens, cell: Cell): Action['check'] {
  const [operator] = tokens.expect(`one of ${Object.keys(COMPARISONS).join(' ')}`, /^([!<>]=|[=<>])/);
  const wanted = tokens.word();
  return ({ machine }) => {
    const found = readCell(machine, cell);
    if (COMPARISONS[operator](found, wanted)) return undefined;
    const name = typeof cell === 'number' ? mapOf(tokens.program).nameOrNumber(cell) : cell.name;
    return `expected ${name} ${operator} ${showWord(wanted)}, found ${showWord(found)}`;
  };
}

const CHECKS: Readonly<Record<string, (tokens: Tokens) => Action['check']>> = {
  word: (tokens) => parseComparison(tokens, tokens.address()),
  ...Object.fromEntries(CPU_REGISTERS.map((each) => [each.name, (tokens: Tokens) => parseComparison(tokens, each)])),
  typed(tokens) {
    const text = tokens.text();
    return (context) => {
      if (findTyped(context, text)) return undefined;
      return `expected ${quote(text)} to be typed, found ${quote(context.unread.slice(-200))}`;
    };
  },
  picture(tokens) {
    const path = tokens.path('picture');
    return ({ host }) => host.pictureProblem(path);
  },
  halt({ program }) {
    return ({ machine }) => {
      if (machine.halted?.reason === 'halt') return undefined;
      return `expected a halt, found the program at ${describeAddress(program, machine.registers.pc)}`;
    };
  },
};

export function parseExpectation(tokens: Tokens): Action {
  return { check: tokens.choose(CHECKS)(tokens), expects: true };
}
