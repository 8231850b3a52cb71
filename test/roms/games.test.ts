/** What every game owes. */

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { punchBlocks } from '../../emulator/tape/blocks.ts';
import { BLOCK_LOADER } from '../../emulator/tape/loaders.ts';
import { toWord } from '../../emulator/word.ts';
import { GAMES } from '../../roms/games.ts';
import { PictureCheck } from '../../roms/kit/picture.ts';
import { Referee } from '../../tools/check/referee.ts';
import { openGame } from '../../tools/node/game.ts';
import { boot, coreOf } from '../../tools/program/program.ts';
import { attachBot, unrecorded } from '../../tools/script/operable.ts';
import { gameProgram, playScript } from '../support/programs.ts';

const SEEDS = [1, 2, 3];
/** dpy, ioh, the control boxes, tyo, tyi and cks. */
const DEVICES = [0o07, 0o00, 0o11, 0o03, 0o04, 0o33];

/** The default seeds of `type30 check`. Seed 1 has the longest games, so it comes last. */
const DEFAULT_SEEDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 1];

/** The only scenes that may miss the pace: they record text, make a moon, show a full top ten, or deal or sum up a round. */
const SLOW_SCENES = {
  lander: ['title, first frame', 'new moon'],
  shark: ['scores'],
  bumper: ['between screens'],
};

/** One dot of every sprite, as a label and an offset. The test moves it up by the smallest step. */
const SPRITE_DOTS = {
  // The hull, the short flame and the long flame, upright.
  lander: [5, 38, 44].map((dot) => ['crafts', dot]),
  shark: [
    // Each fish's body and its three tails, the spare shark, the two kinds of mark and the logo.
    ...[3, 52, 77, 102].map((dot) => ['slevel', dot]),
    ...[3, 34, 48, 62].map((dot) => ['plevel', dot]),
    ...['pup1', 'mark0', 'mark1', 'logo'].map((label) => [label, 3]),
  ],
  bumper: [
    ...['your', 'bullet', 'dragster', 'van', 'arrow'].flatMap((shape) => [`${shape}0`, `${shape}1`]),
    ...[0, 1, 2, 3, 4, 5, 6].map((size) => `spark${size}`),
    ...['hearts', 'prize0'],
  ].map((label) => [label, 3]),
};

/** What each FIO-DEC code draws. */
const CHARACTERS = ' 123456789:!←→↑↓0 STUVWXYZ×,     JKLMNOPQR  -    ABCDEFGHI .';

function expectSteadyPace(name, { scenes }) {
  expect([...scenes.keys()]).toEqual(expect.arrayContaining(SLOW_SCENES[name]));
  for (const [scene, { frames, steady, dots, totalUs, closestDotsUs }] of scenes) {
    expect(closestDotsUs, scene).toBeGreaterThanOrEqual(50);
    if (SLOW_SCENES[name].includes(scene)) continue;
    expect(steady / frames, scene).toBeGreaterThanOrEqual(0.99);
    expect((1e6 * dots) / totalUs, scene).toBeGreaterThanOrEqual(3000);
  }
}

function isPlain(word) {
  const opcode = (word >> 12) & 0o76;
  if (opcode === 0o72) return DEVICES.includes(word & 0o77);
  return opcode === 0o76 ? !(word & 0o10060) : opcode !== 0o54 && opcode !== 0o56;
}

function scriptsOf(name) {
  const folders = [`roms/${name}/scripts`, `test/roms/${name}`].filter(existsSync);
  const paths = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)));
  return paths.filter((path) => path.endsWith('.script'));
}

