/** The fast engine against the plain processor, on random programs that rewrite themselves. */

import { afterEach, expect, test, vi } from 'vitest';
import { FIELD } from '../../emulator/engines/layout.ts';
import { Translation } from '../../emulator/engines/translation.ts';
import { TUNING } from '../../emulator/engines/tuning.ts';
import { Machine } from '../../emulator/machine.ts';
import { RECORD_LENGTH } from '../../emulator/trace.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { fuzz } from '../support/fuzz.ts';

const ROUNDS = 12;
const READS = [0o02, 0o04, 0o06, 0o20, 0o22, 0o40, 0o42, 0o50, 0o52, 0o54, 0o56];
const STORES = [0o24, 0o26, 0o30, 0o32, 0o34, 0o44, 0o46];
const DEVICE_CODES = [0, 1, 2, 3, 4, 5, 6, 7, 0o11, 0o30, 0o33, 0o50, 0o51, 0o52, 0o53, 0o54, 0o55, 0o56, 0o74, 0o77];
const IOH = 0o730000;
/** dpy in its forms, ioh, tyi, ppa, the break orders and return, eem, lem, iot 11, cks, szf 1, clf 1, szo and cal. */
const COMMON_WORDS = [
  0o720007,
  0o720307,
  0o724007,
  0o724007,
  0o730007,
  0o730107,
  0o734007,
  IOH,
  0o720004,
  0o724005,
  0o720054,
  0o720055,
  0o720056,
  0o610001,
  0o724074,
  0o720074,
  0o720011,
  0o720033,
  0o720033,
  0o640001,
  0o760001,
  0o641000,
  0o160000,
];
const EDGES = [0, 1, 0o377777, 0o400000, 0o777776, 0o777777];
const FITS = [[], [], [], [], ['type33'], ['pdp1d-full'], ['clock', 'display2'], ['drum']];
/** Code lies from 7740 to 137 of each bank, so PC wraps, and breaks and `cal` land in it. Data follows. */
const CODE = Array.from({ length: 0o200 }, (_, index) => (index - 0o40) & 0o7777);
const DATA = Array.from({ length: 0o20 }, (_, index) => 0o140 + index);

/** One instruction in `calm` is careless: it may store anywhere in the code, halt, or wait for ever. */
function chooser(random, banks, calm) {
  const pick = (choices) => choices[random(choices.length)];
  const careless = () => random(calm) === 0;
  const indirect = () => (random(6) ? 0 : 0o10000);
  const address = () => (random(banks) << 12) | pick(CODE);
  const pointer = () => (random(banks) << 12) | pick(pick([CODE, DATA]));
  const data = () => pick([pick(EDGES), random(0o1000000), random(0o1000000), pointer(), 0o200000 | pointer()]);
  const kinds = [
    ...new Array(5).fill(() => (pick(READS) << 12) | indirect() | pick(careless() ? CODE : DATA)),
    ...new Array(3).fill(() => (pick(STORES) << 12) | (careless() ? indirect() | pick(CODE) : pick(DATA))),
    // The usual ways for a program to rewrite itself: dap, idx and xct.
    () => pick([0o260000, 0o440000, 0o100000, 0o100000]) | pick(CODE),
    ...new Array(pick([2, 2, 20])).fill(() => pick(COMMON_WORDS.filter((word) => careless() || word !== IOH))),
    () => pick([0o540000, 0o560000]) | pick(DATA),
    () => pick([0o600000, 0o620000, 0o170000]) | (careless() ? indirect() : 0) | pick(CODE),
    () => 0o640000 | (random(0o20000) & pick([0o10700, 0o17777])),
    () => 0o660000 | random(0o20000),
    () => 0o700000 | indirect() | pick(CODE),
    () => 0o760000 | (random(0o20000) & pick([0o7300, 0o17377, careless() ? 0o17777 : 0o17])),
  ];
  const carelessKinds = [
    () => 0o720000 | ((random(0o200) << 6) & pick([0o1700, 0o1700, 0o17700])) | pick(DEVICE_CODES),
    () => pick([0o610001, 0o610001 + 4 * random(16), pick(EDGES), random(0o1000000)]),
  ];
  return { pick, address, pointer, data, word: () => pick(random(7) === 0 && careless() ? carelessKinds : kinds)() };
}

