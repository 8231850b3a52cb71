/** Checks a frame of Shark against the model: every sprite dot for dot, the tank, the panel and the text. */

import { INK, PITCH, type PictureCheck, type Point } from '../../kit/picture.ts';
import { DIRECTIONS, type Fish, PIXEL } from '../model/fish.ts';
import { isDark, type State, settings, wiggle } from '../model/index.ts';
import { LEVELS } from '../settings.ts';

/** The tank's lower left corner, in screen units. */
export const CORNER: Point = { x: -480, y: -320 };
const UNITS_PER_PIXEL = 3;
/** The panel is below the tank. The marks are within `PANEL_MIDDLE` of its centre. */
const PANEL_Y = -420;
const PANEL_TOP = -350;
const PANEL_MIDDLE = 120;
const SCORE: Point = { x: -478, y: 420 };
const BAR_DOTS = 32;
const HINTS = ['← → choose level', 'eat or starve', 'steer with ← →', 'fire: top ten'];

/** The centres of the light pen's marks, by heading. */
export const MARKS = DIRECTIONS.map(({ dx, dy }): Point => ({ x: dx * (dy === 0 ? 84 : 48), y: PANEL_Y + 48 * dy }));

export function picture(state: State, frame: PictureCheck): void {
  if (state.screen === 'play' || state.screen === 'sinking') {
    checkFish(state, frame);
    checkTank(state, frame);
  }
  if (state.screen === 'title' && state.clock % 2 === 1) checkList(frame, 'logo', { x: 0, y: 200 }, INK.glare);
  checkText(state, frame);
}

/** `sprite` adds in ones' complement, so a negative coordinate lands one unit higher. */
const nudge = (value: number): number => (value < 0 ? value + 1 : value);

/** Where `sprite` draws each point of a fish. */
function onScreen(points: readonly Point[], fish: Fish, bellyUp: boolean): Point[] {
  const { dx, dy } = DIRECTIONS[fish.heading];
  const centreX = CORNER.x + (fish.x * UNITS_PER_PIXEL) / PIXEL;
  const centreY = Math.floor(CORNER.y + (fish.y * UNITS_PER_PIXEL) / PIXEL);
  // A fish that climbs or dives is turned by 45 degrees. 724 / 1024 is the cosine.
  const tilted = (value: number): number => (dy === 0 ? value : (value * 724 + 512) >> 10);
  return points.map((point) => {
    const x = tilted(point.x - dy * point.y);
    const y = tilted(point.y + dy * point.x);
    // A point is flipped by inverting its bits. Its x and y share a word, so a negative y borrows 1 from x.
    const across = dx < 0 ? ~x : x;
    const up = centreY + (bellyUp ? ~y : y);
    return { x: (centreX + nudge(up < 0 ? across - 1 : across)) | 0, y: (across === 0 ? up : nudge(up)) | 0 };
  });
}

/** A frame begins with the shark's dots, and then the perch's. */
function checkFish(state: State, frame: PictureCheck): void {
  let first = 0;
  for (const kind of ['shark', 'perch'] as const) {
    const sprite = frame.sprite(kind).concat(frame.sprite(`${kind} tail ${wiggle(state)}`));
    const points = onScreen(sprite, state[kind], kind === 'shark' && state.screen === 'sinking');
    frame.expectDots(kind, points, frame.dots.slice(first, first + points.length));
    first += points.length;
  }
}

/** A dot list has steps of 2 units, and `show` may draw a dot 1 unit off. */
function checkList(frame: PictureCheck, sprite: string, at: Point, intensity: number, dx = 1, dy = 1): void {
  const points = frame.sprite(sprite).map(({ x, y }) => ({ x: at.x + 2 * dx * x, y: at.y + 2 * dy * y }));
  frame.expectDots(sprite, points, frame.ink(intensity), 1);
}

