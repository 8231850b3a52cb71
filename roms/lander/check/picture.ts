/** Checks a frame of Lander against the model: the ground, the text, and the lander with its flame or its wreck. */

import { modulo } from '../../kit/arithmetic.ts';
import { DotIndex } from '../../kit/dot-index.ts';
import { INK, type Line, PITCH, type PictureCheck, type Point } from '../../kit/picture.ts';
import { ground, POST_SPACING, postsOf, ROUND, toward, ZONES } from '../model/moon.ts';
import { placeOf, placeOfLander, ZOOM } from '../model/view.ts';
import { isPreparing, type State } from './watched.ts';

type Frame = PictureCheck<State>;
type Caption = Line & { readonly name: string; readonly text: string };
type Reading = Pick<Caption, 'name' | 'text'> & { readonly read: string };

/** The status line's rows. The lander is always below them. */
const ROWS = [468, 428, 388];
/** Nothing else in the status line's ink is in those rows and so far from the middle. */
const STATUS_ASIDE = 280;
const MESSAGES = {
  none: '',
  good: 'GOOD LANDING',
  hard: 'HARD LANDING',
  missed: '   MISSED',
  tilted: '   TILTED',
  drifting: '  DRIFTING',
  fast: '  TOO FAST',
};
/** One step of the text art toward the nose, by attitude, in screen units of the close-up. */
const NOSE = { x: [-3, -2, 0, 2, 3], y: [0, 2, 3, 2, 0] };
/** How far above or below the ground a dot may be. */
const GROUND_SLACK = 4;
const WRECK_RADIUS = 350;
/** The ground is shown in the cells whose middle is at such a y. */
const GROUND_WINDOW = { lowest: -452, under: 328 };
const LOW_FUEL = 200;
/** The close-up must label the zones within this. */
const ZONE_WINDOW = { aside: 472, above: 288, below: 432 };

const hasLander = ({ screen }: State): boolean => screen === 'flight' || screen === 'landed';

/** On a new screen or with a new score, the program records text and may leave some out. */
const isRecording = ({ state, previous }: Frame): boolean =>
  state.screen !== previous?.state.screen ||
  state.sco !== previous.state.sco ||
  (state.screen === 'title' && state.tight !== previous.state.tight);

export function picture(state: State, frame: Frame): void {
  const before = frame.previous?.state;
  const landedAgain = state.screen === 'landed' && before && state.timer >= before.timer;
  const sameScene = state.screen === before?.screen && state.verdict === before.verdict && !landedAgain;
  // Much is drawn in halves. This is the frame with the other half, if it showed the same picture.
  const otherHalf = sameScene && state.age > 0 ? frame.previous : undefined;
  checkGround(state, frame);
  if (otherHalf && !isPreparing(state) && !isRecording(frame) && !isRecording(otherHalf)) {
    checkNoGaps(state, frame, frame.ink(INK.plain).concat(otherHalf.ink(INK.plain)));
  }
  checkText(frame, otherHalf);
  checkLander(state, frame);
}

const POSTS = ROUND / POST_SPACING;
const WIDE_VIEW = { zoom: 1, centreX: ROUND / 2, centreY: ROUND / 2 };
const viewOf = ({ close, camx, camy }: State): typeof WIDE_VIEW =>
  close ? { zoom: ZOOM, centreX: camx, centreY: camy } : WIDE_VIEW;

/** Every dot must lie on the model's ground. */
function checkGround(state: State, frame: Frame): void {
  const { zoom, centreX, centreY } = viewOf(state);
  const posts = postsOf(state);
  const groundAt = (screenX: number): number => {
    const along = (centreX + screenX / zoom + ROUND) / POST_SPACING;
    const post = along | 0;
    const before = posts[post % POSTS];
    const after = posts[(post + 1) % POSTS];
    return zoom * (before + (after - before) * (along - post) - centreY);
  };
  for (const { x, y } of frame.ink(INK.plain)) {
    // The right half of the ground is drawn 2 units to the left.
    const wanted = groundAt(x > 0 ? x + 2 : x);
    const isOn = Math.abs(y - wanted) <= GROUND_SLACK || (x === 0 && Math.abs(y - groundAt(2)) <= GROUND_SLACK);
    if (!isOn) frame.expect(`ground at x = ${x}`, Math.round(wanted), y);
  }
}

