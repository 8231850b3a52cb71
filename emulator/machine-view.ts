/** Read-only access to a machine, for code that must not change it. */

import type { Machine } from './machine.ts';

type State = 'options' | 'engine' | 'timeUs' | 'instructions' | 'dots' | 'typed' | 'keysWaiting' | 'halted';
type Lights = 'waiting' | 'status' | 'readingIn' | 'outOfTape' | 'breakChannels' | 'link';

export interface MachineView
  extends Pick<Machine, State | Lights | 'peek' | 'drumFile' | 'snapshot' | 'listen' | 'before' | 'watch' | 'trace'> {
  readonly registers: Readonly<Machine['registers']>;
  readonly controls: Readonly<Machine['controls']>;
}