function checkTank(state: State, frame: PictureCheck): void {
  const odd = state.clock % 2 === 1;
  const inPanel = ({ y }: Point): boolean => y < PANEL_TOP;
  const inTank = (dot: Point): boolean => !inPanel(dot) && dot.y < SCORE.y;
  frame.expect('backdrop', !isDark(state), frame.ink(INK.plain).length > 0);
  frame.expect('border', !isDark(state), frame.ink(INK.strong).some(inTank));
  const panel = frame.dots.filter(inPanel);

  const starvesAt = settings(state).sharkstarvelevel;
  const bar = Math.max(0, Math.ceil((starvesAt - state.counter) / Math.ceil(starvesAt / BAR_DOTS)));
  const barDots = panel.filter(({ x, intensity }) => x < -PANEL_MIDDLE && intensity === INK.strong);
  frame.expect('hunger bar', Math.floor((bar + Number(!odd)) / 2), barDots.length);

  const spares = odd ? state.spares : 0;
  for (let at = 0; at < spares; at++) checkList(frame, 'spare shark', { x: 476 - 76 * at, y: PANEL_Y }, INK.strong);
  const spareDots = panel.filter(({ x }) => x > PANEL_MIDDLE);
  frame.expect('dots of the spare sharks', spares * frame.sprite('spare shark').length, spareDots.length);

  const hasMarks = panel.some(({ x }) => Math.abs(x) <= PANEL_MIDDLE);
  frame.expect('marks', state.screen === 'play', hasMarks);
  for (const [heading, { dx, dy }] of hasMarks ? DIRECTIONS.entries() : []) {
    const ink = heading === state.shark.heading ? INK.bright : INK.soft;
    checkList(frame, dy === 0 ? 'level mark' : 'diagonal mark', MARKS[heading], ink, dx, dy || 1);
  }
}

/** Odd and even frames each draw half of the text. */
function checkText({ screen, clock, level, meals, initials, cursor, topTen }: State, frame: PictureCheck): void {
  const odd = clock % 2 === 1;
  const expect = (text: string, x: number, y: number, pitch: number, intensity: number = INK.plain): void =>
    frame.expectText(text, { x, y, pitch, intensity });
  const centred = (text: string, y: number, intensity?: number): void =>
    expect(text, 2 - 3 * PITCH.medium * text.length, y, PITCH.medium, intensity);
  if (screen === 'title' && odd) {
    centred('thrust starts', -200, INK.strong);
  } else if (screen === 'title') {
    const margin = ' '.repeat((14 - LEVELS[level].length) / 2);
    const line = `${level > 0 ? '←' : ' '}${margin}${LEVELS[level]}${level < 2 ? `${margin}→` : ''}`;
    expect(line, -190, -90, PITCH.medium, INK.bright);
    centred(HINTS[(clock >> 6) % HINTS.length], -360);
  } else if (screen === 'scores') {
    if (odd) expect('top ten', -160, 390, PITCH.large, INK.bright);
    else centred(LEVELS[level], 330);
    for (let place = odd ? 2 : 1; place <= 10; place += 2) {
      const entry = topTen[level].at(place - 1);
      const text = String(place).padStart(2) + (entry ? ` ${entry.initials} ${entry.meals}` : '');
      expect(text, -250, 296 - 72 * place, PITCH.large, INK.strong);
    }
  } else if (screen === 'play' || screen === 'sinking') {
    if (!odd) expect(`${meals}`, SCORE.x, SCORE.y, PITCH.large, INK.strong);
  } else if (odd) {
    expect(`meals ${meals}`, -208, 10, PITCH.large, INK.bright);
    if (screen === 'initials') centred('type, or ← → and thrust', -140);
  } else if (screen === 'over') {
    expect('game over', -208, 160, PITCH.large, INK.bright);
  } else {
    centred('your initials', 290);
    centred('fire: back', -200);
    expect(initials, -128, 140, PITCH.huge, INK.glare);
    expect(`${' '.repeat(4 * cursor)}↑`, -104, 100, PITCH.medium, INK.bright);
  }
}
