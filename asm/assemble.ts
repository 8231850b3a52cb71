/** Assembles PDP-1 MACRO, as macro1 or DEC's own MACRO reads it, in two passes. docs/reference/language.md describes the language. */

import { pseudoLike } from './parse/vocabulary.ts';
import { type Knowledge, noKnowledge, withCycles } from './pass/knowledge.ts';
import { Pass, type PassOptions } from './pass/pass.ts';
import { Sources } from './source/files.ts';
import { wholeLine } from './source/place.ts';
import type { AssembleOptions, Assembly, SourceFile } from './types.ts';

const FIRST_PASS_ATTEMPTS = 4;
const TIMING_ROUNDS = 7;

/** Checks that the two passes agree on every address, and that the program has a start. */
function checkProgram(first: Pass, { report, symbols, layout, record }: Pass, files: readonly SourceFile[]): void {
  const last = record.readings.findLast(({ line, calls }) => calls.length === 0 && line.code.trim() !== '')?.line;
  if (layout.words.length + symbols.definitions.size === 0 && files.length > 0) {
    const place = last ? wholeLine(last) : { file: files[0].name, line: 1, column: 1, length: 0 };
    report.warn('no-program', 'the source holds no program, so its tape loads nothing', place);
  }
  if (!last) return;
  if (symbols.moved || !layout.poolsStayed()) {
    const what = symbols.moved ? `"${symbols.moved.spelling}"` : 'the literals';
    const place = first.layout.guessed ?? symbols.moved?.place ?? wholeLine(last);
    const hint = 'an origin, a repeat count or a length must use only names that are defined above it';
    report.error('too-early', `the address of ${what} depends on a name that is defined too late`, place, hint);
  } else symbols.checkGuesses();
  if (layout.start === undefined && layout.words.length > 0) {
    const hint = 'end it with `start` and the label of the first instruction';
    report.warn('no-start', 'the program has no start address', wholeLine(last), hint);
  }
}

type FirstPass = { readonly first: Pass; readonly finished: boolean };
type FirstPassRunner = (knowledge: Knowledge) => FirstPass;

/** Runs pass 1, and again if it learns too late what a module exports, that names are long, or what is unused. */
function runUntilKnown(
  files: readonly SourceFile[],
  sources: Sources,
  options: PassOptions,
  known: Knowledge,
): FirstPass {
  const { namespaces, program } = known;
  for (let knowledge = known; ; ) {
    const first = new Pass(sources, options, knowledge);
    const { discoveries } = namespaces;
    const finished = first.run(files);
    if (!program.settle(namespaces) && namespaces.discoveries === discoveries) return { first, finished };
    if (finished) knowledge = withCycles(knowledge, first.timer.estimate(first.layout));
  }
}

/**
 * A symbol wins over an abbreviation or an extension even if it is defined further down, which pass 1 learns too late.
 * So pass 1 is rerun with the names that it mistook. A rerun may find more, in lines that a mistaken `define` or `text`
 * had taken. `abbreviation` is the first symbol that was mistaken for one.
 */
function findSymbols(runFirst: FirstPassRunner): FirstPass & { readonly abbreviation?: string } {
  const mistaken: string[] = [];
  let abbreviation: string | undefined;
  let { first, finished } = runFirst(noKnowledge());
  for (let attempt = 1; attempt < FIRST_PASS_ATTEMPTS; attempt++) {
    const { assumed } = first.names;
    const suspects = [...assumed.keys()].filter((key) => assumed.get(key) !== 'pseudo');
    // An error may have hidden a definition, so look again with those names taken for symbols. A failed `assert` hides
    // nothing, and is usual while `cycles` is still unmeasured.
    const failed = first.report.diagnostics.some(({ severity, code }) => severity === 'error' && code !== 'assert');
    const hidden = !finished || (failed && [...assumed.values()].includes('extension'));
    const other = hidden && suspects.length > 0 ? runFirst(noKnowledge([...mistaken, ...suspects])).first : undefined;
    const isFound = (key: string): boolean | undefined =>
      (finished && first.names.defines(key)) || (assumed.get(key) !== 'pseudo' && other?.names.defines(key));
    const found = [...assumed.keys()].filter(isFound);
    if (found.length === 0) break;
    for (const key of found) mistaken.push(key);
    abbreviation ??= found.find((key) => assumed.get(key) !== 'extension' || pseudoLike(key));
    ({ first, finished } = runFirst(noKnowledge(mistaken)));
  }
  return { first, finished, abbreviation };
}

