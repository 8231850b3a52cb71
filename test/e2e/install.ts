/** Packs the package and installs it outside the checkout, once for all of the end-to-end tests. */

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../tools/node/package.ts';

export function npm(args, cwd) {
  return execFileSync('npm', [...args, '--prefer-offline', '--no-audit', '--no-fund'], { cwd, stdio: 'pipe' });
}

export function setup({ provide }) {
  const project = mkdtempSync(join(tmpdir(), 'type30-installed-'));
  npm(['pack', '--pack-destination', project], PACKAGE_ROOT);
  const [archive] = readdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  npm(['install', `./${archive}`], project);
  provide('project', project);
  provide('type30', join(project, 'node_modules/.bin/type30'));
  return () => rmSync(project, { recursive: true, force: true });
}
