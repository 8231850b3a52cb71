/** Says what a file is and, if it cannot run, what to do with it. Every command and the page give this one answer. */

import { readSymbolTape, SYMBOLS_ADDRESS } from '../../asm/output/symbol-tape.ts';
import { PERMANENT_SYMBOLS, pseudoLike } from '../../asm/parse/vocabulary.ts';
import { decodeText, isText } from '../../asm/source/text.ts';
import { whyNotDrumFile } from '../../emulator/devices/drum.ts';
import type { Loading } from '../../emulator/loading.ts';
import { Machine } from '../../emulator/machine.ts';
import { describeBlock, MACRO_BLOCKS } from '../../emulator/tape/blocks.ts';
import { TapeError, WordReader } from '../../emulator/tape/lines.ts';
import { readRim } from '../../emulator/tape/rim.ts';
import { isTextTape } from '../../emulator/tape/text.ts';
import { BANK_WORDS, octalAddress } from '../../emulator/word.ts';
import { counted } from '../text/format.ts';
import { findKnownTape, type KnownTape } from './catalogue.ts';
import { kindOf } from './open.ts';
import { type Program, type Setup, whyTooBig } from './program.ts';
import { type Blocks, blocksOn, isTune, isWhole, loadingOf, loads } from './tapes.ts';

export interface Inspection {
  readonly kind: 'read-in' | 'blocks' | 'own-loader' | 'text' | 'data';
  /** Follows "it is", such as "a tape in read-in format". */
  readonly what: string;
  /** What to do with a file that cannot run as it is. Undefined for a good tape, a source or a snapshot. */
  readonly advice?: string;
  /** True for text that looks like MACRO, even if it has errors. */
  readonly isSource?: boolean;
  readonly known?: KnownTape;
}

const FOR_READER = 'If a program reads it, mount it in the reader: --reader FILE';
const ANOTHER_COPY = 'Get another copy';
/** A text is taken for a source if at least this share of its lines look like MACRO. */
const SOURCE_SHARE = 0.1;
/** One such line is enough: a start, an origin, an include, or nothing but octal words. */
const ONLY_IN_MACRO = /^\s*(start( \w+)?|[0-7]+\/|include ".*"|([0-7]{6}\s*)+)\s*$/;
/** A text has fewer control characters than this share. */
const CONTROL_SHARE = 0.02;

/** True for a line that begins with a comment, an origin, a label, an assignment or a word of the language. */
function looksLikeMacro(line: string): boolean {
  if (/^\s*(\/|[0-7]+\/|\w+(,(\s*$|\t|\s{2})|=))/.test(line)) return true;
  const word = /^\s*(?:\w+,\s*)?([a-z]{3,})\b/i.exec(line)?.[1].toLowerCase() ?? '';
  return (
    PERMANENT_SYMBOLS.has(word) ||
    ['include', 'dimension'].includes(word) ||
    pseudoLike(word)?.startsWith(word) === true
  );
}

/** It has no header, but whole fields of 18-bit words in 4 bytes each are no accident. */
const isDrumFile = (bytes: Uint8Array): boolean => bytes.length % (4 * BANK_WORDS) === 0 && !whyNotDrumFile(bytes);

function inspectText(bytes: Uint8Array): Inspection {
  const code = isTextTape(bytes) ? 'FIO-DEC' : 'plain';
  let text: string;
  try {
    text = decodeText(bytes);
  } catch (error) {
    if (!(error instanceof TapeError)) throw error;
    return { kind: 'text', what: `damaged FIO-DEC text: ${error.message}`, advice: ANOTHER_COPY };
  }
  const controls = text.length - text.replace(/[^\s\0\P{Cc}]/gu, '').length;
  if (!isText(text) || controls > Math.max(3, CONTROL_SHARE * text.length)) {
    return { kind: 'data', what: 'neither text nor a tape of a program', advice: FOR_READER };
  }
  const lines = text.split('\n').filter((line) => /\S/.test(line));
  const share = (test: (line: string) => boolean): number => lines.filter(test).length / lines.length;
  // A listing's lines begin with a line number, an address and a word.
  if (share((line) => /^\s*(\d+\s+)?[0-7]{4,6}\s+[0-7]{6}\b/.test(line)) > SOURCE_SHARE) {
    return { kind: 'text', what: "an assembler's listing", advice: 'Use the source or the tape that it was made from' };
  }
  if (share(looksLikeMacro) >= SOURCE_SHARE || lines.some((line) => ONLY_IN_MACRO.test(line))) {
    return { kind: 'text', what: `a MACRO source in ${code === 'plain' ? 'plain text' : code}`, isSource: true };
  }
  const advice =
    code === 'plain'
      ? 'If a PDP-1 program reads it, make a FIO-DEC tape of it with `type30 convert`'
      : `\`type30 convert\` shows it. ${FOR_READER}`;
  return { kind: 'text', what: `${code} text, not a MACRO source`, advice };
}

