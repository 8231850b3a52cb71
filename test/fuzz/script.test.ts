import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boot } from '../../tools/program/program.ts';
import { unrecorded } from '../../tools/script/operable.ts';
import { parseScript } from '../../tools/script/parse.ts';
import { ScriptRunner } from '../../tools/script/runner.ts';
import { readScriptSource } from '../../tools/script/source.ts';
import { ProgramError, UsageError } from '../../tools/text/errors.ts';
import { damaged, forAny, unlessRefused } from '../support/fuzz.ts';
import { programOf } from '../support/programs.ts';

const LINES = readFileSync('test/fixtures/script-1.script', 'utf8').split('\n');
const HOST = { tape: () => Uint8Array.of(0o260, 0o201, 0o200), screenshot() {}, pictureProblem() {} };

test('a damaged script is refused, fails or plays', () => {
  const program = programOf('go, idx n ; lat ; tyo ; szs 10 ; hlt ; jmp go ; n, 0');
  let played = 0;
  const text = fc.array(fc.constantFrom(...LINES), { minLength: 1, maxLength: 6 }).map((lines) => lines.join('\n'));
  forAny(2000, fc.oneof(text, { arbitrary: text.chain(damaged), weight: 2 }), (content) => {
    const script = unlessRefused([UsageError], () => parseScript(readScriptSource('a', content), program, 4096));
    if (!script) return;
    const runner = new ScriptRunner(script, unrecorded(boot(program, { memoryWords: 4096 })), HOST);
    unlessRefused([ProgramError], () => [runner.runUntil(500_000, 2000), runner.finish()]);
    played++;
  });
  expect(played).toBeGreaterThan(0);
});
