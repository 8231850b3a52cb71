/** DEC's processor diagnostics, on both engines. Their public transcriptions have slips, which are mended here first. */

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assemble } from '../../asm/assemble.ts';
import { Machine } from '../../emulator/machine.ts';
import { punchRim } from '../../emulator/tape/rim.ts';
import { observe, startEngineAtOnce } from '../support/engine.ts';

startEngineAtOnce({ beforeTranslation: 100, oftenReached: 1 });

const { repo, sources } = JSON.parse(readFileSync('test/data/maindec.json', 'utf8'));

const withTitle = (text) => `title\n${text}`;
const MENDS = {
  maindec1_01: withTitle,
  maindec1_end: withTitle,
  // Its macros use an argument as a label. Put the label before each call instead.
  maindec1_15: (text) => text.replace(/^ckm,/gm, '').replace(/(?<!define )j[pd]mac (\w+),/g, '$1,\t$&'),
  // Two rotations by 6 places do not exchange AC and IO, so a correct processor would fail.
  maindec4: (text) => text.replaceAll('rcl 77\n', 'rcl 777\n'),
};

function tapeOf({ path, sha256 }) {
  const content = readFileSync(join(process.env.PDP1_CORPUS ?? 'PDP1_CORPUS is not set', repo, path));
  expect(createHash('sha256').update(content).digest('hex')).toBe(sha256);
  const mend = MENDS[/(\w+)\.mac/.exec(path)[1]] ?? String;
  const assembly = assemble(mend(String(content)));
  expect(assembly.ok, path).toBe(true);
  return punchRim(assembly);
}

function onBothEngines(options, run) {
  const [plain, fast] = ['plain', 'fast'].map((engine) => {
    const machine = new Machine({ ...options, memoryWords: 4096, engine });
    const result = observe(machine);
    run(machine);
    return result();
  });
  expect(fast).toEqual(plain);
}

test('MAINDEC 1 runs through all its parts', () => {
  const tape = Buffer.concat(sources.filter(({ path }) => path.includes('maindec1')).map(tapeOf));
  onBothEngines({}, (machine) => {
    const { registers, controls } = machine;
    const run = (seconds) => machine.runUntil(machine.timeUs + 1e6 * seconds).reason;
    machine.mount(tape);
    machine.readIn();
    expect([run(10), registers.pc, machine.peek(0)]).toEqual(['halt', 2, 2]);
    // Part 2 tests the sense switches, and loops for as long as they are right.
    machine.continue();
    expect(run(1)).toBe('limit');
    controls.sense = 0o77;
    machine.start(0o32);
    expect(run(1)).toBe('limit');
    Object.assign(controls, { sense: 0, testWord: 0o777777 });
    machine.start(0o7772);
    // A part that fails halts with its number in word 0.
    expect([run(80), machine.peek(0)]).toEqual(['halt', 0o760400]);
    expect(registers).toMatchObject({ pc: 1, ac: 0o577777, io: 0o600000, flags: 0 });
  });
});

test.each([
  ['automatic', 0],
  ['step', 1],
])('MAINDEC 4 finds no fault in %s multiply and divide', (mulDiv, start) => {
  const tape = tapeOf(sources.find(({ path }) => path.includes('maindec4')));
  onBothEngines({ mulDiv }, (machine) => {
    machine.load(tape);
    machine.start(start);
    // It never halts. It types one carriage return, and then only the operands of a failure.
    expect([machine.runUntil(120e6).reason, machine.typed]).toEqual(['limit', '\n']);
  });
});