/** The message of the `TapeError` that `read` throws, if it throws one. */
function tapeError(read: () => unknown): string | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (error instanceof TapeError) return error.message;
    throw error;
  }
}

function damageIn({ blocks, damage }: Blocks): string | undefined {
  const bad = blocks.find(({ checksum }) => checksum === 'bad');
  return bad ? `${describeBlock(bad.first)} has a bad checksum` : damage;
}

/** Why a tape does not load whole. */
function damageOf(tape: Uint8Array, { stop, loader, lines }: Loading, blocks: Blocks | undefined): string {
  if (loader.length === 0) return tapeError(() => readRim(new WordReader(tape))) ?? 'Read In stops';
  const damage = blocks && damageIn(blocks);
  if (damage) return damage;
  if (stop.reason === 'tape-ended') return 'the tape ends while its loader is reading';
  return `its loader halts at byte ${lines} with words still to read, as on a bad checksum`;
}

function inspectTape(tape: Uint8Array): Inspection {
  const loading = loadingOf(tape);
  const { image, loader, whole, stop } = loading;
  const blocks = blocksOn(tape);
  if (blocks && loader.length === 0) {
    const what = `a tape of ${blocks.format.name}'s blocks without a loader`;
    if (!isWhole(tape)) return { kind: 'blocks', what: `${what}, and ${damageIn(blocks)}`, advice: ANOTHER_COPY };
    return {
      kind: 'blocks',
      what,
      advice: 'Read In cannot load it, but `type30 disasm` makes a source of it that runs',
    };
  }
  if (image.words.length + loader.length === 0 && stop.reason !== 'limit') {
    if (isTune(tape)) {
      const advice = 'Mount it for the music player, pdp1m13.rim, as the manual says under "Run the classics"';
      return { kind: 'data', what: 'a compiled tune, not a program', advice };
    }
    if (!tape.some(Boolean)) return { kind: 'data', what: 'a blank tape', advice: ANOTHER_COPY };
    return { kind: 'data', what: 'a tape of data, not a program', advice: FOR_READER };
  }

  const kind = loader.length === 0 ? 'read-in' : blocks?.format === MACRO_BLOCKS ? 'blocks' : 'own-loader';
  const format = blocks
    ? `${blocks.format.name}'s block format`
    : loader.length > 0
      ? 'a format of its own'
      : 'read-in format';
  const what = `a tape in ${format}`;
  if (!whole) return { kind, what: `${what}, but ${damageOf(tape, loading, blocks)}`, advice: ANOTHER_COPY };
  const words = counted(image.words.length, 'word');
  if (image.start === undefined) {
    const doubt = stop.reason === 'tape-ended' ? '. If it should have one, the tape is cut short' : '';
    const advice = `Give one with --start ADDRESS${doubt}`;
    return { kind, what: `${what} that loads ${words} and gives no start address`, advice };
  }
  if (loads(image, image.start)) return { kind, what };
  if (image.words[0]?.address === SYMBOLS_ADDRESS && tapeError(() => readSymbolTape(tape)) === undefined) {
    return { kind, what: 'a symbol tape for DDT, not a program', advice: 'Give it with --symbols FILE' };
  }
  return {
    kind,
    what: `${what} that loads ${words}, but none at its start address, ${octalAddress(image.start)}`,
    advice: 'If it is a patch, read it in over its program; otherwise give --start ADDRESS',
  };
}

