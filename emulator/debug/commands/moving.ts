/** The commands that move the program forward and back. */

import { NEVER } from '../../scheduler.ts';
import { isTrouble } from '../../stop.ts';
import { readAddress, readCount } from '../arguments.ts';
import { type Command, CommandError, type Context, type Reply } from '../command.ts';
import { seconds } from '../figures.ts';
import { timeOf } from '../history.ts';
import type { Goal, Outcome } from '../session.ts';
import { showHit, showPosition, showTraced, showWrite } from '../show.ts';

const TRACED = 20;
const MOST_TRACED = 100_000;
const INTERRUPTED = 'Interrupted; the machine has not moved.';

/** After a `hlt`, going on presses the console's Continue. After trouble it would only run wild. */
function leaveHalt({ session: { machine }, notation }: Context): void {
  const { halted } = machine;
  if (!halted || machine.latest) return;
  if (isTrouble(halted.reason)) throw new CommandError(`${notation.stop(halted)}; go back, or deposit a new pc`);
  machine.continue();
}

function* showOutcome(context: Context, outcome: Outcome, typedBefore: string): Reply {
  const { machine } = context.session;
  const typed = machine.typed.slice(machine.typed.startsWith(typedBefore) ? typedBefore.length : 0);
  if (typed !== '')
    yield* [
      'Typed:',
      ...typed
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => `  ${line}`),
    ];
  for (const hit of outcome.hits) yield showHit(context, hit);
  if (isTrouble(outcome.reason)) yield `Stopped: ${context.notation.stop(outcome)}`;
  else if (outcome.reason === 'halt') yield 'Halted.';
  else if (outcome.reason === 'stopped') yield outcome.remark ?? 'Stopped at the console.';
  yield* showPosition(context);
}

function* go(context: Context, goal: Goal): Reply {
  const { session, patienceUs } = context;
  const { typed, timeUs } = session.machine;
  leaveHalt(context);
  const outcome = yield* session.forward({ timeUs: timeUs + patienceUs, ...goal });
  if (outcome.reason === 'limit' && goal.timeUs === undefined) yield `Still running after ${patienceUs / 1e6} s.`;
  yield* showOutcome(context, outcome, typed);
}

function* trace(context: Context, count: number): Reply {
  const { session, patienceUs } = context;
  const { machine } = session;
  const { typed } = machine;
  const endUs = machine.timeUs + patienceUs;
  leaveHalt(context);
  for (let left = count; ; left--) {
    const { pc } = machine.registers;
    const word = machine.peek(pc);
    const instructions = machine.instructions + 1;
    const outcome = yield* session.forward({ timeUs: endUs, instructions });
    if (machine.instructions === instructions) yield showTraced(context, pc, word, machine);
    if (outcome.reason !== 'step' || left === 1) return yield* showOutcome(context, outcome, typed);
  }
}

function* recent(context: Context, count: number): Reply {
  const { machine } = context.session;
  const first = machine.instructions - count;
  const replay = machine.replayBefore(NEVER, first).seek(machine.timeUs, first);
  const copy = replay.machine;
  let last: { address: number; word: number } | undefined;
  copy.before('any', (address) => {
    last = { address, word: copy.peek(address) };
  });
  while (copy.instructions < machine.instructions) {
    replay.seek(NEVER, copy.instructions + 1);
    if (last) yield showTraced(context, last.address, last.word, copy);
  }
  yield* showPosition(context);
}

function* arrive(context: Context, timeUs: number, instructions = NEVER): Reply {
  const { machine } = context.session;
  const { first, whole } = machine.history;
  context.session.goTo(timeUs, instructions);
  if (timeUs < timeOf(first) || instructions < first.snapshot.instructions) {
    yield whole ? 'This is the start of the run.' : 'This is as far back as the record goes.';
  }
  yield* showPosition(context);
}

