import { describe, expect, test } from 'vitest';
import { punch } from '../../../asm/output/punch.ts';
import { wordLines } from '../../../emulator/tape/lines.ts';
import { punchRim } from '../../../emulator/tape/rim.ts';
import { GAMES } from '../../../roms/games.ts';
import { settings } from '../../../roms/shark/settings.ts';
import { openNamed } from '../../../tools/node/program.ts';
import { formatLaunchData, parseLaunchData } from '../../../tools/program/launch-data.ts';
import { openProject } from '../../../tools/program/open-project.ts';
import { boot, patchWords } from '../../../tools/program/program.ts';
import { withContent } from '../../../tools/program/project.ts';
import { tapeOf } from '../../../tools/program/tape-of.ts';
import { isEdited } from '../../../tools/web/logic/current.ts';
import { outcomeOf } from '../../../tools/web/logic/game-store.ts';
import { formatLink, parseLink } from '../../../tools/web/logic/link.ts';
import { GAME_FILES, projectOfGame } from '../../../tools/web/site/bundled-sources.ts';
import { workspace } from '../../support/cli.ts';
import { gameProgram, sourceOf } from '../../support/programs.ts';
import { appFor, paperOf, projectWith } from './support.ts';

const projectOfLines = (lines) => projectWith(sourceOf(lines));
const programOf = (lines) => openProject(projectOfLines(lines));

/** As from `--start b --set val=7 --mul-div step --test-word 20`. */
function appWithSetup() {
  const { app, pass } = appFor();
  const setup = { mulDiv: 'step', start: 0o101, words: [{ address: 0o104, value: 7 }], controls: { testWord: 0o20 } };
  app.open({ program: programOf('hlt ; b, lat ; add val ; hlt ; val, 1'), setup, origin: 'server 1' });
  const result = () => [pass(20), app.run.machine.registers.ac, app.run.machine.options.mulDiv].slice(1);
  return { app, result };
}

test('an edit keeps the hardware and the switches, and the start and the settings follow their labels', () => {
  const { app, result } = appWithSetup();
  app.edit(projectOfLines('hlt ; hlt ; b, lat ; add val ; add val ; hlt ; val, 1'));
  expect(result()).toEqual([0o27, 'step']);
  app.reset();
  expect(result()).toEqual([0o36, 'step']);
});

test('a setting whose label is gone is left out with a warning, and comes back with the label', () => {
  const { app, result } = appWithSetup();
  const warnings = [];
  app.on('warn', (text) => warnings.push(text));
  app.edit(projectOfLines('hlt ; b, lat ; add n ; hlt ; n, 1'));
  app.reset();
  expect([result(), warnings]).toEqual([[0o21, 'step'], [expect.stringContaining('the label val')]]);
  app.edit(projectOfLines('hlt ; b, lat ; add val ; hlt ; 0 ; val, 1'));
  app.reset();
  expect(result()).toEqual([0o27, 'step']);
});

test('Reset with errors in the text reports them, and restarts what was running', () => {
  const { app, result } = appWithSetup();
  let refusals = 0;
  app.on('refuse', () => refusals++);
  result();
  app.edit(projectOfLines('jmp nowhere'));
  app.reset();
  expect([refusals, app.run.machine.timeUs, result()]).toEqual([1, 0, [0o27, 'step']]);
});

test('the same file from a new server runs with the new options', () => {
  const { app, result } = appWithSetup();
  const setup = { mulDiv: 'automatic', controls: { testWord: 0o123 } };
  app.open({ program: programOf('lat ; hlt'), setup, origin: 'server 2' });
  expect(result()).toEqual([0o123, 'automatic']);
});

test("a link carries the edited text, the hardware, the settings and the console's switches", async () => {
  const { app } = appWithSetup();
  app.edit(projectOfLines('hlt ; hlt ; b, lat ; add val ; add val ; hlt ; val, 1'));
  app.input.switches.testWord = 0o100;
  const link = await formatLink(app.current.program.project, app.current.setup);
  const { setup, ...project } = await parseLink(link);
  const { app: other, pass } = appFor();
  other.open({ program: openProject(project), setup });
  pass(20);
  expect([link.slice(0, 10), other.run.machine.registers.ac, other.run.machine.options.mulDiv]).toEqual([
    '#source=2.',
    0o116,
    'step',
  ]);
});

