/** Settings as the original took them: a line of words in a fixed order, typed or kept in a file. */

import { findSetting, type Given, parseSetting, quoted, SETTINGS, SettingError } from './settings.ts';

const COMMAND = 'shark!';
const BY_NAME = /^([a-z]+)=(.*)$/is;
/** A comment, or a word that may be quoted from its start or from its `=`. */
const WORD = /[;#].*|([a-z]+=)?(?:["“”„]([^"“”\r\n]*)["“”]|['‘’]([^'‘’\r\n]*)['‘’])(?=\s|$)|\S+/gi;
const OPEN_QUOTE = /^([a-z]+=)?["“”„]/i;

/** Values by position, with `d` for a default. A word of the form `NAME=VALUE` may stand anywhere and takes no position. */
export function parseWords(words: readonly string[]): Given {
  const given = {};
  let position = 0;
  for (const word of words[0]?.toLowerCase() === COMMAND ? words.slice(1) : words) {
    const [, name, value] = BY_NAME.exec(word) ?? [];
    const setting = name ? findSetting(name) : SETTINGS[position++];
    if (!setting) {
      throw new SettingError(
        name
          ? `Shark has no setting ${quoted(name)}`
          : `Shark has ${SETTINGS.length} settings, and ${quoted(word)} is one too many`,
      );
    }
    Object.assign(given, parseSetting(setting, name ? value : word));
  }
  return given;
}

/** The text of a settings file: such words, on one line or several. `;` or `#` begins a comment. */
export function parseSettingsText(text: string): Given {
  return parseWords(splitWords(text));
}

function splitWords(text: string): string[] {
  return [...text.matchAll(WORD)].flatMap(([word, name = '', double, single]) => {
    const inQuotes = double ?? single;
    if (inQuotes !== undefined) return [name + inQuotes];
    if (OPEN_QUOTE.test(word)) throw new SettingError(`the quotation mark in ${quoted(word)} is not closed`);
    return /^[;#]/.test(word) ? [] : [word];
  });
}
