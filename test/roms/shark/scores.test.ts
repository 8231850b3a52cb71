import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addNewScores, formatScores, NO_SCORES, parseScores } from '../../../roms/shark/scores.ts';

const SAMPLE = readFileSync(new URL('../../fixtures/shark-scores-1.json', import.meta.url), 'utf8');
const entry = (initials, meals) => ({ initials, meals });
const expert = (...entries) => ({ ...NO_SCORES, expert: entries });

test('version 1 opens, and is written back the same', () => {
  const scores = parseScores(SAMPLE);
  expect(scores).toEqual({ ...expert(entry('JIM', 12)), intermediate: [entry('ZOE', 9999), entry('ABC', 1)] });
  expect(formatScores(scores)).toBe(SAMPLE);
  expect(parseScores(`\ufeff${SAMPLE.replaceAll('\n', '\r').replaceAll('  ', '\u00a0')}`)).toEqual(scores);
  expect(parseScores('\n')).toEqual(NO_SCORES);
});

test.each([
  ['cut short', SAMPLE.slice(0, -9), 'cut short'],
  ['of something else', '{"name": "x"}', "not a list of Shark's scores"],
  ['of a later version', SAMPLE.replace('"version": 1', '"version": 2'), 'its version is not 1'],
  ['without a level', SAMPLE.replace('expert', 'export'), 'entries for expert'],
  ['with another level', SAMPLE.replace('"expert"', '"master": [], "expert"'), 'a level that Shark has not'],
  ['with eleven places', formatScores(expert(...Array(11).fill(entry('AAA', 1)))), 'at most 10'],
  ['with four initials', SAMPLE.replace('ABC', 'ABCD'), 'entry 2 for intermediate needs initials'],
  ['with too many meals', SAMPLE.replace('9999', '10000'), 'meals from 1 to 9999'],
])('refuses a file %s', (_, text, message) => {
  expect(() => parseScores(text)).toThrow(message);
});

test("a game adds only its new entries to another's, below equal ones", () => {
  const before = expert(entry('BOT', 5));
  const others = expert(entry('ANN', 9), entry('BOT', 5), entry('EVE', 5));
  expect(addNewScores(others, before, expert(entry('BOT', 5), entry('BOT', 5))).expert).toEqual([
    ...others.expert,
    entry('BOT', 5),
  ]);
});
