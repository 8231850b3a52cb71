/** Finds the installed package's own files: its root, its version and the built page. */

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UsageError } from '../text/errors.ts';

/** A search, because this module is at one depth in the source tree, and at another in `dist`. */
function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : findRoot(dirname(folder));
}

/** The search begins one folder up, since the bundle's folder has a package.json of its own. */
export const PACKAGE_ROOT = findRoot(dirname(dirname(fileURLToPath(import.meta.url))));

export function packageVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;
}

/** The files of the site (`page`) or of the one-file player (`single`), by relative path. */
export function builtFiles(build: 'page' | 'single'): Map<string, Buffer> {
  const folder = join(PACKAGE_ROOT, 'dist', build);
  if (!existsSync(folder)) throw new UsageError(`the page has not been built: run "npm run build" in ${PACKAGE_ROOT}`);
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return new Map(files.map((name) => [name.replaceAll(sep, '/'), readFileSync(join(folder, name))]));
}