/** No cell that is in view may be missing from these dots. */
function checkNoGaps(state: State, frame: Frame, dots: readonly Point[]): void {
  const { zoom, centreX, centreY } = viewOf(state);
  const width = zoom * POST_SPACING;
  const seen = new Array<boolean>(ROUND / width + 1).fill(false);
  for (const { x } of dots) seen[((x + ROUND / 2 - 1) / width) | 0] = true;
  for (let cell = 0; cell < ROUND / width; cell++) {
    if (seen[cell]) continue;
    const middle = modulo(centreX + (cell * width + width / 2 - ROUND / 2) / zoom, ROUND);
    const y = zoom * (ground(middle, state) - centreY);
    if (y >= GROUND_WINDOW.lowest && y < GROUND_WINDOW.under) frame.expect(`ground at ${middle}`, 'shown', 'not shown');
  }
}

/** Kept, because the next frame needs them too. */
let last: { frame?: Frame; readings: Reading[] } = { readings: [] };

function readingsOf(frame: Frame): Reading[] {
  const read = (line: Caption): Reading => ({ name: line.name, text: line.text, read: frame.readText(line) });
  if (frame !== last.frame) last = { frame, readings: captions(frame).map(read) };
  return last.readings;
}

/** Each character must be the model's or be left out, and none may be left out of two frames in a row. */
function checkText(frame: Frame, otherHalf: Frame | undefined): void {
  const earlier = otherHalf ? readingsOf(otherHalf) : [];
  for (const { name, text, read } of readingsOf(frame)) {
    if (read === text) continue;
    const old = earlier.find((line) => line.name === name);
    for (let at = 0; at < Math.max(read.length, text.length); at++) {
      const found = characterOf(read, at);
      const wasRight = !old || characterOf(old.read, at) === characterOf(old.text, at);
      if (found !== characterOf(text, at) && (found !== ' ' || !wasRight)) frame.expect(name, text, read);
    }
  }
}

const characterOf = (text: string, at: number): string => (at < text.length ? text[at] : ' ');

function caption(
  name: string,
  x: number,
  y: number,
  length: number,
  text: string,
  intensity: number = INK.strong,
  pitch: number = PITCH.medium,
): Caption {
  return { name, x, y, length, text, pitch, intensity };
}

/** Every line of text that this screen could show. A line that it must not show has no text. */
function captions(frame: Frame): Caption[] {
  const { state } = frame;
  const { screen, sco, best, tight } = state;
  // A banner is drawn twice, side by side.
  const banner = (left: number, y: number, text: string): Caption[] =>
    [left, left + 4].map((x) => caption(`banner at ${x}`, x, y, Infinity, text, INK.glare, PITCH.large));
  if (screen === 'title') {
    if (isPreparing(state) && frame.ink(INK.strong).length === 0) return [];
    return [
      ...banner(-282, 330, 'LUNAR LANDER'),
      caption('advice', -140, 230, 12, 'LAND UPRIGHT'),
      caption('limits', -176, 180, 16, tight ? 'UNDER ↓50 ←→25' : 'UNDER ↓100 ←→50'),
      caption('prompt', -140, 40, 12, 'PRESS THRUST'),
    ];
  }
  if (screen === 'over') {
    const scores = [caption('score', -116, 120, 11, `SCORE ${sco}`), caption('best', -116, 70, 11, `BEST  ${best}`)];
    return isRecording(frame) ? [] : [...banner(-210, 230, 'GAME OVER'), ...scores];
  }
  const hasStatus = frame.ink(INK.strong).some(({ x, y }) => y >= ROWS[2] && Math.abs(x) > STATUS_ASIDE);
  const mayLackStatus = isRecording(frame) || isPreparing(state);
  const status = !hasStatus && hasLander(state) && mayLackStatus ? [] : [...statusLine(state), ...warnings(state)];
  const blinks = (line: Caption): boolean =>
    line.name === 'fuel' && hasLander(state) && state.ful < LOW_FUEL && frame.readText(line) === '';
  return [...status.filter((line) => !blinks(line)), ...(isPreparing(state) ? [] : multipliers(state))];
}

function warnings({ screen, close, rot, vx, vy, tight }: State): Caption[] {
  const share = tight ? 0.5 : 1;
  const unsafe = { TILT: rot !== 2, DRIFT: Math.abs(vx) >= 50 * share, FAST: vy >= 100 * share };
  return Object.entries(unsafe).map(([word, holds], row) =>
    caption(`warning ${word}`, 220, ROWS[row], 5, screen === 'flight' && close && holds ? word : '', INK.glare),
  );
}

