/** The page without its DOM. */

import { findGame } from '../../../roms/games.ts';
import { scores } from '../../../roms/shark/scores.ts';
import { settings } from '../../../roms/shark/settings.ts';
import { openProject, projectOf } from '../../../tools/program/open-project.ts';
import { App } from '../../../tools/web/logic/app.ts';
import { choicesSlot } from '../../../tools/web/logic/game-store.ts';
import { scoresSlot } from '../../../tools/web/logic/score-keeper.ts';
import { Store } from '../../../tools/web/logic/store.ts';
import { sourceOf } from '../../support/programs.ts';

/** A store over a map that refuses to grow past `room` characters, as a browser's does. */
export function storeWith(entries = {}) {
  const items = new Map(Object.entries(entries));
  const warnings = [];
  const backing = {
    room: Infinity,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if ([...new Map([...items, [key, value]]).values()].join('').length > this.room) throw new Error('quota');
      items.set(key, value);
    },
  };
  const store = new Store(
    () => backing,
    (message) => warnings.push(message),
  );
  return { store, items, warnings, backing };
}

export const projectWith = (content, name = 'test.mac') => projectOf([{ name, content }]);

/** An app, with a program open if `lines` are given, and a way to let wall time pass at a monitor's rate. */
export function appFor(lines, store = storeWith().store) {
  const app = new App(store);
  app.openProject = (project, game) => openProject(project, app.library, game);
  if (lines) app.open({ program: openProject(projectWith(sourceOf(lines))) });
  let wallMs = 0;
  const pass = (ms, hertz = 100) => {
    app.frame(wallMs, () => 0);
    for (let left = Math.round((ms * hertz) / 1000); left > 0; left--) {
      wallMs += 1000 / hertz;
      app.frame(wallMs, () => 0);
    }
  };
  return { app, pass };
}

/** The text on the typewriter's paper. */
export const paperOf = ({ sheet, machine }) => sheet.runs(machine.timeUs).reduce((text, run) => text + run.text, '');

export const SHARK = findGame('shark');
export const CHOICES_SLOT = choicesSlot(SHARK, settings);
export const SCORES_SLOT = scoresSlot(SHARK, scores);
