/**
 * Opens the built-in games. They are assembled when the page is built, so that playing them needs neither the sources
 * nor the assembler. Those are large, and are fetched when something first needs a source.
 */

import ASSEMBLED from 'virtual:games';
import type { BuiltInGame } from '../../../roms/games.ts';
import type { Program } from '../../program/program.ts';
import { UsageError } from '../../text/errors.ts';
import type { App } from '../logic/app.ts';

const programs = new Map<BuiltInGame, Program>();
let sources: typeof import('./bundled-sources.ts') | undefined;

/** The same object each time. Once the sources are loaded, it has its source too. */
export function programOfGame(game: BuiltInGame): Program {
  const { runs, start, symbols } = ASSEMBLED[game.name];
  const words = runs.flatMap(([first, ...values]) => values.map((value, index) => ({ address: first + index, value })));
  const program = programs.get(game) ?? { name: game.name, game, image: { words, start }, symbols };
  programs.set(game, program);
  if (sources && !program.project) Object.assign(program, sources.openWithLibrary(sources.projectOfGame(game)));
  return program;
}

/** A game that is running goes on, and gains its source. */
export async function loadSources(app: App): Promise<void> {
  sources ??= await import('./bundled-sources.ts').catch(() => undefined);
  if (!sources)
    throw new UsageError("The games' sources and the kit could not be loaded. Is the server still running?");
  app.openProject = sources.openWithLibrary;
  app.library = sources.LIBRARY;
  app.originals = sources.GAME_FILES;
  for (const game of programs.keys()) programOfGame(game);
}
