/** Mounts the parts that the site has and a published file lacks: the choice of games, links and the editor. */

import { type BuiltInGame, findGame, GAMES } from '../../../roms/games.ts';
import { messageOf } from '../../text/errors.ts';
import type { EditorPanel } from '../editor/panel.ts';
import type { App } from '../logic/app.ts';
import { isEdited } from '../logic/current.ts';
import { isLink, parseLink } from '../logic/link.ts';
import { button, byId } from '../views/dom.ts';
import { warn, warnOfProgram } from '../views/messages.ts';
import { scrollToTube, showPanel, whenShown } from '../views/panels.ts';
import { addSaveButton, shareLink } from '../views/save.ts';
import { loadSources, programOfGame } from './games.ts';
import { NamedProgram } from './named-program.ts';
import { rememberAcrossReloads, restoreAfterReload } from './reload.ts';
import { saveSource } from './save-source.ts';

function openGame(app: App, game: BuiltInGame): void {
  app.open({ program: programOfGame(game), origin: 'game' });
}

function emblem({ emblem: outline }: BuiltInGame): SVGElement {
  const [svg, path] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  svg.setAttribute('viewBox', '0 0 32 32');
  svg.ariaHidden = 'true';
  path.setAttribute('d', outline);
  svg.append(path);
  return svg;
}

function mountGames(app: App): void {
  for (const game of GAMES) {
    const card = button(game.title, () => {
      scrollToTube();
      // The game that is in play goes on.
      const { program } = app.run;
      if (program.game === game && !program.snapshot && !isEdited(program, app.originals)) return;
      openGame(app, game);
      history.replaceState(null, '', `#${game.name}`);
    });
    card.prepend(emblem(game));
    byId('games').append(card);
    app.on('load', () => {
      card.ariaCurrent = String(app.run.program.game === game);
    });
  }
}

/** The fragment is a link with a source, the name of a game, or `write` for the editor. */
async function openFragment(app: App): Promise<void> {
  const { hash } = location;
  const game = findGame(hash.slice(1));
  if (game) openGame(app, game);
  if (hash === '#write') showPanel('write');
  if (!isLink(hash)) return;
  const { setup, ...project } = await parseLink(hash);
  await app.loadSources();
  app.open({ program: app.openProject(project), setup, origin: hash });
}

/** The editor's script is fetched when its panel first shows. */
function mountEditor(app: App): void {
  let panel: EditorPanel | undefined;
  let askedForSource = false;
  byId('read-source').addEventListener('click', () => {
    askedForSource = true;
    showPanel('write');
  });
  whenShown('write', async () => {
    const editor = await app
      .loadSources()
      .then(() => import('../editor/panel.ts'))
      .catch(() => undefined);
    if (!editor) warn('The editor could not be loaded. Is the server still running?');
    else if (!panel) panel = new editor.EditorPanel(app, askedForSource);
  });
  app.on('refuse', () => app.current.program.assembly?.ok === false && showPanel('write'));
  app.on('load', () => {
    byId('read-source').hidden = !(app.run.program.project ?? app.run.program.image);
  });
}

/** `launchData` holds the program that the command line named, and is empty if it named none. */
export async function mountSite(app: App, launchData: string): Promise<void> {
  app.loadSources = () => loadSources(app);
  mountGames(app);
  mountEditor(app);
  addSaveButton('Source', 'The text as you have edited it. Several files come as one zip, which this page opens.', () =>
    app.loadSources().then(() => saveSource(app.current)),
  );
  addSaveButton('Link', 'An address that carries the source and its settings, and runs it when opened.', () =>
    app.loadSources().then(() => shareLink(app.current)),
  );

  // The address must not go on naming a game or a link once a file has taken its place.
  app.on('open', () => {
    if (['file', 'reader'].includes(app.current.origin ?? ''))
      history.replaceState(null, '', location.pathname + location.search);
  });
  addEventListener('hashchange', () => openFragment(app));
  if (launchData !== '') await app.loadSources();
  const named = launchData === '' ? undefined : new NamedProgram(app, launchData);
  const version = (): string => named?.version ?? '';
  rememberAcrossReloads(app, version);
  if (await restoreAfterReload(app, version())) {
    if (location.hash === '#write') showPanel('write');
    return;
  }
  const game = findGame(location.hash.slice(1));
  // The command line's program wins over a game's name that an earlier visit left in the URL.
  if (named) named.open();
  else openGame(app, game ?? GAMES[0]);
  if (!game) await openFragment(app).catch((error) => warnOfProgram(messageOf(error)));
}
