import { describe, expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { punchBlocks } from '../../emulator/tape/blocks.ts';
import { wordLines } from '../../emulator/tape/lines.ts';
import { punchRim } from '../../emulator/tape/rim.ts';
import { boot } from '../../tools/program/program.ts';
import { programOf } from '../support/programs.ts';
import { am1Tape, monasTape, tapeOf, withLoader } from '../support/tapes.ts';

/** `law 5`, `hlt` and a zero, at 100. */
const WORDS = [0o700005, 0o760400, 0];
const IMAGE = { words: WORDS.map((value, index) => ({ address: 0o100 + index, value })), start: 0o100 };
const BLOCKS = punchBlocks(IMAGE);
const bare = (image) => punchBlocks(image, { loader: false });

const untilZero = (origin) => `${origin}/ ; l, rpb ; s, dio 100 ; lac i s ; sza i ; jmp 100 ; idx s ; jmp l ; start l`;
const BY_LINES = `20/ ; l, rpa ; rir 6s ; rcl 6s ; rpa ; rir 6s ; rcl 6s ; rpa ; rir 6s ; rcl 6s ; dac i p ; idx p
sas e ; jmp l ; jmp 100 ; p, 100 ; e, 103 ; start l`;
/** Each word that arrives causes a break, whose handler stores it. */
const BY_BREAKS = `3/ ; rrb ; s, dio 100 ; idx s ; lac 0 ; jmp i 1 ; l, esm ; r, rpb-i ; lac s ; sad s ; jmp .-1 ; lac s
sas e ; jmp r ; jmp 100 ; e, dio 103 ; start l`;
/** Clears 100 to 7677, and goes back to the block loader. */
const CLEAR = programOf('7700/ ; c, dzm 100 ; idx c ; sas e ; jmp c ; jmp 7751 ; e, dzm 7700 ; start c').assembly;

const TAPES = [
  ["monas's loader at 7746", monasTape([[0o100, WORDS]], 0o100)],
  ["am1's loader", am1Tape([[0o100, WORDS]], 0o100)],
  ['a loader low in memory', withLoader(untilZero(10), WORDS)],
  ['a loader just after the program', withLoader(untilZero(103), WORDS)],
  [
    'a loader with no loop',
    withLoader('20/ ; rpb ; dio 100 ; rpb ; dio 101 ; rpb ; dio 102 ; jmp 100 ; start 20', WORDS),
  ],
  [
    'a loader that runs on into the program',
    withLoader('72/ ; l, rpb ; s, dio 100 ; idx s ; sas e ; jmp l ; nop ; 20/ ; e, dio 103 ; start l', WORDS),
  ],
  [
    'a loader that reads single lines',
    Uint8Array.from([
      ...punchRim(programOf(BY_LINES).assembly).slice(0, -1),
      ...wordLines(WORDS).map((line) => line & 0o77),
      1,
    ]),
  ],
  ['a stage that clears memory and enters the loader again', Uint8Array.from([...punchBlocks(CLEAR), ...bare(IMAGE)])],
  [
    'a loader that loads a loader',
    Uint8Array.from([...punchBlocks(programOf(untilZero(10)).assembly), ...wordLines(WORDS)]),
  ],
  ['a loader that works by sequence breaks', withLoader(BY_BREAKS, WORDS)],
  ['holes after its end', Uint8Array.from([...BLOCKS, 0o377, 0o377, 0o377, 0o12])],
];

describe.each(TAPES)('a tape with %s', (_, tape) => {
  test('has loaded when the last loader hands over', () => {
    const machine = new Machine();
    const { image, whole } = machine.previewLoad(tape);
    expect([whole, image.start, machine.peek(0o100)]).toEqual([true, 0o100, 0]);
    expect(image.words.filter(({ address }) => address >= 0o100 && address <= 0o102)).toEqual(IMAGE.words);
    expect([machine.load(tape), machine.timeUs]).toEqual([{ reason: 'limit', address: 0o100 }, 0]);
    expect([machine.runUntil(1e6).reason, machine.registers.ac, machine.timeUs]).toEqual(['halt', 5, 10]);
  });

  test('takes a setting and a start address after that', () => {
    const machine = boot(
      { name: 't', tape },
      {
        start: 0o77,
        words: [
          { address: 0o77, value: 0o764000 },
          { address: 0o100, value: 0o700007 },
        ],
      },
    );
    expect([machine.runUntil(1e6).reason, machine.registers.ac, machine.instructions]).toEqual(['halt', 7, 3]);
  });
});

test.each([
  ...TAPES,
  ['no start address', punchBlocks({ words: IMAGE.words })],
  ['its end missing', BLOCKS.slice(0, -20)],
  ['a bad checksum', BLOCKS.with(Buffer.from(BLOCKS).indexOf(Buffer.from(wordLines(WORDS))), 0o200)],
  ['no loader', punchRim(IMAGE)],
])('the preview of a tape with %s leaves a machine as its loader does', (_, tape) => {
  const [run, skipped] = [0, 1].map(() => new Machine({ fit: ['clock'], mulDiv: 'step' }));
  expect(skipped.loadPreview(skipped.previewLoad(tape))).toEqual(run.load(tape));
  expect(skipped.snapshot()).toEqual(run.snapshot());
});

test.each(TAPES.slice(0, 5))("the words of a tape with %s leave out the loader's own", (_, tape) => {
  expect(new Machine().previewLoad(tape).image).toEqual(IMAGE);
});

test.each([monasTape, am1Tape])('blocks load into other banks, and start there', (format) => {
  const machine = new Machine();
  expect(
    machine.load(
      format(
        [
          [0o100, [1]],
          [0o20100, WORDS],
        ],
        0o20100,
      ),
    ),
  ).toEqual({ reason: 'limit', address: 0o20100 });
  expect([machine.peek(0o100), machine.runUntil(1e6).reason, machine.registers.ac]).toEqual([1, 'halt', 5]);
});

test('a loader may hand over to a word that read-in stored', () => {
  const tape = Uint8Array.from([
    ...punchRim({ words: IMAGE.words }),
    ...punchBlocks({ words: [{ address: 0o200, value: 1 }], start: 0o100 }),
  ]);
  expect(new Machine().previewLoad(tape).image).toEqual({
    ...IMAGE,
    words: [...IMAGE.words, { address: 0o200, value: 1 }],
  });
});

test.each([
  ['adds them', 'rpb ; dio \\a ; rpb ; dio \\b ; lac a ; add b ; hlt'],
  ['stores them and then types', 'l, rpb ; s, dio 200 ; idx s ; sas (dio 202 ; jmp l ; tyo ; hlt'],
  [
    'stores them and then works',
    'l, rpb ; s, dio 200 ; idx s ; sas (dio 202 ; jmp l ; law i 100 ; dac \\n ; isp n ; jmp .-1 ; hlt',
  ],
  ['never reads them', 'jmp .'],
])('a program with words after it on the tape, which %s, is no loader', (_, lines) => {
  const { assembly } = programOf(lines);
  for (const punch of [punchRim, punchBlocks]) {
    const machine = new Machine();
    expect(machine.load(Uint8Array.from([...punch(assembly), ...wordLines([2, 3, 4])]))).toEqual({
      reason: 'limit',
      address: 0o100,
    });
    expect([machine.peek(0o200), machine.typed]).toEqual([0, '']);
  }
});

test.each([
  ['read-in pairs', tapeOf([0o320100, 0o700005, 0o320101, 0o760400]), 'tape-ended'],
  ['read-in pairs and a hlt', tapeOf([0o320100, 0o700005, 0o320101, 0o760400, 0o760400]), 'bad-tape'],
  ['blocks', punchBlocks({ words: IMAGE.words }), 'tape-ended'],
  ["am1's blocks and its pause", am1Tape([[0o100, WORDS]]), 'halt'],
])('a tape of %s, with no start address, runs from one that is given', (_, tape, reason) => {
  expect(boot({ name: 't', tape }).runUntil(1e6).reason).toBe(reason);
  const machine = boot({ name: 't', tape }, { start: 0o100 });
  expect([machine.runUntil(1e6).reason, machine.registers.ac]).toEqual(['halt', 5]);
});

test('a tape that is cut short in a block does not run, even from a given address', () => {
  const tape = BLOCKS.slice(0, Buffer.from(BLOCKS).indexOf(Buffer.from(wordLines(WORDS))) + 6);
  expect(boot({ name: 't', tape }, { start: 0o100 }).runUntil(1e6).reason).toBe('tape-ended');
});

test.each([TAPES[0], TAPES[7]])('a changed hole is a bad checksum with %s', (_, good) => {
  const tape = Buffer.from(good);
  tape[tape.indexOf(Buffer.from(wordLines([0o700005]))) + 2] ^= 2;
  const machine = new Machine();
  expect([machine.load(tape).reason, machine.runUntil(1e6).reason]).toEqual(['bad-checksum', 'bad-checksum']);
});