test('a link that needs no setup is of version 1, and one with an impossible setup is refused', async () => {
  const { app } = appFor('hlt');
  app.changeHardware({ mulDiv: 'automatic' });
  expect(await formatLink(app.project, app.current.setup)).toMatch(/^#source=1\./);
  for (const setup of [
    { memoryWords: 4096, start: 4096 },
    { mulDiv: 'fast' },
    { words: [{ address: 1, value: -1 }] },
  ]) {
    await expect(parseLink(await formatLink(app.project, setup))).rejects.toThrow('damaged');
  }
});

test('an edited game is still that game, even when it comes from a draft or a link', () => {
  const project = projectOfGame(GAMES[0]);
  const [{ name, content }] = project.sources;
  const edited = openProject(withContent(project, name, `${content}\n`));
  expect([edited.game, isEdited(edited, GAME_FILES)]).toEqual([GAMES[0], true]);
  expect(isEdited(gameProgram('shark'), GAME_FILES)).toBe(false);
  expect(openProject(projectWith(sourceOf('hlt'), 'lander.mac')).game).toBeUndefined();
});

test('a tape that is read in becomes the program, and memory and the paper stay', () => {
  const { app, pass } = appFor('lio (61 ; tyo ; law 5 ; dac 3000 ; hlt');
  pass(500, 10);
  const tape = punch(programOf('go, lac 3000 ; hlt').assembly, { rim: true });
  app.mount('second.rim', tape);
  app.readIn(0);
  pass(2000, 10);
  expect([app.run.status, app.run.machine.registers.ac, paperOf(app.run)]).toEqual(['Halted at 0101', 5, 'a']);
  app.changeHardware({ mulDiv: 'step' });
  expect([app.run.program, app.run.machine.peek(0o100)]).toEqual([{ name: 'second.rim', tape }, 0o203000]);
});

test('a patch that is read in leaves the program as it is', () => {
  const { app, pass } = appFor('hlt ; lac val ; hlt ; val, 1');
  app.mount('patch.rim', punchRim({ words: [{ address: 0o103, value: 7 }], start: 0o101 }));
  app.readIn(0);
  pass(2000, 10);
  expect([app.current.program.name, app.run.machine.registers.ac]).toEqual(['test.mac', 7]);
});

test('a resumed snapshot shows what had been typed', () => {
  const { app, pass } = appFor('go, lio (61 ; tyo ; hlt ; jmp go');
  pass(500, 10);
  app.open({ program: { name: 'saved', snapshot: app.run.machine.snapshot() } });
  app.run.resume();
  pass(500, 10);
  expect(paperOf(app.run)).toBe('aa');
});

describe('a saved tape does what the page did', () => {
  const resultOf = (tape) => {
    const machine = boot({ name: 'saved', tape });
    return [machine.runUntil(1e6).reason, machine.registers.ac];
  };

  test('for a source without a start address', () => {
    expect(resultOf(tapeOf(openProject(projectWith('No start\n200/\n\tlaw 5\n\thlt\n'))))).toEqual(['halt', 5]);
  });

  test('for a tape with settings that goes on to read its own data', () => {
    const tape = Uint8Array.of(
      ...tapeOf(programOf('rpb ; dio n ; lac n ; add val ; hlt ; n, 0 ; val, 1')),
      ...wordLines([0o50]),
    );
    expect(resultOf(tapeOf({ name: 'tape', tape }, { words: [{ address: 0o106, value: 7 }] }))).toEqual(['halt', 0o57]);
  });

  test('for a source or a tape with a start and settings, even at the addresses of the loader', () => {
    const source = programOf('hlt ; lac val ; add 7770 ; hlt ; val, 1');
    const words = [
      [0o104, 3],
      [0o104, 7],
      [0o7770, 0o20],
    ].map(([address, value]) => ({ address, value }));
    for (const program of [source, { name: 'tape', tape: tapeOf(source) }]) {
      expect(resultOf(tapeOf(program, { start: 0o101, words }))).toEqual(['halt', 0o27]);
    }
  });
});

test('the page assembles the same words as the command, whichever way files of one name are included', () => {
  const { path, write } = workspace({
    'a/defs.mac': 'x=1\ninclude "more.mac"\n',
    'a/more.mac': 'z=4\n',
    'b/defs.mac': 'y=2\ninclude "more.mac"\n',
    'b/more.mac': 'w=10\n',
    'b/random.mac': 'v=20\n',
  });
  const names = [path('a/defs.mac'), path('b/defs.mac'), '../b/random.mac', 'pace.mac', 'random.mac'];
  const includes = names.map((name) => `include "${name}"`).join('\n');
  write('src/main.mac', `Main\n100/\ngo,\tx+y+z+w+v\n${includes}\nconstants\nvariables\nstart go\n`);
  const program = openNamed([path('src/main.mac')]);
  const values = ({ assembly }) => [assembly.ok, assembly.words.map(({ value }) => value)];
  expect(values(parseLaunchData(formatLaunchData({ program }), openProject).program)).toEqual(values(program));
  expect([program.assembly.ok, program.assembly.words[0].value]).toEqual([true, 0o37]);
});

test("the form shows the level's values, the defaults once a number is set, and what the command line has set", () => {
  const program = gameProgram('shark');
  const shown = (given, words = []) => {
    const { numbers, ...rest } = outcomeOf({ program, setup: { words } }, settings, {
      level: 'beginner',
      given,
      media: [],
    });
    return { ...rest, values: [numbers.perchvel, numbers.sharkvel, numbers.highspeedfactor, numbers.lowspeedfactor] };
  };
  expect(shown([])).toEqual({ level: 'beginner', custom: false, fixed: [], values: [220, 308, 1.5, 'none'] });
  const given = [{ name: 'sharkvel', text: '400' }];
  expect(shown(given)).toMatchObject({ custom: true, fixed: [], values: [308, 400, 1.5, 'none'] });
  expect(shown(given, patchWords(program, settings.patches({ sharkvel: 350 }, 2)))).toEqual({
    level: 'expert',
    custom: true,
    fixed: ['level', 'sharkvel'],
    values: [308, 350, 1.5, 'none'],
  });
});
