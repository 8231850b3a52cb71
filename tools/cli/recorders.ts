/** Records a run to the files that its options name. Each is streamed, so that a long run needs little memory. */

import { soundChannels } from '../../emulator/devices/stereo.ts';
import { NEVER } from '../../emulator/scheduler.ts';
import { formatSnapshot } from '../../emulator/snapshot.ts';
import { warnIfBlank } from '../debugger/warnings.ts';
import type { Camera } from '../node/camera.ts';
import { claimOutputs, isStandardOutput, openFolder } from '../node/claims.ts';
import { type Output, openOutput, writeOutputs } from '../node/outputs.ts';
import { keepTextSources, PICTURES_ONLY } from '../node/overwrite.ts';
import { pathFrom } from '../node/paths.ts';
import { hasEnded } from '../node/streams.ts';
import { mapOf } from '../program/addresses.ts';
import { earliestEndUs } from '../script/script.ts';
import { UsageError } from '../text/errors.ts';
import { warn } from './failure.ts';
import type { Run } from './prepare.ts';
import { DEFAULT_FPS, GIF_SIZE, type RunOptions } from './run-options.ts';

const CHUNK = 1 << 15;

interface Recorder {
  /** Takes one frame of a GIF or of `--frames`. */
  frame?(): void;
  finish(): void;
}

type MakeRecorder = (output: Output, run: Run, options: RunOptions) => Recorder | Promise<Recorder>;

const signed = (coordinate: number): string | number => (Object.is(coordinate, -0) ? '-0' : coordinate);

const RECORDERS = {
  screenshot: (output, { program, machine, camera, warn }) => ({
    finish() {
      const picture = (camera as Camera).photograph();
      warnIfBlank(picture.rgba, machine, mapOf(program), warn);
      output.write((camera as Camera).png(picture));
    },
  }),
  save: (output, { machine }) => ({ finish: () => output.write(formatSnapshot(machine.snapshot())) }),
  dots(output, { machine }) {
    let lines = '';
    const flush = (): void => {
      output.write(lines);
      lines = '';
    };
    machine.listen({
      late: true,
      dot(timeUs, x, y, intensity, tube) {
        if (hasEnded(output.target)) return;
        lines += `${timeUs} ${signed(x)} ${signed(y)} ${intensity}${tube ? ` ${tube}` : ''}\n`;
        if (lines.length > CHUNK) flush();
      },
    });
    return { finish: flush };
  },
  punch(output, { machine }) {
    const lines: number[] = [];
    const flush = (): void => output.write(Uint8Array.from(lines.splice(0)));
    machine.listen({ punch: (line) => lines.push(line) > CHUNK && flush() });
    return { finish: flush };
  },
  async wav(output, { machine, script }, { seconds, instructions }) {
    const { checkWavLength, recordWav } = await import('../node/wav.ts');
    const channels = soundChannels(machine.options.fit).length;
    if (seconds !== undefined) checkWavLength(1e6 * seconds, channels);
    else if (instructions === undefined)
      checkWavLength(earliestEndUs(script, machine.timeUs) - machine.timeUs, channels);
    return { finish: recordWav(machine, output) };
  },
  async gif(output, { camera }, { size = GIF_SIZE, fps = DEFAULT_FPS }) {
    const { GifRecorder, LONGEST_DELAY_SECONDS } = await import('../node/gif.ts');
    if (1 / fps > LONGEST_DELAY_SECONDS) {
      throw new UsageError(
        `--fps ${fps} is too slow for a GIF, which shows a frame for at most ${LONGEST_DELAY_SECONDS} s`,
      );
    }
    const gif = new GifRecorder((bytes) => output.write(bytes), size, (camera as Camera).tubeCount);
    return {
      frame: () => hasEnded(output.target) || gif.addFrame((camera as Camera).photograph(size), 1000 / fps),
      finish: () => gif.finish(),
    };
  },
} satisfies Record<string, MakeRecorder>;

const RECORDER_NAMES = Object.keys(RECORDERS) as (keyof typeof RECORDERS)[];

/** The files that a run's options name for its results. `--json` counts as standard output, but may follow dots there. */
export function outputPaths(options: RunOptions): string[] {
  const json = options.json && !(options.dots !== undefined && isStandardOutput(options.dots));
  return [...RECORDER_NAMES.flatMap((name) => options[name] ?? []), ...(json ? ['-'] : [])];
}

function frameSeries(folder: string, camera: Camera): Recorder {
  const earlier = openFolder(folder, /^\d{5,}\.png$/);
  const nameOf = (frame: number): string => `${String(frame).padStart(5, '0')}.png`;
  let count = 0;
  return {
    frame: () =>
      writeOutputs([{ path: pathFrom(folder, nameOf(++count)), content: camera.png(), overwriteCheck: PICTURES_ONLY }]),
    finish() {
      const next = nameOf(count + 1);
      if (earlier.includes(next)) warn(`${pathFrom(folder, next)} and any after it are left from an earlier run`);
    },
  };
}

export interface Recorders {
  nextFrameUs(): number;
  takeDueFrames(): void;
  /** Completes all of the files before it renames any into place. */
  finish(): void;
}

/** Opens every output now, so that one which cannot be written is reported before the run and not after it. */
export async function openRecorders(run: Run, options: RunOptions): Promise<Recorders> {
  const { from = 0, fps = DEFAULT_FPS, gif, frames } = options;
  claimOutputs(outputPaths(options), { use: 'the recording' });
  const [outputs, recorders]: [Output[], Recorder[]] = [[], []];
  for (const name of RECORDER_NAMES.filter((name) => options[name] !== undefined)) {
    const output = openOutput(options[name] as string, name === 'punch' ? keepTextSources : undefined);
    outputs.push(output);
    recorders.push(await (RECORDERS[name] as MakeRecorder)(output, run, options));
  }
  if (frames !== undefined) recorders.push(frameSeries(frames, run.camera as Camera));
  const fromUs = (gif ?? frames) === undefined ? NEVER : run.machine.timeUs + 1e6 * from;
  let taken = 0;
  const nextFrameUs = (): number => Math.round(fromUs + (taken + 1) * (1e6 / fps));
  return {
    nextFrameUs,
    takeDueFrames() {
      for (; run.machine.timeUs >= nextFrameUs(); taken++) for (const recorder of recorders) recorder.frame?.();
    },
    finish() {
      if (taken === 0 && fromUs !== NEVER) {
        warn(`the film is empty: the run ended before its first frame was due, at ${nextFrameUs() / 1e6} s`);
      }
      for (const recorder of recorders) recorder.finish();
      for (const output of outputs) output.commit();
      // Last, since it fails if the file is read-only.
      run.drumFile?.save(run.machine.drumFile());
    },
  };
}
