/** For tests of the fast engine, which would otherwise leave a short run to the processor. */

import { afterAll, beforeAll } from 'vitest';
import { TUNING } from '../../emulator/engines/tuning.ts';

/** For the tests of this file, the engine makes its module at once. `tuning` changes more of its counts. */
export function startEngineAtOnce(tuning = {}) {
  const usual = { ...TUNING };
  beforeAll(() => void Object.assign(TUNING, { beforeModule: 0, ...tuning }));
  afterAll(() => void Object.assign(TUNING, usual));
}
