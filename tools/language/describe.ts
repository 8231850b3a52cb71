/** Describes one of a program's names: what it is, its value, and the comment at its definition. */

import { isAddressKind } from '../../asm/parse/vocabulary.ts';
import { octalAddress, octalWord } from '../../emulator/word.ts';
import { signed } from '../text/format.ts';
import { type Named, type Names, type ScopedToken, textOfToken } from './names.ts';

/** The definition that the assembly read, if any did. */
export const definitionOf = ({ definitions }: Named): ScopedToken =>
  definitions.find(({ skimmed }) => !skimmed) ?? definitions[0];

/** Such as `macro copy FROM,TO` or `label go = 0100 (decimal 64)`. */
export function headingOf(named: Named, value = named.value): string {
  const { kind, spelling } = named;
  if (kind === 'macro') {
    const dummies = definitionOf(named).statement.tokens.filter((token) => token.kind === 'parameter');
    return `macro ${spelling} ${dummies.map(textOfToken).join(',')}`.trimEnd();
  }
  if (value === undefined) return `${kind} ${spelling}`;
  const octal = isAddressKind(kind) ? octalAddress(value) : octalWord(value);
  return `${kind} ${spelling} = ${octal} (decimal ${signed(value)})`;
}

const wordsOfComment = (token: ScopedToken): string =>
  textOfToken(token)
    .replace(/^\/+ ?/, '')
    .trimEnd();

const beginsLine = ({ line, from }: ScopedToken): boolean => line.code.slice(0, from).trim() === '';

/** The comment lines that end at an index of a file's tokens. */
function commentBlock(tokens: readonly ScopedToken[], last: number): ScopedToken[] {
  const isPart = (index: number): boolean =>
    tokens[index]?.kind === 'comment' &&
    beginsLine(tokens[index]) &&
    tokens[last].line.number - tokens[index].line.number === last - index;
  let first = last + 1;
  while (isPart(first - 1)) first--;
  return tokens.slice(first, last + 1);
}

/** Routines that share code share a comment, whose first line names them all, as in `jda sine, jda cosine`. */
function sharedComment(tokens: readonly ScopedToken[], before: number, { spelling }: Named): ScopedToken[] {
  const call = new RegExp(`\\b(jsp|jda) ${spelling}\\b`);
  for (let last = before; last >= 0; last--) {
    const block = commentBlock(tokens, last);
    if (block.length > 0 && call.test(textOfToken(block[0]))) return block;
    last -= block.length;
  }
  return [];
}

/** The comment lines just above the definition, and then the comment on its own line. */
export function commentOf(names: Names, named: Named): string {
  const { line, statement } = definitionOf(named);
  const tokens = names.files.get(line.file) ?? [];
  // An `ifused` may stand between a routine and its comment, and a `define` may be on the line above its name.
  let top = statement.reading.line.number;
  let last = names.indexAt(line.file, top, -1);
  while (tokens[last]?.line.number === top - 1 && /^\s*if(used|ndef)\b/.test(tokens[last].line.code))
    last = names.indexAt(line.file, --top, -1);
  // Old sources leave a blank line between a routine and its comment.
  const gap = named.kind === 'label' || named.kind === 'macro' ? 1 : 0;
  let above = tokens[last]?.line.number >= top - 1 - gap ? commentBlock(tokens, last) : [];
  if (above.length === 0 && names.namespaces.exports.has(named.spelling)) above = sharedComment(tokens, last, named);
  const end = tokens[names.indexAt(line.file, line.number, line.code.length)];
  const blocks = [above, end.kind === 'comment' ? [end] : []].map((block) => block.map(wordsOfComment).join('\n'));
  return blocks.join('\n\n').trim();
}
