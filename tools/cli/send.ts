/** `type30 send`: feeds a program's tape to a PiDP-1 over the network, and presses Read In if the replica allows it. */

import { isIPv6 } from 'node:net';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Controls } from '../../emulator/controls.ts';
import { GAME_NAMES } from '../../roms/games.ts';
import { inputsChanged } from '../node/inputs.ts';
import { checkProgram } from '../node/program.ts';
import { Progress } from '../node/progress.ts';
import { CommandPort, Refusal } from '../node/replica/command-port.ts';
import { Connection, ConnectionError } from '../node/replica/connection.ts';
import { pressReadIn, whatToPress } from '../node/replica/console.ts';
import { MountedTape } from '../node/replica/reader.ts';
import { printMessage } from '../node/streams.ts';
import { whyNotStarted } from '../program/inspect.ts';
import { tapeOf } from '../program/tape-of.ts';
import { loadingOf } from '../program/tapes.ts';
import { tryProgram } from '../program/trial.ts';
import { ProgramError, UsageError } from '../text/errors.ts';
import { counted } from '../text/format.ts';
import { Abandoned, warn } from './failure.ts';
import { openWithOptions } from './open.ts';
import type { SetupOptions } from './run-options.ts';
import { addSettingOptions } from './settings.ts';
import { setupOf } from './setup.ts';
import { addSourceOptions } from './source-options.ts';
import { fraction, octal, wholeNumber } from './values.ts';
import { repeatIfWatched } from './watch.ts';

const COMMAND_PORT = 1040;
const READER_PORT = 1042;

interface SendOptions extends SetupOptions {
  readonly to: string;
  readonly commandPort: number;
  readonly readerPort: number;
  readonly timeout: number;
  readonly wait: number;
  readonly watch?: boolean;
}

interface Job {
  readonly name: string;
  readonly tape: Uint8Array;
  readonly controls: Partial<Controls>;
  /** Undefined if the replica may keep the option that it has. */
  readonly mulDiv: SetupOptions['mulDiv'];
}

/** Node would take an empty name for localhost. */
function host(text: string): string {
  if (isIPv6(text) || /^[^\s:/@-][^\s:/@]*$/.test(text)) return text;
  throw new InvalidArgumentError('It must be a name or an address alone. --reader-port and --command-port give ports.');
}

export function define(command: Command): void {
  const [port, seconds] = [wholeNumber(1, 65535), fraction(0.1, 86400)];
  const mulDiv = new Option('--mul-div <option>', 'multiply and divide (default: what the program is seen to need)');
  command
    .description('Feeds a program to the tape reader of a PiDP-1, and presses Read In or asks you to.')
    .usage('--to <host> [options] <program...> [-- game arguments]')
    .argument('<program...>', `sources, a tape, or ${GAME_NAMES}`)
    .requiredOption('--to <host>', "the PiDP-1's name or address", host)
    .option('--watch', 'send it again whenever an input file is saved')
    .option('--reader-port <n>', 'the port that takes the tape', port, READER_PORT)
    .option('--command-port <n>', 'the port that takes commands', port, COMMAND_PORT)
    .option('--timeout <seconds>', 'how long a connection, an answer or a line of tape may take', seconds, 5)
    .option('--wait <seconds>', 'how long to wait for you to press Read In', seconds, 60)
    .option('--test-word <word>', 'the test word, in octal', octal)
    .option('--sense <digits>', 'the sense switches that are on, such as 15 for 1 and 5')
    .option('--extend', 'the extend switch is on')
    .addOption(mulDiv.choices(['automatic', 'step']))
    .option('--start <address>', 'start at this octal address or label');
  addSettingOptions(addSourceOptions(command)).action((names: string[], options: SendOptions) =>
    repeatIfWatched(options, async () => send(await jobOf(names, options), options)),
  );
}

async function jobOf(names: string[], options: SendOptions): Promise<Job> {
  const program = openWithOptions(names, options);
  const { name } = program;
  await checkProgram(program);
  if (program.snapshot) throw new UsageError(`${name} is a snapshot, which no tape can hold; send its program`);
  const { setup } = await setupOf(program, options);
  const tape = tapeOf(program, setup) as Uint8Array;
  // A tape that loads but does not start may be a patch, or be meant to be started by hand.
  const problem = whyNotStarted(program, setup) ?? whyNotStarted({ name, tape }, setup);
  const { whole, image } = loadingOf(tape);
  if (problem && !(whole && image.words.length > 0)) throw new ProgramError(problem);
  if (problem) warn(problem);
  const mulDiv = options.mulDiv ?? tryProgram({ name, tape }, image).mulDiv;
  return { name, tape, controls: setup.controls ?? {}, mulDiv: mulDiv === 'either' ? undefined : mulDiv };
}

/**
 * Does what the command port allows. Returns undefined if it has pressed Read In, or else what the user must do. It
 * closes the port, because an older replica accepts no tape while that is open.
 */
async function prepare({ controls, mulDiv }: Job, options: SendOptions): Promise<string | undefined> {
  const { to, commandPort, timeout } = options;
  let connection: Connection | undefined;
  let form: 'debug' | 'old' | undefined;
  try {
    connection = await Connection.open(to, commandPort, timeout);
    const port = new CommandPort(connection, timeout);
    form = await port.greet();
    if (mulDiv) {
      await port.setMulDiv(mulDiv);
      printMessage(`set multiply and divide to ${mulDiv}\n`);
    }
    if (form === 'old') return whatToPress(controls);
    if (await pressReadIn(port, controls)) {
      printMessage("some switches are held from the network; the console's reader key frees them\n");
    }
    return undefined;
  } catch (error) {
    if (form === 'debug' || !(error instanceof ConnectionError) || error instanceof Refusal) throw error;
    // The reader's port may answer even so.
    const option = mulDiv ? `turn the multiply option ${mulDiv === 'step' ? 'off' : 'on'}; ` : '';
    return `${option}${whatToPress(controls)} (${error.message})`;
  } finally {
    connection?.close();
  }
}

async function send(job: Job, options: SendOptions): Promise<void> {
  const { name, tape } = job;
  const { to, timeout, wait } = options;
  const { lines } = loadingOf(tape);
  const byHand = await prepare(job, options);
  const port = await Connection.open(to, options.readerPort, timeout);
  const progress = new Progress();
  const say = (message: string): void => {
    progress.hide();
    printMessage(`${message}\n`);
  };
  const mounted: MountedTape = new MountedTape(port, tape, async () => {
    const { position } = mounted;
    const loading = position > 0 && position < lines;
    // A loader that is cut short goes on waiting, and would take the next tape before the user could press Read In.
    if (options.watch && !(loading && byHand) && inputsChanged()) throw new Abandoned();
    if (loading) await progress.show(position / lines, `${counted(position, 'line')} read`);
  });
  try {
    if (byHand) {
      say(`the tape is in the reader: ${byHand}`);
      if (!(await mounted.feedTo(1, wait))) {
        throw new ConnectionError(`${port.name} read nothing in ${wait} s; send again, and press Read In`);
      }
    }
    if (!(await mounted.feedTo(lines, timeout))) {
      throw new ConnectionError(`${port.name} stalled for ${timeout} s ${mounted.place}; send again`);
    }
    say(`${to} has read ${name}`);
    // The program may read the rest of its tape.
    if (await mounted.feedTo(tape.findLastIndex(Boolean) + 1, timeout)) await mounted.feedTrailer();
    else say(`took the tape out ${mounted.place}: the program read no more for ${timeout} s`);
  } finally {
    progress.hide();
    port.close();
  }
}
