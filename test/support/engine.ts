/** For tests of the fast engine, which would otherwise leave a short run to the processor. */

import { createHash } from 'node:crypto';
import { afterAll, beforeAll } from 'vitest';
import { TUNING } from '../../emulator/engines/tuning.ts';

/** For the tests of this file, the engine makes its module at once. `tuning` changes more of its counts. */
export function startEngineAtOnce(tuning = {}) {
  const usual = { ...TUNING };
  beforeAll(() => void Object.assign(TUNING, { beforeModule: 0, ...tuning }));
  afterAll(() => void Object.assign(TUNING, usual));
}

/** For `startEngineAtOnce`: a run of a million instructions is then mostly translated code. */
export const EARLY_TRANSLATION = { beforeTranslation: 10_000, oftenReached: 4 };

/** Returns a function that gives the machine's state, and a digest of all that it has put out since this call. */
export function observe(machine) {
  const digest = createHash('sha256');
  const note =
    (kind) =>
    (...details) =>
      void digest.update(JSON.stringify([kind, machine.timeUs, details]));
  machine.listen(Object.fromEntries(['dot', 'print', 'punch', 'flags', 'keyRead'].map((kind) => [kind, note(kind)])));
  return () => ({ output: digest.copy().digest('hex'), state: JSON.stringify(machine.snapshot()) });
}
