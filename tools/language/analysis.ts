/** One version of one program, as the language service knows it. All but its assembly is worked out on first use. */

import type { Token } from '../../asm/parse/record.ts';
import type { PassOptions } from '../../asm/pass/pass.ts';
import type { AssembleOptions, Assembly, Place } from '../../asm/types.ts';
import { assembleSources, findInclude, type IncludeSearch } from '../program/open.ts';
import type { TextFile } from '../program/project.ts';
import { Names, type ScopedToken } from './names.ts';
import { applyEdits, type Edit, type Location, type Position, Positions } from './positions.ts';

/** What a host supplies. */
export interface ProgramFiles extends IncludeSearch<TextFile> {
  readonly sources: readonly TextFile[];
  readonly options: AssembleOptions;
  /** The text of a file that `read` has found. */
  textOf(file: string): string | undefined;
  /** The files of the kit. */
  readonly kit: readonly TextFile[];
}

/** The errors that may end an assembly early. */
const FATAL = new Set(['include', 'encoding', 'unterminated', 'limit']);

function assembleWith(files: ProgramFiles, more: PassOptions = {}): Assembly {
  return assembleSources(files.sources, { ...files.options, ...more, read: files.read, searchPath: files.searchPath });
}

export class Analysis {
  #whole: Assembly | undefined;
  #names: Names | undefined;
  readonly #positions = new Map<string, Positions>();

  /** `assembly` is what the command would make, and gives the diagnostics. */
  constructor(
    readonly files: ProgramFiles,
    readonly assembly = assembleWith(files),
  ) {}

  /** An assembly that has gone on to the end, so that a source that is half typed still gets its answers. */
  get whole(): Assembly {
    const { assembly, files } = this;
    this.#whole ??= assembly.diagnostics.some(({ code }) => FATAL.has(code))
      ? assembleWith(files, { keepGoing: true })
      : assembly;
    return this.#whole;
  }

  get names(): Names {
    this.#names ??= new Names(this.whole, this.files.sources, (path, from) => {
      try {
        return findInclude(path, from, this.files);
      } catch {
        // The assembly says why it cannot be read.
        return undefined;
      }
    });
    return this.#names;
  }

  /** A file that the program no longer includes has tokens too. */
  tokensOf(file: string): readonly ScopedToken[] {
    this.names.add({ name: file, content: this.files.textOf(file) ?? '' });
    return this.names.files.get(file) ?? [];
  }

  tokenAt(file: string, position: Position): ScopedToken | undefined {
    const { line, index } = this.positionsOf(file).locate(position);
    // Adds the file to `names`, if the program does not include it.
    this.tokensOf(file);
    return this.names.at(file, line, index);
  }

  positionsOf(file: string): Positions {
    const positions = this.#positions.get(file) ?? new Positions(this.files.textOf(file) ?? '');
    this.#positions.set(file, positions);
    return positions;
  }

  locate({ line: { file, number }, from, to }: Token): Location {
    return { file, range: this.positionsOf(file).range(number, from, to) };
  }

  locatePlace({ file, line, column, length }: Place): Location {
    return { file, range: this.positionsOf(file).range(line, column - 1, column - 1 + length) };
  }

  /** Puts a new line above the line of this number, or at the end of the file. */
  insertLine(file: string, line: number, text: string): Edit {
    const positions = this.positionsOf(file);
    const { lineEnd, lineCount } = positions;
    if (line <= lineCount) return { file, range: positions.range(line, 0), newText: text + lineEnd };
    const { length } = positions.text(lineCount);
    return { file, range: positions.range(lineCount, length), newText: (length > 0 ? lineEnd : '') + text + lineEnd };
  }

  isInKit(file: string): boolean {
    return this.files.kit.some(({ name }) => name === file);
  }

  /** The program as it would be after some edits. */
  edited(edits: readonly Edit[]): Analysis {
    const { files } = this;
    const change = ({ name, content }: TextFile): TextFile => {
      const own = edits.filter(({ file }) => file === name);
      return { name, content: applyEdits(content, own) };
    };
    return new Analysis({
      ...files,
      sources: files.sources.map(change),
      read(path, from, folder) {
        const file = files.read(path, from, folder);
        return file && change(file);
      },
      textOf: (name) => change({ name, content: files.textOf(name) ?? '' }).content,
    });
  }
}
