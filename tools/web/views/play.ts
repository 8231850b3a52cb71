/** The Play panel: describes the running program and its controls, and opens files that are chosen or dropped. */

import type { DroppedFile } from '../../program/open-project.ts';
import type { App } from '../logic/app.ts';
import { mountControlsHelp } from './controls-help.ts';
import { byId, setText, withCode } from './dom.ts';
import { chooseFiles, readFiles } from './files.ts';
import { scrollToTube } from './panels.ts';

const UNKNOWN_SUMMARY = 'Two players have four buttons each. The switches and the typewriter are under Console.';
/** A tape does not say which hardware it was made for. A command line or a published page does. */
const TAPE_HINT = 'An early tape may need step multiply there, and its keys wired to the test word.';

export function mountPlay(app: App): void {
  app.on('load', async () => {
    const { run } = app;
    describe(app);
    if (!run.program.tape && !run.program.snapshot) return;
    const [{ introduce }] = await Promise.all([import('./known-program.ts'), app.loadSources()]);
    if (run !== app.run) return;
    introduce(app);
    describe(app);
  });
  mountControlsHelp(app);
  const demo = byId('demo');
  demo.onclick = () => {
    scrollToTube();
    return app.run.demo ? app.restart() : app.startDemo(Math.random());
  };
  app.on('frame', () => setText(demo, app.run.demo ? 'Stop the demo' : 'Watch a demo'));
  mountOpening(app);
}

function describe({ run, about }: App): void {
  const { program, setup } = run.launch;
  const title = run.launch.title ?? about?.title ?? program.name;
  document.title = `${title} · Type 30`;
  byId('title').textContent = title;
  byId('summary').textContent =
    about?.summary ?? `${UNKNOWN_SUMMARY} ${program.tape && !setup?.mulDiv ? TAPE_HINT : ''}`;
  byId('demo').hidden = !program.game;
  // A program without buttons is worked from the console, so its guide is shown there too.
  const usage = about && Object.keys(about.controls).length === 0 ? about.guide.join(' ') : '';
  byId('usage').replaceChildren(...withCode(usage));
  byId('usage').hidden = usage === '';
}

function mountOpening(app: App): void {
  const open = async (files: readonly DroppedFile[]): Promise<void> => {
    if (files.length === 0) return;
    scrollToTube();
    await (await import('./opening.ts')).openFiles(app, files);
  };
  byId('open').onclick = async () => open(await chooseFiles(true));

  const onDrag = async (event: DragEvent): Promise<void> => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    // Otherwise the browser would navigate to the file, or the editor would paste it.
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle('dropping', event.type === 'dragover');
    if (event.type === 'drop') await open(await readFiles([...event.dataTransfer.files]));
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, { capture: true });
}
