import { expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { formatSnapshot, parseSnapshot, SnapshotError } from '../../emulator/snapshot.ts';
import { punchBlocks } from '../../emulator/tape/blocks.ts';
import { TapeError } from '../../emulator/tape/lines.ts';
import { isBinaryTape, readTape } from '../../emulator/tape/read.ts';
import { punchRim } from '../../emulator/tape/rim.ts';
import { punchText, readText } from '../../emulator/tape/text.ts';
import { busyMachine } from '../support/busy.ts';
import { damaged, forAny, fuzz, unlessRefused } from '../support/fuzz.ts';
import { programOf } from '../support/programs.ts';

/** A machine is sound if it would pass as a snapshot: every register, word and time is in its range. */
const expectSound = (machine) => expect(() => machine.restore(machine.snapshot())).not.toThrow();

test('a damaged tape is read or refused, and the machine that loads it stays sound', () => {
  const { assembly } = programOf('go, idx 77 ; dpy ; jmp go ; repeat 20, .*.');
  const tapes = [
    punchBlocks(assembly).subarray(235),
    punchRim(assembly).subarray(235),
    punchText('go,\tLac (1\n'.repeat(9)),
  ];
  forAny(500, damaged(...tapes), (tape) => {
    unlessRefused([TapeError], () => (isBinaryTape(tape) ? readTape(tape) : readText(tape)));
    const machine = new Machine({ memoryWords: 4096 });
    machine.load(tape);
    machine.runUntil(2000);
    expectSound(machine);
  });
});

const { machine: busy } = busyMachine(16);
busy.runUntil(400_000);
const SNAPSHOT = busy.snapshot();

test('a damaged snapshot file is refused, unless it still says the same', () => {
  const small = { ...SNAPSHOT, reader: { ...SNAPSHOT.reader, tape: 'ff' }, banks: new Array(16).fill(null) };
  const text = formatSnapshot(small);
  forAny(1000, damaged(text), (file) => {
    expect(unlessRefused([SnapshotError], () => parseSnapshot(String(file))) ?? small).toEqual(small);
  });
});

test('a snapshot with any fields changed is refused, or runs', () => {
  const VALUES = [null, true, false, 0, 1, 3, 0o7777, 0o177777, 2 ** 52, -1, 0.5, '', 'ff', [], {}];
  const machine = Machine.from(SNAPSHOT);
  fuzz(300, (random) => {
    const pick = (choices) => choices[random(choices.length)];
    const changed = (value) => {
      if (typeof value !== 'object' || value === null) return pick(VALUES);
      const key = pick(Object.keys(value));
      return Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: changed(value[key]) });
    };
    machine.restore(SNAPSHOT);
    unlessRefused([SnapshotError], () => machine.restore(changed(random(2) ? changed(SNAPSHOT) : SNAPSHOT)));
    const endUs = machine.timeUs + 20_000;
    const { reason } = machine.runUntil(endUs);
    expect(reason !== 'limit' || machine.timeUs >= endUs).toBe(true);
  });
});
