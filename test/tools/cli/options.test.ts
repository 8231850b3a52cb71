/** The options that several commands share. */

import { execFileSync } from 'node:child_process';
import { afterEach, describe, expect, test } from 'vitest';
import { formatSymbols } from '../../../asm/output/symbol-file.ts';
import { formatSnapshot } from '../../../emulator/snapshot.ts';
import { punchBlocks } from '../../../emulator/tape/blocks.ts';
import { openWithOptions } from '../../../tools/cli/open.ts';
import { forgetInputs } from '../../../tools/node/inputs.ts';
import { boot } from '../../../tools/program/program.ts';
import { MAIN, workspace } from '../../support/cli.ts';
import { programOf, sourceOf } from '../../support/programs.ts';

const LOOP = 'hlt ; frame, idx n ; dpy ; jmp frame ; n, 0';
const { assembly } = programOf(LOOP);
const FILES = { 't.rim': punchBlocks(assembly), 't.json': formatSymbols(assembly.symbols), 't.mac': sourceOf(LOOP) };

afterEach(forgetInputs);

describe('--symbols', () => {
  test.each([
    ['run', '--set n=5 --instructions 1', /at PC 0102 \(frame\+1\), AC 000006/],
    ['debug', '--seconds 1', /0103.*jmp frame/],
    ['profile', '--seconds 0.1', /^frame +\d/m],
  ])('gives a tape its labels in %s', (command, more, shown) => {
    const args = `${command} t.rim --symbols t.json --start frame ${more}`;
    const { status, stdout, stderr } = workspace(FILES).run(args, { input: 'break frame+2\ncontinue' });
    expect([status, stdout + stderr]).toEqual([0, expect.stringMatching(shown)]);
  });

  test('is refused for a source', () => {
    const { path } = workspace(FILES);
    expect(() => openWithOptions([path('t.mac')], { symbols: path('t.json') })).toThrow('has labels of its own');
  });
});

test("run takes the assembler's -W and -S", () => {
  const space = workspace({ ...FILES, 'a.mac': 'law 1\n100/\nlaw n\nhlt\nstart 100\n' });
  const { stdout, stderr } = space.run('run a.mac -S t.json -Wno-title --json');
  expect([JSON.parse(stdout).ac, stderr]).toEqual([0o104, '']);
  expect(space.run('run a.mac -S t.json -Werror').status).toBe(1);
});

test('disasm writes to a file, but not over a source', () => {
  const space = workspace(FILES);
  expect([space.run('disasm t.rim -o new.mac').status, space.run('disasm t.rim -o t.mac').status]).toEqual([0, 2]);
  expect([space.read('new.mac', 'utf8'), space.read('t.mac', 'utf8')]).toEqual([
    expect.stringContaining('dpy'),
    FILES['t.mac'],
  ]);
});

test('the debugger writes the punched tape once, even after going back', () => {
  const space = workspace({ 'a.mac': sourceOf('lio (1 ; ppa ; lio (2 ; ppa ; hlt') });
  space.run('debug a.mac --punch out --save a.snap', { input: 'continue\nback 4\ncontinue\nquit' });
  expect([[...space.read('out')], JSON.parse(space.read('a.snap')).registers.io]).toEqual([[1, 2], 2]);
});

describe('--resume', () => {
  function resume(name, snapshotOf) {
    const machine = boot(snapshotOf);
    machine.runUntil(2e6);
    const { path } = workspace({ ...FILES, snap: formatSnapshot(machine.snapshot()) });
    return openWithOptions([name in FILES ? path(name) : name], { resume: path('snap') });
  }
  const game = (name) => openWithOptions([`roms/release-1/${name}.rim`], {});

  test.each(['t.mac', 't.rim'])('of %s takes its own snapshot, and refuses that of another program', (name) => {
    expect(resume(name, programOf(LOOP)).snapshot).toBeDefined();
    expect(() => resume(name, programOf('go, lio (61 ; tyo ; jmp go'))).toThrow('a snapshot of another program');
  });

  test.each(['roms/release-1/shark.rim', 'shark'])("of %s takes release 1's snapshot, but no other game's", (name) => {
    expect(resume(name, game('shark')).snapshot).toBeDefined();
    expect(() => resume(name, game('lander'))).toThrow('a snapshot of another program');
  });
});

test('the built command runs by itself, as npx runs it', () => {
  expect(execFileSync(MAIN, ['--version'], { encoding: 'utf8' })).toMatch(/^\d+\.\d+\.\d+\n$/);
});
