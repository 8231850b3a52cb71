/** A copy of the package, in another folder than the one in which it was built. */

import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

test("a game's name runs what the build assembled, until a file of the game changes", () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'type30-copy-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const path of ['package.json', 'dist/bin', 'roms/lander', 'roms/lib']) {
    cpSync(path, join(root, path), { recursive: true });
  }
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'));
  const edit = (path, change) => writeFileSync(join(root, path), change(readFileSync(join(root, path), 'utf8')));
  const run = (...args) =>
    spawnSync(process.execPath, [join(root, 'dist/bin/main.js'), 'run', ...args, '--seconds', '1'], {
      encoding: 'utf8',
    }).stderr;

  const fromSource = run(join(root, 'roms/lander/lander.mac'));
  expect(fromSource).toContain(join(root, 'roms'));
  expect(run('lander')).toBe(fromSource);

  // Word 7777 is 0, which stops the machine. That shows when the stored assembly is the one that runs.
  edit('dist/bin/lander.json', (text) => text.replace(/"start":\d+/, `"start":${0o7777}`));
  expect(run('lander')).toContain('undefined-opcode');
  expect(run('lander', '-Wno-title')).toBe(fromSource);
  edit('roms/lib/pace.mac', (text) => `${text}/ a comment\n`);
  expect(run('lander')).toBe(fromSource);
});
