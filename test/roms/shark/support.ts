/** Shark on the PDP-1, a frame at a time. */

import { inputOf } from '../../../roms/lib/buttons.ts';
import { settingPatches } from '../../../roms/shark/settings.ts';
import { parseSettingsText } from '../../../roms/shark/settings-line.ts';
import { applyInput, applyPatches, boot, coreOf } from '../../../tools/harness/program.ts';
import { gameProgram } from '../../support/programs.ts';

export const program = gameProgram('shark');

export class Tank {
  machine = boot(program, { memoryWords: 4096 });
  core = coreOf(this.machine, program);
  /** Of the last frame. */
  dots = [];
  /** Each change of the program flags in the last frame. */
  flags = [];
  tookUs = 0;

  /** At the title, with the settings of a line such as a settings file holds. */
  constructor(line = '', patches = []) {
    applyPatches(this.machine, program, [...settingPatches(parseSettingsText(line)), ...patches]);
    this.machine.before(this.core.address('frame'), () => true);
    this.machine.listen({
      dot: (_, x, y, intensity) => this.dots.push({ x, y, intensity }),
      flags: (timeUs, flags) => this.flags.push({ timeUs, flags }),
    });
    this.machine.runUntil(1e6);
  }

  get(label) {
    return this.core.number(label);
  }

  set(words) {
    const patches = Object.entries(words).map(([label, word]) => ({ label, words: [word] }));
    applyPatches(this.machine, program, patches);
    return this;
  }

  frame(buttons = {}, pen?) {
    applyInput(this.machine, { ...inputOf(buttons), pen });
    this.dots = [];
    this.flags = [];
    const startUs = this.machine.timeUs;
    const { reason } = this.machine.runUntil(startUs + 1e6);
    if (reason !== 'breakpoint') throw new Error(`the frame did not end: ${reason}`);
    this.tookUs = this.machine.timeUs - startUs;
    return this;
  }

  /** A tick with the perch put out of reach first. */
  tick(buttons = {}) {
    return this.set({ sharkx: 160 * 64, sharky: 200 * 64, perchx: 160 * 64, perchy: 60 * 64 }).frame(buttons);
  }

  /** A tick with the perch put at the mouth first. */
  eat() {
    return this.set({ sharkx: 100 * 64, sharky: 100 * 64, sharkh: 0, perchx: 117 * 64, perchy: 100 * 64 }).frame();
  }

  /** What `read` gives after each of so many actions. */
  track(times, act, read) {
    return Array.from({ length: times }, () => {
      act(this);
      return typeof read === 'string' ? this.get(read) : read(this);
    });
  }
}

/** A game that has just begun. */
export const playing = (line?, patches?) => new Tank(line, patches).frame({ thrust: true });

export const backdropOf = ({ dots }) => dots.filter(({ intensity }) => intensity === 6);
