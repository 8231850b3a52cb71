/** What `play` and `publish` do with --reader, --type and --input. */

import { expect, test, vi } from 'vitest';
import { openWithOptions } from '../../../tools/cli/open.ts';
import { packInputs } from '../../../tools/cli/page-inputs.ts';
import { readScript } from '../../../tools/node/script.ts';
import { formatLaunchData, parseLaunchData } from '../../../tools/program/launch-data.ts';
import { workspace } from '../../support/cli.ts';
import { sourceOf } from '../../support/programs.ts';
import { appFor } from './support.ts';

/** `files` holds the content of each option's file. */
async function pageWith(lines, files, type) {
  const { path } = workspace({ 'a.mac': sourceOf(lines), ...files });
  const source = files.input && readScript(path('input'));
  const options = { type, reader: files.reader && path('reader') };
  const program = openWithOptions([path('a.mac')], options, source);
  const inputs = await packInputs(program, {}, options, source);
  const page = appFor();
  const warnings = [];
  page.app.on('warn', (text) => warnings.push(text));
  page.app.open(parseLaunchData(formatLaunchData({ program, inputs }), page.app.openProject));
  return { ...page, warnings };
}

test('the tape is mounted and the keys are typed at each start', async () => {
  const lines = 'rpa ; tyo ; go, szf i 1 ; jmp go ; clf 1 ; tyi ; tyo ; jmp go';
  const { app, pass } = await pageWith(lines, { reader: Uint8Array.of(0o61) }, 'bc');
  for (const _ of [1, 2]) {
    pass(1000);
    expect(app.run.machine.typed).toBe('abc');
    app.reset();
  }
});

test('a script works the console from the first instruction, and leaves its switches set', async () => {
  const input = 'expect pc = 100\nwait halt\nwait 50ms\nsense 5\nmount t\nconsole start next\nwait 10ms';
  const { app, pass, warnings } = await pageWith('hlt ; next, rpa ; jmp .', { input, t: Uint8Array.of(7) });
  pass(100);
  await vi.dynamicImportSettled();
  pass(200);
  const { registers, controls } = app.run.machine;
  expect([warnings, registers.io, controls.sense, app.input.switches.sense]).toEqual([[], 7, 2, 2]);
  app.input.switches.sense = 0;
  pass(20);
  expect(controls.sense).toBe(0);
});

test('a failed expectation is shown, and the program runs on', async () => {
  const { app, pass, warnings } = await pageWith('jmp .', { input: 'wait 10ms\nexpect ac = 1' });
  await vi.dynamicImportSettled();
  pass(200);
  expect(warnings).toEqual([expect.stringMatching(/^input:2: error: expected ac = 000001/)]);
  expect(app.run.machine.timeUs).toBeGreaterThan(100_000);
});

test('a mistake in a script is refused by the command', async () => {
  await expect(pageWith('hlt', { input: 'mount absent' })).rejects.toThrow(/input:1: error: cannot read the tape/);
});
