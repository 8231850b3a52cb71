/** The tapes that the benchmark runs on both emulators. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { punchRim } from '../../emulator/tape/rim.ts';
import { GAMES } from '../../roms/games.ts';
import { PACKAGE_ROOT } from '../node/package.ts';
import { assembleFiles, readSource } from '../node/program.ts';

export interface Workload {
  readonly name: string;
  readonly tape: Uint8Array;
  /** These three are octal. */
  readonly tapeStart: string;
  readonly start: string;
  readonly testWord: string;
}

const THRUST = '100000';
const PUBLIC_TAPES = ['lunar-lander', 'spacewar-4.8', 'minskytron'];

function fromImage(name: string, image: Parameters<typeof punchRim>[0], testWord: string): Workload {
  const start = (image.start ?? 0).toString(8);
  return { name, tape: punchRim(image), tapeStart: start, start, testWord };
}

interface TapeRecord {
  readonly id: string;
  readonly repo: string;
  readonly path: string;
  readonly tapeStart: string;
  readonly settings: { readonly start: string | null; readonly testWord: string };
}

function publicTapes(corpus: string): Workload[] {
  const list = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'test/data/tapes.json'), 'utf8'));
  return (Object.values(list).find(Array.isArray) as TapeRecord[])
    .filter(({ id }) => PUBLIC_TAPES.includes(id))
    .map(({ id, repo, path, tapeStart, settings: { start, testWord } }) => {
      const tape = readFileSync(join(corpus, repo, path));
      return { name: `public ${id}`, tape, tapeStart, start: start ?? tapeStart, testWord };
    });
}

export function workloads(corpus: string | undefined): Workload[] {
  return [
    ...(corpus ? publicTapes(corpus) : []),
    ...GAMES.map(({ name }) => fromImage(`game ${name}`, assembleFiles([readSource(name)]), THRUST)),
  ];
}
