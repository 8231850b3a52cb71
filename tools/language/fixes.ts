/** Turns the cure that a diagnostic's hint gives into an edit. */

import { WARNINGS } from '../../asm/diagnostics/codes.ts';
import type { Diagnostic, Place } from '../../asm/types.ts';
import type { Analysis } from './analysis.ts';
import { includeEdit, missingKitNames } from './kit.ts';
import type { Edit } from './positions.ts';

/** A fix that is no `cure` only silences a warning. */
export type Fix = { readonly title: string; readonly edit: Edit; readonly cure: boolean };

/** The place of a diagnostic: the indexes `from` and `to` in the text of a line. */
class Spot {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  readonly from: number;
  readonly to: number;

  constructor(
    readonly analysis: Analysis,
    place: Place,
  ) {
    ({ file: this.file, line: this.line } = place);
    this.text = analysis.positionsOf(place.file).text(place.line);
    this.from = place.column - 1;
    this.to = this.from + this.text.slice(this.from, this.from + place.length).trimEnd().length;
  }

  get marked(): string {
    return this.text.slice(this.from, this.to);
  }

  replace(title: string, newText: string, from = this.from, to = this.to): Fix {
    const { file, line } = this;
    return { title, edit: { file, range: this.analysis.positionsOf(file).range(line, from, to), newText }, cure: true };
  }

  /** Replaces the marked expression, but not the parentheses of a literal or an overbar. */
  write(text: string): Fix {
    const [, open, inner] = /^(\(? *[\\~]?)(.*)/.exec(this.marked) as RegExpExecArray;
    const closes = open.includes('(') && inner.endsWith(')');
    return this.replace(`Write "${text}"`, text, this.from + open.length, this.to - Number(closes));
  }

  addLine(text: string, line: number, file = this.file): Fix {
    return { title: `Add the line "${text}"`, edit: this.analysis.insertLine(file, line, text), cure: true };
  }

  /** The index where the run of such characters before the place begins. */
  startOf(characters: RegExp): number {
    let at = this.from;
    while (at > 0 && characters.test(this.text[at - 1])) at--;
    return at;
  }

  addBelowTitle(text: string): Fix {
    const { analysis } = this;
    const [{ name }] = analysis.files.sources;
    const [first] = analysis.tokensOf(name);
    return this.addLine(text, first?.kind === 'title' ? first.line.number + 1 : 1, name);
  }

  addBeforeStart(text: string): Fix {
    const { whole, files } = this.analysis;
    const start = whole.record.readings.find(({ role, value }) => role === 'start' && value !== undefined)?.line;
    return this.addLine(text, start?.number ?? Number.POSITIVE_INFINITY, start?.file ?? files.sources[0].name);
  }
}

function addStart(spot: Spot): Fix | undefined {
  const { whole, files } = spot.analysis;
  const isOwn = ({ file }: Place): boolean => !spot.analysis.isInKit(file);
  const first = whole.words.find(
    ({ kind, place, calls }) => kind === 'instruction' && isOwn(calls.at(-1)?.place ?? place),
  );
  const label = whole.symbols.find(
    ({ kind, value, name }) => kind === 'label' && value === first?.address && !name.includes('.'),
  );
  return label && spot.addLine(`start ${label.name}`, Number.POSITIVE_INFINITY, files.sources[0].name);
}

function bracketOperand(spot: Spot, mnemonic: string): Fix | undefined {
  const from = spot.text.lastIndexOf(`${mnemonic} `, spot.from) + mnemonic.length + 1;
  const [, indirect = '', operand] =
    /^( *i )? *([^\t/,()]*[^\s/,()])(?= *([\t/,)]|$))/.exec(spot.text.slice(from)) ?? [];
  if (!operand) return undefined;
  const to = spot.text.indexOf(operand, from + indirect.length) + operand.length;
  return spot.replace(`Write "[${operand}]"`, `[${operand}]`, to - operand.length, to);
}

function overbar(spot: Spot, name: string): Fix {
  const from = spot.startOf(/[\w.]/);
  return spot.replace(`Write "${name}"`, name, from, from + name.length);
}

function count(spot: Spot, written: string): Fix | undefined {
  const number = /(?<= )\d+\.?(?=( +i)? *\)?$)/.exec(spot.marked);
  if (!number) return undefined;
  const from = spot.from + number.index;
  return spot.replace(`Write "${written}"`, written, from, from + number[0].length);
}

function beginComment(spot: Spot): Fix {
  return spot.replace('Begin the comment with a slash', /\S/.test(spot.text[spot.from - 1] ?? '') ? ' /' : '/');
}

