/** Defines the options that `run`, `profile`, `debug`, `play` and `publish` share. */

import { Command, InvalidArgumentError, Option } from 'commander';
import { MAX_EXPOSURE_US, MAX_SIZE, MIN_SIZE } from '../../emulator/phosphor/picture.ts';
import { GAME_NAMES } from '../../roms/games.ts';
import { OPTIONAL_WARNINGS, type OptionalWarning } from '../debugger/warnings.ts';
import { MAX_SECONDS } from '../script/tokens.ts';
import { addSettingOptions, OWNERS, type SettingOptions } from './settings.ts';
import { addSourceOptions, type SourceOptions } from './source-options.ts';
import { fitOption, fraction, octal, wholeNumber } from './values.ts';

export const DEFAULT_SECONDS = 10;
export const DEFAULT_FPS = 25;
export const GIF_SIZE = 512;

/** The options that choose the hardware and the inputs. */
export interface SetupOptions extends SettingOptions, SourceOptions {
  readonly symbols?: string;
  readonly start?: string;
  readonly resume?: string;
  readonly mulDiv?: 'automatic' | 'step';
  readonly memory?: string;
  readonly breakChannels?: string;
  readonly pdp1d?: boolean;
  readonly fit?: readonly string[];
  readonly drum?: string;
  readonly engine?: 'plain' | 'fast';
  readonly testWord?: number;
  readonly controlBox?: number;
  readonly sense?: string;
  readonly extend?: boolean;
  readonly type?: string;
  readonly reader?: string;
  readonly input?: string;
  readonly updatePictures?: boolean;
  readonly demo?: boolean;
  readonly size?: number;
  readonly exposure?: number;
}

export interface RunOptions extends SetupOptions {
  readonly seconds?: number;
  readonly instructions?: number;
  readonly stdin?: boolean;
  readonly screenshot?: string;
  readonly gif?: string;
  readonly frames?: string;
  readonly fps?: number;
  readonly from?: number;
  readonly dots?: string;
  readonly punch?: string;
  readonly wav?: string;
  readonly save?: string;
  readonly warn?: readonly OptionalWarning[];
  readonly echo?: boolean;
  readonly json?: boolean;
  readonly quiet?: boolean;
  readonly watch?: boolean;
}

const choice = (flags: string, description: string, choices: string[]): Option =>
  new Option(flags, description).choices(choices);

function warningNames(text: string, earlier: readonly OptionalWarning[] = []): OptionalWarning[] {
  const names = text.split(',') as OptionalWarning[];
  if (names.every((name) => OPTIONAL_WARNINGS.includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`The names are ${OPTIONAL_WARNINGS.join(' and ')}, parted by a comma.`);
}

export function warnOption(): Option {
  return new Option('--warn <names>', `also warn of these: ${OPTIONAL_WARNINGS.join(', ')}`).argParser(warningNames);
}

export function addSetupOptions(command: Command): Command {
  const [size, exposure] = [wholeNumber(MIN_SIZE, MAX_SIZE), fraction(0, MAX_EXPOSURE_US / 1e6)];
  command
    .argument('[program...]', `sources, a tape, a snapshot, or ${GAME_NAMES}; none if --input carries one`)
    .optionsGroup('The program:');
  addSourceOptions(command)
    .option('--symbols <file>', 'labels for a tape or a snapshot: a file from asm --symbols, or a symbol tape')
    .option('--start <address>', 'start at this octal address or label')
    .option('--resume <file>', 'go on from a snapshot, with the labels of the program');
  return addSettingOptions(command)
    .option('--scores <file>', `the file that keeps ${OWNERS} top ten`)
    .optionsGroup('The machine:')
    .addOption(choice('--mul-div <option>', 'multiply and divide (default: automatic)', ['automatic', 'step']))
    .addOption(choice('--memory <k>', 'in units of 1,024 words (default: 64)', ['4', '8', '16', '32', '64']))
    .addOption(choice('--break-channels <n>', 'sequence break channels (default: 1)', ['1', '16']))
    .option('--no-pdp1d', "leave out the PDP-1D's lia, lai, swp and cmi")
    .addOption(fitOption())
    .option('--drum <file>', "fit the drum, with this file's words on it")
    .addOption(choice('--engine <name>', 'plain is slower, with the same results (default: fast)', ['plain', 'fast']))
    .optionsGroup('Input:')
    .option('--test-word <word>', 'octal, held throughout', octal)
    .option('--control-box <word>', 'octal, held throughout', octal)
    .option('--sense <digits>', 'the sense switches that are on, such as 15 for 1 and 5')
    .option('--extend', 'the extend switch is on')
    .option('--type <text>', 'keys for the typewriter; \\n is return')
    .option('--reader <file>', 'mount this tape once the program is loaded')
    .option('--input <file>', 'a script of timed inputs and expectations')
    .option('--update-pictures', 'write the pictures that the script expects')
    .option('--demo', "let a built-in game's bot play")
    .optionsGroup('Pictures:')
    .option('--size <pixels>', `width and height (default: 1024; of a GIF, ${GIF_SIZE})`, size)
    .option('--exposure <seconds>', 'how long the shutter is open (default: automatic)', exposure);
}

/** The setup options that only a headless run can use. */
const HEADLESS = ['scores', 'update-pictures', 'size', 'exposure'];

/** For `play` and `publish`. `unusable` names any other option to leave out. */
export function addPageOptions(command: Command, unusable = ''): Command {
  const { options } = addSetupOptions(new Command());
  for (const option of options) if (![...HEADLESS, unusable].includes(option.name())) command.addOption(option);
  return command;
}

/** The outputs that do not need time to run forwards only, so that the debugger can have them too. */
export function addOutputOptions(command: Command): Command {
  return command
    .optionsGroup('Output (a file named - is standard output):')
    .option('--dots <file>', 'a line for each dot: TIME_US X Y INTENSITY')
    .option('--punch <file>', 'the punched tape')
    .option('--save <file>', 'a snapshot at the stop');
}

export function addRunOptions(command: Command): Command {
  const seconds = fraction(0, MAX_SECONDS);
  addSetupOptions(command)
    .option('--screenshot <file>', 'the tube at the stop, as PNG')
    .option('--gif <file>', 'the run as an animated GIF, at true speed')
    .option('--frames <folder>', 'the run as numbered PNG files')
    .option('--fps <n>', `pictures a second for --gif and --frames (default: ${DEFAULT_FPS})`, fraction(0.001, 1000))
    .option('--from <seconds>', 'when --gif and --frames begin', seconds)
    .optionsGroup('Limits:')
    .option('--seconds <n>', `emulated time (default: ${DEFAULT_SECONDS}, or the script's length)`, seconds)
    .option('--instructions <n>', 'a count of instructions', wholeNumber(0, 1e15));
  return addOutputOptions(command)
    .option('--wav <file>', 'the speaker')
    .option('--echo', 'show the keys among what the program types, as on a terminal')
    .option('--json', 'the state at the stop, as one JSON object')
    .option('-q, --quiet', 'leave out the closing summary')
    .optionsGroup('Options:')
    .addOption(warnOption())
    .option('--stdin', 'type standard input; from a terminal, live and at true speed')
    .option('--watch', 'run again whenever an input file is saved');
}
