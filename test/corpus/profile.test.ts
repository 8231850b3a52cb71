import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';

test('the profile of Spacewar! has the calls that its source makes in a frame', () => {
  const source = join(
    process.env.PDP1_CORPUS ?? 'PDP1_CORPUS is not set',
    'open-simh/simh/PDP1/spacewar1/spacewar.mac',
  );
  const { stdout } = runCli(['profile', source, ...'--mul-div step --frame ml0 --seconds 5 --json'.split(' ')]);
  const { timeUs, dots, profile } = JSON.parse(stdout);
  expect(profile).toMatchObject({ timeUs, dots });
  const routine = (name) => profile.routines.find((each) => each.name === name);
  const inAFrame = (name) => Math.round(routine(name).entries / profile.frames.count);
  // Each ship, the stars and the sun once; a sine, a cosine and a square root for each ship.
  expect(['ss1', 'ss2', 'bck', 'blp', 'sin', 'cos', 'sqt'].map(inAFrame)).toEqual([1, 1, 1, 1, 2, 2, 2]);
  expect(routine('oc').entries).toBe(2);
  // These call nothing, so any time under them would be a return that was missed.
  for (const name of ['mpy', 'sqt', 'idv', 'bck']) expect(routine(name).totalUs).toBe(routine(name).ownUs);
  expect(routine('(main)').dots).toBe(0);
});
