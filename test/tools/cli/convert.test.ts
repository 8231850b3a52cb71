import { expect, test } from 'vitest';
import { workspace } from '../../support/cli.ts';

test('text becomes FIO-DEC with odd parity and shifts, and comes back', () => {
  const space = workspace({ 'a.txt': '\ufeffa B\r\n' });
  space.run('convert a.txt -o a.tape');
  expect([...space.read('a.tape')].filter(Boolean)).toEqual([0o061, 0o200, 0o274, 0o062, 0o277, 0o013]);
  expect(space.run('convert a.tape').stdout).toBe('a B\n');
});

test('a character that FIO-DEC lacks is named with its line', () => {
  const space = workspace({ 'a.txt': 'a\nb;\n' });
  const { status, stderr } = space.run('convert a.txt -o a.tape');
  expect([status, stderr, space.list()]).toEqual([
    1,
    expect.stringContaining('line 2: FIO-DEC has no code for ";"'),
    ['a.txt'],
  ]);
});
