import fc from 'fast-check';
import { expect, test } from 'vitest';
import { start, steer, step } from '../../../roms/bumper/model/floor.ts';

const TICKS = 240;
const turn = fc.constantFrom('left', 'right', 'straight', 'straight', 'straight');
const turns = fc.array(turn, { minLength: TICKS, maxLength: TICKS });

/** On a 7 by 7 floor every kind of bump is frequent, and with more lives the rounds still run their length. */
function crowded(seed) {
  const state = start(seed);
  return { ...state, size: 7, lives: 20, rivals: state.rivals.map((rival, at) => ({ ...rival, x: at, y: 0 })) };
}

const firstState = fc.oneof(fc.integer().map(start), fc.integer().map(crowded));
const sampling = { seed: 30, numRuns: 100 };

/** Every state of one round. Each passes through `pass` on its way into `steer` and into `step`. */
function playRound([first, plan], pass = (state) => state) {
  const states = [first];
  for (const turn of plan) {
    if (states.at(-1).outcome === 'playing') states.push(step(pass(steer(pass(states.at(-1)), turn).state)));
  }
  return states;
}

const games = fc.tuple(firstState, turns);
const inEveryRound = (holds) => fc.assert(fc.property(games.map(playRound), holds), sampling);
const inEveryState = (holds) => inEveryRound((states) => states.every(holds));
const cars = (state) => [state.you, ...state.rivals];

function deepFreeze(value) {
  if (typeof value === 'object') Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

test('the rounds tried meet every kind of bump and both endings', () => {
  const states = fc.sample(games, sampling).flatMap((game) => playRound(game));
  const kinds = new Set(states.flatMap((state) => state.bumps.map((bump) => bump.kind)));
  expect(kinds).toEqual(new Set(['wall', 'head-on', 'shove', 'wall-shove', 'jam', 'car']));
  expect(new Set(states.map((state) => state.outcome))).toEqual(new Set(['playing', 'won', 'lost']));
});

test('no two cars share a square', () => {
  inEveryState((state) => new Set(cars(state).map(({ x, y }) => `${x},${y}`)).size === 4);
});

test('no car leaves the floor', () => {
  inEveryState((state) => cars(state).every(({ x, y }) => Math.min(x, y) >= 0 && Math.max(x, y) < state.size));
});

test('the score is 100 times the wall shoves', () => {
  inEveryState((state) => state.score === 100 * state.wallShoves);
});

test('lives never rise, and never pass zero', () => {
  inEveryState(({ lives }, at, states) => lives >= 0 && (at === 0 || lives <= states[at - 1].lives));
});

test('a round ends within its ticks, and only its last state has a closing line', () => {
  inEveryRound((states) => {
    const closed = states.filter((state) => 'winLine' in state || 'lossLine' in state);
    expect(closed).toEqual([states.at(-1)]);
    expect(closed[0].outcome).toBe(closed[0].lives > 0 ? 'won' : 'lost');
  });
});

test.each([
  ['a frozen state is never changed', deepFreeze],
  ['a state survives JSON', (state) => JSON.parse(JSON.stringify(state))],
])('%s', (_, pass) => {
  const playsAlike = (game) => {
    const plain = playRound(structuredClone(game)).at(-1);
    expect(pass(playRound(game, pass).at(-1))).toStrictEqual(plain);
  };
  fc.assert(fc.property(games, playsAlike), sampling);
});
