import { expect, test } from 'vitest';
import { assemble } from '../../../asm/assemble.ts';
import { punch } from '../../../asm/output/punch.ts';
import { punchSymbols } from '../../../asm/output/symbol-tape.ts';
import { punchBlocks } from '../../../emulator/tape/blocks.ts';
import { wordLines } from '../../../emulator/tape/lines.ts';
import { punchRim } from '../../../emulator/tape/rim.ts';
import { punchText } from '../../../emulator/tape/text.ts';
import { watchForWarnings } from '../../../tools/debugger/warnings.ts';
import { mapOf } from '../../../tools/program/addresses.ts';
import { CATALOGUE, digestOf } from '../../../tools/program/catalogue.ts';
import { inspect, whyNotForReader, whyNotStarted, whyUnusable } from '../../../tools/program/inspect.ts';
import { boot } from '../../../tools/program/program.ts';
import { tryProgram } from '../../../tools/program/trial.ts';
import { workspace } from '../../support/cli.ts';
import { programOf, sourceOf } from '../../support/programs.ts';
import { am1Tape, monasTape, tapeOf, withLoader } from '../../support/tapes.ts';

const { assembly } = programOf('go, law 5 ; hlt');
const BLOCKS = punchBlocks(assembly);
const WORDS = [0o700005, 0o760400];
const MONAS = monasTape([[0o100, WORDS]], 0o100);
const AM1 = am1Tape(
  [
    [0o100, WORDS],
    [0o10100, [1]],
  ],
  0o100,
);
const TUNE = tapeOf([3, 0o14010, 0o15010, 0o600000, 0o631020, 1, 0, 0]);
const PROSE =
  'Dear reader,\nthis is how the game is played,\nand who wrote it.\n'.repeat(2) + 'It is fun.\n'.repeat(30);
const bytes = (text) => Buffer.from(text);

function damaged(good) {
  const tape = Buffer.from(good);
  tape[tape.indexOf(Buffer.from(wordLines([0o700005]))) + 2] ^= 2;
  return tape;
}
const cut = (tape) => tape.slice(0, Buffer.from(tape).indexOf(Buffer.from(wordLines(WORDS))) + 3);

test.each([
  [punchRim(assembly), 'read-in', 'a tape in read-in format'],
  [BLOCKS, 'blocks', "a tape in MACRO's block format"],
  [MONAS, 'own-loader', "a tape in monas's block format"],
  [AM1, 'own-loader', "a tape in am1's block format"],
  [withLoader('20/ ; rpb ; dio 100 ; jmp 100 ; start 20', [0o760400]), 'own-loader', 'a tape in a format of its own'],
  [bytes(sourceOf('hlt')), 'text', 'a MACRO source in plain text'],
  [punchText(sourceOf('hlt')), 'text', 'a MACRO source in FIO-DEC'],
])('a usable file is told by its content: %#', (file, kind, what) => {
  expect(inspect(file)).toMatchObject({ kind, what });
  expect(whyUnusable('f', file)).toBeUndefined();
});

