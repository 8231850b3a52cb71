/** Opens the program that a command line names, with `openProgram` and the disk. */

import { existsSync, readFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { parseSymbols } from '../../asm/output/symbol-file.ts';
import { decodeText } from '../../asm/source/text.ts';
import type { AssembleOptions, Assembly, SourceFile } from '../../asm/types.ts';
import { MAX_TAPE_LINES } from '../../emulator/devices/reader.ts';
import { isBinaryTape, readTape } from '../../emulator/tape/read.ts';
import { isTextTape } from '../../emulator/tape/text.ts';
import { findGame } from '../../roms/games.ts';
import { whyNotForReader, whyUnusable } from '../program/inspect.ts';
import { assembleSources, decodeSnapshot, type IncludeSearch, LIBRARY_FOLDER, openProgram } from '../program/open.ts';
import { firstError, type Program } from '../program/program.ts';
import { type Project, type TextFile, withDialect } from '../program/project.ts';
import type { MappedSymbol } from '../program/source-map.ts';
import { PROGRAM_FILE, type ScriptSource, SYMBOLS_FILE } from '../script/source.ts';
import { ProgramError, UsageError } from '../text/errors.ts';
import { builtGame } from './built-games.ts';
import { isMissingFile } from './fs-errors.ts';
import { readInput } from './inputs.ts';
import { jsonMistake } from './json.ts';
import { KIT_FOLDER } from './kit.ts';
import { withKitHints } from './kit-hints.ts';
import { PACKAGE_ROOT } from './package.ts';
import { pathFrom } from './paths.ts';
import { printMessage } from './streams.ts';

const RELEASE_1 = join(PACKAGE_ROOT, 'roms', 'release-1');

export interface DiskOptions extends AssembleOptions {
  /** Searched for included files, before the library. */
  readonly folders?: readonly string[];
}

export const diskSearch = ({ folders = [] }: DiskOptions): IncludeSearch => ({
  read(path, from, folder = dirname(from)) {
    const name = pathFrom(folder, path);
    try {
      return { name, content: readInput(name) };
    } catch (error) {
      if (isMissingFile(error)) return undefined;
      throw error;
    }
  },
  searchPath: [...folders, KIT_FOLDER],
});

/** A built-in game's name always means the game; `./lander` is a file. */
const pathOf = (name: string): string => (findGame(name) ? join(PACKAGE_ROOT, 'roms', name, `${name}.mac`) : name);

export const readSource = (name: string): SourceFile & { content: Uint8Array } => ({
  name: pathOf(name),
  content: readInput(pathOf(name)),
});

export const readTapeBytes = (path: string): Uint8Array => readInput(path, 'the tape', MAX_TAPE_LINES);

/** Reads a tape for the reader, and warns if it is text that a PDP-1 program would not understand. */
export function readTapeFile(path: string): Uint8Array {
  const tape = readTapeBytes(path);
  const problem = whyNotForReader(path, tape);
  if (problem) printMessage(`warning: ${problem}\n`);
  return tape;
}

/** Reads a symbol tape, or a file from `asm --symbols`. */
export function readSymbols(path: string, bytes = readInput(path, 'the symbols')): Map<string, number> {
  const symbols = parseSymbols(bytes);
  if (typeof symbols !== 'string') return symbols;
  const mistake = isBinaryTape(bytes) || isTextTape(bytes) ? undefined : jsonMistake(decodeText(bytes));
  throw new UsageError(`cannot read the symbols ${path}: ${mistake ?? symbols}`);
}

export function assembleFiles(sources: readonly SourceFile[], options: DiskOptions = {}): Assembly {
  return assembleSources(sources, { ...options, ...diskSearch(options) });
}

/**
 * Returns a program even if its source has errors; `checkProgram` reports them. A script can choose the program: with
 * no names, the one that it carries, and in version 1, release 1's build of a named game.
 */
export function openNamed(names: readonly string[], options: DiskOptions = {}, script?: ScriptSource): Program {
  const [name] = names;
  if (names.length === 0 && script) return programInScript(script);
  if (names.length === 0) throw new UsageError("missing required argument 'program'");
  const old = script?.version === 1 && names.length === 1 ? release1Game(name) : undefined;
  return old ?? openFiles(names, options);
}

/** `sources` are the named files, for a caller that has read them already. */
export function openFiles(names: readonly string[], options: DiskOptions, sources = names.map(readSource)): Program {
  const [name] = names;
  const { noTitle = false, dialect } = options;
  const paths = names.map(pathOf);
  const folder = findGame(name) ? PACKAGE_ROOT : dirname(paths[0]);
  // A project names a file as its source does, so that the page finds the same one. Sources get relative names, so
  // that a link or a published page does not reveal where they lie.
  const projectNames = new Map(paths.map((path) => [path, relative(folder, path)]));
  const disk = diskSearch(options);
  const read: IncludeSearch['read'] = (path, from, searched) => {
    const file = disk.read(path, from, searched);
    const base = searched ? LIBRARY_FOLDER : dirname(projectNames.get(from) ?? '');
    if (file && !projectNames.has(file.name)) projectNames.set(file.name, isAbsolute(path) ? path : join(base, path));
    return file;
  };
  const search = { ...disk, read };
  const game = findGame(name);
  const isAsBuilt = game && names.length === 1 && !Object.values(options).some(Boolean);
  const assembly = isAsBuilt ? builtGame(name, sources[0], search) : undefined;
  const opened = assembly ? { bytes: sources[0].content, assembly } : openProgram(sources, { ...options, ...search });
  const program: Program = { ...opened, name, game };
  const files = program.assembly && filesIn(program.assembly, paths, projectNames);
  return { ...program, project: files && withDialect({ ...files, noTitle }, dialect) };
}

function filesIn(
  { files }: Assembly,
  paths: readonly string[],
  names: ReadonlyMap<string, string>,
): Omit<Project, 'noTitle'> {
  const fileAt = (path: string): TextFile => ({
    name: (names.get(path) ?? path).replaceAll(sep, '/'),
    content: (files.get(path) ?? []).map((line) => `${line}\n`).join(''),
  });
  const included = [...files.keys()].filter((path) => !paths.includes(path));
  return { sources: paths.map(fileAt), included: included.map(fileAt) };
}

const symbolsOfKind = (kind: string, values: Iterable<[string, number]>): MappedSymbol[] =>
  Array.from(values, ([name, value]) => ({ name, value, kind }) as MappedSymbol);

/** Takes every symbol of a file for a label, since the file does not say which are. */
export const readLabels = (path: string, bytes?: Uint8Array): MappedSymbol[] =>
  symbolsOfKind('label', readSymbols(path, bytes));

function programInScript({ name, files }: ScriptSource): Program {
  const [snapshot, labels] = [files.get(PROGRAM_FILE), files.get(SYMBOLS_FILE)];
  if (!snapshot) throw new UsageError(`name a program to run: the script ${name} carries none`);
  const symbols = labels && readLabels(`in ${name}`, labels);
  return { name, snapshot: decodeSnapshot(name, snapshot), symbols };
}

/** Undefined unless the name is that of a game which release 1 had. */
export function release1Game(name: string): Program | undefined {
  if (!findGame(name) || !existsSync(join(RELEASE_1, `${name}.rim`))) return undefined;
  const read = (suffix: string): Buffer => readFileSync(join(RELEASE_1, name + suffix));
  const byKind: Record<string, Record<string, number>> = JSON.parse(read('.symbols.json').toString());
  const symbols = Object.entries(byKind).flatMap(([kind, values]) => symbolsOfKind(kind, Object.entries(values)));
  // An image, as in release 1: running the tape's loader would leave other values in memory and the registers.
  return { name, game: findGame(name), image: readTape(read('.rim')), symbols };
}

/** Prints to stderr. The renderer is loaded only when there is something to print. */
export async function showDiagnostics(assembly: Assembly): Promise<void> {
  if (assembly.diagnostics.length === 0) return;
  const { renderDiagnostics } = await import('../../asm/diagnostics/render.ts');
  const hinted = assembly.ok ? assembly : await withKitHints(assembly);
  printMessage(renderDiagnostics(hinted));
}

/** Shows a source's diagnostics, and throws a `ProgramError` if it cannot be run or is no source at all. */
export async function checkProgram({ name, bytes, assembly }: Program): Promise<void> {
  if (!assembly) return;
  const error = firstError(assembly);
  const unusable = bytes && (error || assembly.words.length === 0) && whyUnusable(name, bytes);
  if (unusable) throw new ProgramError(unusable);
  await showDiagnostics(assembly);
  const untitled = assembly.diagnostics.some(({ code }) => code === 'title');
  const cure = untitled ? '. Its first line looks like code, so try --no-title' : '';
  if (error) throw new ProgramError(`${error.place.file} has errors${cure}`);
  if (assembly.words.length === 0) throw new ProgramError(`${name} holds no program`);
}