describe.each(GAMES)('$name', async (game) => {
  const open = await openGame(game.name, gameProgram(game.name));
  const { program } = open;
  const { words, diagnostics } = program.assembly;

  test('assembles below the block loader without a warning', () => {
    expect(diagnostics).toEqual([]);
    expect(Math.max(...words.map(({ address }) => address))).toBeLessThan(BLOCK_LOADER.first);
  });

  test('has only the instructions of a plain machine', () => {
    expect(words.filter(({ kind, value }) => kind === 'instruction' && !isPlain(value))).toEqual([]);
  });

  test('plays the same from its tape, on a plain machine whose core is not clear', async () => {
    const fromTape = new Machine({ mulDiv: 'step', memoryWords: 4096, pdp1d: false });
    for (let address = 0; address < 4096; address++) fromTape.poke(address, (address * 0o123457) & 0o777777);
    fromTape.registers.flags = 0o77;
    fromTape.load(punchBlocks(program.assembly));
    const played = [];
    for (const machine of [fromTape, boot(program)]) {
      let hash = 0;
      machine.listen({
        dot(_, x, y) {
          hash = (Math.imul(hash, 31) + 1024 * x + y) | 0;
        },
      });
      attachBot(unrecorded(machine), program, await game.bot());
      played.push([machine.runUntil(60e6).reason, machine.dots, hash]);
    }
    expect(played[0]).toEqual(played[1]);
    expect(played[0][0]).toBe('limit');
  });

  test('follows its reference model at a steady pace, and every character that it draws is checked', () => {
    const referee = new Referee(open);
    const { machine } = referee;
    const pace = referee.measurePace();
    const core = coreOf(machine, program);
    const [drawn, read] = [new Set(), new Set(' ')];
    machine.before(core.address('glyph') + 1, () => void drawn.add(CHARACTERS[core.word('glyph')]));
    const { readText } = PictureCheck.prototype;
    onTestFinished(() => {
      PictureCheck.prototype.readText = readText;
    });
    PictureCheck.prototype.readText = function (line) {
      const text = readText.call(this, line);
      for (const character of text) read.add(character);
      return text;
    };
    for (const seed of SEEDS) expect(referee.checkSeed(seed)).toBeUndefined();
    expectSteadyPace(game.name, pace);
    expect(drawn.size).toBeGreaterThan(25);
    expect([...drawn].filter((character) => !read.has(character))).toEqual([]);
  });

  describe('fails its check', () => {
    const referee = new Referee(open);
    const core = coreOf(boot(program), program);
    const changed = (label, offset, value) => ({ address: core.address(label) + offset, value });
    const firstDifference = (words) =>
      DEFAULT_SEEDS.reduce((found, seed) => found ?? referee.checkSeed(seed, words), undefined);

    test.each(['69', 'O0'])('with the glyphs %s exchanged', (pair) => {
      const [a, b] = [...pair].map((character) => CHARACTERS.indexOf(character));
      const exchanged = [changed('font', a, core.word('font', b)), changed('font', b, core.word('font', a))];
      expect(firstDifference(exchanged)?.field).toMatch(/^picture/);
    });

    test.each(SPRITE_DOTS[game.name])('with the dot at %s + %i moved', (label, offset) => {
      // Lander has y in the left half of the word, and the others in the right.
      const step = game.name === 'lander' ? 0o1000 : 1;
      const { field, program } = firstDifference([changed(label, offset, core.word(label, offset) + step)]) ?? {};
      expect([field, program]).toEqual([expect.stringMatching(/^picture/), 'none there']);
    });
  });

  test.each(scriptsOf(game.name))('passes %s', async (path) => {
    expect((await playScript(program, path)).stop.reason).toBe('limit');
  });
});

test("the pace test fails if Bumper's result always takes 60 ms", async () => {
  const open = await openGame('bumper', gameProgram('bumper'));
  const referee = new Referee(open);
  const pace = referee.measurePace();
  const core = coreOf(referee.machine, open.program);
  // Un-count 4,000 cycles of each such frame, so that `pace` idles for 20 ms too long.
  referee.machine.before(core.address('ending'), () => {
    referee.machine.poke(core.address('work'), toWord(core.number('work') - 4000));
  });
  expect(referee.checkSeed(1)).toBeUndefined();
  expect(pace.scenes.get('result').shortestUs).toBeGreaterThan(59_000);
  expect(() => expectSteadyPace('bumper', pace)).toThrow(/^result:/);
});
