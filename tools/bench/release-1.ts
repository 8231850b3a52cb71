/** Release 1, built from the git history, for the benchmark to run beside today's command. */

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../node/package.ts';
import { execute, FOLDER } from './measure.ts';

const COMMIT = '30f8eac';

let root = process.env.TYPE30_RELEASE_1;

function build(): string {
  const folder = join(FOLDER, 'release-1');
  mkdirSync(folder);
  execute('git', ['-C', PACKAGE_ROOT, 'archive', '--output', join(FOLDER, 'release-1.tar'), COMMIT]);
  execute('tar', ['-xf', 'release-1.tar', '-C', folder]);
  execute('npm', ['ci', '--prefix', folder, '--prefer-offline', '--no-audit']);
  return folder;
}

/** Its folder. `TYPE30_RELEASE_1` may name a checkout that is built already. */
export function release1(): string {
  root ??= build();
  return root;
}
