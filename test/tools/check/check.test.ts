import { expect, test } from 'vitest';
import { parseSprites } from '../../../roms/kit/picture.ts';
import { instructionAddresses, watchCoverage } from '../../../tools/check/coverage.ts';
import { chooseMutations } from '../../../tools/check/mutations.ts';
import { Referee } from '../../../tools/check/referee.ts';
import { replayScript } from '../../../tools/check/replay.ts';
import { machineFor, playScript, programOf } from '../../support/programs.ts';

/** A game whose state grows by the control box every frame, as far as six bits go. */
const game = (mask) =>
  programOf(
    `frame, cli ; iot 11 ; dio box ; lac seed ; add box ; and (${mask} ; dac seed ; dpy ; end, jmp frame ; box, 0 ; seed, 0`,
  );

const counter = {
  model: { start: (seed) => ({ seed }), step: ({ seed }, { thrust }) => ({ seed: (seed + (thrust ? 2 : 0)) % 64 }) },
  words: (state) => state,
  picture() {},
  trials: () => [
    {
      name: 'steady',
      frameLimit: 50,
      *moves() {
        for (let frame = 1; ; frame++) yield { thrust: frame % 3 === 0 };
      },
    },
  ],
};

/** The first trial of seed 4 presses the buttons on the lower control box. */
const SEED = 4;
const refereeOf = (mask, parts = {}) => new Referee({ program: game(mask), game: { ...counter, ...parts } });

test('a sound program shows no difference up to the limit, and its pace is measured', () => {
  const referee = refereeOf('77');
  const pace = referee.measurePace();
  expect(referee.checkSeed(SEED)).toBeUndefined();
  expect(pace.scenes.get('play')).toMatchObject({
    frames: 50,
    dots: 50,
    longestUs: 115,
    closestDotsUs: 115,
    steady: 0,
  });
});

test('a difference is named, and its script fails on the faulty program alone', async () => {
  const found = refereeOf('7').checkSeed(SEED);
  const script = replayScript('test', found);
  expect(found).toMatchObject({ seed: 4, trial: 'steady', tick: 6, field: 'seed', model: 8, program: 0 });
  await expect(playScript(game('7'), 'replay', script)).rejects.toThrow(
    'expected seed = 000010 (decimal 8), found 000000',
  );
  expect((await playScript(game('77'), 'replay', script)).core.word('seed')).toBe(8);
});

test('a program that never comes to its next frame differs', () => {
  const { program } = refereeOf('77').checkSeed(SEED, [{ address: 0o101, value: 0o760400 }]);
  expect(program).toContain('halt at 0101');
});

test('each fault is one bit of a word of the rules, and every word has its turn', () => {
  const faults = chooseMutations(game('77'), [['frame', 'end']], 8, 1);
  expect(faults.map(({ address }) => address - 0o100).sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  for (const { original, value } of faults) expect(Number.isInteger(Math.log2(original ^ value))).toBe(true);
});

test('no fault is planted in the words that count time', () => {
  const program = programOf('define charge ; law 5 ; terminate ; frame, charge ; cla ; jmp frame ; end,');
  const faults = chooseMutations(program, [['frame', 'end']], 20, 1);
  expect(new Set(faults.map(({ original }) => original >> 12))).toEqual(new Set([0o76, 0o60]));
});

test('coverage counts the target of an xct, and not what is skipped', () => {
  const { machine, program } = machineFor('xct i p ; spa ; cma ; hlt ; far, cla ; p, far');
  const executed = watchCoverage(machine, program);
  machine.runUntil(1000);
  expect(instructionAddresses(program).filter((address) => !executed.has(address))).toEqual([0o102]);
});

test('a word that is no whole number is refused by name', () => {
  const words = ({ sead }) => ({ seed: sead });
  expect(() => refereeOf('77', { words }).checkSeed(SEED)).toThrow('seed is undefined');
});

test.each(['\n', '\r\n', '\r'])('text art is read from its origin, with lines ended by %j', (end) => {
  const sprites = parseSprites(['/ a comment with # and +', '[a]', '#.', '.+#', '', '[b c]', '@', '#'].join(end));
  expect([...sprites].map(([name, points]) => [name, points.map(({ x, y }) => `${x},${y}`)])).toEqual([
    ['a', ['-1,1', '1,0']],
    ['b c', ['0,0', '0,-1']],
  ]);
  expect(() => parseSprites('[a]\n#')).toThrow('[a] has no + or @');
});
