/** A program that keeps every device and the sequence break busy at once. */

import { machineFor } from './programs.ts';

const BUSY = `esm ; 720151 ; 720651 ; 720751 ; 721051
go, idx n ; lio n ; 724007 ; mul n ; ioh ; clf 3
and (3 ; sza i ; rpb ; dio w ; ppa-i ; lac n ; and (17 ; sza i ; tyo ; rpa-i ; dpy ; cks ; dio status
eem ; lac n ; dac i (20000 ; lem ; jmp go
n, 0 ; w, 0 ; status, 0 ; breaks, 0 ; key, 0 ; count, 0`;

const handler = (base) =>
  `${base}+3/ ; jmp h${base} ; ${base}00+1000/ ; h${base}, idx breaks ; tyi ; dio key ; law i 400 ; dac .+4 ; isp .+3 ; jmp .-1 ; jmp .+2 ; 0 ; lac ${base} ; lio ${base}+2 ; jmp i ${base}+1`;

export function busyMachine(breakChannels) {
  const handlers = breakChannels === 1 ? [0] : [4, 30, 34, 40];
  const rig = machineFor(`${BUSY} ; ${handlers.map(handler).join(' ; ')}`, { breakChannels });
  rig.machine.mount(Uint8Array.from({ length: 3000 }, (_, line) => (line * 37) % 256));
  rig.machine.type('Hello, World');
  rig.machine.controls.pen = { x: 0, y: 0, radius: 5 };
  return rig;
}
