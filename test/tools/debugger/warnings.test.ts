import { describe, expect, test } from 'vitest';
import { Phosphor } from '../../../emulator/phosphor/phosphor.ts';
import { formatWarning, warnIfBlank, watchForWarnings } from '../../../tools/debugger/warnings.ts';
import { SourceMap } from '../../../tools/program/source-map.ts';
import { machineFor } from '../../support/programs.ts';

/** Those that come before the lines of a case. */
const HEADING_LINES = 3;

function run(source, { mulDiv, optional, timeUs = 10_000, photograph = false } = {}) {
  const { machine, program } = machineFor(source, { mulDiv });
  const map = new SourceMap(program.assembly);
  const warnings = [];
  const warn = (warning) => warnings.push(formatWarning(warning, map, 'test.mac'));
  watchForWarnings(machine, map, warn, optional);
  const phosphor = photograph && new Phosphor();
  if (phosphor) machine.listen({ dot: (...dot) => phosphor.plot(...dot) });
  machine.runUntil(timeUs);
  if (phosphor) warnIfBlank(phosphor.photograph(machine.timeUs, { size: 64 }).rgba, machine, map, warn);
  return { machine, warnings, lines: warnings.map((text) => Number(text.split(':')[1]) - HEADING_LINES) };
}

describe('dots', () => {
  test('that come too fast are all plotted, with one warning', () => {
    const { machine, warnings } = run('go, dpy-i ; jmp go');
    expect(machine.dots).toBe(1000);
    expect(warnings).toEqual([
      expect.stringMatching(/^test.mac:4:5: warning: dots come faster than the tube .* 10 us .*\n> 4 \| go, dpy-i\n/),
    ]);
  });

  test('may come exactly 50 us apart, and no closer', () => {
    expect(run('go, dpy-i ; repeat 10, nop ; jmp go').warnings).toEqual([]);
    expect(run('go, dpy ; dpy ; jmp go').warnings).toEqual([]);
    expect(run('dpy-i ; repeat 10, nop ; dpy-i ; hlt').lines).toEqual([3]);
  });
});

describe('absent hardware', () => {
  test('gets one warning for each device or option, which names it', () => {
    const { warnings, lines } = run('go, iot 61 ; iot 32 ; iot 27 ; 644000 ; iot 62 ; iot 40 ; jmp go');
    expect(lines).toEqual([1, 2, 3, 4, 6]);
    expect(warnings).toEqual(
      [/720061 .* drum/, /clock/, /Type 33/, /644000 .* PDP-1D/, /device 40/].map((name) =>
        expect.stringMatching(name),
      ),
    );
  });

  test('that can be fitted gets the option as a hint', () => {
    expect(run('iot 251 ; hlt').warnings).toEqual([expect.stringContaining('hint: run with --break-channels 16')]);
  });

  test('is not the only explanation of an undefined opcode', () => {
    expect(run('120000').warnings).toEqual([expect.stringContaining('or the program has run into data')]);
  });

  test('leaves out all that is fitted', () => {
    expect(run('724007 ; ioh ; cks ; iot 11 ; tyi ; rrb ; eem ; lem ; cbs ; 760060 ; hlt').warnings).toEqual([]);
  });
});

