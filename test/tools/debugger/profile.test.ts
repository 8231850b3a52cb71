import { describe, expect, test } from 'vitest';
import { markedListing } from '../../../tools/debugger/profiler/listing.ts';
import { Profiler } from '../../../tools/debugger/profiler/profiler.ts';
import { formatProfile } from '../../../tools/debugger/profiler/report.ts';
import { mapOf } from '../../../tools/program/addresses.ts';
import { boot, coreOf } from '../../../tools/program/program.ts';
import { attachBot, unrecorded } from '../../../tools/script/operable.ts';
import { gameProgram, programOf } from '../../support/programs.ts';

function profiled(lines, { timeUs = 1e6, frame, prepare } = {}) {
  const program = typeof lines === 'string' ? programOf(lines) : lines;
  const machine = boot(program);
  const map = mapOf(program);
  prepare?.(machine);
  const profiler = new Profiler(machine, map, frame && coreOf(machine, program).address(frame));
  machine.runUntil(timeUs);
  const profile = profiler.finish();
  const sum = (shares, field) => shares.reduce((all, share) => all + share[field], 0);
  for (const shares of [profile.routines, profile.labels]) {
    expect([sum(shares, 'ownUs'), sum(shares, 'dots')]).toEqual([machine.timeUs, machine.dots]);
  }
  const byName = (shares, ...fields) =>
    Object.fromEntries(shares.map((share) => [share.name, fields.map((field) => share[field])]));
  return {
    profile,
    memory: profile.memory,
    routines: byName(profile.routines, 'entries', 'ownUs', 'totalUs'),
    labels: byName(profile.labels, 'entries', 'ownUs'),
    report: formatProfile(program.name, profile),
    listing: markedListing(profiler),
  };
}

test('a counted loop takes 1,515 us a frame and six words', () => {
  const source = 'f, law i 144 ; dac n ; isp n ; jmp .-1 ; jmp f ; n, 0';
  const { report, labels } = profiled(source, { frame: 'f', timeUs: 10 * 1515 + 5 });
  expect(report).toContain('10 frames at f: 1,515 us a frame');
  expect(report).toContain('6 words used, 4,090 free');
  expect(labels).toEqual({ f: [11, 15_155] });
});

describe('routines', () => {
  test('a call is charged to the caller, and a return to the routine', () => {
    const { routines, labels } = profiled(`go, jsp outer ; jda inner ; hlt
      outer, dap outx ; jda inner ; outx, jmp .
      inner, 0 ; dap inx ; lac inner ; inx, jmp .`);
    expect(routines).toEqual({ '(main)': [0, 20, 95], outer: [1, 25, 50], inner: [2, 50, 50] });
    expect(labels.inner).toEqual([2, 40]);
  });

  test('a return may skip arguments, be indirect, or come from a routine just after the call', () => {
    const { routines } = profiled(`jsp skips ; 0 ; 0 ; nop ; hlt
      skips, add (2 ; dac link ; jmp .+1 ; jmp i link ; link, 0`);
    expect(routines).toEqual({ '(main)': [0, 15, 50], skips: [1, 35, 35] });
  });

  test('a routine that jumps back into its caller has left', () => {
    const { routines } = profiled('go, nop ; nop ; jsp away ; away, nop ; jmp go', { timeUs: 250 });
    expect(routines).toEqual({ '(main)': [0, 150, 250], away: [10, 100, 100] });
  });

  test('a sequence break is a routine, and gives back the wait that it interrupted', () => {
    const source = '3/ ; jmp key ; 100/ ; esm ; tyo ; tyo ; hlt ; key, lac 0 ; jmp i 1';
    const { routines, profile } = profiled(source, { prepare: (machine) => machine.type('a') });
    // Each costs 15 us to enter, 5 for the jump, 10 for the load and 10 to leave.
    expect(routines['0003']).toEqual([2, 80, 80]);
    expect(profile.otherWaitUs).toBeGreaterThan(199_000);
  });
});

test.each([
  ['dpy ; dpy ; hlt', 90, 0],
  ['dpy-4000 ; lac 0 ; lac 0 ; ioh ; hlt', 20, 0],
  ['xct (dpy ; dpy-i ; hlt', 45, 0],
  ['dpy ; tyo ; hlt', 45, 100_000],
])('%s waits %i us for the tube and %i for the rest', (source, tubeWaitUs, otherWaitUs) => {
  expect(profiled(source).profile).toMatchObject({ tubeWaitUs, otherWaitUs });
});

test('the worst frame is told with what it spent', () => {
  const source = `f, idx n ; sad (3 ; jsp slow ; sas (5 ; jmp f ; hlt
    slow, dap ret ; dpy ; ret, jmp . ; n, 0`;
  const { profile, report } = profiled(source, { frame: 'f' });
  expect(profile.frames.times).toEqual([
    { timeUs: 35, count: 3 },
    { timeUs: 105, count: 1 },
  ]);
  expect(report).toContain('least 35; median 35; 99% 105; most 105 us');
  expect(report).toContain('The worst is frame 3, from 0.000070 s: 105 us, 1 dot\n  us by routine: slow 65; (main) 40');
});

test('a run that a hook stops at the frame label has finished that frame', () => {
  const prepare = (machine) => machine.before(0o100, () => machine.timeUs === 30);
  const { profile, labels } = profiled('f, nop ; jmp f', { frame: 'f', prepare });
  expect([profile.frames.count, labels.f]).toEqual([3, [4, 30]]);
});

test('spare room after the literals does not count past the end of memory', () => {
  // Four words of code end at 7776. Three uses of one literal set three words aside, of which one is in memory.
  const { memory } = profiled('jmp 7773 ; 7773/ lac (1 ; lac (1 ; lac (1 ; hlt');
  expect([memory.used, memory.free]).toEqual([6, 4090]);
});

test('the listing shows counts, what never ran, and code made at run time', () => {
  const { listing, memory } = profiled(`define pair ; skp i ; cma ; term
    pair ; xct far ; lac (hlt ; dac 3000 ; jmp 3000 ; cli ; far, nop ; 7`);
  expect(listing).toMatch(/^ +\*1 +5 +0100 +8\t +pair$/m);
  expect(listing).toMatch(/^never +0106 +13\tcli$/m);
  expect(listing).toMatch(/^ +1 +0 +0107 +14\tfar, nop\n +0110 +15\t7$/m);
  expect(listing).toMatch(/^ +1 +5 +3000 +760400\thlt$/m);
  expect(memory).toEqual({ used: 10, free: 4086, written: 1, instructions: 8, neverRan: 2 });
});

test("a game's times add up, and its routines all return", async () => {
  const program = gameProgram('lander');
  const bot = await program.game.bot();
  const prepare = (machine) => attachBot(unrecorded(machine), program, bot);
  const { profile, routines } = profiled(program, { timeUs: 3e6, frame: 'frame', prepare });
  expect(routines.locate[0]).toBe(profile.frames.count + 1);
  expect(routines.poll[2] / routines.poll[0]).toBeLessThan(1000);
});
