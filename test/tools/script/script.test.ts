import { describe, expect, test } from 'vitest';
import { punchRim } from '../../../emulator/tape/rim.ts';
import { boot } from '../../../tools/program/program.ts';
import { unrecorded } from '../../../tools/script/operable.ts';
import { parseScript } from '../../../tools/script/parse.ts';
import { ScriptRunner } from '../../../tools/script/runner.ts';
import { readScriptSource } from '../../../tools/script/source.ts';
import { ProgramError, UsageError } from '../../../tools/text/errors.ts';
import { programOf } from '../../support/programs.ts';

const COUNTER = 'go, idx n ; jmp go ; n, 0';
const SWITCHES = 'go, lat ; dac tw ; cli ; iot 11 ; dio box ; jmp go ; tw, 0 ; box, 0';
const ECHO = 'go, szf i 1 ; jmp go ; clf 1 ; tyi ; tyo ; jmp go';
const PATCH = { words: [{ address: 0o102, value: 0o700007 }], start: 0 };
const TAPES = {
  patch: punchRim(PATCH),
  word: Uint8Array.of(0o201, 0o202, 0o203),
  seven: punchRim(programOf('law 7 ; hlt').assembly),
};

function play(lines, text, { sliceUs = 1000e6, untilUs = 1000e6, held = {} } = {}) {
  const program = programOf(lines);
  const machine = boot(program, { controls: held });
  const shots = [];
  const warnings = [];
  const host = {
    warn: (message) => warnings.push(message),
    tape: (path) => TAPES[path],
    screenshot: (path) => shots.push([path, machine.timeUs]),
  };
  const content = typeof text === 'string' ? text.replaceAll(' ; ', '\n') : text;
  const runner = new ScriptRunner(
    parseScript(readScriptSource('a.script', content), program, 4096),
    unrecorded(machine),
    host,
    held,
  );
  const slice = () => runner.runUntil(Math.min(untilUs, machine.timeUs + sliceUs));
  let stop = slice();
  while (!runner.done && stop.reason === 'limit' && machine.timeUs < untilUs) stop = slice();
  if (stop.reason === 'limit' || stop.reason === 'halt') runner.finish();
  return {
    machine,
    shots,
    warnings,
    failure: runner.isFailure(stop) && runner.describeFailure(stop),
    reason: stop.reason,
    timeUs: machine.timeUs,
  };
}

