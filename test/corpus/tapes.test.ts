/** Runs every public tape that test/data/tapes.json lists, on both engines, and holds it to what its record expects. */

import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { flagBit } from '../../emulator/cpu/registers.ts';
import { Machine } from '../../emulator/machine.ts';
import { isBinaryTape } from '../../emulator/tape/read.ts';
import { punchText } from '../../emulator/tape/text.ts';
import { EARLY_TRANSLATION, observe, startEngineAtOnce } from '../support/engine.ts';

startEngineAtOnce(EARLY_TRANSLATION);

const records = Object.values(JSON.parse(readFileSync('test/data/tapes.json', 'utf8'))).find(Array.isArray);
const sha256 = (content) => createHash('sha256').update(content).digest('hex');
const octal = (text) => Number.parseInt(text, 8);
const raw = (coordinate) => (coordinate < 0 || Object.is(coordinate, -0) ? coordinate + 1023 : coordinate);
const codesOf = (strokes) => strokes.map(({ code }) => code.toString(8).padStart(2, '0'));

function start(tape, tapeStart, { muldiv, start, testWord, sense, controlBox, extendSwitch }, engine) {
  const machine = new Machine({ mulDiv: muldiv ? 'automatic' : 'step', engine });
  const result = observe(machine);
  Object.assign(machine.controls, { testWord: octal(testWord), sense: octal(sense), controlBox: octal(controlBox) });
  machine.controls.extend = extendSwitch;
  machine.mount(tape);
  machine.readIn();
  const remove = machine.before(tapeStart, () => true);
  expect(machine.runUntil(60e6)).toEqual({ reason: 'breakpoint', address: tapeStart });
  remove();
  const rig = { machine, result, startUs: machine.timeUs, dots: [], strokes: [], punched: [] };
  if (start) machine.start(octal(start));
  machine.listen({
    dot: (timeUs, x, y) => rig.dots.length < 200_000 && rig.dots.push({ timeUs, line: `${raw(x)} ${raw(y)}\n` }),
    print: (stroke) => stroke.echo || rig.strokes.push(stroke),
    punch: (line) => rig.punched.push(line),
  });
  return rig;
}

/** The records give an operator's steps in a few set phrases. */
function operate(rig, step, source) {
  const { machine } = rig;
  const said = (pattern) => pattern.exec(step)?.[1];
  if (said(/test word (\d+)/)) machine.controls.testWord = octal(said(/test word (\d+)/));
  if (said(/sense switch (\d) on/)) machine.controls.sense |= flagBit(Number(said(/sense switch (\d) on/)));
  if (step.includes('mount the source')) machine.mount(punchText(source));
  if (step.includes('read in the punched tape')) machine.load(Uint8Array.from(rig.punched));
  if (step.includes('Continue')) machine.continue();
  const typedBefore = machine.typed.length;
  const { reason } = machine.runUntil(machine.timeUs + 30e6);
  const pc = said(/halts with PC (\d+)/);
  expect([reason, pc && machine.registers.pc], step).toEqual(pc ? ['halt', octal(pc)] : ['limit', undefined]);
  if (said(/AC (\d+)/)) expect(machine.registers.ac, step).toBe(octal(said(/AC (\d+)/)));
  expect(machine.typed.slice(typedBefore), step).toContain(said(/types '([^']*)'/) ?? '');
}

function converse({ machine, strokes }, { type, output, outputContains, codes, ribbonAfter }) {
  const [typedBefore, strokesBefore] = [machine.typed.length, strokes.length];
  machine.type(type);
  machine.runUntil(machine.timeUs + 20e6);
  const reply = machine.typed.slice(typedBefore);
  if (output !== undefined) expect(reply).toBe(output);
  if (outputContains) expect(reply).toContain(outputContains);
  if (codes)
    expect(
      codesOf(strokes.slice(strokesBefore))
        .filter((code) => !/7[24]/.test(code))
        .join(' '),
    ).toBe(codes);
  if (ribbonAfter) expect(machine.snapshot().typewriter.red).toBe(ribbonAfter === 'red');
}

function checkDots({ machine, startUs, dots }, expected) {
  for (const [key, hash] of Object.entries(expected)) {
    const count = Number(/^dots(\d+)Sha256/.exec(key)?.[1] ?? 0);
    if (count === 0) continue;
    while (dots.length < count) expect(machine.runUntil(machine.timeUs + 2e6).reason).toBe('limit');
    const lines = dots.slice(0, count).map(({ line }) => line);
    expect(sha256(lines.join('')), key).toBe(hash);
  }
  const rate = dots.filter(({ timeUs }) => timeUs < startUs + 2e6).length / 2;
  expect(Math.abs(rate / expected.dotsPerSecond - 1), `${rate} dots a second`).toBeLessThan(0.03);
}

function check(rig, expected) {
  const { machine } = rig;
  if (expected.dotsPerSecond) return checkDots(rig, expected);
  for (const step of expected.startup ?? expected.steps ?? []) operate(rig, step, expected.source);
  if (expected.punchedSha256) return expect(sha256(Uint8Array.from(rig.punched))).toBe(expected.punchedSha256);
  const { reason } = machine.runUntil(machine.timeUs + (expected.outputContains ? 200e6 : 10e6));
  if (expected.haltPc) expect([reason, machine.registers.pc]).toEqual(['undefined-opcode', octal(expected.haltPc)]);
  else expect(reason).toBe('limit');
  if (expected.startupCodes) expect(codesOf(rig.strokes).join(' ')).toBe(expected.startupCodes);
  if (expected.outputContains) expect(machine.typed).toContain(expected.outputContains);
  for (const exchange of expected.dialogue ?? []) converse(rig, exchange);
  for (const [address, word] of Object.entries(expected.memoryAfter ?? {})) {
    expect(machine.peek(octal(address))).toBe(octal(word));
  }
}

test.each(records)('$id', ({ repo, path, sha256: hash, tapeStart, settings, expected }) => {
  const tape = readFileSync(join(process.env.PDP1_CORPUS ?? 'PDP1_CORPUS is not set', repo, path));
  expect([sha256(tape), isBinaryTape(tape)]).toEqual([hash, true]);
  const [plain, fast] = ['plain', 'fast'].map((engine) => {
    const rig = start(tape, octal(tapeStart), settings, engine);
    check(rig, expected);
    rig.machine.runUntil(rig.machine.timeUs + 30e6);
    return rig.result();
  });
  expect(fast).toEqual(plain);
});
