/** Chooses a table's label from its file's name. */

import { parse } from 'node:path';
import { keyOfName } from '../../asm/parse/vocabulary.ts';
import { quote } from '../text/errors.ts';
import type { KindName } from './kinds.ts';
import { isFreeLabel } from './trial.ts';

/** The file's stem, or the nearest name to it that MACRO allows. `note` tells the user of a difference. */
export function labelFor(path: string, kind: KindName): { label: string; note?: string } {
  const stem = path === '-' ? 'art' : parse(path).name;
  // Decomposing first keeps the letter of an accented one.
  const letters = stem.normalize('NFKD').replace(/[^a-z\d]/gi, '');
  const label = isFreeLabel(kind, letters) ? letters : `art${letters}`;
  const why = letters === stem && /[a-z]/i.test(stem) ? 'already has a meaning' : 'is not a valid name';
  const notes = [
    label !== stem && `${quote(stem)} ${why}, so the label is ${label}`,
    keyOfName(label) !== label && `only ${keyOfName(label)} of the label counts, unless the program has \`longnames\``,
  ].filter(Boolean);
  return { label, note: notes.length > 0 ? `${notes.join('; ')}. --label gives another` : undefined };
}
