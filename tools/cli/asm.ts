/** `type30 asm`: assembles sources to a tape. The one-letter flags and the names of the outputs are macro1's. */

import { format, parse } from 'node:path';
import type { Command } from 'commander';
import { type OutputCode, WARNINGS } from '../../asm/diagnostics/codes.ts';
import { flatten, whyUnflattenable } from '../../asm/macro1/flatten.ts';
import { formatListing } from '../../asm/output/listing.ts';
import { punch, whyUnpunchable } from '../../asm/output/punch.ts';
import { formatPermanentSymbols, formatSymbols } from '../../asm/output/symbol-file.ts';
import { isBeyondDdt, punchSymbols } from '../../asm/output/symbol-tape.ts';
import type { Assembly, Place } from '../../asm/types.ts';
import { highestAddress, type Image, usesBanks } from '../../emulator/tape/lines.ts';
import { isBinaryTape } from '../../emulator/tape/read.ts';
import { BANK_WORDS, bankOf } from '../../emulator/word.ts';
import { findGame, GAME_NAMES } from '../../roms/games.ts';
import { checkOutputs, isStandardOutput } from '../node/claims.ts';
import { inlineFunctions } from '../node/inlining.ts';
import { type OutputFile, writeOutputs } from '../node/outputs.ts';
import { isListing, isPermanentSymbols, type OverwriteCheck, onlyReplace, replaceAny } from '../node/overwrite.ts';
import { isDescriptor } from '../node/paths.ts';
import { assembleFiles, readSource, showDiagnostics } from '../node/program.ts';
import { print } from '../node/streams.ts';
import { UsageError } from '../text/errors.ts';
import { counted } from '../text/format.ts';
import { EXIT_PROGRAM, warn } from './failure.ts';
import { refuseNonSource } from './hints.ts';
import { addSettingOptions, prepareSettings, type SettingOptions } from './settings.ts';
import { addSourceOptions, assembleOptionsOf, type SourceOptions } from './source-options.ts';
import { repeatIfWatched } from './watch.ts';

type Destination = Omit<OutputFile, 'content'>;

interface Options extends SettingOptions, SourceOptions {
  readonly output?: string;
  readonly rim?: boolean;
  readonly listing?: string;
  readonly symbols?: string;
  readonly flatten?: string;
  readonly punchTitle?: boolean;
  readonly watch?: boolean;
  readonly json?: boolean;
  readonly d?: boolean;
  readonly x?: boolean;
  readonly m?: boolean;
  readonly s?: boolean;
  readonly p?: boolean;
}

/** A default name may replace only an earlier output of its kind. */
const EARLIER_OUTPUTS = {
  '.rim': onlyReplace('a tape', isBinaryTape, '-o'),
  '.lst': onlyReplace('a listing', isListing, '--listing'),
  '.sym': onlyReplace('a symbol tape', isBinaryTape),
  '.prm': onlyReplace('a table of built-in symbols', isPermanentSymbols),
};

/** Takes a warning about an output. */
type Note = (code: OutputCode, message: string, place: Place) => void;

function flattened(assembly: Assembly, patches: Image['words'], note: Note): string {
  const { text, obstacle } = flatten(assembly, patches);
  if (obstacle) {
    const { place, what } = obstacle;
    note(
      'flatten',
      `macro1 would misread ${what} (${place.file}:${place.line}), so the flattened source is bare words`,
      place,
    );
  }
  return text;
}

function symbolTape(assembly: Assembly, note: Note): Uint8Array {
  const far = usesBanks(assembly) ? assembly.symbols.filter(isBeyondDdt) : [];
  const lack = `DDT knows one bank, so the symbol tape lacks ${counted(far.length, 'label')} above 7777`;
  if (far.length > 0) note('symbol-tape', lack, far[0].place);
  const symbols = assembly.symbols.filter((symbol) => far.length === 0 || !isBeyondDdt(symbol));
  const { tape, leftOut } = punchSymbols(symbols);
  const first = symbols.find(({ name }) => name === leftOut[0]);
  const message = `DDT knows three characters of a name, so the symbol tape lacks ${leftOut.join(', ')}`;
  if (first) note('symbol-tape', message, first.place);
  return tape;
}

