/** A program as the page starts it, and the ways to come by one. */

import { decodeText } from '../../../asm/source-text.ts';
import type { MachineOptions } from '../../../emulator/hardware.ts';
import { looksLikeSnapshot, parseSnapshot } from '../../../emulator/snapshot.ts';
import { isBinaryTape } from '../../../emulator/tape/read.ts';
import type { Game } from '../../../roms/games.ts';
import { UsageError } from '../../harness/errors.ts';
import type { Program } from '../../harness/program.ts';
import type { Switches } from './operator.ts';
import { assembleProject, baseName, MAX_FILES, type Project, projectOf, type TextFile } from './project.ts';
import { messageOf } from './shapes.ts';

export interface Word {
  readonly address: number;
  readonly value: number;
}

export interface Setup {
  readonly options?: MachineOptions;
  readonly switches?: Partial<Switches>;
  readonly start?: number;
  /** Deposited before the start. */
  readonly words?: readonly Word[];
  /** A game's bot plays at first. */
  readonly demo?: boolean;
}

export interface Launch {
  readonly program: Program;
  /** The text behind the program's assembly. */
  readonly project?: Project;
  readonly setup?: Setup;
}

export function launchOfProject(project: Project, library: readonly TextFile[] = [], game?: Game): Launch {
  const name = game?.name ?? baseName(project.sources[0].name);
  return { program: { name, assembly: assembleProject(project, library), game }, project };
}

export interface DroppedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** One tape, one snapshot, or the sources of one program, told by content. Throws a `UsageError` that says why not. */
export function launchOfFiles(files: readonly DroppedFile[], library: readonly TextFile[] = []): Launch {
  if (files.length > MAX_FILES) throw new UsageError(`A program may have at most ${MAX_FILES} files.`);
  const texts: TextFile[] = [];
  for (const { name, bytes } of files) {
    try {
      if (bytes.length === 0) throw new Error('it is empty');
      const content = isBinaryTape(bytes) ? undefined : decodeText(bytes);
      if (content !== undefined && !looksLikeSnapshot(content)) texts.push({ name, content });
      else if (files.length > 1) throw new Error('a tape or a snapshot must come alone');
      else
        return { program: content === undefined ? { name, tape: bytes } : { name, snapshot: parseSnapshot(content) } };
    } catch (error) {
      throw new UsageError(`Cannot open ${name}: ${messageOf(error)}.`);
    }
  }
  return launchOfProject(projectOf(texts, library), library);
}
