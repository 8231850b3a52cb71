/** A game's PDP-1 program, run a frame at a time. */

import { FRAME_LABEL } from '../../roms/kit/game.ts';
import { applyInput, applyPatches, boot, coreOf } from '../../tools/program/program.ts';

/** The patches that deposit a game's `words`. A string stands for the address of that label. */
export const patchesOf = (words, core) =>
  Object.entries(words).map(([label, value]) => ({
    label,
    words: typeof value === 'string' ? [core.address(value)] : [value].flat(),
  }));

/** Deposits the patches, and stands at the first `frame`. */
export function frameRig(program, patches = []) {
  const machine = boot(program, { memoryWords: 4096 });
  const core = coreOf(machine, program);
  const patch = (patches) => applyPatches(machine, core, patches);
  const frame = (input = {}) => {
    applyInput(machine, input);
    const { reason } = machine.runUntil(machine.timeUs + 1e6);
    if (reason !== 'breakpoint') throw new Error(`the frame did not end: ${reason}`);
  };
  machine.before(core.address(FRAME_LABEL), () => true);
  patch(patches);
  frame();
  return { machine, core, patch, frame };
}
