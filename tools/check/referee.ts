/** Plays a game's trials on the PDP-1 and on its reference model together, and compares them after every frame. */

import { DOT_US } from '../../emulator/devices/type30.ts';
import { watchDpy } from '../../emulator/hardware.ts';
import type { Machine } from '../../emulator/machine.ts';
import type { Snapshot } from '../../emulator/snapshot.ts';
import { inputOf, WIRINGS } from '../../roms/kit/controls.ts';
import { FRAME_LABEL, FRAME_US, type Game, SEED_LABEL, type Trial } from '../../roms/kit/game.ts';
import type { LabelledMemory } from '../../roms/kit/memory.ts';
import { type Art, type Difference, type Dot, PictureCheck } from '../../roms/kit/picture.ts';
import { describeStop } from '../program/addresses.ts';
import { applyInput, applyPatches, boot, coreOf, type Program, type Word } from '../program/program.ts';
import { Pace } from './pace.ts';
import type { Mismatch, PlayedFrame } from './replay.ts';
import { compareWords, differingWords, type WordDifference } from './words.ts';

/** Far longer than any frame of a working game, even one that types or plays a sound. */
const FRAME_TIMEOUT_US = 20_000_000;
const DEFAULT_FRAME_LIMIT = 10_000;

/** A game, with its assembled program and its text art. */
export interface OpenGame {
  readonly game: Game;
  readonly program: Program;
  readonly art: Art;
}

export class Referee {
  readonly machine: Machine;
  /** How many frames have been compared since the caller last reset this. */
  frames = 0;
  #pace: Pace | undefined;
  readonly #core: LabelledMemory;
  readonly #loaded: Snapshot;
  /** The dots of the present frame are the first `#dotCount`. */
  #dots: Dot[] = [];
  #dotCount = 0;
  #typed = '';

  constructor(
    private readonly open: OpenGame,
    fit?: readonly string[],
  ) {
    // The built-in games promise to need only a plain machine.
    this.machine = boot(open.program, open.program.game ? { memoryWords: 4096, pdp1d: false, fit } : { fit });
    this.#core = coreOf(this.machine, open.program);
    this.#loaded = this.machine.snapshot();
    this.machine.before(this.#core.address(FRAME_LABEL), () => true);
    this.machine.listen({
      late: true,
      dot: (_, x, y, intensity) => {
        this.#dots[this.#dotCount++] = { x: x | 0, y: y | 0, intensity };
      },
      print: ({ text }) => {
        this.#typed += text;
      },
    });
  }

  /** From now on, the frame times go to a new `Pace`. */
  measurePace(): Pace {
    if (!this.#pace) watchDpy(this.machine, (timeUs) => this.#pace?.dot(timeUs));
    this.#pace = new Pace();
    return this.#pace;
  }

  /** Returns the first difference in any of a seed's trials. `mutated` replaces words of the program. */
  checkSeed(seed: number, mutated: readonly Word[] = []): Mismatch | undefined {
    for (const [index, trial] of this.open.game.trials(seed).entries()) {
      const seeding = this.#core.has(SEED_LABEL) ? [{ label: SEED_LABEL, words: [seed] }] : [];
      const patches = [...seeding, ...(trial.patches ?? [])];
      this.machine.restore(this.#loaded);
      for (const { address, value } of mutated) this.machine.poke(address, value);
      applyPatches(this.machine, this.#core, patches);
      const played: PlayedFrame[] = [];
      const difference = this.#play(trial, seed, index, played);
      if (difference) return { ...difference, seed, trial: trial.name, tick: played.length, patches, played };
    }
    return undefined;
  }

  #play(trial: Trial<unknown>, seed: number, index: number, played: PlayedFrame[]): WordDifference | undefined {
    const { game, art } = this.open;
    // Trials take turns at the four places where the buttons can be pressed.
    const wiring = WIRINGS[(seed + index) % WIRINGS.length];
    let state = trial.start ?? game.model.start(seed);
    const moves = trial.moves(state);
    let previous: PictureCheck | undefined;
    this.#typed = '';
    let difference = this.#runToFrame();
    while (!difference && played.length < (trial.frameLimit ?? DEFAULT_FRAME_LIMIT)) {
      const { done, value: move } = moves.next(state);
      if (done) break;
      const { stage, ...given } = move ?? {};
      const input = Object.assign({ left: false, right: false, thrust: false, fire: false, sense: 0 }, given);
      input.sense |= trial.sense ?? 0;
      const controls = { sense: input.sense, pen: input.pen, ...inputOf(input, wiring) };
      if (stage) state = { ...(state as object), ...stage };
      const patches = stage ? differingWords(game.words(state), this.#core) : [];
      played.push({ controls, key: input.key, patches });
      state = game.model.step(state, input);

      applyInput(this.machine, controls);
      if (input.key) this.machine.type(input.key);
      applyPatches(this.machine, this.#core, patches);
      const startUs = this.machine.timeUs;
      difference = this.#runToFrame() ?? compareWords(game.words(state), this.#core);
      const frame = new PictureCheck(art, state, this.#dots, this.#typed, previous);
      if (!difference) game.picture(state, frame);
      difference ??= frame.difference;

      // A staged frame may do more work than play ever does, so its time is not counted.
      const pace = patches.length === 0 ? this.#pace : undefined;
      pace?.frame(game.scene?.(state, previous?.state) ?? 'play', this.machine.timeUs - startUs, this.#dots.length);
      this.frames++;
      // Keep four frames of history, and let the older ones be freed.
      const oldest = previous?.previous?.previous;
      if (oldest) oldest.previous = undefined;
      previous = frame;
    }
    return difference;
  }

  #runToFrame(): Difference | undefined {
    // Room for a frame's dots at the tube's full rate, so that the array seldom has to grow.
    this.#dots = new Array(FRAME_US / DOT_US);
    this.#dotCount = 0;
    const stop = this.machine.runUntil(this.machine.timeUs + FRAME_TIMEOUT_US);
    this.#dots.length = this.#dotCount;
    if (stop.reason === 'breakpoint') return undefined;
    return { field: 'frame', model: 'the next frame', program: describeStop(this.open.program, this.machine, stop) };
  }
}
