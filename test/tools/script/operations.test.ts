import { expect, test } from 'vitest';
import { boot } from '../../../tools/program/program.ts';
import { OPERATIONS, typeOf } from '../../../tools/script/operations.ts';
import { parseScript } from '../../../tools/script/parse.ts';
import { ScriptRunner } from '../../../tools/script/runner.ts';
import { readScriptSource } from '../../../tools/script/source.ts';
import { programOf } from '../../support/programs.ts';

const TAPE = Uint8Array.of(1, 2);
const EXAMPLES = [
  ['control-box 400001', { kind: 'controls', controls: { controlBox: 0o400001 } }],
  ['test-word 000123', { kind: 'controls', controls: { testWord: 0o123 } }],
  ['sense 15', { kind: 'controls', controls: { sense: 0o42 } }],
  ['extend on', { kind: 'controls', controls: { extend: true } }],
  ['pen -3 4 9', { kind: 'controls', controls: { pen: { x: -3, y: 4, radius: 9 } } }],
  ['pen off', { kind: 'controls', controls: { pen: undefined } }],
  ['type "a\\n\\t\\b\\""', { kind: 'type', text: 'a\n\t\b"', blind: false }],
  ['mount tape', { kind: 'mount', medium: TAPE }],
  ['console read-in', { kind: 'console', key: 'read-in' }],
  ['console read-in 0100', { kind: 'console', key: 'read-in', address: 0o100 }],
  ['console examine 0100', { kind: 'console', key: 'examine', address: 0o100 }],
  ['deposit 0200 = 000001, 777776', { kind: 'deposit', address: 0o200, words: [1, 0o777776] }],
  ['set extend = 1', { kind: 'set', register: 'extend', value: 1 }],
];

test.each(EXAMPLES)('%s is parsed to its operation, and formatted from it', (line, operation) => {
  const program = programOf('hlt');
  const applied = [];
  const target = { machine: boot(program), apply: (each) => applied.push(each) };
  const script = parseScript(readScriptSource('s', line), program, 4096);
  new ScriptRunner(script, target, { tape: () => TAPE }).runUntil(0);
  expect(applied).toStrictEqual([operation]);
  expect(typeOf(operation).format(operation, () => 'tape')).toEqual([line]);
});

test('every script keyword of an operation has an example', () => {
  const keywords = Object.values(OPERATIONS).flatMap(({ parse = {} }) => Object.keys(parse));
  expect(new Set(EXAMPLES.map(([line]) => line.split(' ')[0]))).toEqual(new Set(keywords));
});
