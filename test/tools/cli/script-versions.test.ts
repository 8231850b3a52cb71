/** Which program a script runs on, how it types, and in which look its pictures are compared. */

import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { lookOf, withLook } from '../../../tools/media/png-look.ts';
import { packageCopy, workspace } from '../../support/cli.ts';
import { sourceOf } from '../../support/programs.ts';

test("version 1 runs release 1's game after the game has changed, and a script without a version gets a hint", () => {
  const steps = 'wait label frame\ntap thrust\nexpect word ful > decimal 900\n';
  const space = packageCopy({ one: `type30 script 1\n${steps}`, two: `type30 script 2\n${steps}`, none: steps });
  space.write('roms/lander/lander.mac', sourceOf('frame, jmp frame ; ful, 0'));
  const [one, two, none] = ['one', 'two', 'none'].map((script) => space.run(`run lander --input ${script} -q`));
  expect([one.status, one.stderr, two.status, none.status]).toEqual([0, '', 1, 1]);
  expect(two.stderr).not.toContain('hint');
  expect(none.stderr).toContain('begin the script with "type30 script 1"');
});

// The counts are those that release 1 gives.
test.each([
  ['lander', 4032013, 398770],
  ['shark', 3951301, 296464],
  ['bumper', 4041978, 325365],
])('under version 1, the bot plays %s as it did in release 1', (game, instructions, dots) => {
  const { stdout, stderr } = workspace({ s: 'type30 script 1\nwait 30s' }).run(`run ${game} --demo --input s --json`);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({ instructions, dots });
});

test('an expected picture is compared in the look that it names, and in that of release 1 if it names none', () => {
  const space = workspace({ s: 'wait 1s\nexpect picture a.png', t: readFileSync('roms/release-1/lander.rim') });
  const run = (more = '') => space.run(`run t --input s -q${more}`);
  run(' --update-pictures --size 256');
  const png = space.read('a.png');
  expect([lookOf(png), run().status]).toEqual(['2', 0]);
  space.write('a.png', PNG.sync.write(PNG.sync.read(png)));
  expect(run().stderr).toContain('of the lit pixels differ');
  space.write('a.png', withLook(space.read('a.png'), 3));
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining('made by phosphor "3"') });
});

test('a script that carries no program needs one to be named', () => {
  const { status, stderr } = workspace({ s: 'wait 1s' }).run('run --input s');
  expect([status, stderr]).toEqual([2, 'error: name a program to run: the script s carries none\n']);
});

test('every key reaches a slow program, and keys that are never read are named', () => {
  const space = workspace({
    'slow.mac': readFileSync('test/fixtures/release-1/slow-echo.mac'),
    'deaf.mac': sourceOf('go, jmp go'),
    one: 'type30 script 1\ntype "abcd"\nwait 2s',
  });
  expect(space.run('run slow.mac --type abcdefgh -q')).toEqual({ status: 0, stdout: 'abcdefgh', stderr: '' });
  expect(space.run('run deaf.mac --type abc -q').stderr).toContain('never read the keys "abc"');
  expect(space.run('run deaf.mac --type a -q').stderr).toContain('never read the keys "a"');
  expect(space.run('run slow.mac --input one -q').stderr).toContain('never read the keys "bd"');
});
