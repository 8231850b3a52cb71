import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GAMES } from '../../../roms/games.ts';
import { withKitHints } from '../../../tools/node/kit-hints.ts';
import { openNamed } from '../../../tools/node/program.ts';
import {
  formatLaunchData,
  LAUNCH_DATA_TAG,
  parseLaunchData,
  withLaunchData,
} from '../../../tools/program/launch-data.ts';
import { openDropped, openProject } from '../../../tools/program/open-project.ts';
import { firstError } from '../../../tools/program/program.ts';
import { EXAMPLES } from '../../../tools/web/editor/examples.ts';
import { LIBRARY, projectOfGame } from '../../../tools/web/site/bundled-sources.ts';
import { workspace } from '../../support/cli.ts';
import { gameProgram, sourceOf } from '../../support/programs.ts';
import { appFor, projectWith } from '../web/support.ts';

const SOURCE = 'Mine\n100/\ngo,\tlaw 5\t/ café\n\thlt\nstart go\n';
const file = (name, content) => ({ name, bytes: new Uint8Array(Buffer.from(content)) });
const fixture = (name) => file(name, readFileSync(`test/fixtures/${name}`));
const wordsOf = ({ assembly }) => assembly.words.map(({ address, value }) => [address, value]);

describe('dropped files', () => {
  test('are recognised by content, and not by name', () => {
    expect(openDropped([{ ...fixture('sample.rim'), name: 'a.mac' }]).tape).toBeDefined();
    expect(openDropped([{ ...fixture('snapshot-1.json'), name: 'a.rim' }]).snapshot).toBeDefined();
    expect(openDropped([file('a.rim', SOURCE)]).assembly.ok).toBe(true);
  });

  test.each([
    ['CRLF', SOURCE.replaceAll('\n', '\r\n')],
    ['CR', SOURCE.replaceAll('\n', '\r')],
    ['a byte order mark', `\ufeff${SOURCE}`],
    ['UTF-16', Buffer.from(`\ufeff${SOURCE}`, 'utf16le')],
    ['Latin-1', Buffer.from(SOURCE, 'latin1')],
  ])('saved with %s give the same text', (_, content) => {
    expect(openDropped([file('a.mac', content)]).project).toEqual(projectWith(SOURCE, 'a.mac'));
  });

  test("find each other's includes, and the library's, without their folders", () => {
    const main = 'Main\n100/\ngo,\thlt\ninclude "parts/part.mac"\ninclude "../lib/pace.mac"\nconstants\nstart go\n';
    const program = openDropped([file('part.mac', '\t123\n'), file('main.mac', main)], LIBRARY);
    const { project } = program;
    expect(project.sources.map(({ name }) => name)).toEqual(['main.mac']);
    expect(project.included.map(({ name }) => name)).toEqual(['part.mac', 'roms/lib/pace.mac']);
    expect(wordsOf(program)[1]).toEqual([0o101, 0o123]);
  });

  test('that include each other give an error, and no hang', () => {
    const program = openDropped([file('a', 'A\ninclude "b"\n'), file('b', 'include "a"\n')]);
    expect(program.assembly.ok).toBe(false);
  });

  test.each([
    [[file('a.mac', '')], 'Cannot open a.mac: it is empty.'],
    [[fixture('sample.png')], 'Cannot open sample.png: it is no tape, source or snapshot.'],
    [[file('a.mac', SOURCE), fixture('sample.rim')], 'sample.rim: a tape or a snapshot must come alone'],
    [[file('s.json', '{ "format": "type30-snap')], 's.json: the snapshot is damaged'],
    [
      [file('huge.rim', Buffer.concat([fixture('sample.rim').bytes, Buffer.alloc(5e6)]))],
      'huge.rim: a tape may have at most',
    ],
  ])('are refused by name, case %#', (files, message) => {
    expect(() => openDropped(files)).toThrow(message);
  });
});

