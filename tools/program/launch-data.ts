/** A program and its setup as JSON, which `play` and `publish` put in the page. It needs no version: both ship together. */

import { base64urlnopad } from '@scure/base';
import { findGame } from '../../roms/games.ts';
import type { Launch, Program } from './program.ts';
import type { Project } from './project.ts';

/** Do not change the id: `publish` recognises by it an earlier page that it may replace. */
export const LAUNCH_DATA_ID = 'parcel';
export const LAUNCH_DATA_TAG = `<script id="${LAUNCH_DATA_ID}" type="application/json">`;
/** The server sends each later version of the program as an event at this path. */
export const EVENTS_PATH = 'events';

/** What `type30 play` adds to each program that it sends. */
export interface Delivery {
  /** Identifies the process, whose options stay the same for as long as it runs. */
  readonly server?: string;
  /** Counts the saves, so that saving a file unchanged restarts it too. */
  readonly serial?: number;
  /** Why the last save could not be used. The program is then the one from before it. */
  readonly problem?: string;
}

/** One line, with every `<` escaped so that it cannot close the script element. */
export function formatLaunchData({ program, title, setup, inputs, wiring }: Launch, delivery: Delivery = {}): string {
  const { name, game, project, tape, image, snapshot, symbols, about } = program;
  const data = { name, game: game?.name, project, tape: tape && base64urlnopad.encode(tape), image, snapshot, symbols };
  return JSON.stringify({ ...data, about, title, setup, inputs, wiring, ...delivery }).replaceAll('<', '\\u003c');
}

/** The caller supplies `openProject`, so that the page can play a game before it has fetched the assembler. */
export function parseLaunchData(text: string, openProject: (project: Project) => Program): Launch & Delivery {
  const { name, game, project, tape, image, snapshot, symbols, about, ...rest } = JSON.parse(text);
  const opened = project ? openProject(project) : { tape: tape && base64urlnopad.decode(tape), image, symbols, about };
  return { ...rest, program: { ...opened, name, snapshot, game: findGame(game) } };
}

export function withLaunchData(html: string, data: string): string {
  return html.replace(LAUNCH_DATA_TAG, (tag) => tag + data);
}