/** What the machine puts out goes into `events`. A listener slows the engine down, so each is there only sometimes. */
function observed(options) {
  const machine = new Machine(options);
  const events = [];
  const note = (...event) => void events.push(event.join());
  const { registers } = machine;
  const state = () => [...Object.values(registers), machine.timeUs, machine.instructions, machine.dots, machine.link];
  const hardware = (word) => note('hardware', word, ...state());
  machine.listen({
    print: ({ code, echo }) => note(echo ? 'key' : 'print', code, machine.timeUs),
    punch: (line) => note('punch', line, machine.timeUs),
    keyRead: () => note('tyi', machine.timeUs),
  });
  const listeners = [
    { dot: (...dot) => note('dot', ...dot, ...state()) },
    { earlyDot: (gapUs) => note('early', gapUs, registers.pc) },
    { flags: (...change) => note('flags', ...change), late: true },
    { flags: (...change) => note('flags', ...change, ...state(), ...DATA.map((address) => machine.peek(address))) },
    { dot: (...dot) => note('dot', ...dot), late: true },
    { hardware },
    { hardware: (word) => hardware(word) ?? true },
  ];
  return { machine, events, note, listeners, traced: [], undo: {} };
}

/** One thing that a host may do between runs, as a function to apply to each machine. */
function hostAction(random, { pick, address, pointer, word }) {
  const [at, watched, value, sense, calls] = [address(), pointer(), word(), random(0o100), 1 + random(50)];
  const pen = random(2) ? undefined : { x: pick([0, -0, 3, -3, 511, -511]), y: 0, radius: pick([0, 5, 100]) };
  const tape = Uint8Array.from({ length: 20 }, () => random(256));
  const where = random(8) ? at : 'any';
  const listener = pick([0, 0, 0, 1, 2, 3, 4, 5, 6]);
  /** Adds something, or removes it if it is there. */
  const toggle = (name, add) => (rig) => {
    rig.undo[name] = rig.undo[name] ? void rig.undo[name]() : add(rig);
  };
  const addHook = ({ machine, note }) => {
    let called = 0;
    return machine.before(where, (pc) => {
      note('hook', pc, machine.timeUs, machine.instructions, machine.registers.ac);
      if (++called === calls) machine.poke(pc, value);
      return called === 2 * calls;
    });
  };
  return pick([
    toggle('hook', addHook),
    toggle('watch', ({ machine, note }) =>
      machine.watch(watched, (writer) => note('watch', writer?.address, writer?.timeUs, machine.peek(watched))),
    ),
    ...new Array(3).fill(toggle(listener, ({ machine, listeners }) => machine.listen(listeners[listener]))),
    calls < 20 ? toggle('trace', ({ machine, traced }) => machine.trace(noteRecords(traced))) : () => {},
    ({ machine }) => machine.start(at),
    ({ machine }) => machine.poke(at, value),
    ({ machine }) => machine.mount(tape),
    ({ machine }) => machine.type('aB', { blind: calls < 10 }),
    (rig) => {
      rig.saved ??= rig.machine.snapshot();
      rig.machine.restore(rig.saved);
    },
    ({ machine }) =>
      Object.assign(machine.controls, { pen, sense, testWord: value, controlBox: value, extend: calls < 15 }),
  ]);
}

/** Leaves out pauses, since a cut in a run divides them. */
const noteRecords = (traced) => (records, length) => {
  for (let at = 0; at < length; at += RECORD_LENGTH)
    if (records[at] >= 0) traced.push(records.subarray(at, at + RECORD_LENGTH).join());
};

function runInPieces(machine, endUs, endCount, random) {
  for (let pieces = random(6); pieces > 0; pieces--) {
    const [us, count] = [machine.timeUs + random(10 ** (1 + random(5))), machine.instructions + random(endCount)];
    const stop = machine.runUntil(Math.min(endUs, us), Math.min(endCount, count));
    if (stop.reason !== 'limit') return stop;
  }
  return machine.runUntil(endUs, endCount);
}

