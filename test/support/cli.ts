/** The built command, run as a user runs it, in a folder of its own. */

import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { PACKAGE_ROOT } from '../../tools/node/package.ts';

export const MAIN = join(PACKAGE_ROOT, 'dist/bin/main.js');

/** Takes `spawnSync`'s options, such as `cwd` and `input`. */
export function runCli(args, options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    timeout: 170_000,
    // A process that is stuck never runs its handler for SIGTERM.
    killSignal: 'SIGKILL',
    ...options,
  });
  return { status, stdout, stderr };
}

/** A temporary folder that holds the given files, and goes when the test ends. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'type30-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  /** Arguments as a list, or as one string that is split at its spaces. */
  const run = (args, options) => runCli(typeof args === 'string' ? args.split(' ') : args, { cwd: folder, ...options });
  return {
    folder,
    path,
    write,
    run,
    read: (name, encoding) => readFileSync(path(name), encoding),
    list: () => readdirSync(folder).sort(),
  };
}

/** A workspace with its own copy of the command and the games, so that a test can change a built-in game. */
export function packageCopy(files) {
  const space = workspace(files);
  for (const part of ['package.json', 'dist/bin', 'roms'])
    cpSync(join(PACKAGE_ROOT, part), space.path(part), { recursive: true, filter: (path) => !path.endsWith('.ts') });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), space.path('node_modules'));
  const run = (args) =>
    spawnSync(process.execPath, ['dist/bin/main.js', ...args.split(' ')], { cwd: space.folder, encoding: 'utf8' });
  return { ...space, run };
}

/** Runs bash commands in a workspace, with `type30` on the path. */
export function shell({ folder }, commands) {
  const bin = workspace();
  writeFileSync(bin.path('type30'), `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`, { mode: 0o755 });
  const env = { ...process.env, PATH: `${bin.folder}:${process.env.PATH}` };
  const { status, stdout, stderr } = spawnSync('bash', ['-c', commands], {
    cwd: folder,
    env,
    encoding: 'utf8',
    timeout: 170_000,
  });
  return { status, stdout, stderr };
}
