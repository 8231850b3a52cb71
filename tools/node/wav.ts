/** Records the speaker as a 16-bit WAV file, streamed so that a long run needs little memory. */

import wavefile from 'wavefile';
import { Speaker } from '../../emulator/devices/speaker.ts';
import { soundChannels } from '../../emulator/devices/stereo.ts';
import type { Machine } from '../../emulator/machine.ts';
import { UsageError } from '../text/errors.ts';
import type { Output } from './outputs.ts';
import { hasEnded } from './streams.ts';

const SAMPLES_PER_SECOND = 44_100;
const SAMPLE_BYTES = 2;
const HEADER_BYTES = 44;
/** The format counts bytes in 32 bits, which is over 13 hours of one channel. This many make whole samples of two. */
const MAX_DATA_BYTES = 2 ** 32 - 4 - HEADER_BYTES;

/** Call it before making the samples, so that a run which is too long fails before it has written 4 GB. */
export function checkWavLength(lengthUs: number, channels: number): void {
  const longestUs = (1e6 * MAX_DATA_BYTES) / (SAMPLES_PER_SECOND * SAMPLE_BYTES * channels);
  if (lengthUs <= longestUs) return;
  const hours = (lengthUs / 3600e6).toFixed(1);
  throw new UsageError(
    `a WAV file holds at most ${Math.floor(longestUs / 3600e6)} hours, and this run lasts ${hours} or more`,
  );
}

/** The header of an empty file, with its two lengths filled in. */
function header(dataBytes: number, channels: number): Buffer {
  const empty = new wavefile.WaveFile();
  empty.fromScratch(channels, SAMPLES_PER_SECOND, String(8 * SAMPLE_BYTES), []);
  const bytes = Buffer.from(empty.toBuffer());
  bytes.writeUInt32LE(HEADER_BYTES - 8 + dataBytes, 4);
  bytes.writeUInt32LE(dataBytes, HEADER_BYTES - 4);
  return bytes;
}

/** Starts recording the machine's sound. Call the returned function after the run to finish the WAV file. */
export function recordWav(machine: Machine, output: Output): () => void {
  const startUs = machine.timeUs;
  const channels = soundChannels(machine.options.fit);
  const chunk = Buffer.alloc(1 << 16);
  let dataBytes = 0;
  const addSample = (sample: number): void => {
    chunk.writeInt16LE(Math.round(Math.max(-1, Math.min(1, sample)) * 0x7fff), dataBytes % chunk.length);
    dataBytes += SAMPLE_BYTES;
    if (dataBytes % chunk.length === 0) output.write(chunk);
  };
  const speaker = new Speaker(SAMPLES_PER_SECOND, addSample, startUs, channels);
  const flags = (timeUs: number, flags: number): void => {
    checkWavLength(timeUs - startUs, channels.length);
    if (!hasEnded(output.target)) speaker.flags(timeUs, flags);
  };
  // On a pipe this header cannot be corrected later. Readers take the greatest length to mean an unknown one.
  output.write(header(MAX_DATA_BYTES, channels.length));
  flags(startUs, machine.registers.flags);
  machine.listen({ flags, late: true });
  return () => {
    flags(machine.timeUs, machine.registers.flags);
    output.write(chunk.subarray(0, dataBytes % chunk.length));
    output.write(header(dataBytes, channels.length), 0);
  };
}
