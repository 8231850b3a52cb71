/** The options that say how a source is assembled, for every command that takes one. */

import { statSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { WARNINGS, type WarningCode } from '../../asm/diagnostics/codes.ts';
import { type AssembleOptions, DIALECTS, type Dialect } from '../../asm/types.ts';
import { type DiskOptions, readSymbols } from '../node/program.ts';

type Levels = AssembleOptions['warnings'];

export interface SourceOptions {
  readonly title?: boolean;
  readonly dialect?: Dialect;
  readonly I?: readonly string[];
  readonly W?: Levels;
  readonly S?: string;
}

const WARNING_CODES = Object.keys(WARNINGS) as WarningCode[];

/** As in a C compiler, `-Wno-NAME` wins over `-Werror` in either order. */
function warningLevel(text: string, earlier: Levels = {}): Levels {
  if (text === 'error') return { ...Object.fromEntries(WARNING_CODES.map((code) => [code, 'error'])), ...earlier };
  const [, how, code] = /^(no-|error=)(.*)/.exec(text) ?? [];
  if (WARNING_CODES.includes(code as WarningCode)) return { ...earlier, [code]: how === 'no-' ? 'off' : 'error' };
  throw new InvalidArgumentError(`It must be error, error=NAME or no-NAME. The names: ${WARNING_CODES.join(', ')}.`);
}

function includeFolder(path: string, earlier: readonly string[] = []): string[] {
  try {
    if (statSync(path).isDirectory()) return [...earlier, path];
  } catch {
    // Whatever the cause, it cannot be searched.
  }
  throw new InvalidArgumentError('There is no such folder.');
}

export function dialectOption(): Option {
  return new Option('--dialect <name>', 'whose MACRO a source is in (default: macro1)').choices(DIALECTS);
}

export function addSourceOptions(command: Command): Command {
  return command
    .option('--no-title', "each source's first line is code")
    .addOption(dialectOption())
    .option('-I <folder>', 'look here for included files, before the kit; may be repeated', includeFolder)
    .option(
      '-W <what>',
      'no-NAME turns a warning off; error=NAME makes it an error; error makes them all errors',
      warningLevel,
    )
    .option('-S <file>', 'assemble with the symbols of a symbol tape, or of a file from asm --symbols');
}

export function assembleOptionsOf({ title, dialect, I, W, S }: SourceOptions): DiskOptions {
  const symbols = S === undefined ? undefined : readSymbols(S);
  return { noTitle: title === false, dialect, folders: I, warnings: W, symbols };
}
