/** The file that a name on a command line stands for. */

import { join } from 'node:path';
import type { SourceFile } from '../../asm/types.ts';
import { findGame } from '../../roms/games.ts';
import { readInput } from './inputs.ts';
import { PACKAGE_ROOT } from './package.ts';

/** A game's name always means the game. `./lander` is a file. */
export function readSource(name: string): SourceFile {
  const path = findGame(name) ? join(PACKAGE_ROOT, 'roms', name, `${name}.mac`) : name;
  return { name: path, content: readInput(path) };
}
