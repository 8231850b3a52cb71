/** Plays the speaker through Web Audio. Each frame's samples are scheduled to follow the last frame's without a gap. */

import { Speaker } from '../../../emulator/devices/speaker.ts';
import { soundChannels } from '../../../emulator/devices/stereo.ts';
import type { App } from '../logic/app.ts';

/** The first samples are scheduled this far ahead. If the queue grows past the maximum, samples are dropped. */
const LEAD_SECONDS = 0.06;
const MAX_LEAD_SECONDS = 0.35;
const SILENCE = 0.001;
const VOLUME = 0.5;

export function mountSound(app: App, isOn: () => boolean): void {
  let audio: AudioContext | undefined;
  let speaker: Speaker | undefined;
  let channels = soundChannels();
  /** The channels' samples, in turn. */
  const pending: number[] = [];
  let nextSeconds = 0;

  const enable = (): void => {
    if (!isOn()) return;
    audio ??= new AudioContext();
    // Without a sound device this fails, and the page is silent.
    audio.resume().catch(() => {});
  };
  const clear = (): void => {
    speaker = undefined;
    pending.length = 0;
  };
  const flags = (timeUs: number, flags: number): void => {
    if (!isOn() || audio?.state !== 'running') return;
    speaker ??= new Speaker(audio.sampleRate, (sample) => pending.push(VOLUME * sample), timeUs, channels);
    speaker.flags(timeUs, flags);
  };
  // A browser allows sound only after a user's gesture.
  for (const type of ['keydown', 'pointerup']) addEventListener(type, enable, { capture: true });
  app.on('load', () => {
    clear();
    channels = soundChannels(app.run.machine.options.fit);
    app.run.machine.listen({ flags, late: true });
  });
  app.on('jump', clear);
  app.on('frame', () => {
    if (!isOn() || app.run.busy) clear();
    speaker?.advance(app.run.machine.timeUs);
    const samples = pending.splice(0);
    if (!audio || samples.length === 0 || nextSeconds > audio.currentTime + MAX_LEAD_SECONDS) return;
    if (nextSeconds < audio.currentTime) nextSeconds = audio.currentTime + LEAD_SECONDS;
    const { sampleRate } = audio;
    const numberOfChannels = channels.length;
    const length = samples.length / numberOfChannels;
    if (samples.some((sample) => Math.abs(sample) > SILENCE)) {
      const buffer = new AudioBuffer({ length, numberOfChannels, sampleRate });
      for (const channel of channels.keys()) {
        buffer.copyToChannel(
          Float32Array.from({ length }, (_, at) => samples[at * numberOfChannels + channel]),
          channel,
        );
      }
      const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: app.pacer.speed });
      source.connect(audio.destination);
      source.start(Math.round(nextSeconds * sampleRate) / sampleRate);
    }
    nextSeconds += length / sampleRate / app.pacer.speed;
  });
}
