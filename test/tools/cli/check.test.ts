import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packageCopy, shell, workspace } from '../../support/cli.ts';

test('reports agreement, pace, coverage and planted faults', () => {
  const { status, stdout } = workspace().run('check bumper --seeds 1-2 --pace --coverage --faults 3');
  expect(status).toBe(0);
  expect(stdout).toMatch(/no difference in \d+ ticks, seeds 1 to 2\nscene .*executed \d+ of \d+.*caught 3 of 3/s);
});

test('a changed game fails with seed, tick, field and both values, and leaves a script that replays it', () => {
  const space = packageCopy();
  const file = 'roms/lander/moon.mac';
  space.write(file, space.read(file, 'utf8').replace(/\b372\b/g, '373'));
  const { status, stderr } = space.run('check lander --seeds 1-20');
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/seed \d+, trial .*, tick \d+, field .*model has .*program has/),
  ]);
  const replay = space.run(/replay it with: type30 (.*)/.exec(stderr)[1]);
  expect([replay.status, replay.stderr]).toEqual([1, expect.stringMatching(/\.script:\d+: error: expected /)]);
});

test.each(['pong', '--seeds 9-1', '--seeds many'])('refuses %s', (args) => {
  expect(workspace().run(`check ${args}`).status).toBe(2);
});

describe("the manual's Catch, in a folder that cannot resolve type30", () => {
  const page = readFileSync('docs/how-to/add-a-game.md', 'utf8');
  const [source, , game, command, failure] = [...page.matchAll(/```\w*\n(.*?)```/gs)].map(([, code]) => code);

  test('passes its check, and most planted faults are caught', () => {
    const { status, stdout } = shell(workspace({ 'catch/catch.mac': source, 'catch/game.mjs': game }), command);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^catch: no difference.*\nplay +\d+ +100%/s)]);
    expect(Number(/caught (\d+) of 20/.exec(stdout)[1])).toBeGreaterThanOrEqual(17);
  });

  test.each([
    ['catch', failure],
    ["Jim's games", expect.stringContaining('field prey')],
  ])('fails once changed, and the printed command replays that, in the folder %s', (folder, message) => {
    const changed = source.replace('sub (256', 'sub (252');
    const space = workspace({ [`${folder}/catch.mac`]: changed, [`${folder}/game.mjs`]: game });
    const { status, stderr } = space.run(['check', folder]);
    expect([status, stderr]).toEqual([1, message]);
    const replay = shell(space, /replay it with: (.*)/.exec(stderr)[1]);
    expect([replay.status, replay.stderr]).toEqual([1, expect.stringContaining('expected prey =')]);
  });

  test("reports a difference without replacing a user's script of the same name", () => {
    const changed = source.replace('sub (256', 'sub (252');
    const space = workspace({ 'catch.mac': changed, 'game.mjs': game, 'catch-1.script': 'wait 1s' });
    const { status, stderr } = space.run('check . --seeds 1');
    expect([status, space.read('catch-1.script', 'utf8')]).toEqual([1, 'wait 1s']);
    expect(stderr).toMatch(/field prey.*\ncannot write catch-1\.script: a file is there/);
  });

  const plain = (parts) =>
    `module.exports = { source: 'catch.mac', model: { start: () => ({}), step: () => ({}) }, words: () => ({ score: 0 }),
      picture() {}, trials: () => [{ name: 'idle', *moves() { yield {}; } }], ${parts} };`;

  test.each([
    ['', 0, 'no difference in 1 ticks'],
    ['model: {}, words: 1', 2, 'game.js lacks model.start(), model.step(), words()'],
    ["source: 'other.mac'", 2, 'other.mac'],
    ["sprites: 'art.txt'", 2, 'the text art'],
    ['words: () => ({ lives: 3 })', 2, 'has no label "lives"'],
    ['trials: () => []', 2, 'nothing was checked'],
    ["picture: (_, frame) => frame.sprite('fish')", 2, /no sprite \[fish\], at .*game\.js:2/],
  ])('a plain object in game.js with {%s} ends with status %i', (parts, status, message) => {
    const result = workspace({ 'catch.mac': source, 'game.js': plain(parts) }).run('check . --seeds 1');
    expect(result.stdout + result.stderr).toMatch(message);
    expect(result.status).toBe(status);
  });
});
