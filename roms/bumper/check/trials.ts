/** Bumper Cars' trials: the bot, random buttons, and staged cases that play seldom reaches. */

import { NO_BUTTONS } from '../../kit/buttons.ts';
import type { Move, Moves, Trial } from '../../kit/game.ts';
import { draw, nextSeed, Random } from '../../kit/random.ts';
import { buttonsFor, chooseTurn } from '../bot.ts';
import { HEADINGS, TURNS } from '../model/compass.ts';
import { type Car, type Rival, type State, start, step } from '../model/floor.ts';
import { FRAMES, type ScreenState } from '../model/index.ts';
import { isCleared, ROUNDS, type Tournament } from '../model/tournament.ts';
import { BUMP_KINDS, PATTERN_LENGTH } from './words.ts';

const THRUST = { thrust: true };
const FIRE = { fire: true };
const CROWDS = 48;
/** A crowd stands in a box of this many squares each way. */
const BOX = 3;

/** Brings the next tick, or the end of the screen, forward to this frame. It may replace the round too. */
const hurry = (round?: State): Move<ScreenState> => ({ stage: { beat: 1, ...(round && { round }) } });

function* wait(state: ScreenState, frames: number): Moves<ScreenState, ScreenState> {
  for (let frame = 0; frame < frames; frame++) state = yield {};
  return state;
}

/** The bot's whole game. Each press lasts one frame, anywhere in the tick. */
function* bot(random: Random, button: Move<ScreenState>): Moves<ScreenState> {
  let state = yield button;
  while (state.screen !== 'result') {
    const { beat, round } = state;
    const pressOn = random.below(beat);
    for (let frame = 0; frame < beat; frame++) state = yield frame === pressOn ? buttonsFor(chooseTurn(round)) : {};
  }
  yield* wait(state, FRAMES.typing);
}

/** The same game, at two frames a tick. */
function* hurriedBot(button: Move<ScreenState>): Moves<ScreenState> {
  let state = yield button;
  while (state.screen !== 'result') state = yield { ...buttonsFor(chooseTurn((yield {}).round)), ...hurry() };
  yield* wait(state, FRAMES.recording + 2);
}

/** Any buttons, held for any time, on every screen. */
function* randomPlay(random: Random): Moves<ScreenState> {
  for (let buttons = NO_BUTTONS; ; yield buttons) {
    if (!random.oneIn(4)) continue;
    buttons = { left: random.oneIn(4), right: random.oneIn(4), thrust: random.oneIn(6), fire: random.oneIn(4) };
  }
}

/** Moves a tournament on to any round, with any grace. A single round stays as it is. */
function anyRound(state: State, random: Random): State {
  if (!state.tournament) return state;
  const round = 1 + random.below(ROUNDS.length);
  const [needed, grace] = [2 + random.below(7), random.pick([0, random.below(4)])];
  return { ...state, tournament: { ...state.tournament, round, needed, grace, tempo: ROUNDS[round - 1].tempo } };
}

/** One crowd after another, for each kind of bump in turn. A few are watched until the cars come to rest. */
function* crowds(random: Random, button: Move<ScreenState>): Moves<ScreenState> {
  let state = yield button;
  if (state.screen === 'notice') state = yield hurry();
  for (let staged = 0; staged < CROWDS; staged++) {
    const kind = BUMP_KINDS[staged % BUMP_KINDS.length];
    const wanted = ({ bumps }: State): boolean => bumps.some((bump) => bump.kind === kind);
    const round = anyRound({ ...state.round, lives: 4, ticksLeft: 100 }, random);
    state = yield hurry(crowd(round, random, wanted));
    if (random.oneIn(8)) state = yield* wait(state, state.beat - 1);
  }
}

/** From the title, a round that ends in one tick: its time runs out, or its last life goes, or both. */
function* shortRound(title: ScreenState, random: Random, outcome: State['outcome']): Moves<ScreenState, ScreenState> {
  const { round } = yield* wait(title, random.below(3));
  // Move the title's cars onto the squares where the new rivals will be placed, which must count as free.
  const rivals = start(round.seed).rivals.map(
    ({ x, y }): Rival => ({ x, y: y === 0 ? 1 : y - 1, heading: y === 0 ? 'south' : 'north', pattern: ['straight'] }),
  );
  const dealt = yield { ...THRUST, ...hurry({ ...round, rivals, you: { x: 5, y: 5, heading: 'west' } }) };
  const wallShoves = random.pick([0, 1, random.below(20), random.below(240)]);
  const ticksLeft = outcome === 'won' ? 1 : 1 + random.below(2);
  const last = { ...dealt.round, lives: 1, ticksLeft, wallShoves, score: 100 * wallShoves };
  return yield hurry(crowd(last, random, (next) => next.outcome === outcome));
}

/** The ways in which a tournament's round can end. */
const ENDS: readonly ((next: State) => boolean)[] = [
  isCleared,
  (next) => next.lives === 0,
  (next) => !isCleared(next) && next.lives > 0 && next.ticksLeft === 0,
];

