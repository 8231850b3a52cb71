/** From a file to a table: each reader, the spacing of dots, labels and costs. */

import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { convert, sourceOf } from '../../../tools/art/convert.ts';
import { boundsOf } from '../../../tools/art/drawing.ts';
import { labelFor } from '../../../tools/art/label.ts';
import { readDrawing } from '../../../tools/art/read.ts';
import { Trial } from '../../../tools/art/trial.ts';
import { assembleFiles } from '../../../tools/node/program.ts';
import { workspace } from '../../support/cli.ts';

const artOf = async (content, request = {}, name = 'drawing') =>
  convert(await readDrawing(name, Buffer.from(content)), { as: 'sprite', ...request });
const dotsOf = async (content, request) => (await artOf(content, request)).tables[0].dots;
const placesOf = async (content, request) => (await dotsOf(content, request)).map(({ x, y }) => `${x},${y}`).join(' ');
const svg = (body, attributes = 'viewBox="0 0 100 100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>\n${body}</svg>`;

function png(side, colourAt) {
  const picture = new PNG({ width: side, height: side });
  for (let at = 0; at < side * side; at++) picture.data.set(colourAt(at % side, Math.floor(at / side)), 4 * at);
  return PNG.sync.write(picture);
}

describe('a drawing in characters', () => {
  test.each([
    ['spaces', '#\n###\n'],
    ['dots behind it', '.....\n.x...\n.xxx.\n'],
    ['ones and zeros', '100\n111'],
    ['a byte order mark and CRLF', '\ufeff#\r\n###\r\n\r\n'],
    ['tabs', '\t#\n        ###'],
    ['blocks', '⬛️⬜️⬜️\n⬛️⬛️⬛️'],
    ['only dots', '.\n...'],
  ])('with %s has a dot for each mark, 4 units apart', async (_, text) => {
    expect(await placesOf(text)).toBe('-4,2 -4,-2 0,-2 4,-2');
  });

  test('has its origin at a lone + or @, of which only @ is a dot', async () => {
    expect([await placesOf('+ #'), await placesOf('@ #'), await placesOf('+ +')]).toEqual([
      '8,0',
      '0,0 8,0',
      '-4,0 4,0',
    ]);
  });

  test('is thinned to the dots asked for, with a warning', async () => {
    const { tables, warnings } = await artOf('#'.repeat(9), { dots: 5 });
    expect(tables[0].dots.map(({ x }) => x)).toEqual([-16, -8, 0, 8, 16]);
    expect(warnings).toEqual([expect.stringContaining('only 5 of its 9 dots')]);
  });

  test('loses its inside before its edge', async () => {
    expect(await placesOf('###\n###\n###', { dots: 8 })).toBe('-4,4 0,4 4,4 -4,0 4,0 -4,-4 0,-4 4,-4');
  });
});

describe('an SVG', () => {
  const BOX = '-20,10 0,10 20,10 -20,-10 0,-10 20,-10';
  const shape = '<rect x="10" y="10" width="40" height="20"/>';

  test.each([
    ['a rect', svg(shape)],
    ['a relative path', svg('<path d="m10 10h40v20h-40z"/>')],
    ['a filled path that is not closed', svg('<path d="M10 10h40v20h-40"/>')],
    ['a polygon', svg('<polygon points="10,10 50,10 50,30 10,30"/>')],
    [
      'nested transforms',
      svg('<g transform="translate(60 10)"><rect transform="rotate(90) scale(2 4)" width="10" height="10"/></g>'),
    ],
    ['a reference', svg(`<defs><g id="a">${shape}</g><circle r="9"/></defs><use href="#a" x="5"/>`)],
    ['millimetres', svg('<rect width="40mm" height="2cm"/>', 'width="210mm" height="297mm"')],
    [
      'a hidden layer and unpainted shapes',
      svg(
        `<style>.a{fill:none}</style><g style="display:none"><circle r="9"/></g><path class="a" d="M0 0h99v99z"/>${shape}`,
      ),
    ],
    ['no namespace', `<svg viewBox="0 0 100 100">${shape}</svg>`],
    [
      'a prologue with entities',
      `<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY e "red">]>${svg(`<g fill="&e;">${shape}</g>`)}`,
    ],
  ])('with %s gives the corners and evenly spaced dots between', async (_, text) => {
    expect(await placesOf(text, { size: 40, dots: 6 })).toBe(BOX);
    expect((await artOf(text)).warnings).toEqual([]);
  });

  test('has its arcs followed', async () => {
    const dots = await dotsOf(svg('<path d="M10 50a40 40 0 1 0 80 0a40 40 0 1 0-80 0"/>'), { size: 200, dots: 36 });
    expect(dots).toHaveLength(36);
    for (const { x, y } of dots) expect(Math.abs(Math.hypot(x, y) - 100)).toBeLessThan(1);
  });

  test('is the right way up, and keeps its place on the page with --frame', async () => {
    const text = svg('<path stroke="red" d="M50 0L100 50"/>');
    expect(await placesOf(text, { size: 100, dots: 2, frame: true })).toBe('0,50 50,0');
  });

  test('is cut by its clip paths', async () => {
    const text = svg(
      '<clipPath id="c"><rect width="25" height="50"/></clipPath><path transform="scale(2)" clip-path="url(#c)" stroke="red" d="M0 25h50"/>',
    );
    expect(await placesOf(text, { size: 100, dots: 2, frame: true })).toBe('-50,0 0,0');
  });

  test.each([
    ['<text>hi</text>', 'the <text> on line 2 is left out'],
    ['<text>a</text><text>b</text><text>c</text>', 'the <text> on line 2, like 2 more, is left out'],
    ['<image href="a.png"/>', 'the <image> on line 2 is left out'],
    ['<use href="other.svg#a"/>', '"other.svg#a" is not in this file'],
    ['<path d="M1 1L9 9L3 oops"/>', 'is drawn only up to a mistake'],
    ['<circle r="big"/>', 'no valid r'],
    ['<path d="M1 1h9" stroke="red" stroke-dasharray="1 2"/>', 'dashed'],
    ['<mask id="m"><circle r="5" fill="#fff"/></mask><circle r="9" cx="9" cy="9" mask="url(#m)"/>', 'mask'],
    ['<circle cx="300" r="9"/>', 'outside the page'],
    ['<rect width="100%" height="100%" fill="white"/>', 'background'],
  ])('names what it cannot draw: %s', async (body, warning) => {
    expect((await artOf(svg(body + shape))).warnings).toEqual([expect.stringContaining(warning)]);
  });
});

describe('a PNG', () => {
  const [BLACK, WHITE, GREY] = [0, 255, 128].map((level) => [level, level, level, 255]);
  const STYLES = [
    ['light on dark', WHITE, BLACK],
    ['dark on light', BLACK, WHITE],
    ['black on transparent', BLACK, [0, 0, 0, 0]],
    ['white on transparent', WHITE, [255, 255, 255, 0]],
    ['grey on transparent', GREY, [9, 200, 9, 0]],
  ];

  test.each(STYLES)('that is %s gets dots all round its edge', async (_, ink, paper) => {
    const disc = png(120, (x, y) => (Math.hypot(x - 50, y - 70) < 40 ? ink : paper));
    const dots = await dotsOf(disc, { size: 100, dots: 40 });
    expect(dots.length).toBeGreaterThan(33);
    for (const { x, y } of dots) expect(Math.abs(Math.hypot(x, y) - 50)).toBeLessThan(2.5);
    expect(
      new Set(dots.map(({ x, y }) => (Math.floor((Math.atan2(y, x) * 6) / Math.PI) % 12) | 0)).size,
    ).toBeGreaterThanOrEqual(12);
  });

  test.each(STYLES)('of pixel art that is %s gets a dot for each pixel', async (_, ink, paper) => {
    const corner = png(8, (x, y) => ((y === 3 && x < 3) || (y === 2 && x === 0) ? ink : paper));
    expect(await placesOf(corner)).toBe('-4,2 -4,-2 0,-2 4,-2');
  });
});

test.each([
  ['', 'empty.txt', 'nothing to draw'],
  [svg('<text>hi</text>'), 'a.svg', 'nothing to draw; the <text>'],
  ['<svg><g></svg>', 'a.svg', 'not a valid SVG'],
  [png(40, () => [1, 2, 3, 255]), 'a.png', 'all one colour'],
  [png(40, () => [1, 2, 3, 255]).subarray(0, 50), 'a.png', 'damaged'],
  ['GIF89a\x01\x02\x03\x04', 'a', 'not an SVG, a PNG or a drawing'],
])('a file that cannot be used is refused with the cause (%#)', async (content, name, cause) => {
  await expect(artOf(content, {}, name)).rejects.toThrow(cause);
});

test('a drawing too big for its kind or for memory is refused', async () => {
  await expect(artOf('##', { size: 254 })).rejects.toThrow('reaches 127 units');
  const art = await artOf('#'.repeat(40), { rotations: 128 });
  expect(() => new Trial(art)).toThrow('does not fit');
});

test('rotations go anticlockwise, after a table of their addresses, in either radix', async () => {
  const art = await artOf('+ #', { as: 'list', rotations: 4, at: { x: 100, y: 0 } });
  const half = (x, y) => (x << 9) | y;
  for (const radix of ['octal', 'decimal']) {
    const content = `title\n${radix}\n10./\n${sourceOf(art, 'arrow')}start arrow\n`;
    expect(assembleFiles([{ name: 'a.mac', content }]).words.map(({ value }) => value)).toEqual(
      [
        [14, 16, 18, 20],
        [1, half(54, 0)],
        [1, half(50, 4)],
        [1, half(46, 0)],
        [1, half(50, 0o773)],
      ].flat(),
    );
  }
});

test('an outline keeps close to its drawing, at the size asked for', async () => {
  const dots = await dotsOf(svg('<circle cx="50" cy="50" r="40"/>'), { as: 'outline', size: 120, dots: 48 });
  for (const { x, y } of dots) expect(Math.abs(Math.hypot(x, y) - 60)).toBeLessThan(3);
  expect(Math.abs(boundsOf(dots).right - 60)).toBeLessThan(3);
});

test.each([
  ['pictures/ship.svg', 'ship', undefined],
  ['star.txt', 'star', undefined],
  ['sprite.png', 'sprite', undefined],
  ['8ball.png', '8ball', undefined],
  ['asteroid.svg', 'asteroid', 'only astero'],
  ['my café-2.svg', 'mycafe2', 'not a valid name'],
  ['007.png', 'art007', 'not a valid name'],
  ['船.svg', 'art', 'not a valid name'],
  ['add.svg', 'artadd', 'already has a meaning'],
  ['text.svg', 'arttext', 'already has a meaning'],
  ['start.svg', 'artstart', 'already has a meaning'],
  ['brush.svg', 'artbrush', 'already has a meaning'],
])('the table of %s is labelled %s', (path, label, note) => {
  expect(labelFor(path, 'sprite')).toEqual({ label, note: note && expect.stringContaining(note) });
});

test('the command prints the table on stdout and its cost on stderr, and photographs it', () => {
  const { run, read } = workspace({ 'bar.txt': '#'.repeat(20) });
  const { status, stdout, stderr } = run('art bar.txt --as list --screenshot bar.png');
  expect([status, stdout.split('\n')[1]]).toEqual([0, 'bar,\t20.\t\t/ the number of dots']);
  // 50 us a dot, and some 200 for the call.
  expect(stderr).toMatch(/^bar: list of 20 dots, 76 by 0 units\. It takes 21 words, and 1,[12]\d\d us/);
  const { width, data } = PNG.sync.read(read('bar.png'));
  const green = (x, y) => data[4 * (y * width + x) + 1];
  expect([green(width / 2, width / 2) > 20, green(width / 2, width / 4)]).toEqual([true, 0]);
});

test.each([
  '<circle r="1e27"/>',
  '<clipPath id="c"><circle r="1e27"/></clipPath><path d="M0 0H9V9" clip-path="url(#c)"/>',
])('a shape or a clip path that makes too many curves is refused: %s', async (body) => {
  await expect(artOf(svg(body))).rejects.toThrow('too many curves');
});

test('a clipped line that runs very far off the page is cut at its edge', async () => {
  const clipPath = '<clipPath id="c"><rect x="-1" y="-1" width="1e9" height="200"/></clipPath>';
  const { warnings } = await artOf(
    svg(`${clipPath}<path d="M0 50H2e9" stroke="red" clip-path="url(#c)"/><path d="M0 0H9V9"/>`),
  );
  expect(warnings).toEqual([expect.stringContaining('outside the page')]);
});
