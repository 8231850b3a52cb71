import { describe, expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { punchBlocks } from '../../emulator/tape/blocks.ts';
import { wordLines } from '../../emulator/tape/lines.ts';
import { isBinaryTape } from '../../emulator/tape/read.ts';
import { punchRim } from '../../emulator/tape/rim.ts';
import { runCli } from '../support/cli.ts';
import { machineFor, programOf } from '../support/programs.ts';

const { assembly } = programOf('go, law 5 ; hlt');
const blocks = punchBlocks(assembly);

function loaded(tape) {
  const machine = new Machine();
  return { machine, stop: machine.load(Uint8Array.from(tape)) };
}

/** Reads plain words to 100 and on, until it meets a zero. */
const FOREIGN_LOADER = '7760/ ; l, rpb ; s, dio 100 ; lac i s ; sza i ; jmp 100 ; idx s ; jmp l ; start l';

describe('loading', () => {
  test.each([
    ['read-in pairs', punchRim(assembly)],
    ['blocks', blocks],
    ['a long leader', [...new Array(20_000).fill(0), ...blocks]],
    ['a punched title', [0, 0, 0o77, 0o111, 0o177, 0, 0o36, 0, 0, ...blocks]],
    ['no leader', blocks.slice(blocks.findIndex(Boolean))],
    ['a foreign loader', [...punchRim(programOf(FOREIGN_LOADER).assembly), ...wordLines([0o700005, 0o760400, 0])]],
  ])('a tape with %s is told by content, and its time starts when the program does', (_, tape) => {
    expect(isBinaryTape(Uint8Array.from(tape))).toBe(true);
    const { machine, stop } = loaded(tape);
    expect([stop, machine.timeUs, machine.instructions]).toEqual([{ reason: 'limit', address: 0o100 }, 0, 0]);
    expect([machine.runUntil(1e6).reason, machine.registers.ac, machine.timeUs]).toEqual(['halt', 5, 10]);
  });

  test('a changed hole is a bad checksum', () => {
    const tape = Buffer.from(blocks);
    tape[tape.indexOf(Buffer.from(wordLines([0o700005]))) + 2] ^= 2;
    expect(loaded(tape).stop.reason).toBe('bad-checksum');
  });

  test('a tape cut anywhere has ended', () => {
    const last = blocks.findLastIndex(Boolean);
    for (let length = 230; length <= last; length++) {
      const { machine } = loaded(blocks.slice(0, length));
      expect(machine.runUntil(60e6).reason, `${length} lines`).toBe('tape-ended');
    }
  });

  test('a word that read-in does not know is a bad tape', () => {
    expect(loaded(wordLines([0o320100, 1, 0o700000])).stop.reason).toBe('bad-tape');
  });

  test("a program that lives at the loader's addresses is not waited for", () => {
    const tape = [...punchRim(programOf('7770/ ; go, jmp go ; start go').assembly), ...wordLines([1])];
    expect(loaded(tape).stop).toEqual({ reason: 'limit', address: 0o7770 });
  });
});

describe('the console', () => {
  test('Read In loads at 400 lines a second', () => {
    const tape = punchRim(assembly);
    const machine = new Machine();
    machine.mount(tape);
    machine.readIn();
    expect(machine.runUntil(60e6).reason).toBe('halt');
    expect(machine.timeUs).toBe(2500 * (tape.findLastIndex(Boolean) + 1) + 10);
  });

  function readingIn(words, address, options) {
    const machine = new Machine(options);
    machine.mount(Uint8Array.from(wordLines(words)));
    machine.readIn(address);
    return machine;
  }
  const LAP_AND_HALT = [0o320100, 0o760100, 0o320101, 0o760400, 0o600100];

  test.each([
    [0o10000, 0o010101],
    [0o173456, 0o170101],
    [0o7777, 0o000101],
  ])('Read In loads and starts in the bank of the address switches (%i)', (address, ac) => {
    const machine = readingIn(LAP_AND_HALT, address);
    expect([machine.runUntil(1e6).reason, machine.registers.ac]).toEqual(['halt', ac]);
  });

  test('a snapshot taken during Read In keeps its bank', () => {
    const machine = readingIn(LAP_AND_HALT, 0o20000);
    machine.runUntil(10_000);
    expect(Machine.from(machine.snapshot()).runUntil(1e6)).toEqual({ reason: 'halt', address: 0o20101 });
  });

  test('Read In refuses a bank that is not fitted', () => {
    expect(() => readingIn(LAP_AND_HALT, 0o10000, { memoryWords: 4096 })).toThrow('from 0 to 0o7777');
  });

  test.each([
    ['dio', [0o330100, 0o760400, 0o600100]],
    ['dac', [0o250100, 0o760400, 0o600100]],
    ['jmp', [0o320100, 0o760400, 0o610100]],
  ])('Read In ignores the indirect bit of %s', (_, words) => {
    expect(readingIn(words).runUntil(1e6)).toEqual({ reason: 'halt', address: 0o100 });
  });

  test('Start clears overflow and leaves AC, IO and the flags', () => {
    const { machine } = machineFor('lac (377777 ; add (1 ; lio (3 ; stf 6 ; hlt');
    machine.runUntil(1000);
    machine.controls.extend = true;
    machine.start(0o200);
    expect(machine.registers).toEqual({ pc: 0o200, ac: 0o400000, io: 3, flags: 1, overflow: 0, extend: 1 });
    expect(machine.halted).toBeUndefined();
  });

  test('Stop holds the machine until Continue', () => {
    const { machine } = machineFor('jmp .');
    machine.stop();
    expect([machine.runUntil(1000).reason, machine.timeUs]).toEqual(['stopped', 0]);
    machine.continue();
    expect([machine.runUntil(1000).reason, machine.timeUs]).toEqual(['limit', 1000]);
  });

  test('Deposit stores the test word, and Examine shows a word in AC', () => {
    const { machine } = machineFor('123456', { controls: { testWord: 0o707070 } });
    machine.deposit(0o200);
    expect([machine.peek(0o200), machine.examine(0o100), machine.registers.ac]).toEqual([0o707070, 0o123456, 0o123456]);
  });

  test('a step is one whole instruction, its wait included', () => {
    const { machine } = machineFor('tyo ; hlt');
    expect([machine.step().reason, machine.timeUs, machine.instructions]).toEqual(['step', 100_005, 1]);
  });

  test('a long wait does not hold a run past its limit', () => {
    const { machine } = machineFor('tyo ; hlt');
    expect([machine.runUntil(1000).reason, machine.timeUs, machine.waiting]).toEqual(['limit', 1000, true]);
  });
});

describe('hooks', () => {
  test('a hook is called once before each pass, and may stop the run', () => {
    const { machine, core } = machineFor('go, idx n ; here, jmp go ; n, 0');
    const seen = [];
    const remove = machine.before(core.address('here'), () => seen.push(core.word('n')) === 2);
    expect(machine.runUntil(1e6)).toEqual({ reason: 'breakpoint', address: 0o101 });
    machine.runUntil(Infinity, 8);
    remove();
    machine.runUntil(1000);
    expect(seen).toEqual([1, 2, 3, 4]);
  });

  test('a hook on every instruction meets a waiting one once', () => {
    const { machine } = machineFor('nop ; tyo ; hlt');
    const seen = [];
    machine.before('any', (address) => void seen.push(address));
    for (let timeUs = 0; timeUs < 200_000; timeUs += 7000) machine.runUntil(timeUs);
    expect(seen).toEqual([0o100, 0o101, 0o102]);
  });

  test('a hook on a waiting instruction is not called again after a sequence break, even in a copy', () => {
    const { machine } = machineFor('3/ ; jmp i 1 ; 100/ ; esm ; iot i');
    machine.type('a', { blind: true });
    machine.before(3, () => true);
    let calls = 0;
    machine.before(0o101, () => void calls++);
    expect([machine.runUntil(1e6).address, machine.peek(1)]).toEqual([3, 0o101]);
    const copy = Machine.from(machine.snapshot());
    copy.before(0o101, () => void calls++);
    copy.runUntil(1e6);
    expect([copy.waiting, calls]).toEqual([true, 1]);
  });

  test('a watch is told of each write and its instruction, and of a restore only if that changes the word', () => {
    const { machine, core } = machineFor('law 5 ; dac n ; xct (dac i p ; dac p ; hlt ; p, n ; n, 0');
    const start = machine.snapshot();
    const seen = [];
    const remove = machine.watch(core.address('n'), (writer) => seen.push([writer, core.word('n')]));
    machine.runUntil(1000);
    machine.poke(core.address('n'), 6);
    machine.restore(start);
    machine.restore(start);
    remove();
    machine.runUntil(1000);
    expect(seen).toEqual([
      [{ address: 0o101, timeUs: 5 }, 5],
      [{ address: 0o102, timeUs: 15 }, 5],
      [undefined, 6],
      [undefined, 0],
    ]);
  });
});

describe('the command line', () => {
  const run = (...options) => runCli(['run', 'test/fixtures/sample.mac', '--seconds', '0.2', '--json', ...options]);

  test('gives the same result with --engine plain', () => {
    const { status, stdout } = run('--engine', 'plain');
    expect([status, stdout]).toEqual([0, run().stdout]);
  });

  test('refuses to fit a device that does not exist', () => {
    const { status, stderr } = run('--fit', 'lathe');
    expect([status, stderr]).toEqual([2, expect.stringContaining('There is no optional device called "lathe"')]);
  });
});

test.each(['before a run', 'in a hook'])('bits that the host sets beyond a register %s are dropped', (when) => {
  const { machine, core } = machineFor('go, nop ; save, dac a ; dio b ; hlt ; a, 0 ; b, 0');
  const overfill = () => void Object.assign(machine.registers, { ac: 0o3000005, io: -1 });
  if (when === 'in a hook') machine.before(core.address('save'), overfill);
  else overfill();
  machine.runUntil(1000);
  expect([core.word('a'), core.word('b')]).toEqual([5, 0o777777]);
});
