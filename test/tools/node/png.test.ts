import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { decodePng, encodePng } from '../../../tools/node/png.ts';

const picture = { size: 16, rgba: Uint8ClampedArray.from({ length: 1024 }, (_, at) => (at % 4 === 3 ? 255 : at % 7)) };

test('a picture comes back as it was written', () => {
  expect(decodePng(encodePng(picture))).toEqual(picture);
});

test.each([
  ['an empty file', new Uint8Array(), 'not a PNG file'],
  ['text', Buffer.from('a few words that are no picture at all'), 'not a PNG file'],
  ['half a file', encodePng(picture).subarray(0, 60), 'damaged or cut short'],
  ['an oblong', PNG.sync.write(new PNG({ width: 3, height: 2 })), 'the PNG is 3 by 2'],
])('refuses %s', (_, bytes, message) => {
  expect(() => decodePng(bytes)).toThrow(message);
});
