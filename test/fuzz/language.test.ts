/** Seeded edits of real programs. After each, every question is asked at random positions, and every edit is applied. */

import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { colours } from '../../tools/language/colours.ts';
import { complete } from '../../tools/language/completion.ts';
import { fixesFor } from '../../tools/language/fixes.ts';
import { hover } from '../../tools/language/hover.ts';
import { definitionsAt, namedInEach, referencesTo } from '../../tools/language/navigation.ts';
import { outline } from '../../tools/language/outline.ts';
import { problems } from '../../tools/language/problems.ts';
import { rename } from '../../tools/language/rename.ts';
import { inlayHints } from '../../tools/language/words.ts';
import { UsageError } from '../../tools/text/errors.ts';
import { fuzz, unlessRefused } from '../support/fuzz.ts';
import { editing } from '../tools/language/support.ts';

const read = (path) => readFileSync(path, 'utf8');
const EXAMPLES = Array.from(read('docs/reference/language.md').matchAll(/```macro\n(.*?)```/gs), ([, text]) => text);
const STEPS = EXAMPLES.find((text) => text.startsWith('module steps'));
const SMALL = EXAMPLES.filter((text) => text !== STEPS).map((text) => ({ '/main.mac': text, '/steps.mac': STEPS }));
const LANDER = Object.fromEntries(
  readdirSync('roms/lander')
    .filter((name) => name.endsWith('.mac'))
    .map((name) => [`/${name}`, read(`roms/lander/${name}`)]),
);

const PIECES = [
  ...'\t\n\r\f\0 ,=/\\~.()[]"“;:-*09aR𝄞\ufeff\u200b\u2028\u0305',
  ...['define ', 'define m A\n', 'term\n', '\nif 0\n', 'if ', 'else\n', 'endif\n', 'ifused\n', 'module ', 'module m\n'],
  ...['export ', 'weak ', 'include "', 'include "root.mac"\n', 'include "main.mac"\n', 'text /', 'flexo ', 'repeat 3,'],
  ...[
    'fields ',
    'dimension ',
    'longnames\n',
    'start\n',
    'cycles[',
    '10000/',
    '\r\n',
    'constructor',
    'sar 3\n',
    'jda sine',
  ],
];

const notAfter = (a, b) => a.line < b.line || (a.line === b.line && a.character <= b.character);

function edited(random, text) {
  const at = random(text.length + 1);
  const pieces = [PIECES[random(PIECES.length)], '', text.substr(random(text.length + 1), random(40))];
  return text.slice(0, at) + pieces[Math.max(random(5) - 2, 0)] + text.slice(at + [0, 1, 30, 0][random(4)]);
}

function askEverything(random, analysis, file) {
  const check = (range, name = file) => {
    const { start, end } = range;
    const line = analysis.files.textOf(name).split(/\r\n|\r|\n/)[end.line];
    if (!(start.character >= 0 && notAfter(start, end) && end.character <= line?.length))
      throw new Error(`${JSON.stringify(range)} is not in ${name}`);
  };
  for (const problem of problems(analysis).slice(0, 10)) {
    check(problem.range, problem.file);
    for (const { edit } of fixesFor(analysis, problem.diagnostic)) check(edit.range, edit.file);
  }
  const coloured = colours(analysis, file).map(({ range }) => range);
  expect(coloured.filter(({ start }, index) => index > 0 && !notAfter(coloured[index - 1].end, start))).toEqual([]);
  for (const { range, selectionRange } of outline(analysis, file).flatMap((entry) => [entry, ...entry.children])) {
    expect(notAfter(range.start, selectionRange.start) && notAfter(selectionRange.end, range.end)).toBe(true);
  }
  for (const { position } of inlayHints(analysis, file)) check({ start: position, end: position });
  for (let count = 0; count < 6; count++) {
    const position = (count % 2 && coloured[random(coloured.length)]?.start) || {
      line: random(40),
      character: random(30),
    };
    const at = [analysis, file, position];
    for (const answer of [hover(...at), complete(...at)]) if (answer) check(answer.range);
    for (const place of [...definitionsAt(...at), ...referencesTo(namedInEach(...at))]) check(place.range, place.file);
    const edits = count === 1 && unlessRefused([UsageError], () => rename(namedInEach(...at), 'fresh'));
    const values = ({ assembly }) => assembly.words.map(({ value }) => value);
    if (edits && analysis.assembly.ok) expect(values(analysis.edited(edits))).toEqual(values(analysis));
  }
}

test('no edit and no position crashes the language service, and every range lies in its file', () => {
  fuzz(60, (random) => {
    const files = random(200) === 0 ? LANDER : SMALL[random(SMALL.length)];
    const { programs, texts } = editing(files, { dialect: random(5) === 0 ? 'dec' : 'macro1' });
    const names = Object.keys(files);
    const file = names[random(4) === 0 ? random(names.length) : 0];
    for (let count = 1 + random(6); count > 0; count--) {
      texts.set(file, edited(random, texts.get(file)));
      programs.setText(file, texts.get(file));
      askEverything(random, programs.of(file), file);
    }
  });
});
