/** Bundles the sources of the games and their library into the page, with the assembler. */

import type { BuiltInGame } from '../../../roms/games.ts';
import { LIBRARY_FOLDER } from '../../program/open.ts';
import { openProject, projectOf, sourceOfGame } from '../../program/open-project.ts';
import type { Program } from '../../program/program.ts';
import type { Project, TextFile } from '../../program/project.ts';

const ROMS = import.meta.glob<string>('../../../roms/**/*.mac', { query: '?raw', import: 'default', eager: true });

/** Named from the package's root, as in `roms/lib/text.mac`. */
export const GAME_FILES: readonly TextFile[] = Object.entries(ROMS).map(([path, content]) => ({
  name: path.replaceAll('../', ''),
  content,
}));

export const LIBRARY = GAME_FILES.filter(({ name }) => name.startsWith(`${LIBRARY_FOLDER}/`));

export const openWithLibrary = (project: Project, game?: BuiltInGame): Program => openProject(project, LIBRARY, game);

export function projectOfGame(game: BuiltInGame): Project {
  const main = GAME_FILES.filter((file) => file.name === sourceOfGame(game));
  return projectOf(main, GAME_FILES);
}
