import { describe, expect, test } from 'vitest';
import { NEVER } from '../../../emulator/scheduler.ts';
import { seededRandom } from '../../../tools/check/random.ts';
import { Timeline } from '../../../tools/debugger/timeline.ts';
import { setControls, unrecorded } from '../../../tools/script/operable.ts';
import { OPERATIONS } from '../../../tools/script/operations.ts';
import { machineFor } from '../../support/programs.ts';

/** Every kind of input affects its dots. It waits for the tube, the printer, the punch and the reader, and takes breaks. */
const BUSY = `3/ ; jmp key ; 100/
go, esm
frame, lat ; add sum ; cli ; iot 11 ; dio box ; add box ; szs 10 ; cma ; szf 3 ; idx seen ; clf 3 ; dac sum
 law i 100 ; dac n
dot, lac sum ; add n ; lio seen ; dpy-4000 ; ral 3s ; ioh ; cla!cli ; dpy ; isp n ; jmp dot
 idx frames ; and (37 ; sza ; jmp frame
 lio sum ; tyo ; ppa ; rpa ; dio seen ; jmp frame
key, szf i 1 ; jmp back ; tyi ; dio seen ; clf 1
back, lac 0 ; lio 2 ; jmp i 1
sum, 0 ; box, 0 ; seen, 0 ; n, 0 ; frames, 0`;
const COUNTER = 'go, lat ; add n ; dac n ; dpy ; jmp go ; n, 0';

function loaded(source, operate = unrecorded) {
  const { machine, core } = machineFor(source);
  return { machine, timeline: operate(machine), at: core.address };
}

const recorded = (source, bytes?) => loaded(source, (machine) => new Timeline(machine, bytes));

function hearDots(listen) {
  const dots = [];
  listen({ dot: (...dot) => dots.push(dot.join(' ')) });
  return dots;
}

/** Operates the machine at random, between runs and from a hook. Gives its state at the end of some instructions. */
function play({ machine, timeline: target, at }, random) {
  const operations = [
    () => setControls(target, { testWord: random(2 ** 18), sense: random(64) }),
    () => setControls(target, { pen: random(2) ? { x: 0, y: 0 } : undefined }),
    () => target.apply({ kind: 'type', text: 'aB' }),
    () => target.apply({ kind: 'deposit', address: at('sum'), words: [random(2 ** 18)] }),
    () => target.apply({ kind: 'set', register: 'io', value: random(2 ** 18) }),
    () => random(4) || target.apply({ kind: 'console', key: 'start', address: at('go') }),
    () => {
      target.apply({ kind: 'console', key: 'stop' });
      target.apply({ kind: 'idle', untilUs: machine.timeUs + random(50_000) });
      target.apply({ kind: 'console', key: 'continue' });
    },
  ];
  target.before(at('frame'), () => setControls(target, { controlBox: random(16) }));
  const step = () => target.runUntil(NEVER, machine.instructions + 1);
  const states = [];
  while (states.length < 60) {
    const { reason } = target.runUntil(machine.timeUs + random(100_000));
    if (reason === 'tape-ended') target.apply({ kind: 'mount', medium: Uint8Array.of(random(256)) });
    operations[random(operations.length)]();
    const quiet = step().reason === 'limit' && machine.registers.pc !== at('frame');
    if (quiet) states.push(machine.snapshot());
    step();
  }
  return states;
}