test.each([
  ['empty', bytes(''), 'data', /^f is empty/],
  ['blank', new Uint8Array(50), 'data', /a blank tape/],
  ['a drum', new Uint8Array(16_384).fill(0o123, 8, 9), 'data', /a drum's file.*--drum FILE/],
  ['a tune', TUNE, 'data', /a compiled tune, not a program\. Mount it for the music player/],
  ['other words', tapeOf([5, 6, 7, 8]), 'data', /a tape of data, not a program.*--reader/],
  [
    'a picture',
    Uint8Array.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 1, 2, 3, 4, 5]),
    'data',
    /neither text nor a tape/,
  ],
  ['prose', bytes(PROSE), 'text', /plain text, not a MACRO source.*type30 convert/],
  ['prose in UTF-16', Buffer.from(`\ufeff${PROSE}`, 'utf16le'), 'text', /plain text, not a MACRO source/],
  ['LISP on tape', punchText('(car (quote (a b)))\n'), 'text', /FIO-DEC text, not a MACRO source.*--reader/],
  [
    'a listing',
    bytes('    1 00100 700005      go,\tlaw 5\n    2 00101 760400      \thlt\n'),
    'text',
    /an assembler's listing/,
  ],
  [
    'without a start',
    punchBlocks({ words: assembly.words }),
    'blocks',
    /loads 2 words and gives no start address\. Give one with --start/,
  ],
  [
    'a patch',
    punchBlocks({ words: assembly.words, start: 0 }),
    'blocks',
    /none at its start address, 0000\. If it is a patch/,
  ],
  ['symbols', punchSymbols(assembly.symbols).tape, 'blocks', /a symbol tape for DDT.*--symbols/],
  ['without a loader', punchBlocks(assembly, { loader: false }), 'blocks', /without a loader.*type30 disasm/],
  ['damaged blocks', damaged(BLOCKS), 'blocks', /the block at 0100 has a bad checksum/],
  ["damaged blocks of monas's", damaged(MONAS), 'own-loader', /the block at 0100 has a bad checksum/],
  ['cut blocks', cut(BLOCKS), 'blocks', /the tape ends before the end of the block at 0100/],
  ["cut blocks of am1's", cut(AM1), 'own-loader', /the tape ends/],
  ['damaged pairs', tapeOf([0o320100, 1, 0o700000, 2]), 'read-in', /read-in needs dio or jmp, but byte 9 ends 700000/],
])('a file that is %s gets one line with the cause', (_, file, kind, line) => {
  expect(inspect(file).kind).toBe(kind);
  expect(whyUnusable('f', file)).toMatch(line);
});

test.each([
  [BLOCKS, { controls: { extend: true } }, /leave out --extend/],
  [am1Tape([[0o100, WORDS]]), { pdp1d: false }, /leave out --no-pdp1d/],
  [AM1, { memoryWords: 4096 }, /loads up to 10100.*--memory 8$/],
])('a good tape that this machine cannot load names the option at fault: %#', (tape, setup, line) => {
  expect(whyNotStarted({ name: 'f', tape }, setup)).toMatch(line);
  expect(whyNotStarted({ name: 'f', tape: punchRim(assembly) }, setup)).toBeUndefined();
});

test('only plain text is unfit for the reader', () => {
  expect(whyNotForReader('f', bytes(sourceOf('hlt')))).toMatch(/^f is plain text.*type30 convert/);
  for (const tape of [BLOCKS, TUNE, punchText('abc\n'), Uint8Array.of(1, 2, 3, 10, 4)]) {
    expect(whyNotForReader('f', tape)).toBeUndefined();
  }
});

const STEPS = 'repeat 21, mus x ; hlt ; x, 3';

test.each([
  ['dpy ; tyo ; lat ; hlt', ['display', 'typewriter', 'test-word'], undefined],
  ['szs 10 ; iot 61 ; iot 61 ; hlt', ['drum', 'sense'], undefined],
  ['mul x ; mul x ; hlt ; x, 3', [], 'automatic'],
  [STEPS, [], 'step'],
  [`mul x ; hlt ; ${STEPS}`, [], 'either'],
])('a trial run of %s finds what it needs', (lines, names, mulDiv) => {
  const image = programOf(lines).assembly;
  const trial = tryProgram({ name: 'f', tape: punchBlocks(image) }, image);
  expect([trial.uses.map(({ name }) => name), trial.mulDiv]).toEqual([names, mulDiv]);
});

test.each([
  [STEPS, 'automatic', ['if the program means it, run with --mul-div step']],
  [STEPS, 'step', []],
  ['mul x ; hlt ; x, 3', 'step', ['if the program means it, run with --mul-div automatic']],
  ['mul x ; mul x ; hlt ; x, 3', 'automatic', []],
])('a tape of %s, on the %s machine, is warned of only if that is the wrong one', (lines, mulDiv, hints) => {
  const program = { name: 'f', tape: punchBlocks(programOf(lines).assembly) };
  const machine = boot(program, { mulDiv });
  const warnings = [];
  watchForWarnings(machine, mapOf(program), ({ hint }) => warnings.push(hint));
  machine.runUntil(1e6);
  expect(warnings).toEqual(hints);
});

