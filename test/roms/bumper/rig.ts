/** The PDP-1 program, a frame at a time. */

import { patchesOf, roundIn, roundWords } from '../../../roms/bumper/memory.ts';
import { inputOf } from '../../../roms/lib/buttons.ts';
import { applyInput, applyPatches, boot, coreOf } from '../../../tools/harness/program.ts';
import { gameProgram } from '../../support/programs.ts';

export const program = gameProgram('bumper');

export function switchOn(seed = 1) {
  const machine = boot(program);
  const core = coreOf(machine, program);
  applyPatches(machine, program, [{ label: 'seed', words: [seed] }]);
  machine.before(core.address('frame'), () => true);
  const toFrame = () => {
    const { reason } = machine.runUntil(machine.timeUs + 1e6);
    if (reason !== 'breakpoint') throw new Error(`no frame: ${reason}`);
  };
  toFrame();
  const frames = (count, input = {}) => {
    applyInput(machine, input);
    for (let frame = 0; frame < count; frame++) toFrame();
  };
  return {
    machine,
    core,
    frames,
    round: () => roundIn(core),
    screen: () => ['title', 'play', 'pause', 'result'].find((label) => core.address(label) === core.word('screen')),
    /** Puts a state in memory, and runs the frame that rules its tick. */
    tickFrom(state) {
      applyPatches(machine, program, [...patchesOf(roundWords(state)), { label: 'beat', words: [-1] }]);
      frames(1);
    },
  };
}

export function inPlay(seed = 1) {
  const rig = switchOn(seed);
  rig.frames(1, inputOf({ thrust: true }));
  return rig;
}
