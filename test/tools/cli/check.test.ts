import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from '../../support/cli.ts';

test('reports agreement, pace, coverage and planted faults', () => {
  const { status, stdout } = workspace().run('check bumper --seeds 1-2 --pace --coverage --faults 3');
  expect(status).toBe(0);
  expect(stdout).toMatch(/no difference in \d+ ticks, seeds 1 to 2\nscene .*executed \d+ of \d+.*caught \d of 3/s);
});

test('a changed game fails with seed, tick, field and both values, and leaves a script that replays it', () => {
  const space = workspace();
  for (const part of ['dist', 'roms', 'package.json']) cpSync(part, space.path(part), { recursive: true });
  symlinkSync(resolve('node_modules'), space.path('node_modules'));
  const file = 'roms/lander/moon.mac';
  space.write(file, space.read(file, 'utf8').replace(/\b372\b/g, '373'));
  const run = (args) =>
    spawnSync(process.execPath, ['dist/tools/cli/main.js', ...args.split(' ')], {
      cwd: space.folder,
      encoding: 'utf8',
    });
  const { status, stderr } = run('check lander --seeds 1-20');
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/seed \d+, trial .*, tick \d+, field .*model has .*program has/),
  ]);
  const replay = run(/replay it with: type30 (.*)/.exec(stderr)[1]);
  expect([replay.status, replay.stderr]).toEqual([1, expect.stringMatching(/\.script:\d+: error: expected /)]);
});

test.each(['pong', '--seeds 9-1', '--seeds many'])('refuses %s', (args) => {
  expect(workspace().run(`check ${args}`).status).toBe(2);
});
