import { expect, test } from 'vitest';
import { formatSnapshot } from '../../../emulator/snapshot.ts';
import { GAMES } from '../../../roms/games.ts';
import { scores } from '../../../roms/shark/scores.ts';
import { settings } from '../../../roms/shark/settings.ts';
import { seededRandom } from '../../../tools/check/random.ts';
import { openNamed } from '../../../tools/node/program.ts';
import { recordingOf } from '../../../tools/script/recording.ts';
import { readScriptSource } from '../../../tools/script/source.ts';
import { depositChoices } from '../../../tools/web/logic/game-store.ts';
import { PEN_BUTTON } from '../../../tools/web/logic/input-state.ts';
import { ScoreKeeper } from '../../../tools/web/logic/score-keeper.ts';
import { workspace } from '../../support/cli.ts';
import { gameProgram, playScript, sourceOf } from '../../support/programs.ts';
import { appFor, SHARK } from '../web/support.ts';

async function expectReplayToAgree({ timeline, machine, program }) {
  const script = recordingOf(timeline, program, 'play');
  const carried = openNamed([], {}, readScriptSource('play.script', script));
  const replayed = (await playScript(carried, 'play.script', script)).machine;
  const stateOf = (each) => {
    const { banks, registers, typewriter, scheduler, display } = JSON.parse(formatSnapshot(each.snapshot()));
    return JSON.stringify({ registers, typewriter, timeUs: scheduler.timeUs, display, banks });
  };
  expect(stateOf(replayed), script).toBe(stateOf(machine));
}

test.each(GAMES.map(({ name }) => name))(
  '%s, begun by its bot, taken over and rewound, replays alike',
  async (name) => {
    const { app, pass } = appFor();
    const choices = { level: 'expert', given: [{ name: 'sharkvel', text: '400' }], media: [] };
    if (name === 'shark') {
      app.on('load', () => depositChoices(app.run, settings, choices));
      app.on('load', () => new ScoreKeeper(app.store, SHARK, scores).attach(app.run));
    }
    app.open({ program: gameProgram(name) });
    await app.startDemo(0.3);
    pass(2000, 60);
    const random = seededRandom(1);
    for (let move = 0; move < 40; move++) {
      app.input.pen = { x: random(200) - 100, y: -400, radius: 30 };
      app.press(['ArrowLeft', 'KeyD', 'Space', PEN_BUTTON][random(4)], random(2) === 0);
      pass(random(200), 60);
      if (move === 30) app.run.goTo(app.run.machine.timeUs - 700_000);
    }
    expect(app.run.demo).toBe(false);
    await expectReplayToAgree(app.run);
  },
);

/** Mixes every input into one word, and halts now and then. */
const MIXER = `go, lat ; add sum ; szs 20 ; cma ; ral 1s ; dac sum ; szf i 1 ; jmp go ; clf 1 ; tyi ; tyo ; szs 10 ; hlt
szs 30 ; rpa ; dio last ; jmp go ; sum, 0 ; last, 0`;

test.each(Array.from({ length: 12 }, (_, seed) => seed))('work at the console replays alike, seed %i', async (seed) => {
  const { app, pass } = appFor(MIXER);
  const { run, input } = app;
  const random = seededRandom(seed);
  const press = (key, address) => () => run.operate({ kind: 'console', key, address });
  const actions = [
    () => Object.assign(input.switches, { testWord: random(1 << 18), sense: random(64), extend: false }),
    () => run.resume(),
    () => run.goTo(random(run.machine.timeUs + 1)),
    () => run.operate({ kind: 'type', text: ['a', 'B"\\', '\t\n', '↑\b'][random(4)] }),
    () => run.operate({ kind: 'mount', medium: Uint8Array.of(1, random(256)) }),
    press('start', 0o100),
    () => run.operate({ kind: 'console', key: 'stop' }),
    () => run.singleStep(),
    press('examine', 0o101),
    press('deposit', 0o200),
  ];
  for (let move = 0; move < 30; move++) {
    actions[random(actions.length)]();
    pass(random(3) * 100, 20);
  }
  await expectReplayToAgree(run);
});

test("the debugger's deposits are recorded, even to the extend register", async () => {
  const { app, pass } = appFor(MIXER);
  const { dbg } = app.run;
  for (const name of ['extend', 'ac', 'sum']) {
    pass(20);
    dbg.write(dbg.locate(name), 1);
  }
  await expectReplayToAgree(app.run);
});

test('a script saved in the past ends there, and its heading tells how to replay it', async () => {
  const { app, pass } = appFor(MIXER);
  app.changeHardware({ mulDiv: 'step' });
  pass(100);
  app.input.switches.testWord = 5;
  pass(100);
  app.run.pause();
  app.run.goTo(50_000);
  const script = recordingOf(app.run.timeline, app.run.program, 'play');
  expect(script).toMatch(/^type30 script 2\n# type30 run --input play.script\n/);
  expect(script).not.toContain('test-word');
  await expectReplayToAgree(app.run);
});

test('a recording replays alone, with its hardware and labels, and says so when it fails on a changed program', () => {
  const source = (step) => `go, law 3 ; mul k ; lac n ; add (${step} ; dac n ; jmp go ; n, 0 ; k, 5`;
  const { app, pass } = appFor(source(1));
  app.changeHardware({ mulDiv: 'step' });
  pass(100);
  const script = recordingOf(app.run.timeline, app.run.program, 'play');
  const space = workspace({ 'play.script': `${script}expect word k = 5\n`, 'changed.mac': sourceOf(source(2)) });
  expect(space.run('run --input play.script -q')).toMatchObject({ status: 0, stderr: '' });
  const changed = space.run('run changed.mac --input play.script');
  expect([changed.status, changed.stderr]).toEqual([1, expect.stringContaining('leave out "changed.mac"')]);
});
