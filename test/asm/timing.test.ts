import { expect, test, vi } from 'vitest';
import { punch } from '../../asm/output/punch.ts';
import { Pass } from '../../asm/pass/pass.ts';
import { Machine } from '../../emulator/machine.ts';
import { assembleLines, said, wordsOf } from './support.ts';

const DATA = 'n, 1 ; p, n ; op, lac i p ; test, sza';
const cyclesOf = (code) => assembleLines(`a, ${code} ; b, hlt ; ${DATA} ; cycles[a,b]`).words.at(-1)?.value;

test.each([
  'law 1 ; lac n ; lac i p ; ral 9s',
  'xct op',
  'dpy ; dpy+300 ; dpy-i ; cla',
  'jmp over ; lac n ; lac n ; over, cma',
  'ink ; ink=dpy',
])('the time of %j is what the machine takes', (code) => {
  const machine = new Machine();
  const assembly = assembleLines(`a, ${code} ; b, hlt ; ${DATA}`);
  machine.load(punch(assembly));
  const before = machine.timeUs;
  machine.runUntil(before + 1e4);
  const haltUs = 5;
  expect(cyclesOf(code)).toBe((machine.timeUs - before - haltUs) / 5);
});

test.each([
  ['a call counts alone', 'jsp n ; jda n ; cal', 1 + 2 + 2],
  ['a skip gives the mean of its two ways', 'sza ; lac n', 1 + 2 / 2],
  ['so does an executed skip', 'xct test ; lac n', 2 + 2 / 2],
  ['two branches give their mean', 'sma ; jmp c ; lac n ; lac n ; lac n ; jmp b ; c, lac n', 1 + (7 + 3) / 2],
  ['a loop goes round', 'lac n ; isp n ; jmp a ; dpy', 2 + 2 + 1],
  ['an early exit is not taken', 'sza ; jmp . ; lac n', 1 + 2],
  ['an inner loop is left', 'cla ; c, isp n ; jmp c ; lac n', 1 + 2 + 2],
  ["a routine's argument takes no time", '0 ; dap c ; c, jmp .', 2 + 1],
  ['five mul take 85 us', 'repeat 5, mul n', 17],
  ['five div take 165 us, and skip', 'repeat 5, div n\thlt', 33],
  ['the steps take two cycles', 'mus n ; dis n ; cla', 2 + 2 + 1],
  ['an unknown word under xct takes two', 'xct i p ; xct .', 4 + 3],
])('%s', (_, code, cycles) => {
  expect(cyclesOf(code)).toBe(cycles);
});

test('a time may decide the size of code', () => {
  const assembly = assembleLines('n=cycles[a,b] ; repeat n, 0 ; a, lac a ; dpy ; b,');
  expect([said(assembly), assembly.words.length]).toEqual(['', 12 + 2]);
});

test.each([
  ['an address', 'a, lac a ; b, . cycles[a,b]/ ; c, jmp c', '200100 103/600103'],
  ['the pool', 'lac (1 ; a, lac a ; b, . cycles[a,b]/ ; constants', '200104 200101 104/1'],
  ['a symbol that is used above it', 'a, law n ; dpy ; b, n=cycles[a,b]', '700013 730007'],
  [
    'which section is used',
    'p, lac p ; a, repeat cycles[p,a], cla ; b, ; if cycles[a,b] > 1 ; flexo x ; else ; 0 ; endif ; ifused "x" ; 7 ; endif',
    '200100 760200 760200 270000 7',
  ],
])('a time may decide %s', (_, source, words) => {
  const assembly = assembleLines(source);
  expect([said(assembly), wordsOf(assembly)]).toEqual(['', words]);
});

test('times that move nothing take no more passes, even through forward references and literals', () => {
  const run = vi.spyOn(Pass.prototype, 'run');
  const assembly = assembleLines('a, law cycles[a,b+1] ; xct (dpy ; jmp b ; lac a ; b, cla ; constants');
  const passes = run.mock.calls.length;
  run.mockRestore();
  expect([assembly.words[0].value, passes]).toEqual([0o700000 + 1 + 11 + 1 + 1, 2]);
});

const PACED = `define charge END
	law cycles[R,END]
	add work
	dac work
	term
frame,	charge .loop
	lac turns
	add (37.
	and (177
	dac turns
	cma
	sub (1
	dac count
.loop,	charge .rest
	lac count
	rar 1s
	spa
	jsp odd
	dpy
	xct op
	isp count
	jmp .loop
.rest,	charge .idle
	lac work
	dzm work
	sub (8000.
.idle,	add (cycles[.idle,.end]
	spa
	jmp .idle
.end,	jmp frame
odd,	dap .exit
	charge .end
	mul turns
	idx i pointer
.exit,	jmp .
.end,
op,	lio i pointer
pointer, total
work,	0
turns,	0
count,	0
total,	0
constants`;

test('code that charges its own time holds 40 ms frames within 2%, however often its loop turns', () => {
  const assembly = assembleLines(PACED);
  const [frame, turns] = ['frame', 'turns'].map(
    (label) => assembly.symbols.find(({ name }) => name === label)?.value as number,
  );
  const machine = new Machine();
  machine.load(punch(assembly));
  const starts: number[] = [];
  const counts = new Set();
  machine.before(frame, () => {
    starts.push(machine.timeUs);
    counts.add(machine.peek(turns));
  });
  machine.runUntil(machine.timeUs + 5.3e6);
  const errors = starts.slice(1).map((start, index) => Math.abs((start - starts[index]) / 40_000 - 1));
  expect([said(assembly), counts.size]).toEqual(['', 128]);
  expect(Math.max(...errors)).toBeLessThan(0.02);
});

test('the assembly records each charge with its range and its line', () => {
  const { timings, files } = assembleLines(PACED);
  expect(timings).toHaveLength(5);
  expect(timings[0]).toMatchObject({ from: 0o100, to: 0o112, cycles: 18, address: 0o100 });
  expect(files.get('source')?.[timings[1].calls[0].place.line - 1]).toBe('.loop,\tcharge .rest');
});

test('a number with the bits of a call changes no charge', () => {
  const charge = 'law cycles[w] ; add w ; dac w';
  const routine = `r, dap x ; ${charge} ; ${charge} ; x, jmp .`;
  const chargesWith = (number) =>
    assembleLines(
      `go, lac (${number} ; jmp on ; constants ; 200/ ; ${routine} ; on, jsp r ; jmp go ; w, 0`,
    ).timings.map(({ cycles }) => cycles);
  const calls = Array.from({ length: 0o10 }, (_, offset) => (0o620200 + offset).toString(8));
  expect(calls.map(chargesWith)).toEqual(calls.map(() => chargesWith('1')));
});
