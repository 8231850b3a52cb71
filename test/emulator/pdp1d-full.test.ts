/** The manual's examples run each instruction, and test/peers compares random programs with SIMH. */

import { expect, test } from 'vitest';
import { disassembleWord } from '../../asm/disassemble/word.ts';
import { Machine } from '../../emulator/machine.ts';
import { formatSnapshot, parseSnapshot } from '../../emulator/snapshot.ts';
import { FIELD } from '../../emulator/trace.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { machineFor, programOf } from '../support/programs.ts';

startEngineAtOnce();

const fit = ['pdp1d-full'];

test.each(['plain', 'fast'])('on the %s engine, characters are copied from one bank to another', (engine) => {
  const copy = 'eem ; lch i from ; dch i to ; isp n ; jmp .-3 ; hlt ; n, -4 ; from, 200 ; to, 410300';
  const { machine } = machineFor(`${copy} ; 200/ ; 616263 ; 646566`, { fit, engine });
  machine.runUntil(1000);
  expect([machine.peek(0o10300), machine.peek(0o10301)]).toEqual([0o61, 0o626364]);
});

test.each([
  ['lch p ; p, 10000+.', fit, 'endless-indirection'],
  ['tad 0', [], 'undefined-opcode'],
  ['lio (1 ; sni ; hlt ; 0', [], 'halt'],
])('`%s` with %j stops with %s', (lines, fit, reason) => {
  expect(machineFor(lines, { fit }).machine.runUntil(1e6).reason).toBe(reason);
});

test('a snapshot holds the link', () => {
  const { machine } = machineFor('cml', { fit });
  machine.step();
  expect(Machine.from(parseSnapshot(formatSnapshot(machine.snapshot()))).link).toBe(1);
});

test('the trace tells which word `dch i` writes', () => {
  const { machine } = machineFor('dch i p ; p, 10102 ; 600200', { fit });
  let operand = -1;
  machine.trace((records) => (operand = records[FIELD.operand]));
  machine.step();
  expect(operand).toBe(0o201);
});

test.each(['tad i 200', 'lch 200', 'dch i 200', 'sza!sni i', 'szl!cll!ida i', 'cla!swp!cmi'])(
  '`%s` is disassembled as it was written',
  (text) => expect(disassembleWord(programOf(text).assembly.words[0].value, { fit })).toBe(text),
);
