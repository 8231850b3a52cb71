/** What a release promises: its exports, its options, and that what users stored with it still opens. */

import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import * as bumper from '../roms/bumper/model/floor.ts';
import * as library from '../tools/library.ts';
import { runCli, workspace } from './support/cli.ts';

const fixture = (name) => resolve('test/fixtures', name);
const words = (text) => text.trim().split(/\s+/).sort();
const members = ({ prototype }) => Object.getOwnPropertyNames(prototype).filter((name) => name !== 'constructor');

test('the exports', () => {
  expect(Object.keys(library).sort()).toEqual(
    words(
      'Machine Phosphor SnapshotError TapeError assemble formatSnapshot parseSnapshot punchBlocks punchRim readTape',
    ),
  );
  expect(Object.keys(library.assemble('')).sort()).toEqual(words('ok title diagnostics words start symbols'));
  expect(Object.keys(bumper).sort()).toEqual(words('start steer step'));
  expect([...members(library.Machine), ...Object.keys(new library.Machine())].sort()).toEqual(
    words(`options engine registers controls timeUs instructions dots typed keysWaiting halted waiting readingIn outOfTape status
      peek poke step runUntil idle load previewLoad loadPreview mount type start stop continue examine deposit readIn listen before snapshot restore
      breakChannels link loadDrum drumFile watch trace`),
  );
  expect(members(library.Phosphor).sort()).toEqual(words('plot clear rewind photograph paint'));
});

const SETTINGS = '--set --seed --level --settings';
const SETUP = `${SETTINGS} --no-title --dialect --start --resume --scores --mul-div --memory --break-channels --no-pdp1d --test-word
  --control-box --sense --extend --type --reader --input --update-pictures --demo --size --exposure --warn --engine -I -W -S --symbols
  --fit --drum`;
const RUN = `${SETUP} --screenshot --gif --frames --fps --from --seconds --instructions --dots --punch --wav --save --json
  --echo -q --quiet --stdin --watch`;

const PAGE = `${SETTINGS} --no-title --dialect --start --mul-div --memory --break-channels --no-pdp1d --test-word --control-box
  --sense --extend --demo -I -W --symbols --resume --engine --type --reader --input --fit --drum`;

const OPTIONS = {
  new: '--example',
  asm: `${SETTINGS} -o --output -r --rim --listing --symbols --flatten --no-title --dialect --punch-title --watch --json -I -W -S -d -m -p -s -x`,
  run: `${RUN} --pace --coverage`,
  play: `${PAGE} --port --no-open`,
  debug: `${SETUP} --seconds --dots --punch --save`,
  profile: `${RUN} --frame --listing --rows`,
  art: '--as --size --dots --rotations --frame --at --label -o --output --screenshot',
  inspect: '--json --dialect',
  disasm: '-o --output --symbols --mul-div --fit',
  convert: '-o --output',
  publish: `${PAGE} -o --output --name -S --watch`,
  send: `${SETTINGS} --to --watch --reader-port --command-port --timeout --wait --test-word --sense --extend --mul-div --start --no-title --dialect -I -W -S`,
  check: '--seeds --threads --coverage --pace --faults --fit',
  lsp: '--stdio --no-title --dialect -I -W -S',
};

test('the commands', () => {
  const [, list] = /Commands:\n(.*?)\n\n/s.exec(runCli(['--help']).stdout);
  expect([...list.matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name)).toEqual([...Object.keys(OPTIONS), 'help']);
});

test.each(Object.entries(OPTIONS))('the options of %s', (command, options) => {
  const flags = runCli([command, '--help']).stdout.match(/(?<=^ {2}(-\w, )?)--?[\w-]+/gm);
  expect(flags.sort()).toEqual(words(`${options} -h --help`));
});

test('a snapshot of version 1 goes on typing', () => {
  const { stdout } = runCli(['run', fixture('snapshot-1.json'), '--seconds', '1', '--json']);
  expect(JSON.parse(stdout).typed).toBe('abcd');
});

test('a script of version 1 passes', () => {
  const space = workspace();
  const { status } = space.run(['run', fixture('sample.mac'), '--input', fixture('script-1.script')]);
  expect([status, space.list()]).toEqual([0, ['seen.png']]);
});
