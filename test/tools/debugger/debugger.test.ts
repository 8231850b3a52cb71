import { describe, expect, test } from 'vitest';
import { Tubes } from '../../../emulator/phosphor/tubes.ts';
import { NEVER } from '../../../emulator/scheduler.ts';
import { punchRim } from '../../../emulator/tape/rim.ts';
import { seededRandom } from '../../../tools/check/random.ts';
import { boot } from '../../../tools/program/program.ts';
import { attachBot, unrecorded } from '../../../tools/script/operable.ts';
import { parseScript } from '../../../tools/script/parse.ts';
import { ScriptRunner } from '../../../tools/script/runner.ts';
import { readScriptSource } from '../../../tools/script/source.ts';
import { debugging } from '../../support/debugging.ts';
import { gameProgram, programOf } from '../../support/programs.ts';

/** Its first line is line 4. A pass of the loop takes 65 us. */
const COUNTER = `go, law 1 ; jda inc ; dac n ; jmp go
inc, 0 ; dap incx ; lac n ; add inc
incx, jmp . ; n, 0 ; m, 0`;

describe('the Debugger returns data', () => {
  function finish(task) {
    for (;;) {
      const { done, value } = task.next();
      if (done) return value;
    }
  }

  test('for breakpoints, steps and the stack', () => {
    const { dbg } = debugging(COUNTER);
    const breakpoint = dbg.breakAt({ addresses: [dbg.evaluate('inc+2')] }, '');
    const hits = [{ breakpoint, timeUs: 25 }];
    expect(finish(dbg.resume())).toEqual({ reason: 'breakpoint', address: 0o106, hits });
    expect(dbg.stack()).toEqual([{ routine: 0o104, site: 0o101 }]);
    expect(finish(dbg.stepOut())).toEqual({ reason: 'step', address: 0o102, hits: [] });
    expect([dbg.stepBack(), dbg.position]).toEqual([true, 0o110]);
    expect([dbg.stepBack(100), dbg.position]).toEqual([false, 0o100]);
    dbg.remove(breakpoint);
    expect(finish(dbg.resume())).toMatchObject({ reason: 'limit', cause: 'timeout' });
  });

  test('for writes and recent instructions', () => {
    const { dbg } = debugging(COUNTER);
    dbg.write(dbg.locate('n'), 6);
    finish(dbg.stepOver(3));
    expect(dbg.recent(1)).toMatchObject([{ address: 0o102, word: 0o240111, registers: { ac: 7 } }]);
    expect(finish(dbg.who(0o111))).toMatchObject([{ timeUs: 50, write: { writer: 0o102, before: 6, after: 7 } }]);
  });
});

describe('breakpoints', () => {
  test.each([
    ['break incx', 'incx (test.mac:12)'],
    ['break go+2', 'go+2 (test.mac:6)'],
    ['break 102', 'go+2 (test.mac:6)'],
    ['break :6', 'go+2 (test.mac:6)'],
    ['break test.mac:7', 'go+3 (test.mac:7)'],
    ['break :2', 'go (test.mac:4)'],
    ['b inc', 'inc+1 (test.mac:9)'],
  ])('%s stops at %s', (command, place) => {
    const { say } = debugging(COUNTER);
    say(command);
    expect(say('continue')).toContain(`Breakpoint 1 at ${place}  AC`);
  });

  test('stop once at each pass, and not after they are deleted', () => {
    const { say, machine } = debugging(COUNTER);
    say('break go');
    const times = [1, 2, 3].map(() => say('continue') && machine.timeUs);
    expect(times).toEqual([0, 65, 130]);
    say('delete 1');
    expect(say('continue')).toContain('Still running after 1 s.');
  });

  test.each([
    ['break go if n == 12', 10, 650],
    ['break go if n > decimal 12', 13, 845],
    ['break if n >= 3', 3, 190],
    ['break if ac = 104', undefined, undefined],
    ['watch n if n != 1', 2, 125],
  ])('%s', (command, count, timeUs) => {
    const { say, machine, core } = debugging(COUNTER);
    say(command, 'continue');
    expect([core.word('n'), machine.timeUs]).toEqual(count ? [count, timeUs] : [0o103, 0o103 * 65 + 45]);
  });

  test('a condition alone stops only where it turns true', () => {
    const { say } = debugging(COUNTER);
    say('break if n > 2', 'continue');
    expect(say('continue')).toContain('Still running');
  });

  test('a line in a macro stops in every call', () => {
    const { say, machine } = debugging('define twice ; nop ; cma ; term ; twice ; twice ; hlt');
    expect(say('break :6')).toContain('and 1 other place');
    expect([1, 2].map(() => say('continue') && machine.registers.pc)).toEqual([0o101, 0o103]);
  });

  test('one that can never be hit gets a warning', () => {
    const { say } = debugging(COUNTER);
    expect(say('break n')).toContain('That word is data');
    expect(say('break 12')).toContain('For a line, say "break :12"');
  });
});