describe('multiply and divide', () => {
  const source = 'cli ; law 3 ; mul (2 ; hlt';

  test('`mul` on an automatic machine is quiet', () => {
    const { machine, warnings } = run(source);
    expect([machine.registers.ac, machine.registers.io, warnings]).toEqual([0, 0o14, []]);
  });

  test('`mul` on a step machine is a step, with a warning', () => {
    const { machine, warnings } = run(source, { mulDiv: 'step' });
    expect([machine.registers.ac, machine.registers.io]).toEqual([1, 0o400000]);
    expect(warnings).toEqual([
      expect.stringMatching(/^test.mac:6:1: warning: the source says `mul`.*\n.*\n.*automatic/),
    ]);
  });

  test('each step instruction is warned of once on an automatic machine, and only if it runs', () => {
    expect(run('go, mus 0 ; mus 0 ; dis 0 ; nop ; jmp go').lines).toEqual([1, 3]);
    expect(run('go, mus 0 ; dis 0 ; jmp go', { mulDiv: 'step' }).lines).toEqual([]);
    expect(run('hlt ; mus 0').lines).toEqual([]);
  });

  test('a comment allows the instruction on its own line', () => {
    expect(run('dis 0 / allow mul-div ; nop ; dis 0 ; nop ; hlt').lines).toEqual([3]);
  });

  test('a source that defines mul as mus still says mul', () => {
    expect(run('mul=mus ; mul 0 ; hlt').lines).toEqual([]);
    expect(run('mul=mus ; mul 0 ; hlt', { mulDiv: 'step' }).lines).toEqual([2]);
  });
});

describe('a blank picture', () => {
  const blank = (source, timeUs = 1e6) => run(source, { timeUs, photograph: true }).warnings.join();

  test.each([
    ['go, jmp go', /^test.mac:4:5: .*no dot was plotted, and the program loops at go /],
    ['nop ; key, szf i 1 ; jmp key ; hlt', /^test.mac:5:6: .*loops at key .*waiting for a key/s],
    ['nop ; end, hlt', /^test.mac:5:6: .*has halted at end/],
    ['go, rpa ; hlt', /waits at go/],
  ])('of %s says what the program is doing', (source, expected) => {
    expect(blank(source)).toMatch(expected);
  });

  test('tells faded dots from none', () => {
    expect(blank('dpy ; go, jmp go', 10e6)).toContain('the light of 1 dot has faded');
    expect(blank('go, dpy ; jmp go')).toBe('');
  });
});

describe('overflow', () => {
  const source = 'lac (377777 ; add (1 ; spa ; hlt ; hlt';
  const lines = (text) => run(text, { optional: ['overflow'] }).lines;

  test('is reported with its line, on request', () => {
    expect(run(source).warnings).toEqual([]);
    expect(run(source, { optional: ['overflow'] }).warnings).toEqual([
      expect.stringMatching(/^test.mac:5:1: warning: overflow: 131,071 plus 1 is 131,072/),
    ]);
  });

  test('is reported once for each instruction, though the bit stays set', () => {
    expect(lines('go, lac (400000 ; sub (1 ; xct (add i p ; jmp go ; p, (1')).toEqual([2, 3]);
  });

  test('is not reported at the very edge, nor for `idx`', () => {
    expect(lines('lac (377776 ; add (1 ; dac n ; idx n ; sub (0 ; hlt ; n, 0')).toEqual([]);
  });
});

describe('a word never loaded or written', () => {
  const unset = (text) => run(`${text} ; hlt`, { optional: ['unset'] });

  test('is named when it is read', () => {
    expect(unset('nop ; add \\sum').warnings).toEqual([
      expect.stringMatching(/^test.mac:5:1: warning: this reads sum,/),
    ]);
  });

  test.each([
    ['idx 3000', [1]],
    ['dac i 3000', [1]],
    ['xct (lac 3000', [1]],
    ['lac i (i 3000', [1]],
    ['lac i 3000 ; law 5 ; dac 3000', [1]],
    ['dzm 3000 ; dac i 3000', []],
    ['xct 3000', [1]],
    ['law 1 ; dap 3000 ; isp 3001', [3]],
    ['dzm 3000 ; lac 3000 ; lac (0', []],
    ['go, lac 3000 ; idx go ; sas (lac 3010 ; jmp go', [1]],
  ])('in %s is reported at %j', (source, lines) => {
    expect(unset(source).lines).toEqual(lines);
  });
});

test('a warning about a tape gives the PC', () => {
  const warning = { code: 'blank', address: 0o100, message: 'm' };
  expect(formatWarning(warning, new SourceMap(), 'a.rim')).toBe('a.rim: PC 0100: warning: m [blank]');
});
