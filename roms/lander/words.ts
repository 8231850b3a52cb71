/** How the program numbers what the model names. */

import type { Screen, Verdict } from './model.ts';

export const SCREENS: readonly Screen[] = ['title', 'flight', 'landed', 'points', 'refuel', 'crash', 'over'];
export const VERDICTS: readonly Verdict[] = ['none', 'good', 'hard', 'missed', 'tilted', 'drifting', 'fast'];
