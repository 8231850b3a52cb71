import { describe, expect, test } from 'vitest';
import { workspace } from '../../support/cli.ts';
import { sourceOf } from '../../support/programs.ts';

describe('type30 profile', () => {
  test("adds its figures to run's JSON, and writes the marked listing", () => {
    const { run, read } = workspace({ 'a.mac': sourceOf('f, law i 144 ; dac n ; isp n ; jmp .-1 ; jmp f ; n, 0') });
    const { status, stdout } = run('profile a.mac --frame f --seconds 0.0303 --json --listing a.lst');
    const { timeUs, profile } = JSON.parse(stdout);
    expect([status, timeUs, profile.timeUs, profile.memory.used]).toEqual([0, 30_300, 30_300, 6]);
    expect(profile.frames.times).toEqual([{ timeUs: 1515, count: 19 }]);
    expect(read('a.lst', 'utf8')).toMatch(/^2,000 +20,000 +0102 +6\tisp n$/m);
  });

  test('reports a run that ends in trouble, and exits with 1', () => {
    const { status, stdout, stderr } = workspace({ 'a.mac': sourceOf('dpy ; 0') }).run('profile a.mac');
    expect(stdout).toContain('a.mac: 55 us, 2 instructions, 1 dot\nWaiting for the tube: 45 us');
    expect([status, stderr]).toEqual([1, expect.stringContaining('undefined-opcode')]);
  });

  test.each([
    ['--frame nowhere', '--frame: "nowhere" is not defined'],
    ['--listing a.mac', 'it is the input a.mac'],
  ])('refuses %s before it runs', (option, message) => {
    const { status, stdout, stderr } = workspace({ 'a.mac': sourceOf('hlt') }).run(`profile a.mac ${option}`);
    expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(message)]);
  });
});