describe('stepping', () => {
  test('step enters a call, and next passes over it', () => {
    const { say } = debugging(COUNTER);
    expect(say('step 2')).toMatch(/^inc\+1 .*\n=> 0105 {2}260110 {2}dap incx +\| dap incx$/);
    expect(say('where')).toContain('in inc, called from go+1 (test.mac:5)');
    expect(say('finish')).toMatch(/^go\+2 .* AC 000001 .* 0.000050 s/);
    expect(say('next 3')).toMatch(/^go\+1 /);
    expect(say('next')).toMatch(/^go\+2 .* AC 000002/);
  });

  test('next follows a routine that returns past its argument', () => {
    const { say } = debugging('jsp sub1 ; 5 ; end, hlt ; sub1, dap ret ; idx ret ; ret, jmp .');
    expect(say('next')).toMatch(/^end /);
  });

  test('trace and recent show the same instructions', () => {
    const { say } = debugging(COUNTER);
    const traced = say('trace 3');
    expect(traced).toMatch(/^0100 +go +law 1 +AC 000001.*\n0101 +go\+1 +jda inc +AC 000102.*\n0105 +inc\+1 +dap incx/);
    expect(say('recent 50')).toBe(traced);
  });

  test('a halt is reported with what was typed, and continue goes on from it', () => {
    const { say } = debugging('lio (61 ; tyo ; hlt ; law 7 ; hlt');
    expect(say('continue')).toMatch(/^Typed:\n {2}a\nHalted.\n0102 \(test.mac:6\)/);
    expect(say('continue')).toMatch(/^Halted.\n.*AC 000007/);
  });

  test('after an error stop one can go back or start elsewhere, but not continue', () => {
    const { say } = debugging('go, jmp bad ; end, hlt ; bad, 0');
    expect(say('continue')).toContain('Stopped: undefined-opcode');
    expect(() => say('continue')).toThrow('go back, or deposit a new pc');
    expect(say('back 2')).toMatch(/^go /);
    expect(say('continue')).toContain('Stopped: undefined-opcode');
    expect(say('deposit pc end', 'continue')).toContain('Halted.');
  });

  test.each(['continue', 'who m'])('%s can be interrupted', (command) => {
    const { dbg, commandLine, say, machine } = debugging(COUNTER);
    say('continue');
    const said = [];
    for (const line of commandLine.perform(command)) said.push(line ?? dbg.interrupt());
    expect(said.join()).toContain('Interrupted');
    expect(machine.timeUs).toBeLessThan(1_500_000);
  });
});

