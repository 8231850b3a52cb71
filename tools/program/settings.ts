/** Parses a game's settings: one value, a list of words, or the text of a file. Bad input throws a `UsageError`. */

import type { FileSetting, Given, NumberSetting, Settings } from '../../roms/kit/settings.ts';
import { quote, UsageError } from '../text/errors.ts';

type Setting = FileSetting | NumberSetting;

const NUMERALS = { whole: /^[+-]?\d+(\.0*)?$/, factor: /^\+?(\d+\.?\d*|\.\d+)$/ };
const DASHES = /^[\u2010-\u2015\u2212]/;
const NUMBER = /^[+-]?\.?\d[\d.]*$/;
/** A word that may be a name, then perhaps `=` or `:` and the start of a value. */
const NAMED = /^([a-z][\w-]*)(?:([=:])(.*))?$/is;
/**
 * A comment, or a word that may be quoted from its start or from its `=` or `:`. These are not a shell's rules: `;` begins a
 * comment, curly quotes count, and an apostrophe or a backslash in a file's name is an ordinary character.
 */
const WORD = /[;#].*|([a-z]*[=:])?(?:["“”„]([^"“”\r\n]*)["“”]|['‘’]([^'‘’\r\n]*)['‘’])(?=\s|$)|\S+/gi;
const OPEN_QUOTE = /^([a-z]*[=:])?["“”„]/i;

export const allSettings = ({ files, numbers }: Settings): Setting[] => [...files, ...numbers];

/** Ignores letter case. */
export function findSetting(settings: Settings, name: string): Setting | undefined {
  const lower = name.trim().toLowerCase();
  return allSettings(settings).find((setting) => setting.name.toLowerCase() === (settings.aliases.get(lower) ?? lower));
}

export function rangeOf(setting: Setting): string {
  if ('min' in setting) return `${setting.min} to ${setting.max}`;
  return setting.kind === 'picture' ? 'an IFF ILBM or PNG file' : 'an IFF 8SVX or WAV file';
}

/** Returns the level's index. */
export function parseLevel({ levels }: Settings, name: string): number {
  const level = levels.indexOf(name.trim().toLowerCase());
  if (level < 0) throw new UsageError(`the level must be one of ${levels.join(', ')}; not ${quote(name)}`);
  return level;
}

/** `d` stands for the default, and gives an empty result. */
export function parseSetting(settings: Settings, setting: Setting, text: string): Given {
  const refuse = (wanted: string): never => {
    const place = allSettings(settings).indexOf(setting) + 1;
    throw new UsageError(`${setting.name} (setting ${place}) must be ${wanted}, or d; not ${quote(text)}`);
  };
  const trimmed = text.trim();
  if (trimmed.toLowerCase() === 'd') return {};
  if (!('min' in setting)) {
    if (trimmed === '') refuse(`${setting.default} or ${rangeOf(setting)}`);
    return trimmed.toLowerCase() === setting.default ? {} : { [setting.name]: text };
  }
  const numeral = trimmed.replace(DASHES, '-');
  const value = Number(numeral);
  if (!NUMERALS[setting.kind].test(numeral) || value < setting.min || value > setting.max) {
    refuse(`a ${setting.kind === 'whole' ? 'whole ' : ''}number from ${rangeOf(setting)}`);
  }
  return { [setting.name]: value === 0 ? 0 : value };
}

/** A value, with its setting's name unless it goes by position. */
interface Entry {
  readonly name?: string;
  readonly value: string;
}

/**
 * Whether a word is a setting's name, perhaps misspelt, and not that of a file such as `C:\reef` or `picture`.
 * `next` is the text after its sign, or else the next word. `alone`: the line has just those two words.
 */
function isName(settings: Settings, word: string, sign: string | undefined, next: string, alone: boolean): boolean {
  const setting = findSetting(settings, word);
  if (sign) return !!setting || next === '' || NUMBER.test(next) || (sign === '=' && /^[a-z]+$/i.test(word));
  if (setting && 'min' in setting) return true;
  return !!setting && alone && !/^d?$/i.test(next) && !findSetting(settings, next);
}

/** Finds `NAME=VALUE`, `NAME = VALUE`, `NAME: VALUE` and `NAME VALUE` among the words of one line. */
function entriesOf(settings: Settings, words: readonly string[]): Entry[] {
  const entries: Entry[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    const signFollows = /^[a-z][\w-]*$/i.test(word) && /^[=:]/.test(words[at + 1] ?? '');
    const [, name, sign, attached] = NAMED.exec(signFollows ? word + words[at + 1] : word) ?? [];
    const next = sign ? attached : (words[at + 1] ?? '');
    if (name && (signFollows || isName(settings, name, sign, next, words.length === 2))) {
      if (signFollows) at++;
      entries.push({ name, value: attached || (words[++at] ?? '') });
    } else entries.push({ value: word });
  }
  return entries;
}

/** Takes values by position. One with a name may stand anywhere, and takes no position. */
function parseLines(settings: Settings, lines: readonly (readonly string[])[]): Given {
  const { title, command } = settings;
  const [first = [], ...others] = lines.filter((words) => words.length > 0);
  const withoutCommand = first[0]?.toLowerCase() === command ? first.slice(1) : first;
  const all = allSettings(settings);
  const given = {};
  let position = 0;
  const entries = [withoutCommand, ...others].flatMap((words) => entriesOf(settings, words));
  for (const [index, { name, value }] of entries.entries()) {
    const setting = name ? findSetting(settings, name) : all[position++];
    if (!setting && name) throw new UsageError(`${title} has no setting ${quote(name)}`);
    // A word and then a number where a file belongs are a misspelt name and its value.
    const before = entries[index - 1]?.name ? undefined : entries[index - 1];
    if (
      before &&
      !name &&
      position <= settings.files.length &&
      NUMBER.test(value) &&
      /^[a-z][\w-]+$/i.test(before.value)
    ) {
      throw new UsageError(`${title} has no setting ${quote(before.value)}`);
    }
    if (!setting) throw new UsageError(`${title} has ${all.length} settings, and ${quote(value)} is one too many`);
    Object.assign(given, parseSetting(settings, setting, value));
  }
  return given;
}

/** The words of a command line. */
export const parseWords = (settings: Settings, words: readonly string[]): Given => parseLines(settings, [words]);

function wordsOf(line: string): string[] {
  return [...line.matchAll(WORD)].flatMap(([word, name = '', double, single]) => {
    const inQuotes = double ?? single;
    if (inQuotes !== undefined) return [name + inQuotes];
    if (OPEN_QUOTE.test(word)) throw new UsageError(`the quotation mark in ${quote(word)} is not closed`);
    return /^[;#]/.test(word) ? [] : [word];
  });
}

/** The same words, on one line or several. `;` or `#` begins a comment. */
export function parseSettingsText(settings: Settings, text: string): Given {
  return parseLines(settings, text.split(/[\r\n]/).map(wordsOf));
}
