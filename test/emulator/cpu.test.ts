import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { machineFor } from '../support/programs.ts';

startEngineAtOnce();

const vectors = readFileSync('test/data/cpu-vectors.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** Each runs a machine for the one instruction of a vector. */
const WAYS = {
  step: (machine) => machine.step(),
  // With time to spare, an engine goes on to the next instruction unless it sees the breakpoint.
  runUntil(machine, { after }) {
    const remove = machine.before(after.pc, () => machine.instructions > 0);
    const stop = machine.runUntil(1000);
    remove();
    return stop;
  },
};

const machines = {};

/** Thousands of new machines would each make a WebAssembly memory, so a few are used again and again. */
function blankMachine(mulDiv, engine) {
  if (!machines[mulDiv + engine]) {
    const machine = new Machine({ mulDiv, memoryWords: 4096, engine });
    machines[mulDiv + engine] = { machine, blank: machine.snapshot() };
  }
  const { machine, blank } = machines[mulDiv + engine];
  machine.restore(blank);
  return machine;
}

function outcome(vector, engine, way) {
  const { muldiv, before } = vector;
  const machine = blankMachine(muldiv ? 'automatic' : 'step', engine);
  const loaded = Object.assign(new Int32Array(4096), before.memory);
  for (const [address, word] of Object.entries(before.memory)) machine.poke(Number(address), word);
  Object.assign(machine.registers, { pc: before.pc, ac: before.ac, io: before.io, flags: before.flags });
  machine.registers.overflow = before.ov;
  Object.assign(machine.controls, { sense: before.sense, testWord: before.testWord });
  const halted = WAYS[way](machine, vector).reason === 'halt';
  const memory = {};
  for (let address = 0; address < 4096; address++) {
    if (machine.peek(address) !== loaded[address]) memory[address] = machine.peek(address);
  }
  const { pc, ac, io, overflow, flags } = machine.registers;
  return { after: { pc, ac, io, ov: overflow, flags, halted, memory }, us: machine.timeUs };
}

/**
 * The least and the most time that a vector may take. Those that end in `mul` or `div` state none, because the
 * hardware's varies. They must be in the handbook's range, plus 5 us for each pointer and each `xct` on the way.
 */
function allowedUs({ before, after, us }) {
  if (us !== undefined) return [us, us];
  let word = before.memory[before.pc];
  let chainUs = 0;
  for (; word & 0o10000 || word >> 12 === 0o10; chainUs += 5) {
    const next = before.memory[word & 0o7777];
    word = word & 0o10000 ? (word & 0o760000) | (next & 0o17777) : next;
  }
  const skipped = after.pc === (before.pc + 2) % 4096;
  const range = { 54: [14, 25], 56: skipped ? [30, 40] : [12, 12] }[(word >> 12).toString(8)];
  return range.map((limit) => limit + chainUs);
}

describe('the single instructions that three emulators agree on', () => {
  test('are all there', () => expect(vectors).toHaveLength(6006));

  test.each([
    ['plain', 'step'],
    ['plain', 'runUntil'],
    ['fast', 'step'],
    ['fast', 'runUntil'],
  ])('on the %s engine, by %s', (engine, way) => {
    const wrong = vectors.flatMap((vector) => {
      const got = outcome(vector, engine, way);
      const [least, most] = allowedUs(vector);
      return isDeepStrictEqual(got.after, vector.after) && got.us >= least && got.us <= most ? [] : [{ vector, got }];
    });
    expect(wrong.slice(0, 3), `${wrong.length} are wrong`).toEqual([]);
  });
});

function run(lines, options) {
  const { machine, core } = machineFor(lines, options);
  const stop = machine.runUntil(1e6);
  return { ...machine.registers, ...stop, timeUs: machine.timeUs, machine, core };
}

describe('multiply and divide', () => {
  test('one opcode means mul or mus, by the option', () => {
    expect(run('cli ; law 3 ; mul (2 ; hlt')).toMatchObject({ ac: 0, io: 0o14 });
    expect(run('cli ; law 3 ; mul (2 ; hlt', { mulDiv: 'step' })).toMatchObject({ ac: 1, io: 0o400000 });
  });

  test('a divide of minus zero by zero keeps AC', () => expect(run('law i 0 ; div (0 ; hlt').ac).toBe(0o777777));

  test('a divide step adds in two steps', () => {
    expect(run('law i 0 ; lio (400000 ; dis (777777 ; hlt', { mulDiv: 'step' }).ac).toBe(1);
  });
});

describe("the PDP-1D's operate bits", () => {
  test.each([
    ['760020', 1, 1],
    ['760040', 2, 2],
    ['760060', 2, 1],
    ['761060', 2, 0o777776],
    ['770000', 1, 0o777775],
  ])('%s', (word, ac, io) => {
    expect(run(`law 1 ; lio (2 ; ${word} ; hlt`)).toMatchObject({ ac, io });
    expect(run(`law 1 ; lio (2 ; ${word} ; hlt`, { pdp1d: false }).io).toBe(2);
  });
});

describe('extend mode', () => {
  function inBank3(words, first = 'eem') {
    const { machine } = machineFor(`${first} ; jmp i (30200`);
    for (const [address, word] of words) machine.poke(address, word);
    machine.runUntil(1e6);
    return machine;
  }

  test('an indirect jump changes bank, and direct addresses then stay in it', () => {
    const machine = inBank3([
      [0o30200, 0o200300],
      [0o30201, 0o760400],
      [0o30300, 0o123],
    ]);
    expect(machine.registers).toMatchObject({ pc: 0o30202, ac: 0o123 });
  });

  test('the link word holds the mode and the bank', () => {
    const machine = inBank3([
      [0o30200, 0o620201],
      [0o30201, 0o760400],
    ]);
    expect(machine.registers.ac).toBe(0o230201);
  });

  test('PC wraps within its bank', () => {
    const machine = inBank3([
      [0o30200, 0o607777],
      [0o37777, 0o760000],
      [0o30000, 0o760400],
    ]);
    expect(machine.registers.pc).toBe(0o30001);
  });

  test('cal goes to bank 0 in the mode, and stays in its bank out of it', () => {
    const halts = [
      [0o101, 0o760400],
      [0o30101, 0o760400],
    ];
    const call = (order) => {
      const machine = new Machine();
      for (const [address, word] of [[0o30200, order], [0o30201, 0o160000], ...halts]) machine.poke(address, word);
      machine.start(0o30200);
      return machine.runUntil(1000).address;
    };
    expect([call(0o724074), call(0o720074)]).toEqual([0o101, 0o30101]);
  });

  test('indirection is one level in the mode, and a chain out of it', () => {
    const program = 'lac i p ; hlt ; p, i q ; q, r ; r, 5';
    expect(run(program).ac).toBe(5);
    const { machine, core } = machineFor(program, { controls: { extend: true } });
    machine.poke(0o10000 + core.address('q'), 7);
    machine.runUntil(1000);
    expect(machine.registers.ac).toBe(7);
  });

  test.each([
    ['law 2 ; add i p', { ac: 7 }, 20],
    ['law 5 ; sas i p ; cla', { ac: 5 }, 20],
    ['dzm i p ; idx i p', { ac: 1 }, 30],
    ['xct i (30301 ; jmp .+2 ; 123', { ac: 0o123 }, 25],
    ['xct i (30302', { ac: 5 }, 25],
  ])('%s reaches a word in another bank', (lines, registers, us) => {
    const { machine, core } = machineFor(`eem ; ${lines} ; hlt ; p, 30300`);
    machine.poke(0o30300, 5);
    machine.poke(0o30301, 0o200103);
    machine.poke(0o30302, 0o210000 + core.address('p'));
    expect(machine.runUntil(1000).reason).toBe('halt');
    expect([machine.registers, machine.timeUs]).toMatchObject([registers, us + 10]);
  });

  test('mul reaches a word in another bank', () => {
    expect(run('eem ; law 5 ; dac i p ; law 3 ; mul i p ; hlt ; p, 30300')).toMatchObject({ ac: 0, io: 0o36 });
  });

  test('jsp to another bank leaves the link to its own', () => {
    const { machine } = machineFor('eem ; jsp i (30200 ; hlt');
    machine.poke(0o30200, 0o240300);
    machine.poke(0o30201, 0o610300);
    expect([machine.runUntil(1000).address, machine.peek(0o30300)]).toEqual([0o102, 0o200102]);
  });

  test('a loop of xct through another bank is endless', () => {
    const { machine } = machineFor('eem ; xct i p ; p, 30200');
    machine.poke(0o30200, 0o110102);
    expect(machine.runUntil(1000)).toEqual({ reason: 'endless-indirection', address: 0o101 });
  });

  test('an address beyond the memory fitted wraps', () => {
    expect(run('eem ; lac i (10000+w ; hlt ; w, 6', { memoryWords: 4096 }).ac).toBe(6);
  });
});

describe('named stops', () => {
  test('halt leaves PC at the next instruction, and Continue goes on', () => {
    const { machine, ...stop } = run('hlt ; law 1 ; hlt');
    expect(stop).toMatchObject({ reason: 'halt', address: 0o100, pc: 0o101 });
    expect(machine.runUntil(2e6).address).toBe(0o100);
    machine.continue();
    expect(machine.runUntil(2e6)).toEqual({ reason: 'halt', address: 0o102 });
  });

  test('limit, by time and by count', () => {
    const { machine } = machineFor('go, idx n ; jmp go ; n, 0');
    expect([machine.runUntil(150).reason, machine.instructions]).toEqual(['limit', 20]);
    expect([machine.runUntil(Infinity, 100_001).reason, machine.timeUs]).toEqual(['limit', 750_010]);
  });

  test.each(['00', '01', '12', '13', '14', '15', '36', '37', '74', '75'])('opcode %s is undefined', (code) => {
    expect(run(`${code}0000`)).toMatchObject({ reason: 'undefined-opcode', address: 0o100, pc: 0o101, timeUs: 5 });
  });

  test.each(['lac i .', 'xct .', 'xct i p ; p, .-1', 'jmp i p ; p, i q ; q, i p'])(
    '%s is endless indirection',
    (lines) => {
      const { machine, ...stop } = run(lines);
      expect(stop).toMatchObject({ reason: 'endless-indirection', address: 0o100, pc: 0o100 });
      expect(machine.instructions).toBe(0);
    },
  );

  test('a chain of a thousand levels ends', () => {
    expect(run('lac i 200 ; hlt ; 200/ ; repeat 1750, i .+1 ; .+1 ; 7')).toMatchObject({ ac: 7, timeUs: 5020 });
  });

  test.each(['730000', '734007', '730077', 'dpy-i ; ioh'])('%s waits for ever', (lines) => {
    expect(run(`${lines} ; hlt`).reason).toBe('endless-wait');
  });
});

test('the library refuses what no PDP-1 could hold', () => {
  const machine = new Machine({ memoryWords: 4096 });
  expect(() => machine.peek(0o10000)).toThrow('an address must be from 0 to 0o7777');
  expect(() => machine.poke(0, 0o1000000)).toThrow('a word must be');
  expect(() => machine.poke(1.5, 0)).toThrow(RangeError);
  expect(() => machine.runUntil(Number.NaN)).toThrow('a limit must be a number');
  expect(() => new Machine({ mulDiv: 'fast' })).toThrow('options.mulDiv must be one of automatic, step');
  expect(() => new Machine({ engine: 'slow' })).toThrow('options.engine must be one of plain, fast');
  expect(() => new Machine({ fit: ['lathe'] })).toThrow('options.fit: there is no optional device called "lathe"');
  expect(() => new Machine({ fit: 'lathe' })).toThrow('options.fit must be a list');
});
