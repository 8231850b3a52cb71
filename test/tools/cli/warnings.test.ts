import { expect, test } from 'vitest';
import { workspace } from '../../support/cli.ts';
import { sourceOf } from '../../support/programs.ts';

test.each([
  ['go, jmp go', '--seconds 1 --screenshot a.png', /^a.mac:4:5: .*no dot was plotted.* loops at go /, { dots: 0 }],
  ['go, dpy-i ; jmp go', '--seconds 0.01', /^a.mac:4:5: .*faster than the tube/, { dots: 1000 }],
  ['cli ; law 3 ; mul (2 ; hlt', '--mul-div step', /^a.mac:6:1: .*the source says `mul`/, { ac: 1, io: 0o400000 }],
  ['lac (377777 ; add (1 ; spa ; hlt ; hlt', '--warn overflow', /^a.mac:5:1: warning: overflow/, { overflow: 1 }],
  ['lac \\sum ; hlt', '--warn overflow,unset', /^a.mac:4:1: warning: this reads sum/, { stop: 'halt' }],
])('run warns once of %s, and goes on', (lines, options, warning, state) => {
  const { run, list } = workspace({ 'a.mac': sourceOf(lines) });
  const { status, stdout, stderr } = run(`run a.mac --json ${options}`);
  expect(stderr).toMatch(warning);
  expect([status, stderr.match(/warning:/g).length]).toEqual([0, 1]);
  expect(JSON.parse(stdout)).toMatchObject(state);
  expect(list().includes('a.png')).toBe(options.includes('a.png'));
});
