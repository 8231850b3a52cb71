/** From the names on a command line to a program: sources, a tape, a snapshot or a built-in game, told by content. */

import { dirname, isAbsolute, join } from 'node:path';
import { assemble } from '../../asm/assemble.ts';
import { decodeText } from '../../asm/source-text.ts';
import type { AssembleOptions, Assembly, SourceFile } from '../../asm/types.ts';
import { MAX_TAPE_LINES } from '../../emulator/devices/reader.ts';
import { looksLikeSnapshot, parseSnapshot, type Snapshot, SnapshotError } from '../../emulator/snapshot.ts';
import { isBinaryTape } from '../../emulator/tape/read.ts';
import { findGame, type Game } from '../../roms/games.ts';
import { ProgramError, UsageError } from '../harness/errors.ts';
import type { Program } from '../harness/program.ts';
import { readInput } from './inputs.ts';
import { PACKAGE_ROOT } from './package.ts';

/** A game's name always means the game. `./lander` is a file. */
export function readSource(name: string): SourceFile {
  const path = findGame(name) ? join(PACKAGE_ROOT, 'roms', name, `${name}.mac`) : name;
  return { name: path, content: readInput(path) };
}

/** An included file is looked for beside the file that includes it. */
export function assembleFiles(sources: readonly SourceFile[], options: AssembleOptions = {}): Assembly {
  const include = (path: string, from: string): SourceFile => {
    const name = isAbsolute(path) ? path : join(dirname(from), path);
    return { name, content: readInput(name) };
  };
  return assemble(sources, { ...options, include });
}

export function gameProgram(name: string): Program & { assembly: Assembly; game: Game } {
  const game = findGame(name);
  if (!game) throw new UsageError(`there is no built-in game called ${name}`);
  const assembly = assembleFiles([readSource(name)]);
  const error = assembly.diagnostics.find(({ severity }) => severity === 'error');
  if (error) throw new ProgramError(`${error.place.file}:${error.place.line}: error: ${error.message}`);
  return { name, game, assembly };
}

export function readTapeFile(path: string): Uint8Array {
  return readInput(path, 'the tape', MAX_TAPE_LINES);
}

export function readSnapshot(path: string, bytes: Uint8Array = readInput(path, 'the snapshot')): Snapshot {
  try {
    return parseSnapshot(decodeText(bytes));
  } catch (error) {
    throw error instanceof SnapshotError ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

function isSnapshot(bytes: Uint8Array): boolean {
  const head = bytes.subarray(0, 200).filter((byte) => byte !== 0 && byte < 0x80);
  return looksLikeSnapshot(String.fromCharCode(...head));
}

/** Shows the assembler's diagnostics on standard error, and throws a `ProgramError` if any is an error. */
export async function openProgram(names: readonly string[], options: AssembleOptions = {}): Promise<Program> {
  const sources = names.map(readSource);
  const [name] = names;
  const bytes = sources[0].content as Uint8Array;
  if (sources.length === 1 && isBinaryTape(bytes)) {
    if (bytes.length > MAX_TAPE_LINES) throw new UsageError(`${name}: a tape may have at most ${MAX_TAPE_LINES} lines`);
    return { name, tape: bytes };
  }
  if (sources.length === 1 && isSnapshot(bytes)) return { name, snapshot: readSnapshot(name, bytes) };
  const assembly = assembleFiles(sources, options);
  if (assembly.diagnostics.length > 0) {
    const { renderDiagnostics } = await import('../../asm/render.ts');
    process.stderr.write(renderDiagnostics(assembly));
  }
  if (!assembly.ok) throw new ProgramError(`${name} has errors`);
  if (assembly.words.length === 0) throw new ProgramError(`${name} holds no program`);
  return { name, assembly, game: findGame(name) };
}
