import { expect, test } from 'vitest';
import { BREAK, FIELD, NOWHERE, PAUSE, RECORD_LENGTH } from '../../emulator/trace.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { machineFor } from '../support/programs.ts';

startEngineAtOnce();

function traced(source) {
  const { machine } = machineFor(source);
  const rows = [];
  const remove = machine.trace((records, length) => {
    for (let at = 0; at < length; at += RECORD_LENGTH) rows.push([...records.subarray(at, at + RECORD_LENGTH)]);
  });
  return { machine, rows, remove, timeUs: () => rows.reduce((all, row) => all + row[FIELD.timeUs], 0) };
}

test('each instruction has a record of what it did', () => {
  const { machine, rows } = traced('law 7 ; xct i 200 ; dpy ; cal ; 200/ 201 ; dac i 202 ; 203');
  machine.runUntil(Infinity, 4);
  expect(rows).toEqual([
    [0o100, 0o700007, 0o100, NOWHERE, 0, 0, 5, 0, NOWHERE, 0],
    [0o101, 0o250202, 0o201, 0o203, 7, 3, 25, 0, 0o202, 7],
    [0o102, 0o730007, 0o102, NOWHERE, 0, 0, 50, 1, NOWHERE, 7],
    [0o103, 0o160000, 0o103, 0o100, 7, 0, 10, 0, NOWHERE, 7],
  ]);
});

test('waits, breaks and a long halt are recorded too, so the times add up', () => {
  const { machine, rows, timeUs } = traced('3/ ; jmp i 1 ; 100/ ; esm ; iot i');
  machine.type('a', { blind: true });
  machine.runUntil(1e6);
  machine.idle(5000e6);
  expect(timeUs()).toBe(5000e6);
  expect(rows.filter((row) => row[FIELD.word] !== PAUSE).slice(1, 5)).toEqual([
    [0o101, 0o730000, 0o101, NOWHERE, 0, 0, 0, 0, NOWHERE, 0],
    [3, BREAK, NOWHERE, 0o101, 0, 0, 15, 0, NOWHERE, 0],
    [3, 0o610001, 3, 0o101, 0o730000, 1, 10, 0, 1, 0o101],
    [0o101, 0o730000, 0o101, NOWHERE, 0, 0, 0, 0, NOWHERE, 0o101],
  ]);
});

test('the trace is up to date at each hook, until it is removed', () => {
  const { machine, rows, remove, timeUs } = traced('go, law i 2000 ; dac n ; isp n ; jmp .-1 ; jmp go ; n, 0');
  const behindUs = [];
  machine.before(0o104, () => void behindUs.push(machine.timeUs - timeUs()));
  machine.runUntil(Infinity, 5000);
  remove();
  machine.step();
  expect([behindUs, rows.length]).toEqual([[0, 0], 5000]);
});