function outputs(
  first: string,
  assembly: Assembly,
  patches: Image['words'],
  options: Options,
  note: Note,
): OutputFile[] {
  const { output, listing, d, x, m } = options;
  const named = output === undefined || isDescriptor(output) ? first : output;
  const given = (path?: string, overwriteCheck?: OverwriteCheck): Destination | undefined =>
    path === undefined ? undefined : { path, overwriteCheck };
  const beside = (ext: keyof typeof EARLIER_OUTPUTS): Destination => {
    if (isDescriptor(named))
      throw new UsageError(`the source ${first} is no file to name the outputs after; give -o FILE`);
    return { path: format({ ...parse(named), base: '', ext }), overwriteCheck: EARLIER_OUTPUTS[ext] };
  };
  // macro1 always writes a listing, and a Makefile may rely on it. macro1 has no `-o`, so with `-o` none is needed.
  const listed = d || x || m || (output === undefined && !findGame(first));
  const tables = { expansions: m, symbols: d || listing !== undefined, crossReference: x || listing !== undefined };
  const tape = (): Uint8Array => punch(assembly, { rim: options.rim, title: options.punchTitle, patches });
  const files: [to: Destination | false | undefined, make: () => string | Uint8Array][] = [
    [given(output) ?? beside('.rim'), tape],
    [given(listing) ?? (listed && beside('.lst')), () => formatListing(assembly, tables)],
    [given(options.symbols), () => formatSymbols(assembly.symbols)],
    [given(options.flatten, replaceAny), () => flattened(assembly, patches, note)],
    [options.s && beside('.sym'), () => symbolTape(assembly, note)],
    [options.p && beside('.prm'), formatPermanentSymbols],
  ];
  return files.flatMap(([to, make]) => (to ? { ...to, content: make() } : []));
}

async function assembleOnce(names: string[], options: Options): Promise<void> {
  const [name] = names;
  const { output, listing, json } = options;
  const paths = [output, listing, options.symbols, options.flatten, json && '-'];
  checkOutputs(paths.filter((path) => typeof path === 'string').filter(isStandardOutput));
  const sources = names.map(readSource);
  inlineFunctions('short');
  let assembly = assembleFiles(sources, assembleOptionsOf(options));
  const refusal =
    whyUnpunchable(assembly, { rim: options.rim }) ?? (options.flatten !== undefined && whyUnflattenable(assembly));
  if (assembly.ok && refusal) assembly = { ...assembly, ok: false, diagnostics: [...assembly.diagnostics, refusal] };
  const { ok } = assembly;
  const diagnostics = [...assembly.diagnostics];
  const note: Note = (code, message, place) =>
    json ? diagnostics.push({ severity: 'warning', code, message, place, calls: [] }) : warn(message);
  if (!json && !ok) refuseNonSource(sources, assembly);
  if (!json) await showDiagnostics(assembly);
  try {
    if (!ok) process.exitCode = EXIT_PROGRAM;
    else {
      const memoryWords = (bankOf(highestAddress(assembly)) + 1) * BANK_WORDS;
      const { words } = await prepareSettings({ name, assembly, game: findGame(name) }, options, memoryWords);
      writeOutputs(outputs(name, assembly, words, options, note));
    }
  } finally {
    if (json) print(`${JSON.stringify({ version: 1, ok, diagnostics })}\n`);
  }
}

export function define(command: Command): void {
  command
    .description('Assemble MACRO sources, as one program, to a tape. With an error, no file is touched.')
    .usage('[options] <source...> [-- game arguments]')
    .argument('<source...>', `a file, or a built-in game: ${GAME_NAMES}`)
    .option('-o, --output <file>', 'the tape (default: NAME.rim beside the first source, with a listing NAME.lst)')
    .option('-r, --rim', 'punch plain read-in pairs, not a loader and blocks')
    .option('--punch-title', 'begin the tape with the title in readable holes')
    .option('--listing <file>', 'the listing, with symbols, cross-reference and memory map')
    .option('--symbols <file>', 'one JSON object, name to value')
    .option('--flatten <file>', 'one source, includes resolved, that macro1 assembles to the same words')
    .option('--watch', 'assemble again whenever a source is saved')
    .option('--json', 'give the diagnostics as JSON on standard output');
  const warnings = Object.entries(WARNINGS).map(([code, meaning]) => `  ${code.padEnd(17)}${meaning}`);
  addSettingOptions(addSourceOptions(command))
    .option('-d', 'add the symbols to the listing')
    .option('-x', 'add a cross-reference to the listing')
    .option('-m', 'add the text of macro expansions to the listing')
    .option('-s', 'punch a symbol tape for DDT, NAME.sym')
    .option('-p', 'write the built-in symbols to NAME.prm')
    .addHelpText('after', `\nWarnings:\n${warnings.join('\n')}`)
    .action((names: string[], options: Options) => repeatIfWatched(options, () => assembleOnce(names, options)));
}
