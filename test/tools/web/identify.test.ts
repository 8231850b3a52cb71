import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatLaunchData, parseLaunchData } from '../../../tools/program/launch-data.ts';
import { openProject } from '../../../tools/program/open-project.ts';
import { boot } from '../../../tools/program/program.ts';
import { tapeOf } from '../../../tools/program/tape-of.ts';
import { gameIn, needsOf, setUp, unmetNeeds } from '../../../tools/web/logic/identify.ts';
import { GAME_FILES } from '../../../tools/web/site/bundled-sources.ts';
import { gameProgram, sourceOf } from '../../support/programs.ts';
import { appFor, projectWith } from './support.ts';

const tapeWith = (lines) => ({ name: 'a.rim', tape: tapeOf(openProject(projectWith(sourceOf(lines)))) });

test.each([
  ['lander', 'today', () => tapeOf(gameProgram('lander'))],
  ...['lander', 'shark', 'bumper'].map((game) => [game, 'release 1', () => readFileSync(`roms/release-1/${game}.rim`)]),
])('%s, as of %s, is known in its tape and in a snapshot', (game, _, tape) => {
  const program = { name: 'a.rim', tape: tape() };
  const machine = boot(program);
  machine.runUntil(200_000);
  const programs = [program, { name: 'saved', snapshot: machine.snapshot() }];
  expect(programs.map((each) => gameIn(each, GAME_FILES)?.name)).toEqual([game, game]);
});

test('another program is no game', () => {
  expect(gameIn(tapeWith('hlt'), GAME_FILES)).toBeUndefined();
});

test('a tape that multiplies in steps needs that hardware', () => {
  const needs = [17, 1].map((times) => needsOf(tapeWith(`${'mus n ; '.repeat(times)}hlt ; n, 3`), undefined));
  expect(needs).toEqual([{ setup: { mulDiv: 'step' } }, {}]);
});

test('setting a tape up gives it its hardware, switches and steps, which a reset and a reload repeat', async () => {
  const needs = {
    setup: { mulDiv: 'step', controls: { sense: 0o40 } },
    startUp: ['wait halt', 'test-word 12', 'console continue'],
  };
  const { app, pass } = appFor();
  app.open({ program: tapeWith('hlt ; szs 10 ; lat ; hlt'), origin: 'file' });
  expect(unmetNeeds(app, needs)).toHaveLength(3);
  const reload = () => app.open(parseLaunchData(formatLaunchData(app.current), openProject));
  for (const start of [() => setUp(app, needs), () => app.reset(), reload]) {
    start();
    await expect.poll(() => [pass(50), app.run.status][1], { timeout: 30_000 }).toBe('Halted at 0103');
    expect(unmetNeeds(app, needs)).toEqual([]);
    expect([app.run.machine.registers.ac, app.run.machine.options.mulDiv]).toEqual([0o12, 'step']);
  }
});
