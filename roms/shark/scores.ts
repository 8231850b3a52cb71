/** Shark's top tens: as data, as the text that keeps them between runs, and as words in core. */

import type { Core, Patch } from '../game.ts';
import { LEVELS, type Level } from './settings.ts';

export interface Entry {
  /** Three letters, A to Z. */
  readonly initials: string;
  readonly meals: number;
}

/** For each level, up to ten entries, best first. */
export type Scores = Readonly<Record<Level, readonly Entry[]>>;

/** Text that is not a list of Shark's scores. */
export class ScoresError extends Error {}

/** The program passes this label when it has put an entry into a top ten. */
export const FILED_LABEL = 'filed';

const FORMAT = 'type30 shark scores';
const VERSION = 1;
const PLACES = 10;
const MAX_MEALS = 9999;

/** Each level has ten places of two words there: the meals, 0 if the place is empty, and three letters of six bits. */
const TABLE_LABEL = 'topten';
const LETTER_SHIFTS = [12, 6, 0];
const LETTER_A = 'A'.charCodeAt(0);

function byLevel(entries: (level: Level, index: number) => readonly Entry[]): Scores {
  return Object.fromEntries(LEVELS.map((level, index) => [level, entries(level, index)])) as Scores;
}

export const NO_SCORES: Scores = byLevel(() => []);

export function formatScores(scores: Scores): string {
  const levels = byLevel((level) => scores[level].map(({ initials, meals }) => ({ initials, meals })));
  return `${JSON.stringify({ format: FORMAT, version: VERSION, levels }, undefined, 2)}\n`;
}

/** Blank text holds no scores yet. Throws a `ScoresError` that names the cause. */
export function parseScores(text: string): Scores {
  if (text.trim() === '') return NO_SCORES;
  const { format, version, levels } = fieldsOf(parseJson(text));
  if (format !== FORMAT) throw new ScoresError("it is not a list of Shark's scores");
  if (version !== VERSION) throw new ScoresError(`its version is not ${VERSION}, the only one that this type30 reads`);
  const lists = fieldsOf(levels);
  if (Object.keys(lists).length > LEVELS.length) throw new ScoresError('it has a level that Shark has not');
  return byLevel((level) => {
    const list = lists[level];
    if (!Array.isArray(list) || list.length > PLACES) {
      throw new ScoresError(`it has no list of at most ${PLACES} entries for ${level}`);
    }
    return ranked(list.map((entry, index) => parseEntry(entry, `entry ${index + 1} for ${level}`)));
  });
}

function parseJson(text: string): unknown {
  try {
    // No value holds a special space, and JSON allows none between values.
    return JSON.parse(text.replace(/\s/g, ' '));
  } catch {
    throw new ScoresError('it is not JSON, or is cut short');
  }
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

function parseEntry(value: unknown, place: string): Entry {
  const { initials, meals } = fieldsOf(value);
  if (typeof initials !== 'string' || !/^[A-Z]{3}$/.test(initials)) {
    throw new ScoresError(`${place} needs initials of three letters, A to Z`);
  }
  if (typeof meals !== 'number' || !Number.isInteger(meals) || meals < 1 || meals > MAX_MEALS) {
    throw new ScoresError(`${place} needs meals from 1 to ${MAX_MEALS}`);
  }
  return { initials, meals };
}

function ranked(entries: readonly Entry[]): Entry[] {
  return entries.toSorted((a, b) => b.meals - a.meals).slice(0, PLACES);
}

/** What is kept, with the entries that a game has gained since `before`. So games that share a store lose none of each other's. */
export function addNewScores(kept: Scores, before: Scores, now: Scores): Scores {
  return byLevel((level) => {
    const gained = [...now[level]];
    for (const old of before[level]) {
      const index = gained.findIndex(({ initials, meals }) => initials === old.initials && meals === old.meals);
      if (index >= 0) gained.splice(index, 1);
    }
    return ranked([...kept[level], ...gained]);
  });
}

export function scoresPatch(scores: Scores): Patch {
  const words = LEVELS.flatMap((level) =>
    Array.from({ length: PLACES }, (_, place) => {
      const entry = scores[level].at(place);
      return entry ? [entry.meals, packInitials(entry.initials)] : [0, 0];
    }).flat(),
  );
  return { label: TABLE_LABEL, words };
}

/** The tables are whole whenever the program is at `frame`. */
export function scoresInCore(core: Core): Scores {
  return byLevel((_, level) => {
    const entries: Entry[] = [];
    for (let offset = 2 * PLACES * level; entries.length < PLACES; offset += 2) {
      const meals = core.number(TABLE_LABEL, offset);
      if (meals === 0) break;
      entries.push({ initials: unpackInitials(core.word(TABLE_LABEL, offset + 1)), meals });
    }
    return entries;
  });
}

function packInitials(initials: string): number {
  return LETTER_SHIFTS.reduce((word, shift, index) => word | ((initials.charCodeAt(index) - LETTER_A) << shift), 0);
}

function unpackInitials(word: number): string {
  return String.fromCharCode(...LETTER_SHIFTS.map((shift) => LETTER_A + ((word >> shift) & 0o77)));
}