function spaceBeforeSlash(spot: Spot): Fix {
  const at = spot.text[spot.to] === '/' ? spot.to : spot.text.lastIndexOf('/', spot.from);
  return spot.replace('Put a space before the slash', ' ', at, at);
}

function spaceForTab(spot: Spot): Fix {
  const to = spot.from + (/^\s*/.exec(spot.text.slice(spot.from)) as RegExpExecArray)[0].length;
  return spot.replace('Use a space, not a tab', ' ', spot.startOf(/\s/), to);
}

/** The hint has worked the operand out as a number, which must not take the place of a name. */
const ifNumeric = (spot: Spot, text: string): Fix | undefined =>
  /^\(? *\w+ [^a-z]*$/i.test(spot.marked) ? spot.write(text) : undefined;

/** Each pattern is tried on `CODE: MESSAGE: HINT`, and its group is given to the cure. */
const CURES: readonly (readonly [RegExp, (spot: Spot, text: string) => Fix | undefined])[] = [
  [/did you mean "(.+)"\?$/, (spot, name) => spot.write(name)],
  [/^abbreviation: .*write "(.+)" if/, (spot, name) => spot.write(name)],
  [/^six-characters: .*(?:and|the macro) "(\S+)"/, (spot, name) => spot.write(name)],
  [/add a line `(longnames)`/, (spot, line) => spot.addBelowTitle(line)],
  [/define it with `(.+)`$/, (spot, line) => spot.addBelowTitle(line)],
  [/if the dot is an overbar, write `(.+)`$/, overbar],
  [/^(?:shift-count|switch-number): .*write `\w+ (.+)`$/, count],
  [/^added-opcodes: .*write `\(?(.+?)\)?`$/, (spot, text) => spot.write(text)],
  [/^address-range: .*write `(.+?)`/, ifNumeric],
  [/^bank: .*(?:write|in extend mode:) `(.+?)`/, (spot, text) => spot.write(text)],
  [/^split-instruction: |put a space before the arguments$/, spaceForTab],
  [/^precedence: .*`(\w+) \[/, bracketOperand],
  [/^macro-label: .*add `R`/, (spot) => spot.write(`${spot.marked.replace(/^\((.*?)\)?$/, '$1')} R`)],
  [/write the 0$/, (spot) => spot.replace('Write the 0', '0', spot.from, spot.from)],
  [/write it with a point, as `(.+)`$/, (spot, number) => spot.write(number)],
  [/a fraction begins with `0.`$/, (spot) => spot.replace('Begin it with 0', '0', spot.from - 1, spot.from - 1)],
  [/: a comment begins with a slash/, beginComment],
  [/a label ends with a comma$/, (spot) => spot.replace('End the label with a comma', ',')],
  [/`!` is inclusive or$/, (spot) => spot.write('!')],
  [/sets the origin; .*put a space before it$/, spaceBeforeSlash],
  [/^no-\w+: no "(\w+)" follows.* just before `start`$/, (spot, line) => spot.addBeforeStart(line)],
  [/^no-start: /, addStart],
  [/^title: .*put a title above it/, (spot) => spot.addLine('a title', spot.line)],
];

function includeFixes(spot: Spot): Fix[] {
  const { analysis, file, line, marked } = spot;
  const { path } = missingKitNames(analysis).find(({ spelling }) => spelling === marked) ?? {};
  return path ? [{ title: `Include "${path}"`, edit: includeEdit(analysis, file, line, path), cure: true }] : [];
}

function allow(spot: Spot, code: string): Fix {
  const { analysis, file, line, text } = spot;
  const last = analysis.names.at(file, line, text.length);
  const comment = last?.kind === 'comment' ? `; allow ${code}` : `\t/ allow ${code}`;
  return { ...spot.replace(`Allow ${code} on this line`, comment, text.length, text.length), cure: false };
}

/** The likeliest comes first. None changes a file of the kit. */
export function fixesFor(analysis: Analysis, { code, message, hint = '', place, calls }: Diagnostic): Fix[] {
  const spot = new Spot(analysis, place);
  const cures = CURES.flatMap(([pattern, cure]) => {
    const match = pattern.exec(`${code}: ${message}: ${hint}`);
    return (match && cure(spot, match[1])) ?? [];
  });
  const outermost = new Spot(analysis, calls.at(-1)?.place ?? place);
  return [
    ...(code === 'undefined-symbol' || code === 'abbreviation' ? includeFixes(spot) : []),
    ...cures,
    ...(code in WARNINGS ? [allow(analysis.isInKit(spot.file) ? outermost : spot, code)] : []),
  ].filter(({ edit }) => !analysis.isInKit(edit.file));
}
