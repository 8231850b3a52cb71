import { describe, expect, test, vi } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { punchRim } from '../../emulator/tape/rim.ts';
import { Timeline } from '../../tools/debugger/timeline.ts';
import { boot } from '../../tools/program/program.ts';
import { busyMachine } from '../support/busy.ts';

/** In place of the fast engine: one that keeps a copy of memory, from nothing but what `written` tells it. */
const copies = vi.hoisted(() => []);
vi.mock('../../emulator/engines/fast.ts', () => ({
  fastEngine({ memory, processor }) {
    const copy = new Int32Array(memory.size);
    copies.push(copy);
    return {
      run: () => processor.step(),
      written: (from, to) => copy.set(memory.readBlock(from, to - from), from),
      marked() {},
    };
  },
}));

test('an engine is told of every write: by a poke, an instruction, a break, read-in and a restore', () => {
  const { machine } = busyMachine(16);
  const stale = () => copies.at(-1).findIndex((word, address) => word !== machine.peek(address));
  const first = machine.snapshot();
  expect(stale()).toBe(-1);
  machine.runUntil(1e6);
  expect(stale()).toBe(-1);
  machine.load(punchRim({ words: [{ address: 0o7000, value: 0o760400 }], start: 0o7000 }));
  expect([stale(), machine.peek(0o7000)]).toEqual([-1, 0o760400]);
  machine.restore(first);
  expect(stale()).toBe(-1);
});

describe('the choice of engine', () => {
  const plain = new Machine({ engine: 'plain' });

  test('is fast by default, and the plain one does without it', () => {
    const made = copies.length;
    expect([new Machine({ engine: 'plain' }).engine, copies.length - made]).toEqual(['plain', 0]);
    expect([new Machine().engine, copies.length - made]).toEqual(['fast', 1]);
  });

  test('is in neither the options nor a snapshot', () => {
    expect(plain.options).toEqual({ mulDiv: 'automatic', memoryWords: 65536, breakChannels: 1, pdp1d: true });
    expect(plain.snapshot()).toEqual(new Machine().snapshot());
  });

  test('holds for a resumed snapshot, and for the copies that rewind', () => {
    expect(boot({ name: 'a', snapshot: plain.snapshot() }, { engine: 'plain' }).engine).toBe('plain');
    expect(new Timeline(plain).replayBefore(0).machine.engine).toBe('plain');
  });
});
