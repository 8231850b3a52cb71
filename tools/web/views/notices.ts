/** What is wrong with the program: the first error in its source, and the warnings that running it gives. */

import type { Diagnostic } from '../../../asm/types.ts';
import { formatWarning, watchForWarnings } from '../../../emulator/debug/warnings.ts';
import { mapOf } from '../../harness/places.ts';
import type { Player } from '../logic/player.ts';
import { forgetProgramWarnings, warnOfProgram } from './messages.ts';

export function describeDiagnostic({ place, severity, message, hint }: Diagnostic): string {
  return `${place.file}:${place.line}:${place.column}: ${severity}: ${message}${hint ? ` (${hint})` : ''}`;
}

export function mountNotices(player: Player): void {
  player.on('open', () => {
    const { name, assembly } = player.opened.program;
    const error = assembly?.diagnostics.find(({ severity }) => severity === 'error');
    forgetProgramWarnings();
    if (error) warnOfProgram(describeDiagnostic(error));
    else if (assembly?.words.length === 0) warnOfProgram(`${name} holds no program. Its first line is a title.`);
  });
  player.on('load', () => {
    const { program, machine } = player.session;
    // Whoever plays a tape can do nothing about them.
    if (!program.assembly) return;
    const map = mapOf(program);
    watchForWarnings(machine, map, (warning) => warnOfProgram(formatWarning(warning, map, program.name)));
  });
}
