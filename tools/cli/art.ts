/** `type30 art`: turns a drawing into a table that the kit can draw. */

import { type Command, InvalidArgumentError, Option } from 'commander';
import { FRAME_US } from '../../roms/kit/game.ts';
import { MAX_MEDIA_BYTES, MediaError } from '../../roms/kit/media.ts';
import type { Point } from '../../roms/kit/picture.ts';
import { type Art, convert, MAX_DOTS, type Request, sourceOf } from '../art/convert.ts';
import { boundsOf } from '../art/drawing.ts';
import { KINDS } from '../art/kinds.ts';
import { labelFor } from '../art/label.ts';
import { readDrawing } from '../art/read.ts';
import { isFreeLabel, Trial } from '../art/trial.ts';
import { readInput } from '../node/inputs.ts';
import { type OutputFile, writeOutputs } from '../node/outputs.ts';
import { onlyReplace, PICTURES_ONLY } from '../node/overwrite.ts';
import { printMessage } from '../node/streams.ts';
import { FileError, quote, UsageError } from '../text/errors.ts';
import { counted, microseconds } from '../text/format.ts';
import { warn } from './failure.ts';
import { wholeNumber } from './values.ts';

interface Options extends Request {
  readonly label?: string;
  readonly output: string;
  readonly screenshot?: string;
}

const MOST_WARNINGS = 20;
const TABLES_ONLY = onlyReplace('a table from type30 art', (content) => /^\/.*made by type30 art/.test(`${content}`));

function place(text: string): Point {
  const [, x, y] = /^(-?\d{1,3}), *(-?\d{1,3})$/.exec(text) ?? [];
  if (x === undefined) throw new InvalidArgumentError('It must be two whole decimal numbers, such as 100,-50.');
  return { x: Number(x), y: Number(y) };
}

function describeCost(label: string, { kind, tables }: Art, { words, timeUs }: ReturnType<Trial['cost']>): string {
  const [{ dots }] = tables;
  const { left, right, bottom, top } = boundsOf(dots);
  const what = `${kind} of ${counted(dots.length, 'dot')}, ${Math.round(right - left)} by ${Math.round(top - bottom)} units`;
  const rotations = tables.length > 1 ? `, in ${tables.length} rotations` : '';
  const share = `${((100 * timeUs) / FRAME_US).toFixed(1)}% of a frame`;
  return `${label}: ${what}${rotations}. It takes ${counted(words, 'word')}, and ${microseconds(timeUs)} to draw (${share})\n`;
}

async function makeArt(file: string, options: Options): Promise<void> {
  const { as, output, screenshot } = options;
  if (as === 'outline' && options.rotations !== undefined) {
    throw new UsageError('an outline is turned as it is drawn, so --rotations is only for a sprite or a list');
  }
  if (options.label !== undefined && !isFreeLabel(as, options.label)) {
    throw new UsageError(
      `--label ${quote(options.label)} is not a name of letters and digits, or already has a meaning`,
    );
  }
  const art = convert(await readDrawing(file, readInput(file, '', MAX_MEDIA_BYTES)), options);
  const trial = new Trial(art);
  const { label, note } = options.label === undefined ? labelFor(file, as) : { label: options.label, note: undefined };
  const files: OutputFile[] = [{ path: output, content: sourceOf(art, label), overwriteCheck: TABLES_ONLY }];
  if (screenshot) files.push({ path: screenshot, content: await trial.photograph(), overwriteCheck: PICTURES_ONLY });
  writeOutputs(files);
  for (const warning of art.warnings.slice(0, MOST_WARNINGS)) warn(`${file}: ${warning}`);
  if (art.warnings.length > MOST_WARNINGS) warn(`${file}: and ${art.warnings.length - MOST_WARNINGS} more`);
  if (note) warn(note);
  printMessage(describeCost(label, art, trial.cost()));
}

export function define(command: Command): void {
  const defaults = (key: 'size' | 'dots'): string =>
    Object.entries(KINDS)
      .map(([name, kind]) => `${name} ${kind[key]}`)
      .join(', ');
  command
    .description('Turn a drawing into a MACRO table for the kit to draw, and say what it costs.')
    .argument('<file>', 'an SVG, a PNG or a drawing in characters')
    .addOption(new Option('--as <kind>', 'the kind of table').choices(Object.keys(KINDS)).default('sprite'))
    .option(
      '--size <units>',
      `the longer side, in screen units (default: ${defaults('size')}; 4 for each character or pixel of pixel art)`,
      wholeNumber(1, 1020),
    )
    .option(
      '--dots <n>',
      `the most dots (default: ${defaults('dots')}; one for each character or pixel of pixel art)`,
      wholeNumber(1, MAX_DOTS),
    )
    .option(
      '--rotations <n>',
      'make this many tables, evenly turned, after a table of their addresses',
      wholeNumber(1, 256),
    )
    .option('--frame', 'size and centre the whole picture, margins included, not just what is drawn')
    .option('--at <x,y>', 'move the drawing by this many screen units', place)
    .option('--label <name>', "the first label (default: the file's stem)")
    .option('-o, --output <file>', 'the table', '-')
    .option('--screenshot <file>', 'draw it on the emulator, and save the tube as a PNG')
    .action((file: string, options: Options) =>
      makeArt(file, options).catch((error) => {
        throw error instanceof MediaError ? new FileError(file, error.message) : error;
      }),
    );
}