describe('an include', () => {
  const including = (path) => `Main\n100/\ngo,\thlt\ninclude "${path}"\nconstants\nstart go\n`;
  const filesRead = ({ assembly }) => [...assembly.files.keys()].slice(1);

  // As release 1's page resolved them: by path, then by name among the project's files, then in the library.
  test.each([
    ['main.mac', 'pace.mac', [], 'roms/lib/pace.mac'],
    ['main.mac', 'any/where/pace.mac', [], 'roms/lib/pace.mac'],
    ['pace.mac', '../lib/pace.mac', [], 'roms/lib/pace.mac'],
    ['main.mac', '../lib/pace.mac', ['pace.mac'], 'pace.mac'],
    ['roms/a/main.mac', '../lib/pace.mac', ['pace.mac'], 'roms/lib/pace.mac'],
    ['main.mac', 'b/x.mac', ['a/x.mac', 'b/x.mac'], 'b/x.mac'],
    ['a/main.mac', '..\\..\\b\\x.mac', ['a/x.mac', '../b/x.mac'], '../b/x.mac'],
  ])('in %s of %s, with %j in the project, is %s', (name, path, others, expected) => {
    const included = others.map((name) => ({ name, content: '\t1\n' }));
    const project = { sources: [{ name, content: including(path) }], included, noTitle: false };
    expect(filesRead(openProject(project, LIBRARY))).toEqual([expected]);
  });

  test('on disk is looked for beside its source and then in the library, and the page gets the same words', () => {
    const space = workspace({
      'a/m.mac': including('pace.mac'),
      'b/m.mac': including('pace.mac'),
      'b/pace.mac': '\t1\n',
    });
    const [a, b] = ['a', 'b'].map((folder) => openNamed([space.path(`${folder}/m.mac`)]));
    expect([a, b].flatMap(filesRead)).toEqual([resolve('roms/lib/pace.mac'), space.path('b/pace.mac')]);
    expect(a.project.included.map(({ name }) => name)).toEqual(['roms/lib/pace.mac']);
    expect(wordsOf(parseLaunchData(formatLaunchData({ program: a }), openProject).program)).toEqual(wordsOf(a));
  });

  test('that is missing names the places searched, and one that cannot be read names the cause', () => {
    const space = workspace({ 'a.mac': including('none.mac'), 'b.mac': including('pace.mac'), 'pace.mac/x': '' });
    const [a, b] = ['a.mac', 'b.mac'].map((name) => firstError(openNamed([space.path(name)]).assembly).message);
    expect(a).toContain(`no such file beside ${space.path('a.mac')} or in ${resolve('roms/lib')}`);
    expect(b).toContain('it is a folder');
  });

  test.each(['pace', 'PACE.MAC'])('that is written %s is told its true name', (path) => {
    const space = workspace({ 'a.mac': including(path) });
    expect(firstError(openNamed([space.path('a.mac')]).assembly).message).toMatch(/did you mean "pace.mac"\?$/);
  });

  test('that is left out is named in the hint of a name that it has', async () => {
    const space = workspace({ 'a.mac': sourceOf('jda sine ; charge ; lac other') });
    const { diagnostics } = await withKitHints(openNamed([space.path('a.mac')]).assembly);
    expect(diagnostics.flatMap(({ hint }) => hint?.match(/include ".*?"/) ?? [])).toEqual([
      'include "sine.mac"',
      'include "pace.mac"',
    ]);
  });
});

test('launch data keeps markup and dollar signs as text', () => {
  const project = projectWith(`</script><!-- $& $' <script>\n${SOURCE}`, '</script>.mac');
  const setup = { start: 0o101, words: [{ address: 1, value: 2 }] };
  const html = withLaunchData(
    `${LAUNCH_DATA_TAG}</script>`,
    formatLaunchData({ program: openProject(project), setup }),
  );
  const [, inside] = /^<[^>]*>([^<\n]*)<\/script>$/.exec(html);
  expect(parseLaunchData(inside, openProject)).toMatchObject({ program: { project }, setup });
});

test.each(GAMES)("the page's $name is the command line's, word for word", (game) => {
  expect(wordsOf(openProject(projectOfGame(game)))).toEqual(wordsOf(gameProgram(game.name)));
});

describe('the examples', () => {
  function run(name, ms, ...buttons) {
    const { app, pass } = appFor();
    app.open({ program: openProject(EXAMPLES.find(({ sources }) => sources[0].name === name)) });
    const { machine } = app.run;
    const seen = { dots: [], flags: 0, machine };
    machine.listen({ dot: (_, x, y) => seen.dots.push([x, y]), flags: () => seen.flags++ });
    app.input.pen = { x: 160, y: 0, radius: 10 };
    for (const button of buttons) app.press(button, true);
    pass(ms, 20);
    return seen;
  }

  test('assemble without a warning', () => {
    expect(EXAMPLES.flatMap((project) => openProject(project).assembly.diagnostics)).toEqual([]);
  });

  test('do what they say', () => {
    expect(run('dot.mac', 50).dots.at(-1)).toEqual([128, 64]);
    const spiral = run('spiral.mac', 1000);
    expect(Math.max(...spiral.dots.map((dot) => Math.hypot(...dot)))).toBeGreaterThan(350);
    expect(spiral.machine.registers.overflow).toBe(0);
    expect(run('steering.mac', 500, 'ArrowLeft', 'ArrowUp').dots.at(-1).map(Math.sign)).toEqual([-1, 1]);
    expect(run('pen.mac', 100, 'pen').dots).toContainEqual([160, 64]);
    expect(run('new.mac', 50).machine.halted.reason).toBe('halt');
    expect(run('hello.mac', 3000).machine.typed.trim()).toBe('Hello from 1960.');
    expect([run('siren.mac', 100).flags, run('siren.mac', 100, 'ArrowUp').flags > 40]).toEqual([0, true]);
  });
});
