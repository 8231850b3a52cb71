import { describe, expect, test } from 'vitest';
import { assemble } from '../../asm/assemble.ts';
import { assembleLines, CASES, codesOf, imageOf, wordsOf } from './support.ts';

test.each(CASES)('$name', ({ source, image, start }) => {
  const assembly = assemble(source);
  expect(assembly.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(imageOf(assembly)).toEqual({ image, start });
});

describe('corners of the language, with the words that macro1 gives', () => {
  test.each([
    ['-1*2 ; 1000*1000 ; 777777*777777', '777775 1 1'],
    ['lac (1)+2 ; constants', '200103 1'],
    ['a ; a=1 ; a=2', '2'],
    ['x/ ; 1 ; x=200', '200/1'],
    ['1 ; repeat n, 2 ; n=2', '1 2 2'],
    ['repeat 2\t5', '5 5'],
    ['flexo A ; flexo ab 1 ; fle abc', '746172 616201 616263'],
    ['text /a\nb/ ; text /abC/ 5', '617762 616274 637200 5'],
    ['lac \\a ; a, 5 ; lac \\b ; variables ; .', '200101 5 200103 104/104'],
    ['define m a,a ; a ; term ; m 1,2', '1'],
    ['define m R ; R ; term ; 1 ; m 7', '1 101'],
    ['define n ; R ; term ; define m ; 1 ; n ; R ; term ; m', '1 101 100'],
    ['define m a ; a ; term ; m-1 ; m(1 ; constants', '777776 102 1'],
    ['777775*777776+1 ; flexo   ; char r\t', '7 0 36'],
    ['text=5 ; text', '5'],
    ['include=5 ; include ; dimension=6 ; dimension', '5 6'],
  ])('%j', (text, words) => {
    const assembly = assembleLines(text);
    expect([wordsOf(assembly), codesOf(assembly)]).toEqual([words, []]);
  });
});

test('a symbol defined further down wins over an abbreviation', () => {
  const assembly = assembleLines(
    'define count ; 1 ; 2 ; term ; counts ; default ; lac char ; counts, default, char, 7',
  );
  expect([wordsOf(assembly), codesOf(assembly)]).toEqual(['103 103 200103 7', []]);
});

test('each word knows its kind, its opcode, its place and the calls that made it', () => {
  const source =
    't\ndefine by op,x\n\top (x\n\tterm\ndefine twice\n\tby mus, 2\n\tterm\ngo,\ttwice\t7\nconstants\nstart go\n';
  const { words, symbols } = assemble({ name: 'p.mac', content: source });
  expect(words.map(({ kind, mnemonic }) => [kind, mnemonic])).toEqual([
    ['instruction', 'mus'],
    ['data', undefined],
    ['literal', undefined],
  ]);
  expect(words[0].place).toEqual({ file: 'p.mac', line: 3, column: 2, length: 5 });
  expect(words[0].calls.map(({ macro, place }) => [macro, place.line])).toEqual([
    ['by', 6],
    ['twice', 8],
  ]);
  expect(symbols).toEqual([
    { name: 'go', value: 4, kind: 'label', place: { file: 'p.mac', line: 8, column: 1, length: 2 } },
  ]);
});

test('the title after a start is the next line of the file, not of a macro', () => {
  expect(wordsOf(assembleLines('define m ; 1 ; term ; start\tm ; part two ; 2'))).toBe('1 2');
});

test('several sources are one program, each with a title', () => {
  const sources = [
    { name: 'a', content: 'one\n100/\ngo,\tjmp far\n' },
    { name: 'b', content: 'two\nfar,\thlt\nstart go\n' },
  ];
  expect(wordsOf(assemble(sources))).toBe('600101 760400');
  expect(assemble(sources).title).toBe('one');
});

describe('include', () => {
  const files = { lib: 'k=5\ninclude "inner"\n', inner: '\tlaw k\n\tnone\n', loop: 'include "loop"\n' };
  const include = (path) => files[path] && { name: path, content: files[path] };

  test('reads a file in place, without a title, and names it in diagnostics', () => {
    const assembly = assembleLines('include "lib"\t/ comment ; hlt', { include });
    expect(wordsOf(assembly)).toBe('700005 0 760400');
    expect(assembly.diagnostics.map(({ place }) => [place.file, place.line])).toEqual([['inner', 2]]);
  });

  test.each([
    ['include "loop"', /includes itself/],
    ['include "none" ; lac gone', /no such file/],
    ['x, include "lib"', /line of its own/],
  ])('%s is one error', (text, message) => {
    const { diagnostics } = assembleLines(text, { include });
    expect(diagnostics.map((diagnostic) => diagnostic.message)).toEqual([expect.stringMatching(message)]);
  });
});
