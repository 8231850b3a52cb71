/** The play so far as an input script, which ends by expecting the state that the page has reached. */

import type { TimedInput } from '../../../emulator/debug/inputs.ts';
import type { RecordedMachine } from '../../../emulator/debug/recorded-machine.ts';
import { type Controls, withDefaults } from '../../../emulator/hardware.ts';
import { Machine } from '../../../emulator/machine.ts';
import { octalAddress, octalWord } from '../../../emulator/word.ts';
import { quote, UsageError } from '../../harness/errors.ts';
import { REGISTER_NAMES } from '../../harness/script/registers.ts';
import { SCRIPT_HEADER } from '../../harness/script/step.ts';
import { inputLines, quotedText } from '../../harness/script/write.ts';
import type { Launch } from './launch.ts';

const CONSOLE_KEYS = { stop: 'stop', continue: 'continue', readIn: 'read-in' } as const;

export interface Recording {
  readonly script: string;
  /** The tapes that the script mounts, to be saved beside it. */
  readonly tapes: ReadonlyMap<string, Uint8Array>;
}

export function recordingOf(machine: RecordedMachine, launch: Launch, stem: string): Recording {
  const { first, whole, inputs } = machine.history;
  if (!whole) throw new UsageError('This run is too long for a script: its beginning has been forgotten.');
  const tapes = new Map<string, Uint8Array>();
  let controls: Controls = Machine.from(first.snapshot).controls;

  const linesOf = (input: TimedInput): string[] => {
    switch (input.kind) {
      case 'controls': {
        const before = controls;
        controls = input.controls;
        const extend = before.extend === controls.extend ? [] : [`extend ${controls.extend ? 'on' : 'off'}`];
        return [...inputLines(before, controls), ...extend];
      }
      case 'registers':
        return REGISTER_NAMES.map((name) => `set ${name} = ${input.registers[name].toString(8)}`);
      case 'poke':
        return [`deposit ${octalAddress(input.address)} = ${octalWord(input.word)}`];
      case 'type':
        return [`type ${quotedText(input.text)}`];
      case 'mount': {
        const name = `${stem}-${tapes.size + 1}.tape`;
        tapes.set(name, input.tape);
        return [`mount ${quotedText(name)}`];
      }
      case 'start':
        return [`console start ${octalAddress(input.address)}`];
      case 'idle':
      case 'trouble':
        return [];
      default:
        return [`console ${CONSOLE_KEYS[input.kind]}`];
    }
  };

  const lines = [SCRIPT_HEADER, `# ${replayCommand(machine, launch, stem)}`];
  let clockUs = first.snapshot.scheduler.timeUs;
  const addAt = (timeUs: number, more: readonly string[]): void => {
    if (more.length > 0 && timeUs > clockUs) lines.push(`wait until ${timeUs} us`);
    if (more.length > 0) clockUs = timeUs;
    lines.push(...more);
  };
  for (const input of inputs) if (input.timeUs <= machine.timeUs) addAt(input.timeUs, linesOf(input));
  addAt(
    machine.timeUs,
    REGISTER_NAMES.map((name) => `expect ${name} = ${machine.registers[name].toString(8)}`),
  );
  return { script: `${lines.join('\n')}\n`, tapes };
}

function replayCommand({ options }: Machine, { program, project }: Launch, stem: string): string {
  const usual = withDefaults({});
  const flags = [
    options.mulDiv !== usual.mulDiv && `--mul-div ${options.mulDiv}`,
    options.memoryWords !== usual.memoryWords && `--memory ${options.memoryWords / 1024}`,
    options.breakChannels !== usual.breakChannels && `--break-channels ${options.breakChannels}`,
    !options.pdp1d && '--no-pdp1d',
    project?.noTitle && '--no-title',
  ].filter((flag) => flag && !program.snapshot);
  const named = (name: string): string => (/^[\w.-]+$/.test(name) ? name : quote(name));
  const names = project && !program.game ? project.sources.map(({ name }) => name) : [program.name];
  return ['type30 run', ...names.map(named), ...flags, '--input', named(`${stem}.script`)].join(' ');
}