export function inspect(bytes: Uint8Array): Inspection {
  if (bytes.length === 0) return { kind: 'data', what: 'empty', advice: 'Check that it was saved' };
  if (isDrumFile(bytes))
    return { kind: 'data', what: "a drum's file", advice: 'Give it to a program with --drum FILE' };
  const kind = kindOf(bytes);
  if (kind === 'snapshot') return { kind: 'data', what: 'a snapshot of a whole machine' };
  const inspection = kind === 'tape' ? inspectTape(bytes) : inspectText(bytes);
  const known = findKnownTape(bytes);
  if (!known) return inspection;
  return known.unusable ? { ...inspection, known, what: known.summary, advice: known.usage } : { ...inspection, known };
}

/** One line. `advice` is for a file that has none of its own: one that can run, but is not what the command wants. */
export function describeFile(name: string, { what, advice }: Inspection, otherwise?: string): string {
  return [`${name} is ${what}`, advice ?? otherwise].filter(Boolean).join('. ');
}

/** The line for a command that wants a source or a text. */
export function describeNonSource(name: string, inspection: Inspection): string {
  const isProgram = inspection.kind !== 'data';
  return describeFile(name, inspection, isProgram ? '`type30 disasm` makes a source of it' : '`type30 run` resumes it');
}

/** The line for a file that cannot run as it is. Undefined for a good tape, a snapshot, or a source, even with errors. */
export function whyUnusable(name: string, bytes: Uint8Array): string | undefined {
  const inspection = inspect(bytes);
  return inspection.advice && describeFile(name, inspection);
}

/** A warning for a file that is put in the reader, if it is plain text. Programs of the time read FIO-DEC. */
export function whyNotForReader(name: string, bytes: Uint8Array): string | undefined {
  if (kindOf(bytes) === 'tape' || isTextTape(bytes) || !bytes.includes(0x0a) || inspectText(bytes).kind !== 'text')
    return undefined;
  return `${name} is plain text, but PDP-1 programs read FIO-DEC. Make a tape of it with \`type30 convert\`, and mount that`;
}

/** Settings under which a good tape may fail to load, each with its cure. */
const OBSTACLES: readonly [isSet: (setup: Setup) => unknown, cure: string][] = [
  [({ controls }) => controls?.extend, 'its loader fails with the extend switch on; leave out --extend'],
  [({ pdp1d }) => pdp1d === false, "its loader needs the PDP-1D's instructions; leave out --no-pdp1d"],
];

/** Why a tape that loads on the default machine does not load on this one, if it does not. */
function whyNotOnThisMachine(tape: Uint8Array, setup: Setup): string | undefined {
  const usual = loadingOf(tape);
  if (!usual.whole) return undefined;
  const tooBig = whyTooBig(usual.image, setup);
  if (tooBig) return tooBig;
  const obstacles = OBSTACLES.filter(([isSet]) => isSet(setup));
  if (obstacles.length === 0) return undefined;
  const machine = new Machine(setup);
  Object.assign(machine.controls, setup.controls);
  const { stop, image } = machine.previewLoad(tape);
  const same = JSON.stringify([stop, image]) === JSON.stringify([usual.stop, usual.image]);
  return same ? undefined : obstacles.map(([, cure]) => cure).join(', or ');
}

/** The cause of an error stop before the first instruction has finished, if it lies in the file or the setup. */
export function whyNotStarted({ name, tape, assembly, snapshot }: Program, setup: Setup): string | undefined {
  if (snapshot) return undefined;
  if (tape) {
    const obstacle = whyNotOnThisMachine(tape, setup);
    if (obstacle) return `${name} cannot load: ${obstacle}`;
    const { whole, image } = loadingOf(tape);
    const startsItself = image.start !== undefined && loads(image, image.start) && !findKnownTape(tape)?.unusable;
    return whole && (setup.start !== undefined || startsItself) ? undefined : whyUnusable(name, tape);
  }
  if (!assembly || setup.start !== undefined) return undefined;
  if (assembly.start !== undefined && loads(assembly, assembly.start)) return undefined;
  const advice = 'If it is a subroutine, name it after a source that calls it; otherwise end it with `start ADDRESS`';
  return `${name} is a MACRO source that does not start at an instruction. ${advice}`;
}