export const MOVING: readonly Command[] = [
  {
    name: 'continue',
    aliases: ['c', 'run', 'go'],
    takes: '[TIME]',
    summary: 'run on to a breakpoint, a halt or Ctrl-C, or for so long',
    examples: ['continue', 'continue 2 s', 'continue 40 ms'],
    repeats: true,
    run: (context, time) =>
      go(context, time ? { timeUs: context.session.machine.timeUs + context.notation.readDurationUs(time) } : {}),
  },
  {
    name: 'step',
    aliases: ['s'],
    takes: '[COUNT]',
    summary: 'run one instruction, or so many',
    repeats: true,
    run: (context, count) => go(context, { instructions: context.session.machine.instructions + readCount(count, 1) }),
  },
  {
    name: 'next',
    aliases: ['n'],
    takes: '[COUNT]',
    summary: 'as step, but a call and all that it does count as one',
    repeats: true,
    run: (context, count) => go(context, context.session.over(readCount(count, 1))),
  },
  {
    name: 'finish',
    takes: '',
    summary: 'run until the present routine returns',
    run(context) {
      const stack = context.session.callStack();
      const depth = stack.calls.length;
      if (depth === 0) throw new CommandError('no call is in progress');
      return go(context, {
        reached(machine, address) {
          stack.follow(machine, address);
          return stack.calls.length < depth;
        },
      });
    },
  },
  {
    name: 'trace',
    aliases: ['t'],
    takes: '[COUNT]',
    summary: `run ${TRACED} instructions, or so many, and show what each leaves in AC and IO`,
    repeats: true,
    run: (context, count) => trace(context, readCount(count, TRACED, MOST_TRACED)),
  },
  {
    name: 'recent',
    takes: '[COUNT]',
    summary: 'the same for the instructions that led here, without moving',
    run: (context, count) => recent(context, readCount(count, TRACED, MOST_TRACED)),
  },
  {
    name: 'back',
    aliases: ['rs', 'reverse-step'],
    takes: '[COUNT]',
    summary: 'undo one instruction, or so many',
    repeats: true,
    run: (context, count) => arrive(context, NEVER, context.session.machine.instructions - readCount(count, 1)),
  },
  {
    name: 'reverse',
    aliases: ['rc', 'reverse-continue'],
    takes: '',
    summary: 'continue backwards, to the last breakpoint or watched write',
    repeats: true,
    *run(context) {
      const hits = yield* context.session.lastHits(context.session.breakpoints);
      if (!hits) return yield INTERRUPTED;
      for (const hit of hits) yield showHit(context, hit);
      yield* arrive(context, hits[0]?.causeUs ?? -1);
    },
  },
  {
    name: 'who',
    takes: 'ADDRESS',
    summary: 'go back to the instruction that last wrote a word',
    examples: ['who x', 'who table+3'],
    repeats: true,
    *run(context, text) {
      const { session, map } = context;
      const watched = readAddress(context, text);
      const name = map.nameOrNumber(watched);
      const hits = yield* session.lastHits([{ watched }]);
      if (!hits) return yield INTERRUPTED;
      const { write, causeUs } = hits.at(-1) ?? {};
      const { first, whole } = session.machine.history;
      if (!write) return yield `Nothing has written ${name} since ${whole ? 'the start' : seconds(timeOf(first))}.`;
      yield `${name}: ${showWrite(context, write)}`;
      yield* arrive(context, causeUs as number);
    },
  },
  {
    name: 'goto',
    takes: 'TIME',
    summary: 'go to a time since the start, or to the "end" of the record, past any breakpoint',
    examples: ['goto 0', 'goto 1.5 s', 'goto end'],
    *run(context, time) {
      const { machine } = context.session;
      const endUs = machine.latest?.scheduler.timeUs ?? machine.timeUs;
      const timeUs = time === 'end' ? endUs : context.notation.readDurationUs(time);
      if (timeUs > endUs) yield 'The program has not run so far; this is the end of the record.';
      yield* arrive(context, timeUs);
    },
  },
];
