import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { sourceOf } from '../support/programs.ts';
import { eventually, serve, type30, usePage } from './page-support.ts';

const visit = usePage();
const dotAt = (word) => sourceOf(`go, lac (${word} ; lio (210000 ; dpy ; jmp go`);
const [LEFT, RIGHT] = [dotAt('-210000'), dotAt('210000')];
const [LEFT_SQUARE, RIGHT_SQUARE] = [['7,7'], ['24,7']];

function tapeOf(source) {
  const { folder, read } = workspace({ 'a.mac': source });
  type30(['asm', 'a.mac'], folder);
  return read('a.rim');
}

test('a tape is dropped or chosen, a snapshot goes on where it was, and a bad file leaves the program running', async () => {
  const { page, button, panel, drop, choose, lit, save, time, runFor, messages, status } = await visit();
  const tape = tapeOf(LEFT);
  await drop({ 'left.rim': tape });
  await eventually(lit).toEqual(LEFT_SQUARE);
  expect(await save('Tape')).toEqual(tape);
  await runFor(1);
  const snapshot = await save('Snapshot');
  await panel('Play');
  await choose(button('Open your own…'), { name: 'right', mimeType: 'text/plain', buffer: tapeOf(RIGHT) });
  await eventually(lit).toEqual(RIGHT_SQUARE);
  await drop({ empty: '' });
  await eventually(messages).toContain('empty is empty. Check that it was saved.');
  expect(await lit()).toEqual(RIGHT_SQUARE);
  await drop({ saved: snapshot });
  await eventually(lit).toEqual(LEFT_SQUARE);
  await page
    .getByLabel('Time', { exact: true })
    .fill(await page.getByLabel('Time', { exact: true }).getAttribute('min'));
  await eventually(status).toContain('Paused');
  expect(await time()).toBeCloseTo(JSON.parse(snapshot).scheduler.timeUs / 1e6, 0);
  await drop({ 'short.rim': tape.subarray(0, -20) });
  await eventually(messages).toContain('the tape ends before the end of the block at 0100');
  await button('Open it anyway').click();
  await eventually(status).toMatch(/^Stopped: .*tape/);
});

test('the console examines, deposits, starts and reads in, and the typewriter converses', async () => {
  const { page, button, panel, drop, choose, light, lit, speed, status } = await visit();
  const lever = (name) => page.locator('#levers').getByRole('button', { name }).click();
  await drop({ 'echo.mac': sourceOf('hlt ; go, szf i 1 ; jmp go ; clf 1 ; tyi ; szs 50 ; tyo ; jmp go') });
  await panel('Console');
  await eventually(status).toContain('Halted at 0100');
  await page.getByLabel('Address in octal').fill('100');
  await lever('Examine');
  await eventually(() => light('Accumulator')).toBe('760400');
  await page.getByLabel('Test word in octal').fill('700122');
  await page.getByLabel('Test word bit 17').check();
  await lever('Deposit');
  await page.getByLabel('Sense switch 5').check();
  await lever('Start');
  await eventually(() => light('Accumulator')).toBe('000123');

  await speed(4);
  const keyboard = page.getByLabel('Typewriter keyboard');
  await keyboard.pressSequentially('aW^\n');
  await button('Tab').click();
  await keyboard.press('Backspace');
  await eventually(() => page.getByRole('log', { name: 'paper' }).textContent()).toBe('aaWW↑↑\n\n\t\t⌫⌫');
  await panel('Play');
  await page.getByText('It has typed: see Console').waitFor();
  await panel('Console');
  await page.keyboard.insertText('é');
  await page.getByText('the typewriter has no key for "é"').waitFor();

  await choose(button('Mount a tape…'), { name: 'left.rim', mimeType: 'text/plain', buffer: tapeOf(LEFT) });
  await page.getByText('left.rim is in the reader').waitFor();
  await lever('Read in');
  await eventually(lit).toEqual(LEFT_SQUARE);
});

describe('type30 play', () => {
  test('starts the named source again whenever it or its include is saved, and shows its errors', async () => {
    const main = 'Main\n100/\ngo,\tlac x\n\tlio (210000\n\tdpy\n\tjmp go\ninclude "parts/x.mac"\nconstants\nstart go\n';
    const { folder, write } = workspace({ 'src/main.mac': main, 'src/parts/x.mac': 'x,\t-210000\n' });
    const { page, lit, messages } = await visit(await serve(['src/main.mac'], folder));
    await eventually(lit).toEqual(LEFT_SQUARE);
    write('src/main.mac', main.replace('jmp go', 'jmp gone'));
    await eventually(messages).toContain('main.mac:6:6: error');
    await page.locator('.cm-lintRange-error').waitFor();
    write('src/main.mac', main);
    await eventually(messages).toBe('');
    write('src/parts/x.mac', 'x,\t210000\n');
    await eventually(lit).toEqual(RIGHT_SQUARE);
  });

  test('gives the page its options', async () => {
    const { folder } = workspace({ 'a.mac': sourceOf('hlt ; go, lat ; add n ; szs 20 ; hlt ; n, 0') });
    const options = '--start go --test-word 70 --sense 2 --set n=5 --mul-div step'.split(' ');
    const { snapshot, status } = await visit(await serve(['a.mac', ...options], folder));
    await eventually(status).toContain('Halted at 0104');
    expect(await snapshot()).toMatchObject({ registers: { ac: 0o75 }, options: { mulDiv: 'step' } });
  });

  test('names a port in use, a missing file and a stray option, and ends with status 2', async () => {
    const { port } = new URL(await serve([]));
    for (const [args, message] of [
      [['--port', port], `port ${port} is in use`],
      [['lander', '--port', port], `port ${port} is in use`],
      [['missing.mac'], 'cannot read missing.mac'],
      [['--demo'], '--demo needs a program'],
    ]) {
      const { status, stdout, stderr } = type30(['play', '--no-open', ...args]);
      expect([status, stdout, stderr]).toEqual([
        2,
        '',
        expect.stringMatching(new RegExp(`^error: ${message}[^\n]*\n$`)),
      ]);
    }
  });
});

