/** Opens the program that a command line names, with the labels and the snapshot that its options add. */

import type { Snapshot } from '../../emulator/snapshot.ts';
import { BANK_WORDS } from '../../emulator/word.ts';
import { readInput } from '../node/inputs.ts';
import { openNamed, readLabels, release1Game } from '../node/program.ts';
import { mapOf } from '../program/addresses.ts';
import { decodeSnapshot } from '../program/open.ts';
import { firstError, type Program } from '../program/program.ts';
import type { ScriptSource } from '../script/source.ts';
import { UsageError } from '../text/errors.ts';
import { warn } from './failure.ts';
import type { SetupOptions } from './run-options.ts';
import { assembleOptionsOf } from './source-options.ts';

/** A program changes some of its own instructions, and a tape's words include its variables. */
const LEAST_SHARE_IN_SNAPSHOT = 1 / 3;

/** True if the snapshot's memory holds the program, as far as its words are known. */
function isSnapshotOf(program: Program, { banks }: Snapshot): boolean {
  const words = [...mapOf(program).words.values()].filter(({ kind, value }) => (kind ? kind === 'instruction' : value));
  const kept = words.filter(
    ({ address, value }) => banks[Math.floor(address / BANK_WORDS)]?.[address % BANK_WORDS] === value,
  );
  return kept.length >= LEAST_SHARE_IN_SNAPSHOT * words.length;
}

/** A built-in game's snapshot from release 1 goes on with that release's labels. */
function resumed(program: Program, path: string): Program {
  const snapshot = decodeSnapshot(path, readInput(path, 'the snapshot'));
  const match = [program, release1Game(program.name)].find((each) => each && isSnapshotOf(each, snapshot));
  if (match) return { ...match, snapshot };
  throw new UsageError(
    `${path} is a snapshot of another program than ${program.name}, or of another version, so the labels would be wrong; ` +
      'name it in place of the program, with --symbols for labels',
  );
}

function labelled(program: Program, path: string): Program {
  if (!(program.assembly ?? program.game)) return { ...program, symbols: readLabels(path) };
  throw new UsageError(`--symbols is for a tape or a snapshot, and ${program.name} has labels of its own`);
}

/** Returns a program even if its source has errors; `checkProgram` reports them. */
export function openWithOptions(names: readonly string[], options: SetupOptions, script?: ScriptSource): Program {
  const { title, dialect, I, W, S, symbols, resume } = options;
  const opened = openNamed(names, assembleOptionsOf(options), script);
  const given = [title === false && '--no-title', dialect && '--dialect', I && '-I', W && '-W', S && '-S'];
  const sourceOption = given.find(Boolean);
  if (sourceOption && !opened.assembly) warn(`${sourceOption} does nothing without a source`);
  const program = symbols === undefined ? opened : labelled(opened, symbols);
  return resume === undefined || firstError(program.assembly) ? program : resumed(program, resume);
}
