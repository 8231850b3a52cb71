/** Lander on the PDP-1, a frame at a time. */

import { SCREENS, VERDICTS } from '../../../roms/lander/model/state.ts';
import { gameProgram } from '../../support/programs.ts';
import { frameRig, patchesOf } from '../rig.ts';

export const program = gameProgram('lander');
export const THRUST = { testWord: 2 };

export function rig(seed = 0) {
  const { machine, core, patch, frame } = frameRig(program, patchesOf({ seed }));
  return {
    machine,
    core,
    frame,
    deposit: ({ screen, verdict, ...numbers }) => {
      patch(patchesOf(numbers));
      if (screen) patch(patchesOf({ screen: SCREENS.indexOf(screen), verdict: VERDICTS.indexOf(verdict) }));
    },
    screen: () => SCREENS[core.word('screen')],
    verdict: () => VERDICTS[core.word('verdict')],
  };
}
