/** The page's entry point: mounts the views, opens the first program, and runs the machine on each animation frame. */

import { LAUNCH_DATA_ID, parseLaunchData } from '../program/launch-data.ts';
import { messageOf, UsageError } from '../text/errors.ts';
import { App } from './logic/app.ts';
import { Store } from './logic/store.ts';
import { byId } from './views/dom.ts';
import { mountGamePanel } from './views/game-panel.ts';
import { mountInputs } from './views/inputs.ts';
import { learnLayout } from './views/keyboard.ts';
import { warn, warnOfRun, withdraw } from './views/messages.ts';
import { mountNotices } from './views/notices.ts';
import { focusTube, mountPanels, mountWhenShown } from './views/panels.ts';
import { mountPlay } from './views/play.ts';
import { mountSave } from './views/save.ts';
import { mountTransport } from './views/transport.ts';
import { mountTubes } from './views/tube.ts';
import { mountTypewriter } from './views/typewriter.ts';

/** A view reports a user's mistake by throwing a `UsageError`. Any other error is a bug, and is also logged. */
function showUncaughtErrors(): void {
  const show = (event: Event, error: unknown): void => {
    if (error instanceof UsageError) event.preventDefault();
    if (error) warnOfRun(messageOf(error));
  };
  addEventListener('error', (event) => show(event, event.error));
  addEventListener('unhandledrejection', (event) => show(event, event.reason));
}

function animate(app: App): void {
  const frame = (frameMs: number): void => {
    requestAnimationFrame(frame);
    app.frame(frameMs, () => performance.now());
  };
  requestAnimationFrame(frame);
  document.addEventListener('visibilitychange', () => app.pacer.suspend());
}

async function main(): Promise<void> {
  showUncaughtErrors();
  const app = new App(new Store(() => localStorage, warn, withdraw));
  const stage = [mountInputs, mountTubes, mountTransport, mountNotices];
  const panels = [mountPlay, mountGamePanel, mountSave, mountTypewriter, mountPanels];
  for (const mount of [...stage, ...panels]) mount(app);
  mountWhenShown(app, 'console', async () => (await import('./views/console.ts')).mountConsole);
  mountWhenShown(app, 'keys', async () => (await import('./views/keys.ts')).mountKeys);
  const launchData = byId(LAUNCH_DATA_ID).textContent;
  // The single file that `type30 publish` writes has neither the editor nor the other games.
  if (import.meta.env.MODE === 'single') {
    for (const part of document.querySelectorAll('[data-site-only]')) (part as HTMLElement).hidden = true;
    const [{ openProject }] = await Promise.all([import('../program/open-project.ts'), learnLayout()]);
    app.open(parseLaunchData(launchData, openProject));
  } else {
    const [{ mountSite }] = await Promise.all([import('./site/site.ts'), learnLayout()]);
    await mountSite(app, launchData);
  }
  animate(app);
  // In a frame, as beside an editor, the page must not take the keyboard from what the user is typing in.
  if (self === top || document.hasFocus()) focusTube();
}

main();
