import { describe, expect, test } from 'vitest';
import { Machine } from '../../emulator/machine.ts';
import { formatSnapshot, parseSnapshot } from '../../emulator/snapshot.ts';
import { Timeline } from '../../tools/debugger/timeline.ts';
import { workspace } from '../support/cli.ts';
import { startEngineAtOnce } from '../support/engine.ts';
import { machineFor, sourceOf } from '../support/programs.ts';

startEngineAtOnce();

const TURN_US = 34_816;
const transfer = (read, write, core, start = 'dcl i') =>
  `lio (${read} ; dia ; lio (${write} ; dwc ; lio (${core} ; ${start}`;
const DATA = '2000/ ; 11 ; 22 ; 33 ; 1000/';
const wordAt = (file, field, address) => Buffer.from(file).readUInt32LE(4 * (4096 * field + address));

function run(lines, options, untilUs = 1e6) {
  const { machine } = machineFor(lines, { fit: ['drum'], ...options });
  return { machine, ...machine.runUntil(untilUs) };
}

describe.each(['plain', 'fast'])('on the %s engine', (engine) => {
  test('addresses wrap within the field and within the bank', () => {
    const { machine } = run(`${transfer(7777, 430003, 2000)} ; ${transfer(437777, 3, 17776)} ; hlt ; ${DATA}`, {
      engine,
    });
    expect([0o7777, 0, 1].map((address) => wordAt(machine.drumFile(), 3, address))).toEqual([0o11, 0o22, 0o33]);
    expect([0o17776, 0o17777, 0o10000].map((address) => machine.peek(address))).toEqual([0o11, 0o22, 0o33]);
  });

  test('reading and writing one field exchanges it with core', () => {
    const { machine } = run(`${transfer(0, 400001, 2000)} ; ${transfer(400000, 400001, 2001)} ; hlt ; ${DATA}`, {
      engine,
    });
    expect([machine.peek(0o2001), wordAt(machine.drumFile(), 0, 0)]).toEqual([0o11, 0o22]);
  });

  test.each([
    ['waits for its address', 1000, 100, (0o1000 + 0o100) * 8.5],
    ['that has just missed its address waits a turn', 1, 2, TURN_US + 3 * 8.5],
    ['of a whole field begins at once', 1000, 0, 40 + TURN_US],
  ])('a transfer %s', (_, address, count, endUs) => {
    const lines = `${transfer(address, count, 10000, 'dcl')} ; jmp .`;
    const busyAt = (timeUs) => run(lines, { engine }, timeUs).machine.status & 1;
    expect([busyAt(endUs - 10), busyAt(endUs + 10)]).toEqual([1, 0]);
  });

  test.each([
    ['dba', 'lio (500 ; dba', 1],
    ['dba and a transfer', 'lio (500 ; dba ; lio (100 ; dwc ; dcl', 2],
    ['dba, cancelled by dia', 'lio (500 ; dba ; dia', 0],
    ['a transfer on another channel', 'lio (63 ; dss ; lio (100 ; dwc ; dcl', 0],
  ])('breaks on channel 5: %s', (_, orders, breaks) => {
    const lines = `iot 551 ; esm ; ${orders} ; jmp . ; n, 0 ; count, idx n ; jmp i 25 ; 27/ ; jmp count ; 1000/`;
    const { machine, program } = machineFor(lines, { fit: ['drum'], breakChannels: 16, engine });
    machine.runUntil(3 * TURN_US);
    expect(machine.peek(program.assembly.symbols.find(({ name }) => name === 'n').value)).toBe(breaks);
  });
});

test('a snapshot in mid-transfer goes on as if the run had not stopped', () => {
  const lines = `${transfer(7000, 450003, 2000)} ; ${transfer(457000, 3, 3000)} ; hlt ; ${DATA}`;
  const resumed = Machine.from(parseSnapshot(formatSnapshot(run(lines, {}, 1000).machine.snapshot())));
  resumed.runUntil(1e6);
  expect(resumed.peek(0o3002)).toBe(0o33);
  expect(resumed.snapshot()).toEqual(run(lines).machine.snapshot());
});

test('rewinding takes a write back', () => {
  const { machine } = machineFor(`${transfer(0, 400001, 2000)} ; hlt ; ${DATA}`, { fit: ['drum'] });
  const timeline = new Timeline(machine);
  timeline.runUntil(1e6);
  expect(wordAt(machine.drumFile(), 0, 0)).toBe(0o11);
  timeline.goTo(20);
  expect(wordAt(machine.drumFile(), 0, 0)).toBe(0);
});

describe('--drum', () => {
  const COUNT = `${transfer(410000, 1, 2000)} ; idx 2000 ; ${transfer(0, 410001, 2000)}`;

  test('keeps the drum from run to run, and takes a short file', () => {
    const space = workspace({ 'a.mac': sourceOf(`${COUNT} ; hlt`), d: Buffer.from([7, 0, 0, 0]) });
    for (const _ of [1, 2]) expect(space.run('run a.mac --drum d').status).toBe(0);
    const file = space.read('d');
    expect([file.length, wordAt(file, 0, 0), wordAt(file, 1, 0)]).toEqual([524_288, 7, 2]);
  });

  test('a run that is killed leaves the file as it was', () => {
    const space = workspace({ 'a.mac': sourceOf(`go, ${COUNT} ; lio (61 ; tyo ; jmp go`), d: Buffer.alloc(4) });
    // It types, so it has written the drum, before its output overflows the buffer and it is killed.
    const { status, stdout } = space.run('run a.mac --drum d --seconds 1000000', {
      maxBuffer: 1,
      killSignal: 'SIGKILL',
    });
    expect([status, stdout[0], space.read('d'), space.list()]).toEqual([null, 'a', Buffer.alloc(4), ['a.mac', 'd']]);
  });

  test("refuses a file that is not a drum's, and leaves it alone", () => {
    const space = workspace({ 'a.mac': sourceOf(`${COUNT} ; hlt`), d: 'my notes' });
    expect(space.run('run a.mac --drum d')).toMatchObject({ status: 2, stderr: expect.stringContaining('18 bits') });
    expect(space.read('d', 'utf8')).toBe('my notes');
  });

  test('the warning and inspect name the option', () => {
    const space = workspace({ 'a.mac': sourceOf('dia ; hlt') });
    expect(space.run('run a.mac').stderr).toContain('run with --fit drum');
    expect(space.run('inspect a.mac').stdout).toContain('run with --fit drum');
  });
});
