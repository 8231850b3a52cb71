/** The package's public interface. Whatever is named here is kept in every later version; see docs/reference/library.md. */

import { assemble as assembleFully } from '../asm/assemble.ts';
import type { AssembleOptions, Assembly as FullAssembly, SourceFile } from '../asm/types.ts';

export type { AssembledWord, Diagnostic, MacroCall, Place, SymbolDefinition } from '../asm/types.ts';
export type { Controls, Pen } from '../emulator/controls.ts';
export type { Registers } from '../emulator/cpu/registers.ts';
export type { Hook, Watch, Writer } from '../emulator/hooks.ts';
export type { Loading } from '../emulator/loading.ts';
export { Machine } from '../emulator/machine.ts';
export type { MachineOptions } from '../emulator/options.ts';
export type { Listener, Printed } from '../emulator/outputs.ts';
export { Phosphor, type PhotographOptions, type Picture } from '../emulator/phosphor/phosphor.ts';
export { formatSnapshot, parseSnapshot, type Snapshot, SnapshotError } from '../emulator/snapshot.ts';
export type { Stop, StopReason } from '../emulator/stop.ts';
export { punchBlocks } from '../emulator/tape/blocks.ts';
export { type Image, TapeError } from '../emulator/tape/lines.ts';
export { readTape } from '../emulator/tape/read.ts';
export { punchRim } from '../emulator/tape/rim.ts';
export type { AssembleOptions, SourceFile };

export type Assembly = Pick<FullAssembly, 'ok' | 'title' | 'diagnostics' | 'words' | 'start' | 'symbols'>;

/** Assembles one or more sources as one program. A mistake in a source is a diagnostic, never an exception. */
export function assemble(source: string | SourceFile | readonly SourceFile[], options?: AssembleOptions): Assembly {
  // The rest is the listing's working material, whose form is no promise.
  const { ok, title, diagnostics, words, start, symbols } = assembleFully(source, options);
  return { ok, title, diagnostics, words, start, symbols };
}