describe.each([1, 2])('a run with inputs and waits, seed %i', (seed) => {
  const random = seededRandom(seed);
  const program = recorded(BUSY);
  const { machine, timeline } = program;
  const dots = hearDots((listener) => machine.listen(listener));
  const states = play(program, random);
  const end = machine.snapshot();

  test('is the same as on a machine that keeps no record', () => {
    expect(play(loaded(BUSY), seededRandom(seed))).toEqual(states);
    const kinds = new Set(timeline.history.operations.map(({ kind }) => kind));
    expect(kinds).toEqual(new Set(Object.keys(OPERATIONS)));
  });

  test('passes through the same states, in any order', () => {
    for (let count = 0; count < 20; count++) {
      const state = states[random(states.length)];
      timeline.goTo(NEVER, state.instructions);
      expect(machine.snapshot()).toEqual(state);
    }
  });

  test('gives the same state and the same dots after going back n steps and forward n', () => {
    timeline.goTo(NEVER);
    for (let count = 0; count < 10; count++) {
      const steps = 1 + random(count < 5 ? 100 : end.instructions);
      timeline.goTo(NEVER, end.instructions - steps);
      expect(machine.instructions).toBe(end.instructions - steps);
      const before = machine.dots;
      const replay = timeline.replayOnward();
      const again = hearDots((listener) => replay.machine.listen(listener));
      timeline.adopt(replay.seek(NEVER, end.instructions));
      expect(replay.machine.snapshot()).toEqual(end);
      expect(timeline.rewound).toBe(false);
      expect(again.join()).toBe(dots.slice(before).join());
    }
  });

  test('plots the same dots when replayed from the start', () => {
    const replay = timeline.replayBefore(0);
    const again = hearDots((listener) => replay.machine.listen(listener));
    replay.seek(NEVER);
    expect(again.join()).toBe(dots.join());
  });
});

test('a hook is called once for each moment, even after rewinding and returning', () => {
  const { machine, timeline, at } = recorded(COUNTER);
  const times = [];
  timeline.before(at('go'), () => times.push(machine.timeUs) === 2);
  expect(timeline.runUntil(1000).reason).toBe('breakpoint');
  timeline.goTo(0);
  timeline.goTo(NEVER);
  timeline.runUntil(200);
  expect(times).toEqual([0, 80, 160]);
});

test('running on from the past drops the future and its inputs', () => {
  const { machine, timeline, at } = recorded(COUNTER);
  timeline.runUntil(2_400_000);
  setControls(timeline, { testWord: 1 });
  timeline.runUntil(4_000_000);
  expect(machine.peek(at('n'))).toBe(20_000);
  timeline.goTo(800_000);
  setControls(timeline, { testWord: 2 });
  timeline.runUntil(3_200_000);
  timeline.goTo(2_800_000);
  expect(machine.peek(at('n'))).toBe(2 * 25_000);
  expect(timeline.endUs).toBe(3_200_000);
});

test('a wait that only a key could end is endless in a run without a limit', () => {
  expect(recorded('esm ; iot i').timeline.runUntil(NEVER).reason).toBe('endless-wait');
});

test('a long run keeps its whole past within the bound', () => {
  const bound = 2 ** 20;
  const { machine, timeline, at } = recorded(COUNTER, bound);
  setControls(timeline, { testWord: 1 });
  timeline.runUntil(100e6);
  expect(timeline.history.bytes).toBeLessThan(bound);
  timeline.goTo(8000);
  expect(machine.peek(at('n'))).toBe(100);
});

test('a flood of operations drops the oldest history, and stays within the bound', () => {
  const bound = 2 ** 20;
  const { machine, timeline, at } = recorded(COUNTER, bound);
  let most = 0;
  timeline.before(at('go'), () => {
    setControls(timeline, { testWord: machine.controls.testWord ^ 1 });
    most = Math.max(most, timeline.history.bytes);
  });
  timeline.runUntil(800_000);
  expect(most).toBeLessThan(bound);
  expect(timeline.history.complete).toBe(false);
  timeline.goTo(0);
  expect(machine.timeUs).toBeGreaterThan(0);
  timeline.goTo(792_000);
  expect(machine.peek(at('n'))).toBe(4950);
});

test("the record begins with the machine's state when the timeline is made", () => {
  const { machine } = loaded(COUNTER);
  machine.runUntil(800);
  const first = machine.snapshot();
  const timeline = new Timeline(machine);
  timeline.runUntil(8000);
  timeline.goTo(0);
  expect(machine.snapshot()).toEqual(first);
});
