/** Keeps the current program in the tab's `sessionStorage`, so that a reload opens it again with its setup. */

import { optional, record, text } from '../../../emulator/schema.ts';
import { formatLaunchData, parseLaunchData } from '../../program/launch-data.ts';
import type { App } from '../logic/app.ts';
import { jsonSlot, Store } from '../logic/store.ts';
import { programOfGame } from './games.ts';

const SLOT = jsonSlot(
  'program',
  'the current program',
  record({ fragment: text('text'), version: text('text'), origin: optional(text('text')), launch: text('text') }),
);
/** A failure is not reported: the page then opens what its address names, and edits are among the drafts. */
export const tabStore = new Store(
  () => sessionStorage,
  () => {},
);

/** `version` identifies the last program that `type30 play` sent, if any. */
export function rememberAcrossReloads(app: App, version: () => string): void {
  addEventListener('pagehide', () => {
    const { current } = app;
    tabStore.remove(SLOT.key);
    tabStore.write(SLOT, {
      fragment: location.hash,
      version: version(),
      origin: current.origin,
      launch: formatLaunchData(current),
    });
  });
}

/** Returns false if the tab had no program at this address, or if `type30 play` has sent another since. */
export async function restoreAfterReload(app: App, version: string): Promise<boolean> {
  const stored = tabStore.read(SLOT);
  if (stored?.fragment !== location.hash || stored.version !== version) return false;
  if (stored.origin !== 'game') await app.loadSources();
  const launch = parseLaunchData(stored.launch, app.openProject);
  // A game comes from this page's own build, which may be newer.
  const game = stored.origin === 'game' && launch.program.game;
  const program = game ? programOfGame(game) : launch.program;
  app.open({ ...launch, program, origin: stored.origin });
  return true;
}
