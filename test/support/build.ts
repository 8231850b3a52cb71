/** Runs before the tests, so that those of the command line never meet an old build. */

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../tools/node/package.ts';

export function setup() {
  const tsc = join(PACKAGE_ROOT, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--noCheck'], { cwd: PACKAGE_ROOT, stdio: 'inherit' });
}
