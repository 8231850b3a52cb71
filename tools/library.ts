/** The package's public interface. Whatever is named here is kept in every later version; see docs/library.md. */

export { assemble } from '../asm/assemble.ts';
export type {
  AssembledWord,
  AssembleOptions,
  Assembly,
  Diagnostic,
  MacroCall,
  Place,
  SourceFile,
  SymbolDefinition,
} from '../asm/types.ts';
export { Phosphor, type PhotographOptions, type Picture } from '../emulator/display/phosphor.ts';
export type { Controls, MachineOptions, Pen, Registers } from '../emulator/hardware.ts';
export type { Hook } from '../emulator/hooks.ts';
export { Machine } from '../emulator/machine.ts';
export type { Listener, Printed } from '../emulator/outputs.ts';
export { formatSnapshot, parseSnapshot, type Snapshot, SnapshotError } from '../emulator/snapshot.ts';
export type { Stop, StopReason } from '../emulator/stop.ts';
export { punchBlocks } from '../emulator/tape/blocks.ts';
export { type Image, TapeError } from '../emulator/tape/frames.ts';
export { readTape } from '../emulator/tape/read.ts';
export { punchRim } from '../emulator/tape/rim.ts';
