/** The run-time warnings that look at every instruction, by the machine's trace. Each is given once for an address. */

import { MNEMONICS, OPCODE_MASK } from '../../emulator/cpu/instructions.ts';
import type { MachineView } from '../../emulator/machine-view.ts';
import { BREAK, FIELD, NOWHERE, RECORD_LENGTH } from '../../emulator/trace.ts';
import { OPERAND_MASK, SIGN, toSigned } from '../../emulator/word.ts';
import type { SourceMap } from '../program/source-map.ts';
import { grouped } from '../text/format.ts';
import { READS, USES, WRITES } from './operands.ts';

type Report = (found: { address: number; message: string; hint?: string }) => void;

/** Computes each sum, because the overflow flag stays set and would reveal only the first overflow. */
export function watchOverflow(machine: MachineView, report: Report): void {
  const { add, sub } = MNEMONICS.memory;
  const warned = new Set<number>();
  machine.trace((records, length) => {
    for (let at = 0; at < length; at += RECORD_LENGTH) {
      const opcode = records[at + FIELD.word] & OPCODE_MASK;
      if (opcode !== add && opcode !== sub) continue;
      const address = records[at + FIELD.address];
      const first = toSigned(records[at + FIELD.ac]);
      const second = toSigned(records[at + FIELD.value]);
      const result = opcode === add ? first + second : first - second;
      if (Math.abs(result) < SIGN || warned.has(address)) continue;
      warned.add(address);
      const sum = `${grouped(first)} ${opcode === add ? 'plus' : 'minus'} ${grouped(second)} is ${grouped(result)}`;
      report({ address, message: `overflow: ${sum}, and a word holds at most ${grouped(SIGN - 1)}` });
    }
  });
}

/** Only a word that is 0 can be unset. Any other must have been written, if only by a loader or a deposit. */
export function watchUnset(machine: MachineView, map: SourceMap, report: Report): void {
  const set = new Uint8Array(machine.options.memoryWords);
  const warned = new Set<number>();
  for (const address of map.words.keys()) set[address] = 1;
  const readZero = (word: number, address: number): void => {
    if (set[word]) return;
    set[word] = 1;
    if (warned.has(address)) return;
    warned.add(address);
    const message = `this reads ${map.nameOrNumber(word)}, a word that was never loaded or written`;
    report({ address, message, hint: 'it is 0 here, but real core keeps what the last program left in it' });
  };
  machine.trace((records, length) => {
    for (let at = 0; at < length; at += RECORD_LENGTH) {
      const address = records[at + FIELD.address];
      const word = records[at + FIELD.word];
      const source = records[at + FIELD.source];
      const operand = records[at + FIELD.operand];
      const pointer = records[at + FIELD.pointer];
      const use = USES[word >> 12];
      // A break stores three words, just before its handler.
      if (word === BREAK) set.fill(1, address - 3, address);
      // A pointer of 0 leads to the first word of a bank, as the operand or as the target of an `xct`.
      const ledToStart = (operand & OPERAND_MASK) === 0 || (source !== address && (source & OPERAND_MASK) === 0);
      if (pointer !== NOWHERE && ledToStart) readZero(pointer, address);
      if (word === 0 && source !== address) readZero(source, address);
      // `idx` and `isp` have made a 0 into a 1.
      if (use & READS && records[at + FIELD.value] === (use & WRITES ? 1 : 0)) readZero(operand, address);
      if (use & WRITES && operand !== NOWHERE) set[operand] = 1;
    }
  });
}
