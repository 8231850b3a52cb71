import { describe, expect, test } from 'vitest';
import { pictureDifference } from '../../../emulator/phosphor/compare.ts';
import { openProject } from '../../../tools/program/open-project.ts';
import { formatClock } from '../../../tools/program/pacer.ts';
import { AdaptiveQuality, FULL_DETAIL } from '../../../tools/web/logic/quality.ts';
import { sourceOf } from '../../support/programs.ts';
import { appFor, paperOf, projectWith } from './support.ts';

const LOOP = 'go, jmp go';
const ECHOES_TWICE = 'go, szf i 1 ; jmp go ; clf 1 ; tyi ; tyo ; ppa ; jmp go';

test.each([
  ['tyo ; hlt', true],
  ['tyo ; dpy ; hlt', false],
  [LOOP, false],
])('whether "%s" is a program that only types', (lines, expected) => {
  const { app, pass } = appFor(lines);
  pass(200);
  expect(app.run.onlyTypes).toBe(expected);
});

describe('pace', () => {
  test.each([30, 60, 75, 144, 240])('is true on a monitor of %i Hz', (hertz) => {
    const { app, pass } = appFor('go, dpy ; jmp go');
    pass(2000, hertz);
    expect(Math.abs(app.run.machine.timeUs - 2e6)).toBeLessThanOrEqual(50);
  });

  test.each([0.1, 4])('follows a speed of %d', (speed) => {
    const { app, pass } = appFor(LOOP);
    app.pacer.speed = speed;
    pass(500);
    expect(app.run.machine.timeUs).toBeCloseTo(speed * 500_000, -1);
  });

  test('does not make up for an hour without pictures, nor for a pause', () => {
    const { app } = appFor(LOOP);
    const frames = (...times) => times.map((ms) => app.frame(ms, () => 0));
    frames(0, 3_600_000, 3_600_010);
    expect(app.run.machine.timeUs).toBe(260_000);
    app.pacer.suspend();
    frames(7_200_000);
    app.run.pause();
    frames(7_200_100, 7_200_200);
    app.run.resume();
    frames(7_200_210);
    expect(app.run.machine.timeUs).toBe(270_000);
  });

  test('is shown in minutes, seconds and tenths', () => {
    expect([0, 59_999_999, 61_250_000].map(formatClock)).toEqual(['0:00.0', '0:59.9', '1:01.2']);
  });

  test('is kept by giving up detail, which comes back when there is time', () => {
    const quality = new AdaptiveQuality();
    const take = (ms, pictures) => Array.from({ length: pictures }, () => quality.addPaintTime(ms));
    take(500, 1);
    take(6, 100);
    expect(quality.detail).toBe(FULL_DETAIL);
    take(30, 100);
    expect(quality.detail.size).toBeLessThan(FULL_DETAIL.size);
    take(1, 100);
    expect(quality.detail).toBe(FULL_DETAIL);
  });
});

describe('rewinding', () => {
  test('shows the tube as it was, either way', () => {
    const { app, pass } = appFor('go, idx x ; lio x ; dpy ; jmp go ; x, 0');
    const { run } = app;
    const look = () => ({
      timeUs: run.machine.timeUs,
      picture: run.tubes.photograph(run.machine.timeUs, { size: 128 }),
    });
    const [early, late] = [1500, 3000].map((ms) => [pass(ms), look()][1]);
    expect(pictureDifference(early.picture, late.picture)).toBeGreaterThan(0.5);
    for (const { timeUs, picture } of [early, late]) {
      run.goTo(timeUs);
      expect(pictureDifference(look().picture, picture)).toBe(0);
    }
  });

  test('removes printed and punched output, and running on drops the future', () => {
    const { app, pass } = appFor(ECHOES_TWICE);
    const { run } = app;
    const type = (text) => [run.operate({ kind: 'type', text }), pass(4000)];
    type('a');
    type('bc');
    run.goTo(3.9e6);
    expect([paperOf(run), [...run.sheet.tapeAt(run.machine.timeUs)]]).toEqual(['aa', [0o61]]);
    run.goTo(Infinity);
    expect([paperOf(run), [...run.sheet.tapeAt(run.machine.timeUs)]]).toEqual(['aabbcc', [0o61, 0o62, 0o63]]);
    run.goTo(3.9e6);
    type('d');
    expect(paperOf(run)).toBe('aadd');
  });

  test('neither repeats nor loses a character, even at the instruction that prints it', () => {
    const { app, pass } = appFor('go, lio (61 ; tyo ; law i 7 ; dac n ; isp n ; jmp .-1 ; jmp go ; n, 0');
    const { run } = app;
    pass(9000, 10);
    for (const timeUs of [8e6, 3.5e6, 6e6, 0, 10, 11, 2e6, 9e6]) {
      run.goTo(timeUs);
      expect(paperOf(run)).toBe(run.machine.typed);
    }
  });
});

test('the paper has two colours and overstrikes', () => {
  const codes = [0o61, 0o35, 0o56, 0o62, 0o34, 0o75].map((code) => `lio (${code.toString(8)} ; tyo`);
  const { app, pass } = appFor(`${codes.join(' ; ')} ; hlt`);
  pass(2000, 10);
  expect(app.run.sheet.runs(Infinity)).toEqual([
    { text: 'a', red: false },
    { text: 'b\u0305', red: true },
    { text: '⌫', red: false },
  ]);
});

test('a breakpoint pauses, and resuming stops there again one loop later', () => {
  const { app, pass } = appFor('go, idx n ; jmp go ; n, 0');
  const { run } = app;
  run.dbg.breakAt({ addresses: [0o101] }, '');
  pass(50);
  expect([run.status, run.machine.registers.ac]).toEqual(['Breakpoint at 0101 (go+1, test.mac:5)', 1]);
  run.resume();
  pass(50);
  expect(run.machine.registers.ac).toBe(2);
});

test('the status names a halt and an error stop, and a mounted tape ends the wait for one', () => {
  const { app, pass } = appFor('go, rpa ; hlt');
  pass(50);
  expect(app.run.status).toMatch(/^Stopped: tape-ended .*test.mac:4/);
  app.run.operate({ kind: 'mount', medium: Uint8Array.of(7) });
  pass(50);
  expect([app.run.status, app.run.machine.registers.io]).toEqual(['Halted at 0101 (go+1, test.mac:5)', 7]);
});

describe('opening', () => {
  const open = (app, lines, name) => app.open({ program: openProject(projectWith(sourceOf(lines), name)) });

  test('a source with an error leaves the running program alone', () => {
    const { app } = appFor(LOOP);
    const { run } = app;
    open(app, 'jmp nowhere');
    expect(app.run).toBe(run);
  });

  test('a new version keeps the switches and the hardware, and another program does not', () => {
    const { app } = appFor(LOOP);
    const setting = () => [app.input.switches.sense, app.run.machine.options.mulDiv];
    app.input.switches.sense = 0o40;
    app.changeHardware({ mulDiv: 'step' });
    open(app, 'hlt');
    expect(setting()).toEqual([0o40, 'step']);
    open(app, 'hlt', 'other.mac');
    expect(setting()).toEqual([0, 'automatic']);
  });
});
