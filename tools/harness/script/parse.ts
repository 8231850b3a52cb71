/** Reads a whole script before anything runs, and reports its mistakes together. */

import { decodeText } from '../../../asm/source-text.ts';
import { TapeError } from '../../../emulator/tape/frames.ts';
import { UsageError } from '../errors.ts';
import type { Program } from '../program.ts';
import { COMMANDS } from './commands.ts';
import { SCRIPT_HEADER, type Script, type Step } from './step.ts';
import { Words } from './words.ts';

const MAX_LINES = 1_000_000;
const MAX_LINE_LENGTH = 100_000;
const MISTAKES_SHOWN = 20;

function readHeader(words: Words): void {
  const [, version] = words.expect(`the header "${SCRIPT_HEADER}"`, /^script\s+(\d+)/i);
  if (version !== '1') throw new UsageError(`the script is of version ${version}, and this type30 reads version 1`);
}

function linesOf(name: string, content: string | Uint8Array): string[] {
  try {
    return decodeText(content).split('\n');
  } catch (error) {
    throw error instanceof TapeError ? new UsageError(`${name}: ${error.message}`) : error;
  }
}

/** Throws a `UsageError` with a line `FILE:LINE: error: ...` for each mistake. */
export function parseScript(name: string, content: string | Uint8Array, program: Program, memoryWords: number): Script {
  const lines = linesOf(name, content);
  if (lines.length > MAX_LINES) throw new UsageError(`${name}: a script may have at most ${MAX_LINES} lines`);
  const steps: Step[] = [];
  const mistakes: string[] = [];
  for (const [index, text] of lines.entries()) {
    try {
      if (text.length > MAX_LINE_LENGTH) throw new UsageError(`a line may have at most ${MAX_LINE_LENGTH} characters`);
      const words = new Words(text, program, memoryWords);
      if (words.atEnd) continue;
      if (words.take('type30')) readHeader(words);
      else for (const action of [words.choose(COMMANDS)(words)].flat()) steps.push({ ...action, line: index + 1 });
      words.end();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      if (mistakes.push(`${name}:${index + 1}: error: ${error.message}`) === MISTAKES_SHOWN) break;
    }
  }
  if (mistakes.length > 0) throw new UsageError(mistakes.join('\n'));
  return { name, steps };
}
