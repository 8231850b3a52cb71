/**
 * `type30/bumper`, the rules of Bumper Cars: `start` a round or a tournament, `steer`, and `step` until it ends.
 * A state is plain data, and no function here changes one that it is given.
 */

import { draw, toSeed } from '../../kit/random.ts';
import { ahead, HEADINGS, type Heading, type Turn, turned } from './compass.ts';
import { isCleared, ROUNDS, type Tournament } from './tournament.ts';

export type { Heading, Tournament, Turn };

export type Mode = 'single' | 'tournament';

/** `x` counts from 0 in the west, `y` from 0 in the south. */
export interface Square {
  readonly x: number;
  readonly y: number;
}

export interface Car extends Square {
  readonly heading: Heading;
}

export interface Rival extends Car {
  /** Its turns, one for each move, repeated forever. The first is the one that it signals. */
  readonly pattern: readonly Turn[];
}

/** A move that found no free square: where the mover struck from, and which way. */
export interface Bump extends Car {
  /** The mover: 0 is you, 1 to 3 are the rivals. */
  readonly car: number;
  readonly kind: 'wall' | 'head-on' | 'shove' | 'wall-shove' | 'jam' | 'car';
}

export interface State {
  /** The squares along each side of the floor. */
  readonly size: number;
  readonly you: Car;
  /** What you will do on the coming tick. */
  readonly turn: Turn;
  readonly rivals: readonly Rival[];
  readonly lives: number;
  readonly score: number;
  readonly wallShoves: number;
  readonly ticksLeft: number;
  /** The generator's state now. */
  readonly seed: number;
  /** The bumps of the last tick, in order, for whoever draws the game. No rule reads them. */
  readonly bumps: readonly Bump[];
  /** In a tournament this is the outcome of the whole, so it stays `playing` when a round before the last is cleared. */
  readonly outcome: 'playing' | 'won' | 'lost';
  /** Present only once won. */
  readonly winLine?: string;
  /** Present only once lost. */
  readonly lossLine?: string;
  /** Present only in a tournament. */
  readonly tournament?: Tournament;
}

export interface Steering {
  readonly state: State;
  /** Why the turn was not recorded. Absent if it was. */
  readonly refused?: string;
}

const RIVALS = 3;
const PATTERN_LENGTH = 18;
const WALL_SHOVE_POINTS = 100;
const START_SQUARE = 5;
const TICKS = { single: 240, tournament: 140 };
const SINGLE_ODDS = 8;
/** The tick in which a life goes, and the three next. */
const GRACE = 4;
const BONUS_PER_TICK = 5;

/**
 * A single round, or the first of a tournament. Any whole number will do as a seed. Any other seed, or an unknown mode,
 * throws a `RangeError`. A number as the mode means `'single'`, so that `seeds.map(start)` works.
 */
export function start(seed: number, mode: Mode | number = 'single'): State {
  const first = { size: 12, lives: 3, score: 0, wallShoves: 0, seed: toSeed(seed) };
  if (mode === 'single' || typeof mode === 'number') return deal(first, TICKS.single, SINGLE_ODDS);
  if (mode === 'tournament') return dealTournamentRound(first, 1, 0);
  throw new RangeError("A mode is 'single' or 'tournament'.");
}

/** Records your turn for the coming tick, in place of any earlier one. A refusal gives back the very same state. */
export function steer(state: State, turn: Turn): Steering {
  if (state.outcome !== 'playing') return { state, refused: 'The round has ended.' };
  if (isCleared(state)) return { state, refused: 'The round is cleared.' };
  if (turn !== 'left' && turn !== 'right' && turn !== 'straight') {
    return { state, refused: "A turn is 'left', 'right' or 'straight'." };
  }
  return { state: { ...state, turn } };
}

/** The state one tick later. After a cleared round it is the start of the next, and after the end the very same state. */
export function step(state: State): State {
  if (state.outcome !== 'playing') return state;
  const { tournament } = state;
  if (tournament && isCleared(state)) return dealTournamentRound(state, tournament.round + 1, tournament.bonus);
  const round: Round = Object.assign(copy(state), {
    you: copy(state.you),
    turn: 'straight',
    rivals: state.rivals.map(copy),
    ticksLeft: state.ticksLeft - 1,
    bumps: [],
  });
  round.you.heading = turned(state.you.heading, state.turn);
  if (tournament) round.tournament = copy(tournament);
  const sittingOut = moveYou(round);
  for (const rival of round.rivals) {
    if (round.lives > 0 && rival !== sittingOut) moveRival(round, rival);
  }
  if (round.tournament) return endTournamentTick(round, round.tournament);
  if (round.lives <= 0) return lost(round);
  return round.ticksLeft <= 0 ? won(round) : round;
}

type Draft<T> = { -readonly [Field in keyof T]: T[Field] };

/** The bot looks ahead by many steps, and in Node 20 they take half as long with this as with `{ ...object }`. */
const copy = <T extends object>(object: T): Draft<T> => Object.assign({}, object);

/** A mutable copy of the state, which the moves of one tick change. */
interface Round extends Draft<State> {
  you: Draft<Car>;
  rivals: Draft<Rival>[];
  bumps: Bump[];
  tournament?: Draft<Tournament>;
}

/** What a round takes over from the one before. */
type Kept = Pick<State, 'size' | 'lives' | 'score' | 'wallShoves' | 'seed'>;