describe('going backwards', () => {
  test('who finds the last writer, across checkpoints, and then the one before', () => {
    const { say, machine } = debugging('law 7 ; first, dac m ; xct (dac i p ; go, jmp go ; p, m ; m, 0');
    say('continue 5');
    expect(say('who m')).toContain('m: 000007 (7) -> 000007 (7), written by first+1 (test.mac:6)');
    expect(say('who m')).toContain('m: 000000 (0) -> 000007 (7), written by first (test.mac:5)');
    expect(say('who m')).toBe('Nothing has written m since the start.');
    expect(machine.timeUs).toBe(5);
  });

  test('a search is not disturbed by other replays while it yields, nor they by its hooks', () => {
    // The write comes after the search's first yield, at 0.25 s.
    const { say, commandLine } = debugging('dpy ; isp n ; jmp .-2 ; dac m ; jmp . ; n, -7777 ; m, 0');
    say('continue 3', 'back');
    const recent = say('recent 2');
    const said = [];
    for (const line of commandLine.perform('who m')) {
      if (line === undefined) expect(say('recent 2')).toBe(recent);
      else said.push(line);
    }
    expect(said[0]).toContain('written by 0103');
  });

  test('who finds a deposit', () => {
    const { say } = debugging(COUNTER);
    say('step 9', 'deposit m 3', 'step 9');
    expect(say('who m')).toContain('-> 000003 (3), written by a deposit');
  });

  test('who goes back past a deposit that was made in a wait, and then past a sequence break', () => {
    const { say, machine } = debugging('3/ ; jmp i 1 ; 100/ ; law 7 ; esm ; here, iot i');
    say('type a', 'continue 0.5', 'deposit 0 3');
    expect(say('who 0')).toMatch(/^0000: 000007 \(7\) -> 000003 .*\nhere /);
    expect(machine.timeUs).toBeLessThan(500_000);
    expect(say('who 0')).toMatch(/^0000: 000000 \(0\) -> 000007 .*\nhere .* at 0.000010 s/);
  });

  test('reverse meets the stops of continue in the opposite order', () => {
    const { say, machine } = debugging('go, law i 7777 ; dac n ; isp n ; jmp .-1 ; mark, idx m ; jmp go ; n, 0 ; m, 0');
    say('break mark');
    const stops = (command, count) => Array.from({ length: count }, () => say(command) && machine.timeUs);
    const forward = stops('continue', 40);
    expect(stops('reverse', 39)).toEqual(forward.toReversed().slice(1));
    expect(say('reverse')).toContain('This is the start of the run.');
    expect(stops('continue', 40)).toEqual(forward);
  });

  test('a watch stops after the write going forward, and before it going back', () => {
    const { say, core } = debugging(COUNTER);
    say('watch n', 'continue');
    expect(say('continue')).toMatch(/^Watch 1 on n: 000001 \(1\) -> 000002 \(2\), written by go\+2 .*\ngo\+3 /);
    expect(say('reverse')).toMatch(/\ngo\+2 /);
    expect(core.word('n')).toBe(1);
  });

  test('a change in the past drops the future', () => {
    const { say, core } = debugging(COUNTER);
    say('step 80', 'back 40');
    expect(say('deposit go law 2')).toContain('is dropped');
    say('step 40');
    expect(core.word('n')).toBe(15);
  });

  test('the tube is photographed as it was', () => {
    const { say, machine, timeline } = debugging('go, idx n ; ral 3s ; dpy ; jmp go ; n, 0');
    say('continue 0.5');
    const tubes = new Tubes();
    const seen = () => {
      timeline.redraw(tubes);
      return tubes.photograph(machine.timeUs, { size: 64 }).rgba.join();
    };
    const then = seen();
    say('continue 0.2');
    expect(seen() === then).toBe(false);
    say('goto 500 ms');
    expect(seen() === then).toBe(true);
  });
});

describe('with a script or a bot', () => {
  const source = 'go, lat ; add n ; dac n ; dpy ; szf i 1 ; jmp go ; tyi ; clf 1 ; tyo ; jmp go ; n, 0';
  const steps = 'wait label go 50 times\npress test-word 1\ntype "ab"\nwait typed "b"\nrelease test-word 1\nwait 10ms';

  function wander(say, seed) {
    const random = seededRandom(seed);
    for (let count = 0; count < 12; count++) say('continue', `step ${1 + random(300)}`, `back ${1 + random(600)}`);
    say('delete');
  }

  test('stepping and rewinding do not change the run', () => {
    const script = `type30 script 1\n${steps}`;
    const program = programOf(source);
    const plain = boot(program);
    new ScriptRunner(parseScript(readScriptSource('s', script), program, 4096), unrecorded(plain), {}).runUntil(NEVER);
    const { say, machine } = debugging(source, script);
    say('break go');
    wander(say, 1);
    expect(say('continue')).toContain('The script has ended.');
    expect(machine.snapshot()).toEqual(plain.snapshot());
  });

  test('a breakpoint stops where the script also waits', () => {
    const { say, machine } = debugging(source, `type30 script 1\n${steps}`);
    say('break go');
    const times = Array.from({ length: 52 }, () => say('continue') && machine.timeUs);
    expect(times).toEqual(times.map((_, pass) => 85 * pass));
  });

  test('going back and forward does not make the script count a pass twice', () => {
    const script = 'type30 script 1\nwait label go\nwait label go\nwait label go';
    const { say, machine } = debugging(source, script);
    say('break go', 'continue', 'continue', 'back', 'continue', 'delete');
    expect(machine.timeUs).toBe(85);
    expect(say('continue')).toMatch(/^The script has ended.\ngo .* at 0.000170 s/);
  });

  test('a failed expectation stops there, and the machine can go on', () => {
    const { say } = debugging(source, 'type30 script 1\nwait 1ms\nexpect word n = 1');
    expect(say('continue')).toMatch(/^s:3: error: expected n = 000001/);
    expect(say('continue 1 ms')).toMatch(/at 0.002\d+ s/);
  });

  test("a game's bot plays the same game", async () => {
    const program = gameProgram('lander');
    const plain = boot(program);
    const { say, machine, timeline } = debugging(program);
    for (const each of [unrecorded(plain), timeline]) attachBot(each, program, await program.game.bot());
    say('continue 4', 'break frame');
    wander(say, 2);
    say('continue 3');
    plain.runUntil(machine.timeUs);
    expect(machine.snapshot()).toEqual(plain.snapshot());
  });
});

