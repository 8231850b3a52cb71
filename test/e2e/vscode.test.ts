/** Builds the .vsix, and runs the command inside it as the extension does, far from this project's packages. */

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../tools/node/package.ts';
import { parseLaunchData } from '../../tools/program/launch-data.ts';
import { openProject } from '../../tools/program/open-project.ts';
import { boot } from '../../tools/program/program.ts';
import { workspace } from '../support/cli.ts';
import { startEditor } from '../support/lsp.ts';
import { npm } from './install.ts';

const FOLDER = `Ann's "own" things`;
const SOURCES = {
  'main.mac': 'a root\ninclude "root.mac"\ninclude "part.mac"\nconstants\nvariables\nstart go\n',
  'part.mac': 'go,\tlaw 61\n\tjda sqroot\n\thlt\n',
};

let packed = {};
beforeAll(() => {
  npm(['run', 'build:vscode'], PACKAGE_ROOT);
  packed = unzipSync(readFileSync(join(PACKAGE_ROOT, 'type30.vsix')));
});

function install() {
  const { path, write } = workspace();
  for (const [name, content] of Object.entries({ ...packed, ...SOURCES })) write(join(FOLDER, name), content);
  return {
    inFolder: (name) => path(join(FOLDER, name)),
    main: path(`${FOLDER}/extension/dist/type30/dist/bin/main.js`),
  };
}

test('it holds the files that its manifest names', () => {
  const { main, contributes } = JSON.parse(Buffer.from(packed['extension/package.json']));
  for (const path of [main, contributes.languages[0].configuration])
    expect(packed).toHaveProperty([`extension/${path}`]);
});

test('its server finds the kit, and the program of an included file', async () => {
  const { inFolder, main } = install();
  const editor = await startEditor(inFolder('.'), ['--stdio'], {}, main);
  const [program, uri] = Object.keys(SOURCES).map((name) => pathToFileURL(inFolder(name)).href);
  editor.open(uri, SOURCES['part.mac']);
  await editor.problems(uri).toEqual([]);
  expect(await editor.request('type30/program', { textDocument: { uri } })).toBe(program);
});

test('its command publishes a page that holds the program', () => {
  const { inFolder, main } = install();
  const page = execFileSync(process.execPath, [main, 'publish', inFolder('main.mac'), '--output', '-']);
  const [, data] = /type="application\/json">(.*?)<\/script>/s.exec(page);
  const machine = boot(parseLaunchData(data, openProject).program);
  machine.runUntil(machine.timeUs + 1e6);
  expect(machine.registers.ac).toBe(7);
});
