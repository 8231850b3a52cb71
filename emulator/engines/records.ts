/** Code by which the interpreter writes the records of trace.ts. */

import type { Group } from '../cpu/instructions.ts';
import { CYCLE_US } from '../scheduler.ts';
import { FIELD as AT, NOWHERE, RECORD_LENGTH } from '../trace.ts';
import { isDpy } from './in-out.ts';
import { AC, ADDRESS, CHAIN_US, CORE, FIELD, LEFT, PC, RECORD, RECORDS, STATE, WORD } from './layout.ts';
import type { Word } from './site.ts';
import { type Code, minus, multiplyDivide, set, times, type Value } from './wasm.ts';

const put = (field: number, value: Value): Code => RECORDS.from(field).put(RECORD, value);

/**
 * Until the instruction ends, `timeUs` holds the time left at its start. An instruction that is handed over is not counted,
 * so its unfinished record lies past the end.
 */
export const recordStart = (): Code => [
  set(RECORD, times(STATE.at(FIELD.interpreted), RECORD_LENGTH)),
  put(AT.address, PC),
  put(AT.timeUs, LEFT),
  put(AT.pointer, NOWHERE),
  put(AT.ac, AC),
];

export const recordPointer = (): Code => put(AT.pointer, ADDRESS);

export const recordFetch = (source: Value): Code => [put(AT.word, WORD), put(AT.source, source)];

export const recordEnd = (group: Group, word: Word): Code => [
  put(AT.operand, group === 'memory' ? ADDRESS : NOWHERE),
  put(AT.value, group === 'memory' ? CORE.at(ADDRESS) : 0),
  put(AT.extraReads, multiplyDivide(CHAIN_US, 1, 0, CYCLE_US)),
  put(AT.timeUs, minus(RECORDS.from(AT.timeUs).at(RECORD), LEFT)),
  put(AT.dots, group === 'iot' ? isDpy(word) : 0),
];
