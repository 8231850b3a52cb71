/** Seeded random programs, on each of our engines and on Debian's `pdp1`. */

import { expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { seededRandom } from '../../tools/check/random.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { octal, runSimh } from './simh.ts';

startEngineAtOnce({ beforeTranslation: 20, growth: 10, oftenReached: 1 });

const PROGRAMS = 400;
const WORDS = 0o400;
const STEPS = 1000;
const EDGES = [0, 1, 0o377777, 0o400000, 0o777776, 0o777777];
const MEMORY_OPCODES = [2, 4, 6, 0o10, 0o20, 0o22, 0o24, 0o26, 0o30, 0o32, 0o34, 0o40, 0o42, 0o44, 0o46, 0o50, 0o52];
/** SIMH stops in a longer chain. */
const DEEPEST_CHAIN = 14;

/** Code in the lower three quarters, which mostly works on the data in the rest. */
function randomProgram(seed, full) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[random(choices.length)];
  const code = () => random(0o300);
  const indirect = () => (random(8) === 0 ? 0o10000 : 0);
  const reference = (opcode) => {
    const defer = indirect();
    return (opcode << 12) | defer | (defer ? 0o300 + random(0o20) : opcode === 0o10 ? code() : 0o320 + random(0o60));
  };
  const pdp1d = [
    () => reference(0o36),
    () => (pick([0o12, 0o13, 0o14, 0o15]) << 12) | (0o300 + random(0o20)),
    () => (pick([0o12, 0o13, 0o14, 0o15]) << 12) | (0o300 + random(0o20)),
    () => 0o740000 | (random(0o20000) & random(0o20000)),
    () => 0o740000 | (random(0o20000) & random(0o20000)),
    () => 0o760000 | (random(0o20000) & 0o17377),
  ];
  const instruction = () =>
    pick([
      ...new Array(8).fill(() => reference(pick([...MEMORY_OPCODES, 0o54, 0o56]))),
      () => (pick([0o60, 0o62]) << 12) | code(),
      () => (random(6) ? 0o700000 | random(0o20000) : pick([0o160000, 0o170000]) | code()),
      () => 0o640000 | random(0o20000),
      () => 0o660000 | random(0o20000),
      () => 0o660000 | random(0o20000),
      () => 0o760000 | (random(0o10000) & 0o7317),
      ...(full ? pdp1d : []),
    ])();
  const datum = () => (random(3) ? random(0o1000000) : pick(EDGES));
  const pointer = () => (random(5) ? 0o320 + random(0o60) : 0o10300 + random(0o20)) | (full ? random(4) << 16 : 0);
  const memory = Array.from({ length: WORDS }, (_, at) =>
    at < 0o300 ? instruction() : at < 0o320 ? pointer() : datum(),
  );
  memory[0] = 0o760000;
  memory.fill(0o600000, 0o276, 0o300);
  // A PDP-1D always has mul and div.
  return {
    memory,
    full,
    automatic: full || seed % 2 === 0,
    ac: datum(),
    io: datum(),
    testWord: datum(),
    sense: random(0o100),
  };
}

/** True if the next instruction is one on which docs/reference/machine.md says that we and SIMH differ, or one that stops. */
function notComparable(machine) {
  const { pc, ac, io } = machine.registers;
  let word = machine.peek(pc);
  for (let depth = 0; depth < DEEPEST_CHAIN; depth++) {
    const opcode = (word >> 12) & 0o76;
    const operand = machine.peek(word & 0o7777);
    const stops = machine.link === undefined ? [0, 0o12, 0o14, 0o36, 0o72, 0o74] : [0, 0o72];
    if (stops.includes(opcode) || (opcode === 0o76 && word & 0o400)) return true;
    // On SIMH, `ifi` with IO bit 11 enters ring mode.
    if (opcode === 0o74) return (word & 0o2100) === 0o2000 && (io & 0o100) !== 0;
    // A character pointer is followed as that of `lac i` is.
    if (opcode === 0o12 || opcode === 0o14) word = 0o210000 | (word & 0o7777);
    else if (word & 0o10000 && opcode < 0o64 && opcode !== 0o16) word = (word & 0o760000) | (operand & 0o17777);
    else if (opcode === 0o10) word = operand;
    else return opcode === 0o56 && ac === 0o777777 && operand === 0o777777 && io >= 0o400000;
  }
  return true;
}

function machineWith({ memory, full, automatic, ac, io, testWord, sense }, engine) {
  const machine = new Machine({
    mulDiv: automatic ? 'automatic' : 'step',
    memoryWords: 4096,
    pdp1d: full,
    fit: full ? ['pdp1d-full'] : [],
    engine,
  });
  for (const [address, word] of memory.entries()) machine.poke(address, word);
  Object.assign(machine.registers, { ac, io });
  Object.assign(machine.controls, { testWord, sense });
  return machine;
}

function comparableSteps(program) {
  const machine = machineWith(program, 'plain');
  do machine.step();
  while (machine.instructions < STEPS && !notComparable(machine));
  return machine.instructions;
}

function stateOnOurs(program, steps, engine, way) {
  const machine = machineWith(program, engine);
  if (way === 'runUntil') machine.runUntil(Infinity, steps);
  else for (let step = 0; step < steps; step++) machine.step();
  const { pc, ac, io, overflow, flags } = machine.registers;
  // SIMH keeps the link with the flags.
  return [
    pc,
    ac,
    io,
    overflow,
    flags | (machine.link ? 0o200 : 0),
    ...Array.from({ length: 4096 }, (_, at) => machine.peek(at)),
  ];
}

function simhCommands({ memory, full, automatic, ac, io, testWord, sense }, steps) {
  const registers = { pc: 0, ac, io, ov: 0, pf: 0, tw: testWord, ss: sense };
  return [
    `set cpu ${full ? 'pdp1d45' : 'pdp1c'}`,
    `set cpu ${automatic ? 'mdv' : 'nomdv'}`,
    'deposit 0-7777 0',
    ...memory.map((word, address) => `deposit ${octal(address)} ${octal(word)}`),
    ...Object.entries(registers).map(([name, value]) => `deposit ${name} ${octal(value)}`),
    `step ${steps}`,
    'examine pc,ac,io,ov,pf,0-7777',
  ];
}

test.each([
  ['a plain PDP-1', false],
  ['a full PDP-1D', true],
])('random programs for %s leave the same registers and memory on SIMH', (_, full) => {
  const programs = Array.from({ length: PROGRAMS }, (_, seed) => randomProgram(seed, full));
  const steps = programs.map(comparableSteps);
  const commands = programs.flatMap((program, seed) => simhCommands(program, steps[seed]));
  const theirs = runSimh(commands).split('Step expired').slice(1);
  expect(theirs).toHaveLength(PROGRAMS);
  for (const [seed, text] of theirs.entries()) {
    const state = [...text.matchAll(/^\w+:\t(\d+)/gm)].map(([, value]) => Number.parseInt(value, 8));
    for (const engine of ['plain', 'fast']) {
      for (const way of ['step', 'runUntil']) {
        const ours = stateOnOurs(programs[seed], steps[seed], engine, way);
        expect(ours.join(), `seed ${seed}, ${engine} engine, by ${way}`).toBe(state.join());
      }
    }
  }
  expect(steps.reduce((sum, each) => sum + each)).toBeGreaterThan((PROGRAMS * STEPS) / (full ? 5 : 2));
});
