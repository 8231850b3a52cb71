import { StringStream } from '@codemirror/language';
import { expect, test } from 'vitest';
import { macroParser } from '../../../tools/web/editor/language.ts';

/** Each coloured token as `text:kind`, less the operators. */
function colours(source, titled = false) {
  const parser = macroParser(titled);
  const state = parser.startState();
  const found = [];
  for (const line of source.split('\n')) {
    for (const stream = new StringStream(line, 8, 8); !stream.eol(); stream.start = stream.pos) {
      const kind = parser.token(stream, state);
      if (kind && kind !== 'operator') found.push(`${stream.current()}:${kind}`);
    }
  }
  return found.join(' | ');
}

test.each([
  ['go,\tlac i x\t/ a, b', 'go:labelName | lac:atom | i:atom | / a, b:comment'],
  ['200/\tsar 3s', '200:number | sar:atom | 3s:atom'],
  ['lac 5 / c', 'lac:atom | 5:number | / c:comment'],
  ['. 20/', '20:number'],
  ['size=10', 'size:labelName | 10:number'],
  ['move x, y', ''],
  ['const', 'const:keyword'],
  ['law char r/', 'law:atom | char r/:string'],
  ['text /one\ntwo/\thlt', 'text /:keyword | one:string | two/:string | hlt:atom'],
  ['start 4\nlac', 'start:keyword | 4:number | lac:heading'],
])('colours %j', (source, expected) => {
  expect(colours(source)).toBe(expected);
});

test('the first line that is not empty is the title', () => {
  expect(colours('\nadd two\nadd two', true)).toBe('add two:heading | add:atom');
});
