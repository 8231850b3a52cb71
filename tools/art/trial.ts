/** Draws a table on the emulator with the kit's own routine, to measure it and to photograph it. */

import { join } from 'node:path';
import type { Assembly } from '../../asm/types.ts';
import type { Machine } from '../../emulator/machine.ts';
import { BANK_WORDS, toWord } from '../../emulator/word.ts';
import { FRAME_US } from '../../roms/kit/game.ts';
import { MediaError } from '../../roms/kit/media.ts';
import { KIT_FOLDER } from '../node/kit.ts';
import { assembleFiles } from '../node/program.ts';
import { boot, labelAddress, type Program } from '../program/program.ts';
import { grouped } from '../text/format.ts';
import { type Art, sourceOf } from './convert.ts';
import { KINDS, type KindName } from './kinds.ts';

const HALT_US = 5;
/** The frames that are drawn before a photograph, so that the afterglow has built up. */
const FRAMES = 10;
/** A photograph spreads a sprite's rotations over a square of this many screen units. */
const SHEET_UNITS = 1000;

/** A program that draws a table once and halts. Its own labels are unlikely to be anyone's choice. */
function assembleTrial(kind: KindName, table: string, load = 'lac t30ptr'): Assembly {
  const { file, call } = KINDS[kind];
  const code = [`t30go, ${load}`, ...call, 'hlt', 't30ptr, 0', 'constants'];
  const content = ['trial', `include "${file}"`, ...code, table, 't30end,', 'start t30go', ''].join('\n');
  // It is named as a file of the kit, so that no file of the user's is included in place of the kit's.
  return assembleFiles([{ name: join(KIT_FOLDER, 'trial.mac'), content }]);
}

/** False if this is no name, or means something to the assembler or to the kit files that draw this kind. */
export function isFreeLabel(kind: KindName, label: string): boolean {
  if (!/^\d*[a-z][a-z\d]*$/i.test(label)) return false;
  return assembleTrial(kind, `${label}, 0\nassert ${label} = t30end-1`, `law ${label}`).diagnostics.length === 0;
}

export class Trial {
  readonly #program: Program;

  constructor(private readonly art: Art) {
    const assembly = assembleTrial(art.kind, sourceOf(art, 't30art'));
    if (!assembly.ok) {
      const memory = `the ${grouped(BANK_WORDS)} words of memory`;
      throw new MediaError(`the table does not fit in ${memory}. Ask for fewer dots or rotations`);
    }
    this.#program = { name: 'trial', assembly };
  }

  #address(label: string): number {
    return labelAddress(this.#program, label);
  }

  /** Draws one rotation, and returns the time that took. */
  #draw(machine: Machine, turn: number): number {
    const table = this.#address('t30art');
    machine.poke(this.#address('t30ptr'), this.art.indexed ? machine.peek(table + turn) : table);
    const fromUs = machine.timeUs;
    machine.start(this.#address('t30go'));
    machine.runUntil(Infinity);
    return machine.timeUs - fromUs - HALT_US;
  }

  /** The words of the table alone, and the time of the slowest rotation, with the loading of the call's arguments. */
  cost(): { words: number; timeUs: number } {
    const machine = boot(this.#program);
    const timeUs = Math.max(...this.art.tables.map((_, turn) => this.#draw(machine, turn)));
    return { words: this.#address('t30end') - this.#address('t30art'), timeUs };
  }

  /** A PNG of the tube. A sprite's rotations are set out in rows. A list cannot be moved, so only its first shows. */
  async photograph(): Promise<Uint8Array> {
    const machine = boot(this.#program);
    const camera = new (await import('../node/camera.ts')).Camera(machine);
    const shown = this.art.kind === 'sprite' ? this.art.tables.length : 1;
    const across = Math.ceil(Math.sqrt(shown));
    const position = (place: number): number => Math.round((SHEET_UNITS * (place + 0.5 - across / 2)) / across) * 256;
    for (let frame = 0; frame < FRAMES; frame++) {
      machine.idle(Math.max(machine.timeUs, frame * FRAME_US));
      for (let turn = 0; turn < shown; turn++) {
        if (shown > 1) {
          machine.poke(this.#address('brushx'), toWord(position(turn % across)));
          machine.poke(this.#address('brushy'), toWord(-position(Math.floor(turn / across))));
        }
        this.#draw(machine, turn);
      }
    }
    return camera.png();
  }
}
