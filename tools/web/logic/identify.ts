/** Tells which program a tape or a snapshot holds, and sets the machine up for a tape. */

import { hex } from '@scure/base';
import { OPTIONAL_DEVICES } from '../../../emulator/devices/index.ts';
import { type BuiltInGame, GAMES } from '../../../roms/games.ts';
import { findKnownTape, type KnownTape } from '../../program/catalogue.ts';
import { findSteps } from '../../program/mul-div.ts';
import { openProject, projectOf, sourceOfGame } from '../../program/open-project.ts';
import type { About, Program } from '../../program/program.ts';
import type { TextFile } from '../../program/project.ts';
import { imageOn, loadingOf } from '../../program/tapes.ts';
import type { App } from './app.ts';

/** Programs are compared by runs of this many opcodes, which do not change when the code moves. */
const RUN_LENGTH = 6;
/** A game in play keeps over 0.95 of its runs. The other games, which share its library, have under 0.3 of them. */
const LEAST_SHARE = 0.7;

/** A sample of each game's code in release 1, which is too unlike today's to compare: 32 words' opcodes, in octal. */
const RELEASE_1_SAMPLES: Readonly<Record<string, string>> = {
  lander: '70 40 40 24 02 24 20 67 40 40 02 24 70 40 42 24 02 24 20 67 40 42 24 42 64 60 70 24 34 34 20 17',
  shark: '26 20 42 67 42 24 22 20 42 67 42 60 26 32 20 42 64 60 24 20 42 60 76 24 20 40 64 60 24 42 42 64',
  bumper: '26 70 24 34 62 20 52 62 20 65 60 44 52 60 34 34 71 40 24 61 26 62 25 25 40 26 21 24 41 24 24 21',
};

type Needs = Pick<KnownTape, 'setup' | 'startUp'>;

const gameRuns = new Map<BuiltInGame, string[]>();

function runsOf(opcodes: readonly number[]): Set<string> {
  return new Set(opcodes.map((_, at) => opcodes.slice(at, at + RUN_LENGTH).join()));
}

/** A word's opcode is here its top six bits. Small numbers, which have none, are left out. */
const runsIn = (words: readonly number[]): Set<string> => runsOf(words.map((word) => word >> 12).filter(Boolean));

/** The built-in game that a snapshot or a tape holds, even if it was edited. `sources` are the games' own. */
export function gameIn({ snapshot, tape }: Program, sources: readonly TextFile[]): BuiltInGame | undefined {
  const found = runsIn(
    snapshot ? (snapshot.banks[0] ?? []) : tape ? imageOn(tape).words.map(({ value }) => value) : [],
  );
  const holds = (runs: readonly string[]): boolean =>
    runs.filter((run) => found.has(run)).length > LEAST_SHARE * runs.length;
  return GAMES.find((game) => {
    const sample = RELEASE_1_SAMPLES[game.name]?.split(' ').map((opcode) => Number.parseInt(opcode, 8));
    if (sample && holds([...runsOf(sample)])) return true;
    const main = sources.filter(({ name }) => name === sourceOfGame(game));
    if (main.length === 0) return false;
    const wordsOfGame = (): number[] =>
      openProject(projectOf(main, sources)).assembly?.words.map(({ value }) => value) ?? [];
    const runs = gameRuns.get(game) ?? [...runsIn(wordsOfGame())];
    gameRuns.set(game, runs);
    return holds(runs);
  });
}

/** A snapshot is known by the tape in its reader, if that has been read in. */
export function knownTapeOf({ snapshot, tape }: Program): KnownTape | undefined {
  const lines = snapshot ? hex.decode(snapshot.reader.tape) : tape;
  const known = lines && findKnownTape(lines);
  if (!known || known.unusable) return undefined;
  return !snapshot || snapshot.reader.position >= loadingOf(lines).lines ? known : undefined;
}

export function aboutKnown({ title, summary, usage, controls = {}, wiring }: KnownTape): About {
  return { title, summary: `It is ${summary}.`, controls, guide: [`${usage}.`], wiring };
}

/** A tape that is not known may still show by its code that it multiplies in steps. A snapshot needs nothing. */
export function needsOf({ tape }: Program, known: KnownTape | undefined): Needs {
  if (!tape) return {};
  return known ?? (findSteps(imageOn(tape).words).size > 0 ? { setup: { mulDiv: 'step' } } : {});
}

/** What a tape needs and the run lacks, in words. Switches that the user has set are left alone. */
export function unmetNeeds({ run, input }: App, { setup = {}, startUp }: Needs): string[] {
  const { testWord, sense } = setup.controls ?? {};
  const lacks = (name: string): boolean => !!setup.fit?.includes(name) && !run.machine.options.fit?.includes(name);
  return [
    ...OPTIONAL_DEVICES.flatMap(({ name, title }) => (lacks(name) ? title : [])),
    setup.mulDiv && setup.mulDiv !== run.machine.options.mulDiv && `${setup.mulDiv} multiply and divide`,
    setup.start !== undefined && run.launch.setup?.start === undefined && 'another start address',
    ((testWord && !input.switches.testWord) || (sense && !input.switches.sense)) && 'some switches set',
    startUp && !run.launch.inputs?.script && 'some steps at the console',
  ].filter((need) => typeof need === 'string');
}

/** Starts the running tape again with all that it needs, which it then keeps. */
export function setUp(app: App, { setup: { mulDiv, fit, ...needs } = {}, startUp }: Needs): void {
  const { launch } = app.run;
  const controls = { ...Object.assign(app.input.switches, needs.controls) };
  const steps = startUp && { name: 'the start-up steps', version: 2, lines: startUp, tapes: [], held: undefined };
  const inputs = { ...launch.inputs, script: launch.inputs?.script ?? steps };
  app.select({ ...launch, setup: { ...launch.setup, ...needs, controls }, wiring: app.input.wiring, inputs });
  app.changeHardware({ ...(mulDiv && { mulDiv }), ...(fit && { fit: [...(launch.setup?.fit ?? []), ...fit] }) });
}
