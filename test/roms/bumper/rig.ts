/** Bumper on the PDP-1, a frame at a time. */

import { readRound, words } from '../../../roms/bumper/check/words.ts';
import { inputOf } from '../../../roms/kit/controls.ts';
import { gameProgram } from '../../support/programs.ts';
import { frameRig, patchesOf } from '../rig.ts';

const program = gameProgram('bumper');

export function switchOn(seed = 1) {
  const { machine, core, patch, frame } = frameRig(program, patchesOf({ seed }));
  const frames = (count, input = {}) => {
    for (let done = 0; done < count; done++) frame(input);
  };
  return {
    machine,
    core,
    frames,
    round: () => readRound(core),
    screen: () =>
      ['title', 'notice', 'play', 'pause', 'result'].find((label) => core.address(label) === core.word('screen')),
    /** Puts a state in memory, and runs the frame that rules its tick. */
    tickFrom(state) {
      patch(patchesOf(words({ screen: 'play', beat: 1, round: state }), core));
      frames(1);
    },
  };
}

export function inPlay(seed = 1) {
  const rig = switchOn(seed);
  rig.frames(1, inputOf({ thrust: true }));
  return rig;
}