describe('a script', () => {
  test.each(['us', 'US', '\u00b5s', '\u03bcs'])('takes microseconds as %s', (unit) => {
    expect(play('go, jmp go', `wait 50${unit}`).timeUs).toBe(50);
  });

  test('does not take a capital mu, which looks like M, for micro', () => {
    expect(() => play('hlt', 'wait 5\u039cS')).toThrow('expected a time such as');
  });

  test.each([
    [
      'presses and releases',
      SWITCHES,
      'press left thrust2 ; wait 1ms ; expect word box = 400002 ; release left ; wait 1ms ; expect word box = 2',
    ],
    [
      'drives the test word',
      SWITCHES,
      'press test-word 100000 ; wait 1ms ; expect word tw = 100000 ; release test-word all ; wait 1ms ; expect word tw = 0',
    ],
    [
      'sets whole words',
      SWITCHES,
      'test-word decimal -2 ; control-box 17 ; wait 1ms ; expect word tw = 777775 ; expect word box = 17',
    ],
    ['sets sense switches', 'go, szs 50 ; hlt ; jmp go', 'sense 14 ; wait 1ms ; expect pc < 103 ; sense 5 ; wait halt'],
    [
      'counts passes of a label',
      COUNTER,
      'wait label go+1 10 times ; expect word n = decimal 10 ; wait label go+1 ; expect word n > 12',
    ],
    [
      'deposits',
      COUNTER,
      'deposit n = decimal 99, lac n ; set io = 5 ; wait label go+1 ; expect ac = 144 ; expect word n+1 = 200102 ; expect io != 0',
    ],
    [
      'types and reads',
      ECHO,
      'type "one # two\\n" # a comment ; wait typed "one" ; wait keys ; wait 1s ; expect typed "⊃ two\\n"',
    ],
    [
      'points the pen',
      'go, dpy ; szf i 3 ; jmp go ; hlt',
      'pen 40 0 ; wait 1ms ; expect flags = 0 ; pen 40 0 50 ; wait halt ; expect flags = 10',
    ],
    ['mounts a tape for a program that waits', 'rpb ; hlt', 'wait 2s ; mount word ; wait halt ; expect io = 010203'],
    [
      'continues after a halt',
      'hlt ; law 1 ; hlt',
      'wait 1s ; expect pc = 101 ; console continue ; wait halt ; expect ac = 1',
    ],
    ['reads in', COUNTER, 'console stop ; mount seven ; console read-in ; wait halt ; expect ac = 7'],
    [
      'deposits, examines and starts',
      'hlt',
      'test-word hlt ; console deposit 200 ; console examine 100 ; expect ac = hlt ; extend on ; console start 200 ; wait 1ms ; expect halt ; expect pc = 201',
    ],
  ])('%s', (_, lines, text) => expect(['limit', 'halt']).toContain(play(lines, text).reason));

  test('holds a tap, and then leaves a gap as long', () => {
    const { timeUs, machine } = play('go, cli ; iot 11 ; spi ; idx n ; jmp go ; n, 0', 'tap left for 3ms');
    expect([timeUs, machine.peek(0o105)]).toEqual([6000, 100]);
  });

  test('does not drift with the length of instructions', () => {
    const { shots } = play(
      'go, mul go ; jmp go',
      `${'wait 1ms ; '.repeat(1000)}screenshot a b.png ; wait until 2s ; screenshot "c.png"`,
    );
    expect(shots.map(([path, timeUs]) => [path, Math.floor(timeUs / 100)])).toEqual([
      ['a b.png', 10_000],
      ['c.png', 20_000],
    ]);
  });

  test('cannot release what the command line holds', () => {
    expect(play(SWITCHES, 'release all ; wait 1ms', { held: { controlBox: 4 } }).machine.peek(0o107)).toBe(4);
  });

  test('does the same however the run is sliced', () => {
    const text = 'type "ab" ; wait typed "b" ; tap fire ; type "c" ; wait label go+2 ; wait 33us';
    expect(play(ECHO, text, { sliceUs: 777 }).machine.snapshot()).toEqual(play(ECHO, text).machine.snapshot());
  });

  test('does not hide trouble', () => expect(play('rpb', 'wait 1s ; expect ac = 0').reason).toBe('tape-ended'));

  test.each([
    ['CRLF and a BOM', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    [
      'curled quotes, no-break spaces and capitals',
      (text) => text.replace('"a"', '“a”').replaceAll(' ', '\u00a0').replace('wait', 'Wait'),
    ],
  ])('may be saved with %s', (_, save) => {
    expect(play(ECHO, save('type30 script 1\n\n\ttype "a"\nwait 1 s  \n')).machine.typed).toBe('a');
  });
});

describe('a patch tape that ends in a jump to 0', () => {
  const PATCHED = 'hlt ; nop ; law 1 ; hlt';
  const READ_IN = 'mount patch ; console read-in';

  test.each(['wait halt', 'wait 1s ; wait 1s'])('lets the script go on to its next Start, after %s', (wait) => {
    const { machine, warnings, failure } = play(PATCHED, `${READ_IN} ; ${wait} ; console start 101 ; wait halt`);
    expect([failure, machine.registers.ac]).toEqual([false, 7]);
    expect(warnings).toEqual([expect.stringMatching(/^a\.script:3: undefined-opcode at 0000.*the script goes on$/)]);
  });

  test.each(['wait halt', 'wait 1s ; console examine 102'])('is named if nothing starts the machine: %s', (rest) => {
    const { failure } = play(PATCHED, `${READ_IN} ; ${rest}`);
    expect(failure).toMatch(/^a\.script:\d: error: undefined-opcode at 0000.*the last tape mounted is patch$/);
  });

  test("does not excuse the program's own crash", () => {
    expect(play('0', 'wait 1s ; console start 100').failure).toMatch(/^test\.mac: undefined-opcode/);
  });
});

describe.each([
  ['waits for the reader', 'go, rpa ; idx n ; jmp go ; n, 0'],
  ['polls the reader', 'go, rpa-i ; cks ; ril 1s ; spi i ; jmp .-3 ; rrb ; idx n ; jmp go ; n, 0'],
])('a program that %s', (_, lines) => {
  test('may read its tape to the end, if the script says so', () => {
    const text = 'mount word ; wait tape-ended ; expect word n = 3 ; wait 1s';
    expect(play(lines, `${text} ; ${text.replace('3', '6')}`).failure).toBe(false);
  });

  test('is found there by a wait that gives up', () => {
    expect(() => play(lines, 'wait halt within 1s ; mount word')).toThrow(
      /gave up at 1 s waiting for a halt; the machine is at PC 010\d \(go.*waiting for the reader, but the tape has ended/,
    );
  });
});

test('the end of a tape is an error again after the next mount, with a hint', () => {
  const { failure } = play('go, rpa ; jmp go', 'wait tape-ended ; mount word ; wait 1s');
  expect(failure).toMatch(/tape-ended at PC 0100.*is word\nhint: .*"wait tape-ended"$/);
});

test.each([
  ['screenshot take–1.png', 'take–1.png'],
  ['\u00a0screenshot\u00a0“a\u00a0b ‾−.png”\u00a0# a – b', 'a\u00a0b ‾−.png'],
  ['screenshot a—b.png  # c', 'a—b.png'],
])("a file's name is taken as it was typed: %s", (line, path) => {
  expect(play('hlt', line).shots).toEqual([[path, 0]]);
});

test('a script may have a million lines, and no more', () => {
  expect(readScriptSource('s', Buffer.from('\r\n'.repeat(1e6))).lines).toHaveLength(1e6);
  for (const text of [`${'\n'.repeat(1e6)}#`, '\r'.repeat(30e6), '\r\n'.repeat(15e6)]) {
    expect(() => readScriptSource('s', Buffer.from(text))).toThrow('at most 1000000 lines');
  }
});

describe('a failed expectation gives its line and both values', () => {
  test.each([
    [
      COUNTER,
      'wait label go 3 times ; expect word n = decimal 9',
      '2: error: expected n = 000011 (decimal 9), found 000002 (decimal 2)',
    ],
    [
      'law i 0 ; hlt',
      'wait halt ; expect ac = 0',
      '2: error: expected ac = 000000 (decimal 0), found 777777 (decimal -0)',
    ],
    [
      ECHO,
      'type "ab" ; wait 1s ; expect typed "a" ; expect typed "a"',
      '4: error: expected "a" to be typed, found "b"',
    ],
    [COUNTER, 'expect halt', '1: error: expected a halt, found the program at 0100 (go, test.mac:4)'],
    [COUNTER, 'wait label n within 2s', '1: error: gave up at 2 s waiting for the program to reach 0102 (n'],
    [COUNTER, 'wait typed "x" within 25ms', '1: error: gave up at 0.025 s waiting for "x" to be typed'],
    ['hlt', 'wait typed "x"', '1: error: the machine halted while'],
    [COUNTER, 'wait 9s ; press fire ; expect ac = 0', '3: error: the run ended before this line'],
  ])('%#', (lines, text, message) => {
    const failing = () => play(lines, text, { untilUs: 5e6 });
    expect(failing).toThrow(ProgramError);
    expect(failing).toThrow(`a.script:${message}`);
  });
});

describe('a mistake is reported with its line', () => {
  test.each([
    ['jump', 'expected one of wait, press'],
    ['constructor', 'expected one of wait, press'],
    ['wait 5', 'expected a time such as 2s'],
    ['wait 1s now', '"now" is left over'],
    ['wait 99999999999s', 'more than 30000000 seconds'],
    ['wait label nowhere', '"nowhere" is not defined'],
    ['press up', 'expected one of left, right'],
    ['type "abc', 'the closing quotation mark is missing'],
    ['type "a;"', 'no key for ";"'],
    ['expect word n = 19', '"19" is not an octal number'],
    ['expect word 10000 = 1', 'memory ends at 7777'],
    ['deposit n = decimal 131072', 'does not fit in a word'],
    ['pen 600 0', 'x must be from -511 to 511'],
    ['sense 7', 'digits from 1 to 6'],
    ['set overflow = 2', 'overflow holds at most 1'],
    ['type30 script 3', 'the script is of version 3'],
    ['type30 script', 'a version line reads'],
    ['file tape "AAA"', 'is damaged'],
    ['file tape', 'a file line reads'],
  ])('%s', (line, message) => {
    const failing = () => play(COUNTER, `wait 1s ; ${line}`);
    expect(failing).toThrow(UsageError);
    expect(failing).toThrow(/^a\.script:2: error: /);
    expect(failing).toThrow(message);
  });

  test('and all of them together', () => expect(() => play(COUNTER, 'a ; wait 1s ; b')).toThrow(/:1: .*\n.*:3: /));
});