/** From the title, a tournament with each round cut to one tick. It clears the rounds before `last`. */
function* shortTournament(random: Random, last: number, end: number): Moves<ScreenState, ScreenState> {
  let state: ScreenState = yield FIRE;
  while (state.screen === 'notice') {
    yield* wait(state, FRAMES.recording + 2);
    yield hurry();
    const { round } = yield {};
    const wanted = ENDS[round.tournament?.round === last ? end : 0];
    // The scores lie on and around the ranks' marks.
    const score = Math.max(0, 1200 * random.below(6) - random.pick([0, 5, 100, 105]));
    const ticksLeft = wanted === ENDS[2] ? 1 : random.pick([1, 1 + random.below(140)]);
    yield hurry(crowd({ ...round, lives: 1, ticksLeft, score, tournament: lastShove(round) }, random, wanted));
    state = yield hurry();
  }
  return yield* wait(state, FRAMES.recording + 2);
}

const lastShove = ({ tournament }: State): Tournament => ({ ...(tournament as Tournament), needed: 1 });

function* ending(title: ScreenState, random: Random, outcome: State['outcome']): Moves<ScreenState> {
  yield* shortRound(title, random, outcome);
  yield* wait(yield hurry(), FRAMES.recording + 2);
}

/** Three rounds in a row. The first result times out, and thrust ends the second while it is being typed. */
function* again(title: ScreenState, random: Random): Moves<ScreenState> {
  const state = yield* wait(yield* shortRound(title, random, 'lost'), FRAMES.pause + FRAMES.result);
  yield* wait(yield* shortRound(state, random, 'won'), FRAMES.pause + FRAMES.ready + random.below(FRAMES.ready));
  yield THRUST;
  yield* wait(yield* shortRound(yield {}, random, 'lost'), FRAMES.pause + 2 * FRAMES.typing);
}

/** A short tournament, and then another game of either kind, which must inherit nothing from it. */
function* tournament(random: Random, seed: number): Moves<ScreenState> {
  const end = seed % ENDS.length;
  yield* shortTournament(random, end === 0 ? ROUNDS.length : 1 + random.below(ROUNDS.length), end);
  yield* wait(yield THRUST, random.pick([1, FRAMES.recording + 2]));
  yield* wait(yield random.pick([THRUST, FIRE, { ...THRUST, ...FIRE }]), 2);
}

/** Crowds the cars so that the next tick is as `wanted`. One such tick meets rules that a whole round may not. */
function crowd(round: State, random: Random, wanted: (next: State) => boolean): State {
  for (;;) {
    const crowded = anyCrowd(round, random);
    const next = step(crowded);
    if (!wanted(next)) continue;
    const later = Array.from({ length: PATTERN_LENGTH - 1 }, () => random.pick(TURNS));
    const rivals = crowded.rivals.map((rival) => ({ ...rival, pattern: [...rival.pattern, ...later] }));
    const staged = { ...crowded, rivals, seed: seedNear(next, round.seed) };
    if (wanted(step(staged))) return staged;
  }
}

/** Puts all four cars in one box: in a corner, by a wall or in the open. */
function anyCrowd(round: State, random: Random): State {
  const last = round.size - BOX;
  const [left, bottom] = [0, 0].map(() => random.pick([0, last, random.below(last + 1)]));
  const free = Array.from({ length: BOX * BOX }, (_, spot) => spot);
  const car = (): Car => {
    const [spot] = free.splice(random.below(free.length), 1);
    return { x: left + (spot % BOX), y: bottom + Math.floor(spot / BOX), heading: random.pick(HEADINGS) };
  };
  const rival = (): Rival => {
    const { x, y, heading } = car();
    return { x, y, heading, pattern: [random.pick(TURNS)] };
  };
  return { ...round, you: car(), turn: random.pick(TURNS), rivals: round.rivals.map(rival) };
}

/** The next seed whose first square for a placed rival is next to yours, and so must be rejected. */
function seedNear({ you, size }: State, from: number): number {
  for (let seed = from; ; seed = nextSeed(seed)) {
    const draft = { seed };
    const [x, y] = [draw(draft, size), draw(draft, size)];
    if (Math.abs(x - you.x) <= 1 && Math.abs(y - you.y) <= 1) return seed;
  }
}

/** The long trials are costly, so each seed has only some of them. */
export function trials(seed: number): Trial<ScreenState>[] {
  const random = new Random(7919 * seed);
  const button = seed % 2 === 1 ? THRUST : FIRE;
  return [
    { name: 'crowds', moves: () => crowds(random, THRUST) },
    { name: 'tournament crowds', moves: () => crowds(random, FIRE) },
    { name: 'loss', moves: (title) => ending(title, random, 'lost') },
    seed % 8 === 2
      ? { name: 'again', moves: (title) => again(title, random) }
      : { name: 'win', moves: (title) => ending(title, random, 'won') },
    { name: 'tournament', moves: () => tournament(random, seed) },
    seed % 8 < 2
      ? { name: 'bot', moves: () => bot(random, button) }
      : { name: 'hurried bot', moves: () => hurriedBot(button) },
    { name: 'random', moves: () => randomPlay(random), frameLimit: seed % 8 === 3 ? 2500 : 150 },
  ];
}
