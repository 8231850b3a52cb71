/** Follows the recipes of docs/how-to/classics.md on the public tapes that test/data/classics.json lists. */

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { readTape } from '../../emulator/tape/read.ts';
import { decodePng } from '../../tools/node/png.ts';
import { findKnownTape } from '../../tools/program/catalogue.ts';
import { shell, workspace } from '../support/cli.ts';
import { EARLY_TRANSLATION, observe, startEngineAtOnce } from '../support/engine.ts';

const { repo, tapes } = JSON.parse(readFileSync('test/data/classics.json', 'utf8'));
const read = (path) => readFileSync(join(process.env.PDP1_CORPUS ?? 'PDP1_CORPUS is not set', repo, path));
const classics = () => workspace(Object.fromEntries(tapes.map(({ path }) => [basename(path), read(path)])));
const litPixels = (png) => decodePng(png).rgba.filter((value, index) => index % 4 === 2 && value > 100).length;

test.each(tapes)('the catalogue knows $path', ({ path, title, sha256 }) => {
  expect(createHash('sha256').update(read(path)).digest('hex')).toBe(sha256);
  expect(findKnownTape(read(path)).title).toBe(title);
});

startEngineAtOnce(EARLY_TRANSLATION);

test.each(tapes.filter(({ path }) => path.endsWith('.rim')))('$path runs alike on both engines', ({ path }) => {
  const [plain, fast] = ['plain', 'fast'].map((engine) => {
    const machine = new Machine({ engine });
    const result = observe(machine);
    machine.load(read(path));
    machine.type('ab 12\n');
    machine.runUntil(30e6);
    return result();
  });
  expect(fast).toEqual(plain);
});

test('the recipes work', () => {
  const space = classics();
  const page = readFileSync('docs/how-to/classics.md', 'utf8');
  for (const [, file, body] of page.matchAll(/^```\w+(?: file=(\S+))?\n(.*?)^```/gms)) {
    if (file) space.write(file, body);
    else expect(shell(space, `set -e\n${body}`), body).toMatchObject({ status: 0 });
  }
  expect(litPixels(space.read('duel.png'))).toBeGreaterThan(200);
  expect(litPixels(space.read('circle.png'))).toBeGreaterThan(200);
  expect(readTape(space.read('by-macro.rim'))).toEqual(readTape(space.read('circle.rim')));
  expect(space.read('page.txt', 'utf8')).toBe('hello\nworld\n');
  // The tune's last minute is not silent.
  expect(new Set(space.read('fugue.wav').subarray(-2e6)).size).toBeGreaterThan(4);
}, 120_000);

test('run gives a hint for a known tape, and its start-up steps work', () => {
  const space = classics();
  expect(space.run('run spacewar2B_5.rim --seconds 1').stderr).toMatch(/^hint: this is Spacewar! 2B.*--mul-div step/);
  space.write(
    's',
    [...findKnownTape(space.read('lisp.rim')).startUp, 'type "(plus 1 2) "', 'wait typed "3"'].join('\n'),
  );
  expect(space.run('run lisp.rim --input s').status).toBe(0);
});

test('FLAP assembles for two banks, and adds', () => {
  const space = workspace({
    'flap.mac4': read('tapes/flap/flap.mac4'),
    s: 'wait 40s\ntype "2 3 + .\\n"\nwait 10s\n',
  });
  // Its own assembler takes a `char` in upper case.
  const build = "m4 flap.mac4 | sed 's/char r>/10/' > flap.mac && type30 asm flap.mac";
  expect(shell(space, `${build} && type30 run flap.rim --input s`).stdout).toContain('→ 5 ');
  expect(readTape(space.read('flap.rim')).words.filter(({ address }) => address > 0o7777)).toHaveLength(106);
});