function statusLine(state: State): Caption[] {
  const { screen } = state;
  const gauge = (text: string): string => (hasLander(state) ? text : '');
  const speed = (value: number, arrows: string): string => gauge(` ${arrows[Math.sign(value) + 1]}${Math.abs(value)}`);
  return [
    caption('fuel caption', -492, ROWS[0], 2, screen === 'points' ? '' : 'F:'),
    caption('fuel', -444, ROWS[0], 5, screen === 'points' ? '' : `${state.ful}`),
    caption('score', -492, ROWS[1], 7, screen === 'refuel' ? '' : `S:${state.sco}`),
    caption('altitude', 364, ROWS[0], 7, gauge(`A:${state.alt}`)),
    caption('drift', 364, ROWS[1], 7, speed(state.vx, '← →')),
    caption('sink', 364, ROWS[2], 7, speed(state.vy, '↑ ↓')),
    caption('message', -140, ROWS[1], 12, screen === 'landed' || screen === 'crash' ? MESSAGES[state.verdict] : ''),
  ];
}

function multipliers(state: State): Caption[] {
  return ZONES.flatMap(({ left, right, multiplier }) => {
    const { x, y } = placeOf(state, (left + right) >> 1, ground(left, state));
    if (state.close && (Math.abs(x) > ZONE_WINDOW.aside || y > ZONE_WINDOW.above || y < -ZONE_WINDOW.below)) return [];
    // The label is 46 below its zone, or lower if it would cross y = 0.
    const foot = y - 46 < 0 ? Math.min(y - 46, -30) : y - 46;
    return caption(`multiplier at ${left}`, x - 16 - (x % 2), foot, 2, `${multiplier}×`, INK.glare);
  });
}

function checkLander(state: State, frame: Frame): void {
  const { screen } = state;
  const centre = placeOfLander(state);
  const hull = frame.ink(INK.strong).filter(({ y }) => y < (screen === 'over' ? 0 : ROWS[2]));
  const [sparks, flame] = [frame.ink(INK.bright), frame.ink(INK.soft)];
  if (hasLander(state)) {
    checkSprite(frame, 'hull', hull);
    const burns = screen === 'flight' && state.thr === 1;
    frame.expect('flame', burns, flame.length > 0);
    // The model does not know which of the two flames this frame has, so the flame's length chooses.
    const isLong = flame.some(({ x, y }) => Math.hypot(toward(centre.x, x), y - centre.y) > (state.close ? 80 : 40));
    if (burns) checkSprite(frame, isLong ? 'long flame' : 'short flame', flame);
  } else if (screen === 'crash') {
    const wreck = [...sparks, ...flame, ...frame.ink(INK.dim)];
    const near = wreck.every(({ x, y }) => Math.hypot(toward(centre.x, x), toward(centre.y, y)) < WRECK_RADIUS);
    frame.expect('wreck around the crash', true, wreck.length > 0 && near);
  } else if (screen !== 'title') {
    frame.expect('dots of the lander', 0, hull.length + sparks.length);
  }
}

/** The dots must be those of the sprite, turned to the lander's attitude, and no others. */
function checkSprite(frame: Frame, name: string, dots: readonly Point[]): void {
  const { close, rot, subx, suby } = frame.state;
  const centre = placeOfLander(frame.state);
  const scale = close ? 1 : 0.5;
  const slack = close ? 0 : 1;
  // The display rounds toward zero, so the fraction of a screen unit matters.
  const exactX = centre.x + (close * (subx % 32)) / 32;
  const exactY = centre.y + (close * (suby % 32)) / 32;
  const wanted = frame.sprite(name).map(({ x, y }) => ({
    x: (exactX + scale * (x * NOSE.y[rot] + y * NOSE.x[rot])) | 0,
    y: (exactY + scale * (y * NOSE.y[rot] - x * NOSE.x[rot])) | 0,
  }));
  // The screen's sides join, as the moon's do.
  const drawn = dots.map(({ x, y }) => ({ x: centre.x + toward(centre.x, x), y }));
  frame.expectDots(name, wanted, drawn, slack);
  const sprite = new DotIndex(wanted);
  frame.expect(`stray dots of the ${name}`, 0, drawn.filter((dot) => !sprite.has(dot, slack)).length);
}
