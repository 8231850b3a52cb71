/** The fast engine against the plain processor, on cases that random programs seldom reach. */

import { afterEach, describe, expect, test, vi } from 'vitest';
import { FIELD } from '../../emulator/engines/layout.ts';
import { Translation } from '../../emulator/engines/translation.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { machineFor } from '../support/programs.ts';

startEngineAtOnce({ beforeTranslation: 100, growth: 4, oftenReached: 1, oftenWritten: 4 });
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  Translation.refused = false;
});

/** Folds AC into a checksum, so that one wrong value shows at the end. */
const FOLD = 'xor sum ; ral 1s ; add (1 ; dac sum';
const FOLD_IO = `dio t ; lac t ; ${FOLD}`;
const VARIABLES = 'sum, 0 ; t, 0 ; n, 0';

/** Runs `instruction` with each of eight edge values in AC, in IO and in memory. */
const onEdges = (instruction) =>
  `go, idx n ; and (7 ; add (edge ; dac p ; lac n ; sar 3s ; and (7 ; add (edge ; dac q
  lac n ; sar 6s ; and (7 ; add (edge ; dac r ; lio i r ; szo ; nop ; lac i p ; ${instruction} i q ; cma ; ${FOLD}
  ${FOLD_IO} ; jsp .+1 ; ${FOLD} ; jmp go ; p, 0 ; q, 0 ; r, 0
  edge, 0 ; 1 ; 2 ; 377777 ; 400000 ; 777775 ; 777776 ; 777777`.replaceAll('\n', ' ;');

const typing = (machine) => machine.type('abcdef');
const typingBlind = (machine) => machine.type('abcdefghij', { blind: true });
const penAt = (x) => (machine) => Object.assign(machine.controls, { pen: { x, y: 0, radius: 2 } });
const SWEEP = `go, idx n ; sal 8s ; cli ; dpy ; cks ; ${FOLD_IO} ; cks ; ${FOLD_IO} ; lac n ; sal 8s ; xor (200000
  dpy ; cks ; ${FOLD_IO} ; jmp go`.replaceAll('\n', ' ;');

const CASES = {
  ...Object.fromEntries(['add', 'sub', 'mul', 'div'].map((name) => [`${name} on edge values`, [onEdges(name)]])),
  ...Object.fromEntries(['mus', 'dis'].map((name) => [`${name} on edge values`, [onEdges(name), { mulDiv: 'step' }]])),
  'a return from a break': [
    '3/ ; jmp brk ; 100/ ; go, esm ; iot 51 ; iot 52 ; idx n ; jmp go ; brk, lac 0 ; jmp i 1',
    { breakChannels: 16 },
  ],
  'a dpy that is patched to ask for a pulse': ['go, lac d ; xor (4000 ; dac d ; d, dpy-i ; nop ; jmp go'],
  'a wait that is not a whole number of cycles': ['go, dpy-4000 ; mul n ; ioh ; jmp go'],
  "a punch's pulse that ends the wait for a dot": [
    'go, ppa-4000 ; law i 2100 ; dac n ; isp n ; jmp .-1 ; ioh ; dpy-4000 ; ioh ; jmp go',
  ],
  "a punch's pulse that a dpy clears": [
    'go, ppa-4000 ; law i 2100 ; dac n ; isp n ; jmp .-1 ; dpy ; law i 2100 ; dac n ; isp n ; jmp .-1 ; jmp go',
  ],
  ...Object.fromEntries([-511, -2, 0, 100, 511].map((x) => [`the pen at ${x}`, [SWEEP, {}, penAt(x)]])),
  'a key that comes in the wait for a dot': ['go, dpy ; dpy ; dpy ; clf 1 ; nop ; jmp go', {}, typingBlind],
  'a break in that wait, whose handler plots too': [
    '3/ ; jmp brk ; 100/ ; go, esm ; dpy ; dpy ; jmp .-2 ; brk, dpy ; clf 1 ; jmp i 1',
    {},
    typingBlind,
  ],
  'cks as breaks go on and off': [`go, esm ; cks ; ${FOLD_IO} ; lsm ; cks ; ${FOLD_IO} ; jmp go`],
  'cks while the printer is busy': [`go, tyo-i ; w, idx n ; cks ; ril 2s ; spi i ; jmp w ; lac n ; ${FOLD} ; jmp go`],
  'cks while keys come': [`go, cks ; ${FOLD_IO} ; idx n ; and (7777 ; sza i ; tyi ; jmp go`, {}, typing],
  'tyi twice for each key': [
    `go, szf i 1 ; jmp go ; tyi ; tyi ; ${FOLD_IO} ; law i 7777 ; dac n ; isp n ; jmp .-1 ; jmp go`,
    {},
    typing,
  ],
  'a flag that changes as a key sets another': [
    'go, stf 2 ; clf 2 ; clf 1 ; stf 2 ; stf 3 ; clf 7 ; jmp go',
    {},
    typingBlind,
  ],
};

