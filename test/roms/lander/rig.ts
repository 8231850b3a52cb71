/** The PDP-1 program, run a frame at a time. */

import { patchesOf } from '../../../roms/lander/adapter.ts';
import { SCREENS, VERDICTS } from '../../../roms/lander/words.ts';
import { applyInput, applyPatches, boot, coreOf } from '../../../tools/harness/program.ts';
import { gameProgram } from '../../support/programs.ts';

export const program = gameProgram('lander');
export const THRUST = { testWord: 2 };

/** Stands at the first `frame`. */
export function rig(seed = 0) {
  const machine = boot(program);
  const core = coreOf(machine, program);
  const deposit = (fields) => applyPatches(machine, program, patchesOf(fields));
  const frame = (input = {}) => {
    applyInput(machine, input);
    const { reason } = machine.runUntil(machine.timeUs + 1e6);
    if (reason !== 'breakpoint') throw new Error(`no frame: ${reason}`);
  };
  machine.before(core.address('frame'), () => true);
  deposit({ seed });
  frame();
  return {
    machine,
    core,
    deposit,
    frame,
    screen: () => SCREENS[core.word('screen')],
    verdict: () => VERDICTS[core.word('verdict')],
  };
}