describe('examine and deposit', () => {
  test.each([
    ['deposit n -5', 'examine n', /0111 +n +777772 +-5/],
    ['deposit n decimal 100', 'x n', /000144 +100$/],
    ['deposit n = lac i m', 'x n', /210112 +69706 +lac i m$/],
    ['deposit n jmp .+1', 'x n 2', /jmp m\n +0112 +m +000000/],
    ['deposit ac 777777', 'examine ac', /777777 \(-0\)/],
    ['deposit sense 15', 'registers', /^sense +15$/m],
    ['deposit test-word 100000', 'x $test-word', /100000/],
    ['', 'value m-n', /^000001 +1$/],
    ['', 'x go + 2', /^ +0102 +go\+2 +240111 +81993 +dac n$/],
  ])('%s, %s', (change, look, expected) => {
    expect(debugging(COUNTER).say(change, look)).toMatch(expected);
  });

  test('a label hides a register, unless $ precedes the name', () => {
    const { say } = debugging('hlt ; flags, 5');
    expect(say('x flags')).toContain('000005');
    expect(say('x $flags')).toMatch(/off$/);
  });

  test('keys can be typed', () => {
    const { say } = debugging('go, szf i 1 ; jmp go ; tyi ; hlt');
    expect(say('type a', 'continue')).toContain('IO 000061');
  });
});

test('list marks the PC and the breakpoints, and goes on', () => {
  const { say } = debugging(COUNTER);
  expect(say('break :5', 'list')).toMatch(/ => +4\tgo, law 1\n\* +5\tjda inc\n/);
  expect(say('list')).toMatch(/^ +12\tincx/);
});

test('a bare tape is debugged by address', () => {
  const { assembly } = programOf(COUNTER);
  const { say } = debugging({ name: 'a.rim', tape: punchRim(assembly) });
  expect(say('break 102', 'continue')).toMatch(/^Breakpoint 1 at 0102 .*\n=> 0102 {2}240111 {2}dac 111$/);
  expect(say('list')).toMatch(/^=> 0102 .* dac 111$/m);
  expect(say('who 104')).toContain('written by 0101');
  expect(() => say('break :3')).toThrow('a tape has no source lines');
});

test.each([
  ['brake', 'there is no command "brake"'],
  ['re', 'could be recent or reverse or registers'],
  ['break nowhere', '"nowhere" is not defined'],
  ['break other.mac:3', 'must name one of test.mac'],
  ['break :99', 'test.mac has lines 1 to'],
  ['break go if n', 'a condition compares'],
  ['step -1', 'a count is a decimal number'],
  ['continue soon', 'expected a time'],
  ['examine', 'usage: examine WHAT [COUNT]'],
  ['examine 300000', 'memory ends at 177777'],
  ['deposit overflow 2', 'overflow can be at most 1'],
  ['deposit n 19', 'not an octal number'],
  ['watch ac', 'only a word in memory'],
  ['delete 4', 'none has the number'],
  ['finish', 'no call is in progress'],
  ['type €', 'no key for'],
])('%s is refused, and changes nothing', (command, message) => {
  const { say, machine } = debugging(COUNTER);
  const before = machine.snapshot();
  expect(() => say(command)).toThrow(message);
  expect(machine.snapshot()).toEqual(before);
});

test('commands, labels and files are completed', () => {
  const { commandLine } = debugging(COUNTER);
  expect(commandLine.complete('wh')).toEqual([['where ', 'who '], 'wh']);
  expect(commandLine.complete('break in')).toEqual([['inc', 'incx'], 'in']);
  expect(commandLine.complete('list test.')).toEqual([['test.mac:'], 'test.']);
  expect(commandLine.complete('help fi')).toEqual([['finish '], 'fi']);
});

test('an empty line repeats only what moves or lists', () => {
  const { commandLine } = debugging(COUNTER);
  const repeated = ['s 5', 'list go', 'deposit n 1', 'nonsense', ''].map((line) => commandLine.repetitionOf(line));
  expect(repeated).toEqual(['s 5', 'list', '', '', '']);
});
