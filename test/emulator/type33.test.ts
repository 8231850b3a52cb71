import { describe, expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { watchForWarnings } from '../../tools/debugger/warnings.ts';
import { mapOf } from '../../tools/program/addresses.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { machineFor } from '../support/programs.ts';

startEngineAtOnce();

const fit = ['type33'];
/** A symbol with a dot at each corner. */
const CORNERS = 'lio (404000 ; gpl i ; lio (101 ; gpr i';
const FIRST_DOT = 'lio (400000 ; gpl i ; cli ; gpr i';

function dotsOf(machine) {
  const dots = [];
  machine.listen({ dot: (_, x, y, intensity) => dots.push(`${x},${y}${intensity ? `:${intensity}` : ''}`) });
  machine.runUntil(1e6);
  return dots.join(' ');
}

describe.each(['plain', 'fast'])('on the %s engine', (engine) => {
  test.each([
    ['the smallest size', `sdb ; ${CORNERS}`, '0,0 0,12 8,0 8,12'],
    [
      'the largest, placed and bright',
      `lio (3 ; glf ; law 4000 ; lio (-1000 ; sdb 300 ; ${CORNERS}`,
      '8,-2:3 8,28:3 28,-2:3 28,28:3',
    ],
    ['a subscript lasts for one symbol', `lio (400001 ; gpl i ; lio (100 ; gpr i ; ${FIRST_DOT}`, '0,-4 8,-4 0,0'],
    [
      'advancing and spacing',
      `lio (5 ; glf ; ${FIRST_DOT} ; ${FIRST_DOT} ; lio (-0 ; gsp i ; ${FIRST_DOT}`,
      '0,0 20,0 60,0',
    ],
    ['no advance unless asked', `${FIRST_DOT} ; gsp i ; ${FIRST_DOT}`, '0,0 0,0'],
    ['a unit is lost at the centre', `lio (4 ; glf ; law i 4000 ; cli ; sdb ; ${FIRST_DOT} ; ${FIRST_DOT}`, '-8,0 7,0'],
    ['the edge', `lio (4 ; glf ; lac (377000 ; cli ; sdb ; ${CORNERS} ; ${FIRST_DOT}`, '510,0 510,12 -497,0'],
    ['dpy moves the beam too', `law 2000 ; cli ; dpy-i 100 ; ${FIRST_DOT}`, '4,0:1 4,0:1'],
  ])('%s', (_, lines, dots) => {
    expect(dotsOf(machineFor(`${lines} ; hlt`, { fit, engine }).machine)).toBe(dots);
  });

  test('a half takes the time of its dots, and the pen sees them', () => {
    const { machine } = machineFor('lio (777776 ; gpl i ; hlt', { fit, engine, controls: { pen: { x: 0, y: 0 } } });
    machine.runUntil(1e6);
    expect([machine.timeUs, machine.registers.flags, machine.status >> 17]).toEqual([10 + 17 * 5 + 5 + 5, 0o10, 1]);
  });
});

test('a wait for sdb never ends', () => {
  expect(machineFor('sdb i', { fit }).machine.runUntil(1e6).reason).toBe('endless-wait');
});

test('a snapshot between the halves keeps the position and the format', () => {
  const { machine } = machineFor(`lio (1 ; glf ; law 4000 ; sdb ; ${CORNERS} ; hlt`, { fit });
  machine.runUntil(Infinity, 6);
  expect(dotsOf(Machine.from(machine.snapshot()))).toBe('20,0 20,18');
});

test.each([
  [CORNERS, []],
  ['dpy-i ; dpy-i', ['fast-dots']],
])('only dpy can be too fast for the tube: %s', (lines, codes) => {
  const { machine, program } = machineFor(`${lines} ; hlt`, { fit });
  const heard = [];
  watchForWarnings(machine, mapOf(program), ({ code }) => heard.push(code));
  machine.runUntil(1e6);
  expect(heard).toEqual(codes);
});
