/** An output appears whole or not at all, and never takes the place of an input or of another output. */

import fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../harness/errors.ts';
import { filesRead } from './inputs.ts';
import { attempt, CAUSES, patiently, statOf } from './system.ts';

const STANDARD_OUTPUT = 1;

function writeAll(descriptor: number, content: string | Uint8Array): void {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  for (let done = 0; done < bytes.length; ) done += patiently(() => fs.writeSync(descriptor, bytes, done));
}

/** Writes to standard output at once, so that nothing piles up in memory behind a slow reader. */
export function print(content: string | Uint8Array): void {
  attempt('write to standard output', () => writeAll(STANDARD_OUTPUT, content));
}

export const isStandardOutput = (path: string): boolean => path === '-' || path === '/dev/stdout';

/** Where a file is or will be, past every link, even one that leads to nothing yet. */
function placeOf(path: string): string {
  const folder = fs.realpathSync.native(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? placeOf(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}

/** The same for every name of one file. Devices and pipes, which cannot be overwritten, have none. */
function identity(path: string): string | undefined {
  const stat = statOf(path);
  if (!stat) return placeOf(path);
  return stat.isFile() ? `${stat.dev}:${stat.ino}` : undefined;
}

/** The place of each output that the run in hand has yet to write, and the use that it is kept for. */
const claims = new Map<string, string>();
const NAMED_TWICE = 'it is named for two outputs';

interface Terms {
  /** As it was given to `claimOutputs`. */
  readonly use?: string;
  /** All the files read, unless others are named. */
  readonly inputs?: Iterable<string>;
}

/** Refuses outputs that could not be written, or would replace an input or another output. Gives their places. */
export function checkOutputs(paths: readonly string[], { use, inputs = filesRead().keys() }: Terms = {}): Set<string> {
  const existing = [...inputs].filter((input) => fs.existsSync(input));
  const inputAt = new Map(existing.map((input) => [identity(input), input]));
  const places = new Set<string>();
  const take = (place: string): boolean => {
    const free = !places.has(place) && (claims.get(place) ?? use) === use;
    places.add(place);
    return free;
  };
  for (const path of paths) {
    if (isStandardOutput(path)) {
      if (!take('-')) throw new UsageError('standard output is named for two outputs');
      continue;
    }
    attempt(`write ${path}`, () => {
      const stat = statOf(path);
      if (path.endsWith('/') || stat?.isDirectory()) throw new Error(CAUSES.EISDIR);
      const file = identity(path);
      if (file === undefined) return;
      if (inputAt.has(file)) throw new Error(`it is the input ${inputAt.get(file)}`);
      const place = stat ? fs.realpathSync.native(path) : placeOf(path);
      if (!take(place)) throw new Error(NAMED_TWICE);
      fs.accessSync(stat ? path : dirname(place), fs.constants.W_OK);
    });
  }
  return places;
}

/** Checks outputs before a run, and keeps them for one use, which may write them as often as it likes. */
export function claimOutputs(paths: readonly string[], terms: Terms & { use: string }): void {
  for (const place of checkOutputs(paths, terms)) claims.set(place, terms.use);
}

/** Makes a folder for a series of outputs unless it is there, and gives the names that it already holds. */
export function openFolder(path: string, series: RegExp): string[] {
  return attempt(`write in the folder ${path}`, () => {
    fs.mkdirSync(path, { recursive: true });
    fs.accessSync(path, fs.constants.W_OK);
    const folder = fs.realpathSync.native(path);
    if (claims.has(folder)) throw new Error(NAMED_TWICE);
    const clash = [...claims.keys()].find((place) => dirname(place) === folder && series.test(basename(place)));
    if (clash) throw new Error(`${basename(clash)} is named for two outputs`);
    return fs.readdirSync(path);
  });
}

const unfinished = new Set<Output>();

/** For the end of a run, of any kind: leaves no half-written file behind, and no claim. */
export function releaseOutputs(): void {
  for (const output of unfinished) output.discard();
  claims.clear();
}

/** Gives back the permissions that the umask took away. */
function restoreMode(descriptor: number, mode: number): void {
  try {
    fs.fchmodSync(descriptor, mode & 0o777);
  } catch {
    // Some disks keep no permissions, which is no reason to lose the output.
  }
}

/** A file written bit by bit, beside its place, and moved there when it is whole. `-` is standard output. */
export class Output {
  #descriptor: number | undefined;
  readonly #move: { from: string; to: string } | undefined;

  constructor(readonly path: string) {
    if (isStandardOutput(path)) return;
    const stat = this.#attempt(() => statOf(path));
    if (!stat || stat.isFile()) {
      const to = this.#attempt(() => placeOf(path));
      this.#move = { from: join(dirname(to), `.type30-${process.pid}-${process.hrtime.bigint()}.part`), to };
    }
    this.#descriptor = this.#attempt(() => fs.openSync(this.#move?.from ?? path, this.#move ? 'wx' : 'w', stat?.mode));
    unfinished.add(this);
    if (stat && this.#move) restoreMode(this.#descriptor, stat.mode);
  }

  write(content: string | Uint8Array, position?: number): void {
    this.#attempt(() => {
      if (position === undefined) writeAll(this.#descriptor ?? STANDARD_OUTPUT, content);
      else if (this.#move) fs.writeSync(this.#descriptor as number, Buffer.from(content), 0, undefined, position);
    });
  }

  commit(): void {
    this.#attempt(() => {
      this.#close();
      if (this.#move) fs.renameSync(this.#move.from, this.#move.to);
    });
    unfinished.delete(this);
  }

  discard(): void {
    if (!unfinished.delete(this)) return;
    this.#close();
    if (this.#move) fs.rmSync(this.#move.from, { force: true });
  }

  #close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }

  #attempt<T>(action: () => T): T {
    return attempt(`write ${this.path}`, action);
  }
}

export interface OutputFile {
  readonly path: string;
  readonly content: string | Uint8Array;
}

/** All of the files are written, or none is touched. */
export function writeOutputs(files: readonly OutputFile[], terms: Terms = {}): void {
  checkOutputs(
    files.map(({ path }) => path),
    terms,
  );
  const outputs: Output[] = [];
  try {
    for (const { path, content } of files) {
      outputs.push(new Output(path));
      outputs.at(-1)?.write(content);
    }
    for (const output of outputs) output.commit();
  } finally {
    for (const output of outputs) output.discard();
  }
}
