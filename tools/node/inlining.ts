/**
 * Tunes V8's optimizer for work that is short and passes through much code, such as an assembly. V8 otherwise spends more on
 * inlining long functions than it wins back, and on a small host its compiler's threads crowd out the main one.
 */

import { setFlagsFromString } from 'node:v8';

/** In bytes of V8's bytecode. */
const LONGEST_INLINED = { usual: 460, short: 120 };

/** Sets the size of the largest function that V8 may inline, for the whole process. */
export function inlineFunctions(length: keyof typeof LONGEST_INLINED): void {
  setFlagsFromString(`--max-inlined-bytecode-size=${LONGEST_INLINED[length]}`);
}