function deal({ size, lives, score, wallShoves, seed }: Kept, ticksLeft: number, odds: number): State {
  const at = Math.min(START_SQUARE, size - 1);
  const round: Round = {
    size,
    you: { x: at, y: at, heading: 'north' },
    turn: 'straight',
    rivals: [],
    lives,
    score,
    wallShoves,
    ticksLeft,
    seed,
    bumps: [],
    outcome: 'playing',
  };
  while (round.rivals.length < RIVALS) {
    const { x, y } = drawSquare(round);
    const heading = HEADINGS[draw(round, HEADINGS.length)];
    const pattern = Array.from({ length: PATTERN_LENGTH }, () => drawTurn(round, odds));
    round.rivals.push({ x, y, heading, pattern });
  }
  return round;
}

function dealTournamentRound(kept: Kept, round: number, bonus: number): State {
  const { quota, tempo, odds } = ROUNDS[round - 1];
  return { ...deal(kept, TICKS.tournament, odds), tournament: { round, needed: quota, grace: 0, tempo, bonus } };
}

function endTournamentTick(round: Round, tournament: Draft<Tournament>): State {
  if (tournament.grace > 0) tournament.grace -= 1;
  if (round.lives <= 0) return lost(round);
  if (!isCleared(round)) return round.ticksLeft <= 0 ? lost(round) : round;
  tournament.bonus = BONUS_PER_TICK * round.ticksLeft;
  round.score += tournament.bonus;
  return tournament.round === ROUNDS.length ? won(round) : round;
}

/** Returns the rival, if any, that loses its move in this tick because of yours. */
function moveYou(round: Round): Rival | undefined {
  const { you } = round;
  const target = ahead(you, you.heading);
  const beyond = ahead(you, you.heading, 2);
  const rival = round.rivals.find(isOn(target));
  if (isFree(round, target)) {
    moveTo(you, target);
  } else if (!rival) {
    bounce(round, you, 'wall');
  } else if (areOpposed(you, rival)) {
    headOn(round, you, rival);
    return rival;
  } else if (isFree(round, beyond)) {
    noteBump(round, you, 'shove');
    moveTo(you, target);
    moveTo(rival, beyond);
  } else if (isWall(round, beyond)) {
    noteBump(round, you, 'wall-shove');
    moveTo(you, target);
    moveTo(rival, drawSquare(round));
    round.score += WALL_SHOVE_POINTS;
    round.wallShoves += 1;
    if (round.tournament) round.tournament.needed -= 1;
    return rival;
  } else {
    noteBump(round, you, 'jam');
  }
  return undefined;
}

function moveRival(round: Round, rival: Draft<Rival>): void {
  const turn = rival.pattern[0];
  rival.heading = turned(rival.heading, turn);
  const later = rival.pattern.slice(1);
  later.push(turn);
  rival.pattern = later;
  const target = ahead(rival, rival.heading);
  if (isFree(round, target)) moveTo(rival, target);
  else if (isWall(round, target)) bounce(round, rival, 'wall');
  else if (isOn(target)(round.you) && areOpposed(rival, round.you)) headOn(round, rival, round.you);
  else bounce(round, rival, 'car');
}

function moveTo(car: Draft<Car>, { x, y }: Square): void {
  car.x = x;
  car.y = y;
}

function bounce(round: Round, mover: Draft<Car>, kind: 'wall' | 'car'): void {
  noteBump(round, mover, kind);
  mover.heading = turned(mover.heading, 'right');
}

function headOn(round: Round, mover: Draft<Car>, other: Draft<Car>): void {
  noteBump(round, mover, 'head-on');
  for (const car of [mover, other]) car.heading = turned(car.heading, 'about');
  if (round.tournament?.grace) return;
  round.lives -= 1;
  if (round.tournament) round.tournament.grace = GRACE;
}

function noteBump(round: Round, mover: Car, kind: Bump['kind']): void {
  const { x, y, heading } = mover;
  round.bumps.push({ x, y, heading, car: cars(round).indexOf(mover), kind });
}

/** A free square that is not one of the eight around yours. */
function drawSquare(round: Round): Square {
  const square = { x: draw(round, round.size), y: draw(round, round.size) };
  const isNear = Math.abs(square.x - round.you.x) <= 1 && Math.abs(square.y - round.you.y) <= 1;
  return isFree(round, square) && !isNear ? square : drawSquare(round);
}

function drawTurn(round: Round, odds: number): Turn {
  return (['left', 'right'] as const)[draw(round, odds)] ?? 'straight';
}

function tally({ score, wallShoves }: State): string {
  return `${score} points, ${wallShoves} wall ${wallShoves === 1 ? 'shove' : 'shoves'}.`;
}

const won = (state: State): State => ({ ...state, outcome: 'won', winLine: `You win. ${tally(state)}` });
const lost = (state: State): State => ({ ...state, outcome: 'lost', lossLine: `You lose. ${tally(state)}` });
const cars = ({ you, rivals }: State): Car[] => [you, ...rivals];
const areOpposed = (one: Car, other: Car): boolean => one.heading === turned(other.heading, 'about');
const isOn = (square: Square) => (car: Car) => car.x === square.x && car.y === square.y;
const isWall = ({ size }: State, { x, y }: Square): boolean => x < 0 || y < 0 || x >= size || y >= size;
const isFree = (state: State, square: Square): boolean =>
  !isWall(state, square) && !isOn(square)(state.you) && !state.rivals.some(isOn(square));
