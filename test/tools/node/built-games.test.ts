/** The tests use a copy of the package, in another folder than the one in which it was built. */

import { realpathSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageCopy } from '../../support/cli.ts';

function copy() {
  const space = packageCopy();
  const edit = (path, change) => space.write(path, change(space.read(path, 'utf8')));
  return {
    root: realpathSync(space.folder),
    edit,
    run: (args) => space.run(`run ${args} --seconds 1`).stderr,
    // Word 7777 is 0, which stops the machine. That shows when the stored assembly is the one that runs.
    spoil: (game) => edit(`dist/bin/${game}.json`, (text) => text.replace(/"start":\d+/, `"start":${0o7777}`)),
  };
}

test("each game's name runs what the build assembled", () => {
  const { run, spoil } = copy();
  for (const game of ['lander', 'shark', 'bumper']) {
    spoil(game);
    expect(run(game)).toContain('undefined-opcode');
  }
});

test('a game is assembled again if an option affects that, or a file of the game has changed', () => {
  const { root, edit, run, spoil } = copy();
  const asBuilt = run('lander');
  expect(asBuilt).toContain(`${root}/roms`);
  spoil('lander');
  expect(run('lander -Wno-title')).toBe(asBuilt);
  edit('roms/lib/pace.mac', (text) => `${text}/ a comment\n`);
  expect(run('lander')).toBe(asBuilt);
});