/**
 * `cycles` depends on the words, which may depend on it. So pass 2 is rerun until its values are right. New values seldom
 * move anything, so pass 1 is rerun only if pass 2 finds that they did.
 */
function runPasses(files: readonly SourceFile[], sources: Sources, options: PassOptions): Pass {
  const runFirst: FirstPassRunner = (knowledge) => runUntilKnown(files, sources, options, knowledge);
  let { first, finished, abbreviation } = findSymbols(runFirst);
  let knowledge = withCycles(first.knowledge, first.timer.estimate(first.layout));
  while (finished) {
    const second = new Pass(sources, options, knowledge, first);
    const ended = second.run(files);
    if (knowledge !== first.knowledge && !(ended && second.agreesWithEarlier())) {
      ({ first, finished } = runFirst(knowledge));
      knowledge = first.knowledge;
      continue;
    }
    if (!ended) return second;
    const cycles = second.timer.measure(second.layout);
    const wrong = second.timer.timings.find((timing, index) => timing.cycles !== cycles[index]);
    if (wrong && knowledge.rounds < TIMING_ROUNDS) {
      knowledge = withCycles(knowledge, cycles);
      continue;
    }
    if (wrong) second.report.error('too-early', 'this time keeps changing the code that it measures', wrong.place);
    if (second.report.errors === 0) checkProgram(first, second, files);
    second.record.mistaken = second.symbols.definitions.get(abbreviation ?? '')?.name.place;
    return second;
  }
  return first;
}

/**
 * macro1 takes a line of blanks as the title, and DEC's MACRO passes over it. macro1's reading stands unless it gives
 * errors and DEC's gives fewer.
 */
function runEitherWay(files: readonly SourceFile[], sources: Sources, options: AssembleOptions): Pass {
  const pass = runPasses(files, sources, options);
  if (pass.report.errors === 0 || !pass.blankTitle) return pass;
  const other = runPasses(files, sources, { ...options, skipBlankTitles: true });
  return other.report.errors < pass.report.errors ? other : pass;
}

/** Assembles one or more sources as one program. A mistake in a source gives a diagnostic, never an exception. */
export function assemble(source: string | SourceFile | readonly SourceFile[], options: AssembleOptions = {}): Assembly {
  const files = typeof source === 'string' ? [{ name: 'source', content: source }] : [source].flat();
  const sources = new Sources(options);
  const pass = runEitherWay(files, sources, options);
  const { report, symbols, layout } = pass;
  const listed = [...symbols.definitions.values()].filter(({ name }) => name.listed !== null);
  for (const { name } of listed) pass.record.keys.set(name.listed ?? name.spelling, name.key);
  return {
    ok: report.errors === 0,
    title: pass.title ?? '',
    diagnostics: report.diagnostics,
    words: layout.words,
    start: layout.start,
    symbols: listed.map(({ name, kind, value }) => ({
      name: name.listed ?? name.spelling,
      ...(name.long && { long: true }),
      value: value.word,
      kind,
      place: name.place,
    })),
    files: sources.texts,
    noLoader: pass.noLoader,
    reserved: layout.reserved,
    timings: pass.timer.timings,
    record: { ...pass.record, namespaces: pass.knowledge.namespaces, statements: () => pass.replay(files) },
  };
}