/** Runs to a limit, and starts again a few times after any other stop. Returns the stops. */
function runOn(machine, run, restart) {
  const stops = [run()];
  while (stops.length < 8 && !['limit', 'breakpoint'].includes(stops.at(-1).reason)) {
    machine.start(restart[stops.length]);
    stops.push(run());
  }
  return stops;
}

startEngineAtOnce();
afterEach(() => vi.restoreAllMocks());

test('the fast engine, cut at random, gives the results of the plain processor run in one stretch', () => {
  /** What the cases came to, so that the test fails if they stop reaching something. */
  const met = new Set();
  const ran = { all: 0, translated: 0, interpreted: 0 };
  const { run } = Translation.prototype;
  const spy = vi.spyOn(Translation.prototype, 'run').mockImplementation(function (traced) {
    run.call(this, traced);
    ran.translated += this.state[FIELD.translated];
    ran.interpreted += this.state[FIELD.interpreted];
  });
  fuzz(100, (random) => {
    spy.mockClear();
    const banks = 1 << random(3);
    const choose = chooser(random, banks, 4 ** random(4));
    const { pick } = choose;
    Object.assign(TUNING, { beforeTranslation: 20 + random(200), growth: 8, oftenReached: pick([1, 1, 3]) });
    TUNING.oftenWritten = pick([1, 4, 1000]);
    const options = {
      memoryWords: 4096 * banks,
      breakChannels: pick([1, 16]),
      mulDiv: pick(['step', 'automatic']),
      pdp1d: random(4) > 0,
      fit: pick(FITS),
    };
    const rigs = ['plain', 'fast'].map((engine) => observed({ ...options, engine }));
    const [plain, fast] = rigs;
    const poke = (address, word) => rigs.map(({ machine }) => machine.poke(address, word));
    for (let bank = 0; bank < banks * 4096; bank += 4096) {
      for (const address of CODE) poke(bank | address, choose.word());
      for (const address of DATA) poke(bank | address, choose.data());
      poke(bank | CODE.at(-1), 0o600000 | CODE[0]);
    }
    for (let round = 0; round < ROUNDS; round++) {
      rigs.forEach(hostAction(random, choose));
      const [endUs, endCount] = [plain.machine.timeUs + random(400_000), plain.machine.instructions + random(2000)];
      const restart = Array.from({ length: 8 }, choose.address);
      const before = plain.machine.instructions;
      const stops = [
        runOn(plain.machine, () => plain.machine.runUntil(endUs, endCount), restart),
        runOn(fast.machine, () => runInPieces(fast.machine, endUs, endCount, random), restart),
      ];
      const [expected, actual] = rigs.map(({ machine, events, traced }, index) => {
        const { registers, timeUs, instructions, dots, waiting, status } = machine;
        const [heard, trace] = [events, traced].map((list) => list.splice(0).join(' '));
        return { stops: stops[index], registers, timeUs, instructions, dots, waiting, status, heard, trace };
      });
      expect(actual, `round ${round}`).toEqual(expected);

      const { registers, controls, instructions } = plain.machine;
      ran.all += instructions - before;
      for (const { reason } of expected.stops) met.add(reason);
      for (const kind of expected.heard.match(/[a-z]+/g) ?? []) met.add(kind);
      if (expected.trace !== '') met.add('trace');
      if (expected.heard.includes('dot')) met.add(controls.pen ? 'pen down' : 'pen up');
      if (registers.extend && registers.pc > 0o7777) met.add('extend mode');
      if (!met.has('break') && plain.machine.snapshot().breaks.inProgress) met.add('break');
    }
    expect(JSON.stringify(fast.machine.snapshot())).toBe(JSON.stringify(plain.machine.snapshot()));
    expect(() => Machine.from(fast.machine.snapshot())).not.toThrow();
  });
  const stops = ['limit', 'breakpoint', 'halt', 'undefined-opcode', 'endless-indirection', 'endless-wait'];
  const events = ['dot', 'early', 'key', 'print', 'punch', 'flags', 'tyi', 'hardware', 'hook', 'watch', 'trace'];
  const states = ['tape-ended', 'pen down', 'pen up', 'extend mode', 'break'];
  expect([...met].sort()).toEqual([...stops, ...events, ...states].sort());
  expect(Math.min(ran.translated, ran.interpreted) / ran.all).toBeGreaterThan(0.2);
});