test('the same files work as a static site, in any folder of it', async () => {
  const types = { html: 'text/html', js: 'text/javascript', css: 'text/css' };
  const server = createServer(({ url }, response) => {
    const file = join(inject('project'), 'node_modules/type30/dist/page', url.replace('/games/', ''));
    response.writeHead(200, { 'content-type': types[url.split('.').at(-1)] }).end(readFileSync(file));
  });
  onTestFinished(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { page, lit } = await visit(`http://127.0.0.1:${server.address().port}/games/index.html#write`);
  await page.getByRole('textbox', { name: 'Source' }).waitFor();
  await eventually(lit).not.toEqual([]);
});

test.each(['served', 'published'])("a %s page's policy lets the engine use WebAssembly", async (kind) => {
  const { folder, path } = workspace({ 'a.mac': LEFT });
  type30(['publish', 'a.mac'], folder);
  const noteUse = () => {
    const { Instance } = WebAssembly;
    WebAssembly.Instance = new Proxy(Instance, {
      construct(_, args) {
        document.documentElement.dataset.wasm = 'used';
        return new Instance(...args);
      },
    });
  };
  const address = kind === 'served' ? await serve(['a.mac'], folder) : pathToFileURL(path('a.html')).href;
  const { page, lit } = await visit(address, { before: (page) => page.addInitScript(noteUse) });
  await eventually(() => page.locator('html').getAttribute('data-wasm')).toBe('used');
  await eventually(lit).toEqual(LEFT_SQUARE);
});

describe('type30 publish', () => {
  test('writes one file that plays from disk, with its title as text and none of its source', async () => {
    const title = '</script><i><b>Mine $&';
    const { folder, path, read } = workspace({ 'mine.mac': LEFT.replace('test', () => `${title}\n/ a secret remark`) });
    expect(type30(['publish', 'mine.mac'], folder).status).toBe(0);
    expect(read('mine.html', 'utf8')).not.toContain('secret');
    const { page, lit, requests, messages } = await visit(pathToFileURL(path('mine.html')).href);
    await eventually(lit).toEqual(LEFT_SQUARE);
    expect([await page.locator('#title').textContent(), await messages(), requests.length]).toEqual([title, '', 1]);
  });

  test("shows the source's instructions and the names of its controls, as text", async () => {
    const header = 'Mine\n/ instructions: Dodge the <b>rocks</b>.\n/ left: Step aside';
    const { folder, path } = workspace({ 'mine.mac': LEFT.replace('test', header) });
    type30(['publish', 'mine.mac'], folder);
    const { page } = await visit(pathToFileURL(path('mine.html')).href);
    await eventually(() => page.locator('#summary').textContent()).toBe('Dodge the <b>rocks</b>.');
    await eventually(() => page.locator('#controls dt').allTextContents()).toEqual(['LeftStep aside']);
  });

  test('in a frame, it leaves the keyboard with the page around it', async () => {
    const { folder, path, read } = workspace({
      'mine.mac': LEFT,
      'host.html': '<input><p id="status">Editing</p><iframe></iframe>',
    });
    type30(['publish', 'mine.mac'], folder);
    const { page } = await visit(pathToFileURL(path('host.html')).href);
    await page.locator('input').focus();
    await page
      .locator('iframe')
      .evaluate((frame, html) => frame.setAttribute('srcdoc', html), read('mine.html', 'utf8'));
    await eventually(() => page.frameLocator('iframe').locator('#status').textContent()).toBe('Running');
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe('INPUT');
  });

  test('a game keeps its demo', async () => {
    const { folder, path } = workspace();
    type30(['publish', 'shark', '--demo', '-o', 'a.html'], folder);
    const { button, messages } = await visit(pathToFileURL(path('a.html')).href);
    await button('Stop the demo').waitFor();
    expect(await messages()).toBe('');
  });

  test('writes nothing for a source with an error or a torn tape, and never over its input', () => {
    const tape = readFileSync('test/fixtures/sample.rim');
    const files = { 'a.html': LEFT, 'bad.mac': sourceOf('jmp nowhere'), 'torn.rim': tape.subarray(0, tape.length / 2) };
    const { folder, list, read } = workspace(files);
    const names = Object.keys(files);
    expect(names.map((name) => type30(['publish', name], folder).status)).toEqual([2, 1, 1]);
    expect([list(), read('a.html', 'utf8')]).toEqual([names, LEFT]);
  });
});
