/** The interface through which scripts, bots and the console drive a machine, whether or not it is being recorded. */

import type { Controls } from '../../emulator/controls.ts';
import type { Machine } from '../../emulator/machine.ts';
import type { MachineView } from '../../emulator/machine-view.ts';
import { type Bot, FRAME_LABEL, type FrameControls } from '../../roms/kit/game.ts';
import { controlsFor, coreOf, type Program } from '../program/program.ts';
import { type Operation, typeOf } from './operations.ts';

export interface Operable extends Pick<Machine, 'runUntil' | 'before'> {
  readonly machine: MachineView;
  apply(operation: Operation): void;
}

/** Drives a machine directly. To record the operations, use a `Timeline`. */
export function unrecorded(machine: Machine): Operable {
  return {
    machine,
    apply: (operation) => void typeOf(operation).apply(machine, operation),
    runUntil: (timeUs, instructions) => machine.runUntil(timeUs, instructions),
    before: (where, hook) => machine.before(where, hook),
  };
}

/** The controls in `after` that differ from those in `before`. */
export function changedControls(before: Partial<Controls>, after: Partial<Controls>): Partial<Controls> {
  const differs = (name: keyof Controls): boolean =>
    before[name] !== after[name] && JSON.stringify(before[name]) !== JSON.stringify(after[name]);
  return Object.fromEntries(Object.entries(after).filter(([name]) => differs(name as keyof Controls)));
}

/** Applies only what changes, so that setting the controls every frame does not fill a timeline. */
export function setControls(target: Operable, wanted: Partial<Controls>): void {
  const controls = changedControls(target.machine.controls, wanted);
  if (Object.keys(controls).length > 0) target.apply({ kind: 'controls', controls: structuredClone(controls) });
}

/** Lets a game's bot set the controls at each frame. Returns a function that detaches it. */
export function attachBot(target: Operable, program: Program, bot: Bot, held?: FrameControls): () => void {
  const core = coreOf(target.machine, program);
  return target.before(core.address(FRAME_LABEL), () => setControls(target, controlsFor(bot(core), held)));
}
