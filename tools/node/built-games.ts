/**
 * The built-in games as the build has assembled them, which saves the command a third of a short run. One is used only
 * while its files are as they were then, so an edited game is assembled like any other source.
 */

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { decodeText } from '../../asm/source/text.ts';
import type { Assembly, SourceFile } from '../../asm/types.ts';
import { assembleSources, findInclude, type IncludeSearch, includedPaths } from '../program/open.ts';
import { PACKAGE_ROOT } from './package.ts';

/** They lie beside the command's bundle, so code that runs from its sources never finds one. */
const FOLDER = dirname(fileURLToPath(import.meta.url));
/** The package's place, as it is written in JSON, and what is stored for it. */
const ROOT = JSON.stringify(PACKAGE_ROOT).slice(0, -1);
const STORED_ROOT = '"<package>';

/** True if a source, and all that it includes, still have these lines. */
function isUnchanged(source: SourceFile, search: IncludeSearch, lines: Assembly['files']): boolean {
  const files = new Map([[source.name, source]]);
  for (const { name, content } of files.values()) {
    const text = decodeText(content);
    if (text !== `${lines.get(name)?.join('\n')}\n`) return false;
    for (const path of includedPaths(text)) {
      const file = findInclude(path, name, search);
      if (!file) return false;
      files.set(file.name, file);
    }
  }
  return true;
}

/** The text of the file `NAME.json` that `builtGame` reads. */
export function formatBuiltGame(source: SourceFile, search: IncludeSearch): string {
  const { record: _, files, ...assembly } = assembleSources([source], search);
  return JSON.stringify({ ...assembly, files: [...files] }).replaceAll(ROOT, STORED_ROOT);
}

export function builtGame(name: string, source: SourceFile, search: IncludeSearch): Assembly | undefined {
  const path = join(FOLDER, `${name}.json`);
  if (!existsSync(path)) return undefined;
  const stored = JSON.parse(readFileSync(path, 'utf8').replaceAll(STORED_ROOT, () => ROOT));
  const assembly: Assembly = { ...stored, files: new Map(stored.files) };
  if (!isUnchanged(source, search, assembly.files)) return undefined;
  // The record of the last pass cannot be stored, so the few commands that ask for it pay for an assembly.
  let record: Assembly['record'] | undefined;
  const get = (): Assembly['record'] => (record ??= assembleSources([source], search).record);
  return Object.defineProperty(assembly, 'record', { get });
}
