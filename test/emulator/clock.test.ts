import { describe, expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { formatSnapshot, parseSnapshot } from '../../emulator/snapshot.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { machineFor } from '../support/programs.ts';

startEngineAtOnce();

/** Count the breaks of channels 0 and 2 in words 200 and 202, and keep AC and IO. */
const HANDLERS = `3/ ; jmp 300 ; 13/ ; jmp 310 ; 300/ ; idx 200 ; lac 0 ; jmp i 1 ; 310/ ; idx 202 ; lac 10 ; jmp i 11`;
/** A wait that only breaks interrupt, so that a minute passes quickly. */
const REST = 'ioh';

function run(lines, untilUs, options = {}) {
  const { machine } = machineFor(`${lines} ; ${HANDLERS}`, { fit: ['clock'], ...options });
  const { reason } = machine.runUntil(untilUs);
  return { machine, reason, ...machine.registers, breaks: [machine.peek(0o200), machine.peek(0o202)] };
}

describe.each(['plain', 'fast'])('on the %s engine', (engine) => {
  test.each([
    [0, 0],
    [995, 0],
    [1000, 1],
    [31_995, 31],
    [32_000, 32],
    [59_999_995, 59_999],
    [60_000_000, 0],
    [61_234_500, 1234],
  ])('at %i us it reads %i', (timeUs, count) => {
    const { machine } = machineFor('rck ; hlt', { fit: ['clock'], engine });
    machine.idle(timeUs);
    machine.runUntil(Infinity);
    expect(machine.registers.io).toBe(count);
  });

  test.each([
    ['unset, every 32 ms', 'esm', 1.001e6, [31, 0]],
    ['each on its own channel', 'law 7440 ; cls ; iot 51 ; iot 251 ; esm', 120.001e6, [3750, 2]],
    ['only each minute', 'law 3000 ; cls ; esm', 120.001e6, [2, 0]],
    ['none while it is stopped', 'law 1400 ; cls ; esm', 61e6, [0, 0]],
    ['only that of a countdown', 'lac (400100 ; cct ; esm', 1e6, [1, 0]],
    ["a countdown's, on its channel", 'law 6000 ; cls ; iot 251 ; lac (440100 ; cct ; esm', 1e6, [0, 1]],
  ])('breaks: %s', (_, lines, untilUs, breaks) => {
    expect(run(`${lines} ; ${REST} ; constants`, untilUs, { engine }).breaks).toEqual(breaks);
  });

  test('a countdown ends a wait and sets the status bit', () => {
    const { machine, io } = run('law 144 ; cct i ; cks ; hlt', 1e6, { engine });
    expect([machine.timeUs, io]).toEqual([100_020, 0o160000]);
  });
});

test.each([
  ['ioh', 'endless-wait'],
  ['rpa', 'tape-ended'],
  ['law 2000 ; cls ; esm ; ioh', 'endless-wait'],
])('its ticks do not hide that `%s` cannot end', (lines, reason) => {
  expect(run(lines, Infinity).reason).toBe(reason);
});

test('a snapshot goes on as if the run had not stopped', () => {
  const lines = 'law 2400 ; cls ; esm ; law 144 ; cct i ; rck ; hlt';
  const resumed = Machine.from(parseSnapshot(formatSnapshot(run(lines, 50_000).machine.snapshot())));
  resumed.runUntil(1e6);
  expect([resumed.registers.io, resumed.peek(0o200)]).toEqual([100, 3]);
  expect(resumed.snapshot()).toEqual(run(lines, 1e6).machine.snapshot());
});