function outcome(engine, source, options = {}, prepare = () => {}) {
  const { machine } = machineFor(`${source} ; ${VARIABLES}`, { ...options, memoryWords: 4096, engine });
  const seen = { flags: 0, keys: [], states: [] };
  machine.listen({
    flags: (timeUs, flags) => (seen.flags = (seen.flags * 31 + timeUs + flags) % 1e9),
    late: true,
    keyRead: () => seen.keys.push(machine.timeUs),
  });
  prepare(machine);
  for (let timeUs = 100_003; timeUs < 2e6; timeUs += 100_003) {
    expect(machine.runUntil(timeUs).reason).toBe('limit');
    seen.states.push(JSON.stringify(machine.snapshot()));
  }
  return seen;
}

/** Returns the counts of the instructions that the module runs from now on. */
function countRuns() {
  const ran = { translated: 0, interpreted: 0 };
  const { run } = Translation.prototype;
  vi.spyOn(Translation.prototype, 'run').mockImplementation(function (traced) {
    run.call(this, traced);
    for (const name of Object.keys(ran)) ran[name] += this.state[FIELD[name]];
  });
  return ran;
}

test.each(Object.entries(CASES))('%s', (_, args) => {
  const ran = countRuns();
  expect(outcome('fast', ...args)).toEqual(outcome('plain', ...args));
  expect(ran.translated).toBeGreaterThan(10_000);
});

describe('a counting loop', () => {
  const LOOP = 'go, idx n ; sza ; jmp go ; rare, dac t ; jmp go';

  test('stays in translated code while a breakpoint and a watch are not hit', () => {
    const { machine, program } = machineFor(`${LOOP} ; ${VARIABLES}`);
    const address = (name) => program.assembly.symbols.find((symbol) => symbol.name === name).value;
    machine.runUntil(1e6);
    const ran = countRuns();
    machine.before(address('rare'), () => true);
    machine.watch(address('t'), () => {});
    expect(machine.runUntil(2e6).reason).toBe('limit');
    expect([ran.translated > 140_000, ran.interpreted < 100]).toEqual([true, true]);
  });

  test('can go on after a listener has thrown', () => {
    const { machine, program } = machineFor(`go, idx n ; dpy ; jmp go ; ${VARIABLES}`);
    const stopListening = machine.listen({ dot: () => machine.dots === 100 && refuse() });
    expect(() => machine.runUntil(1e6)).toThrow();
    stopListening();
    machine.runUntil(Infinity, 30_000);
    const count = machine.peek(program.assembly.symbols.find(({ name }) => name === 'n').value);
    expect([count, machine.dots, machine.timeUs]).toEqual([10_000, 10_000, 10_000 * 65]);
  });

  test.each([
    ['missing', undefined],
    ['forbidden', { Memory: WebAssembly.Memory, Instance: refuse, Module: refuse }],
  ])('runs on the processor where WebAssembly is %s', (_, standIn) => {
    vi.stubGlobal('WebAssembly', standIn);
    const ran = countRuns();
    expect(outcome('fast', LOOP)).toEqual(outcome('plain', LOOP));
    vi.unstubAllGlobals();
    // After one refusal, no machine asks again.
    outcome('fast', LOOP);
    expect(ran).toEqual({ translated: 0, interpreted: 0 });
  });
});

function refuse() {
  throw new Error('refused');
}