test("a program's digest is the same in every format, and no two entries of the catalogue share one", () => {
  const digests = [punchRim(assembly), BLOCKS, MONAS, punchRim({ ...assembly, start: 0o101 })].map(digestOf);
  expect(digests.map((digest) => digest === digests[0])).toEqual([true, true, true, false]);
  const known = CATALOGUE.flatMap((entry) => entry.digests);
  expect(new Set(known).size).toBe(known.length);
});

test('inspect gives the format, loader, memory, start, checksums, needs and title', () => {
  const titled = punch({ ...programOf('dpy ; iot 61 ; hlt').assembly, title: 'HI' }, { title: true });
  const { run } = workspace({ 't.rim': titled });
  expect(run('inspect t.rim').stdout).toBe(`t.rim is a tape in MACRO's block format
Loader      7751-7775
Memory      3 words: 0100-0102
Start       0100
Checksums   good, in 1 block
Trial run   halt at 0102, PC 0103; 1 dot, 0 characters typed
Uses        the display
Not fitted  the Type 23 drum: run with --fit drum
Multiply    not used in the trial

#  # ###
#  #  #
####  #
#  #  #
#  # ###
`);
  expect(JSON.parse(run('inspect - --json', { input: MONAS }).stdout)).toMatchObject({
    kind: 'own-loader',
    start: 0o100,
    loader: [{ first: 0o7746, last: 0o7777 }],
    memory: [{ first: 0o100, last: 0o101 }],
    blocks: { format: 'monas', count: 1, checksummed: true, bad: [] },
  });
});

test('every command gives the same line for a file that it cannot use', () => {
  const { run } = workspace({ tune: TUNE, prose: PROSE });
  const cases = [
    ...['run', 'asm', 'disasm', 'publish', 'convert'].map((command) => [command, 'tune']),
    ['run', 'prose'],
    ['asm', 'prose'],
  ];
  for (const [command, name] of cases) {
    const { status, stderr } = run([command, name]);
    const line = whyUnusable(name, name === 'tune' ? TUNE : bytes(PROSE));
    expect([status, stderr.replace(' [bad-tape]', '')], command).toEqual([1, `error: ${line}\n`]);
  }
});

test("keys wait for a tape's own loader, and disasm shows what it loads", () => {
  const echo = programOf('a, szf i 1 ; jmp a ; clf 1 ; tyi ; tyo ; jmp a').assembly.words.map(({ value }) => value);
  const { run } = workspace({ t: monasTape([[0o100, echo]], 0o100) });
  expect(run('run t --type abc --seconds 2').stdout.trim()).toBe('abc');
  const words = [...run('disasm t').stdout.matchAll(/\/ \d{4} (\d{6})/g)].map(([, word]) => Number.parseInt(word, 8));
  expect(words).toEqual(echo);
});

test('a subroutine that is run by itself is told so', () => {
  const { stderr } = workspace({ 's.mac': 'double\ntwo,\t0\n\tdap r\n\tlac two\n\tsal 1s\nr,\tjmp .\nstart\n' }).run(
    'run s.mac',
  );
  expect(stderr).toMatch(
    /error: s\.mac is a MACRO source that does not start at an instruction\. If it is a subroutine/,
  );
});

test('a source may start at address 0', () => {
  const startsAt0 = (origin) => ({ name: 'a', assembly: assemble(`a\n${origin}/\nhlt\nstart 0\n`) });
  expect(whyNotStarted(startsAt0(0), {})).toBeUndefined();
  expect(whyNotStarted(startsAt0(4), {})).toContain('does not start at an instruction');
});
